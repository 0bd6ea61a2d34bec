use serde::Serialize;

use super::bundle::Bundle;

/// Why the rules do not allow an action. It never depends on a secret card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    #[error("the current step of the game does not ask for this")]
    WrongStep,
    #[error("the card set has no such card of this kind")]
    UnknownCard,
    #[error("the card set has no such Chinatown rate")]
    UnknownRate,
    #[error("there is no such power card")]
    UnknownSlot,
    #[error("the card is not face up for the player to choose")]
    NotAvailable,
    #[error("the area already holds a power card")]
    Occupied,
    #[error("the player has no boost to spend")]
    NoBoost,
    #[error("the player has no foreign agent to send")]
    NoAgent,
    #[error("the player cannot pay, lacking {lacks}")]
    CannotPay { lacks: Bundle },
    #[error(
        "the church asks for exactly {needed} of copper, silk, tea, fish, yen and imports, \
         all different"
    )]
    WrongOffer { needed: u32 },
    #[error("the church asks for {needed} different kinds, more than the player has")]
    TooFewKinds { needed: u32 },
    #[error("an area holds one shop of each player and one trading house in all")]
    AlreadyBuilt,
    #[error("the player has no such building left")]
    NoneLeft,
    #[error("the power card is already upgraded")]
    AlreadyUpgraded,
    #[error("only an exchange technology can be used as an action")]
    NotAnExchange,
    #[error("the technology has been used this round")]
    Sideways,
    #[error("an exchange with options needs one of them as `option`, and any other takes none")]
    UnknownOption,
}

pub(super) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}
