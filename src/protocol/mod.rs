//! What travels between the server and its clients. docs/protocol.md describes it, and every name
//! here is a promise.

mod attempt;
pub mod bounds;
mod error;
mod hint;
mod http;
mod lesson;
mod long_json;
mod players;
mod review;
mod sets;
mod socket;
mod takeaway;
#[cfg(test)]
mod typescript;

pub use self::{
    attempt::*, error::*, hint::*, http::*, lesson::*, long_json::*, players::*, review::*,
    sets::*, socket::*, takeaway::*,
};
