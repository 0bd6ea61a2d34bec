//! A room is the fold of its log: the [`entry`] types, the [`state`] that they add up to, what a
//! command adds to the log ([`decide`]), and the one way to commit that ([`RoomStore`]).

mod alerts;
mod chat;
mod clock;
mod decide;
mod entry;
mod listing;
mod room_store;
mod start;
mod state;
#[cfg(test)]
mod tests;
pub mod text;
mod timekeeper;
mod token;
mod views;

pub use self::{
    decide::{Command, NextRoom, Setup},
    entry::Player,
    listing::{Line, inherit, list, listing},
    room_store::RoomStore,
    start::Start,
    state::{Change, Room, refuse_if},
    timekeeper::check_clocks_for_ever,
    token::TokenHash,
};
