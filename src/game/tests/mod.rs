//! The rules, by topic. Expected values are worked out by hand from the rules and the numbers in
//! `tests/fixtures/sets/plain.toml`.

mod area_actions;
mod areas;
mod bounds;
mod effects;
mod events;
mod free_actions;
mod invariants;
pub(crate) mod mutation;
mod opening;
mod patches;
mod planning;
mod playouts;
mod previews;
mod promises;
mod records;
mod rounds;
pub(crate) mod scene;
mod scoring;
mod secrets;
pub(crate) mod sets;
mod technologies;
mod undo;
