//! Rooms. A room is the fold of its log, and it is in memory only while someone is connected to it.

mod alerts;
mod archive;
mod audience;
mod chat;
mod clock;
mod decide;
mod entry;
mod games;
mod inbox;
mod listing;
mod live;
mod lobby;
mod pace;
mod registry;
mod reviews;
mod rooms;
mod seats;
mod secret;
mod set_cache;
mod set_choice;
mod sets;
mod start;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod views;

pub use self::{
    archive::Archive,
    audience::{Outgoing, Settings},
    inbox::Visit,
    reviews::ReviewState,
    rooms::Rooms,
    secret::Key,
    sets::EncodedSet,
};
