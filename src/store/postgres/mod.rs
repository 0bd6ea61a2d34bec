//! Reaching PostgreSQL: the URL, and the connections.

mod advice;
mod pool;
mod url;

pub(super) use self::{
    advice::certificate_advice,
    pool::{Lease, Pool, STATEMENT_TIMEOUT},
    url::{FORM, describe, is_other_notation, parse_url},
};
