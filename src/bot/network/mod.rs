//! The best judge: the linear evaluation, corrected by a small neural network that sees how its
//! features bear on one another.

mod adam;
mod layers;
mod learned;
mod lesson;
#[cfg(test)]
mod tests;
mod training;

pub(super) use self::learned::Learned;
pub(crate) use self::{layers::Network, training::Training};
