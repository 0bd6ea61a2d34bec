//! Web Push: browsers' subscriptions, and sending them the alerts that rooms have queued.

mod queue;
mod sender;
mod services;
mod subscription;
mod vapid;

pub use self::{
    queue::send_for_ever,
    sender::Sender,
    services::{Services, parse_origin},
    subscription::{subscribe, unsubscribe},
};
