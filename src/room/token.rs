//! The secret of a seat. Only its hash is kept.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use crate::store::sha256_hex;

/// It has no `PartialEq`, so that the only comparison is the one in constant time.
#[derive(Clone, Serialize, Deserialize)]
pub struct TokenHash(String);

/// 122 random bits from the operating system.
pub fn generate() -> String {
    Uuid::new_v4().simple().to_string()
}

pub fn hash(token: &str) -> TokenHash {
    TokenHash(sha256_hex(token.as_bytes()))
}

impl TokenHash {
    pub fn matches(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}
