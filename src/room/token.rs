//! What is kept of a seat's token.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::hash::sha256_hex;

/// It has no `PartialEq`, so that the only comparison is the one in constant time.
#[derive(Clone, Serialize, Deserialize)]
pub struct TokenHash(String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(sha256_hex(token.as_bytes()))
    }

    pub fn matches(&self, hash: &str) -> bool {
        self.0.as_bytes().ct_eq(hash.as_bytes()).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
