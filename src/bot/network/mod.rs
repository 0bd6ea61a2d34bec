//! The best judge: the linear evaluation, corrected by a small neural network that sees how its
//! features bear on one another.

pub mod layers;
mod learned;

pub use self::{
    layers::{Network, changes},
    learned::Learned,
};
