//! Reaching PostgreSQL: the URL, and the connections.

mod pool;
mod url;

pub(super) use self::{
    pool::{Lease, Pool, STATEMENT_TIMEOUT},
    url::parse_url,
};
