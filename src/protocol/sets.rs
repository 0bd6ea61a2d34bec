//! The answers of the routes for card sets.

use serde::Serialize;
use serde_json::Value;

use super::error::Error;
use crate::game::{Mistakes, Name, Warning};

/// The server's own sets, in the order for a page to offer them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetOffer {
    pub sets: Vec<OfferedSet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferedSet {
    /// A built-in set's name, or an id.
    pub set: String,
    pub name: Name,
}

#[derive(Serialize)]
pub struct UploadedSet {
    pub set: String,
}

/// The refusal of an upload.
#[derive(Serialize)]
pub struct BadSet {
    #[serde(flatten)]
    pub error: Error,
    pub mistakes: Mistakes,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetCheck {
    pub mistakes: Mistakes,
    pub warnings: Vec<Warning>,
}

/// A set's file in both spellings.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetConversion {
    /// What the file says, valid or not. Null if its syntax is wrong.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub content: Value,
    /// Null unless the set is valid.
    pub toml: Option<String>,
    pub mistakes: Mistakes,
}
