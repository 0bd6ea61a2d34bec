use std::ops::Not;

use serde::Serialize;

use super::{
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::CardId,
    effect::is_zero,
    flags::Flags,
    refusal::Refusal,
    rules::Goal,
    seat::Seat,
    step::Step,
};

/// Something that happened, for the game log. Events are public: none names a secret card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Event {
    Kept {
        seat: Seat,
        card: CardId,
    },
    Placed {
        seat: Seat,
        area: Area,
        power: u32,
        #[serde(default, skip_serializing_if = "Not::not")]
        boost: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        agent: bool,
        #[serde(default, skip_serializing_if = "Bundle::is_empty")]
        gain: Bundle,
    },
    Rent {
        seat: Seat,
        area: Area,
        gain: Bundle,
    },
    /// A technology's `reward`, `extra` or `top_up`.
    Rewarded {
        seat: Seat,
        card: CardId,
        gain: Bundle,
        #[serde(default, skip_serializing_if = "is_zero")]
        points: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        agents: u32,
    },
    Drew {
        seat: Seat,
        count: usize,
    },
    Traded {
        seat: Seat,
        rate: u8,
    },
    TookTechnology {
        seat: Seat,
        card: CardId,
        yen: u32,
    },
    PlacedStation {
        seat: Seat,
        area: Area,
    },
    TookChurchCard {
        seat: Seat,
        card: CardId,
        #[cfg_attr(test, ts(as = "Vec<Resource>"))]
        offer: Flags<Resource>,
    },
    TookBonus {
        seat: Seat,
        card: CardId,
        gain: Bundle,
    },
    Built {
        seat: Seat,
        area: Area,
        building: Building,
        yen: u32,
    },
    Completed {
        seat: Seat,
        card: CardId,
    },
    UsedTechnology {
        seat: Seat,
        card: CardId,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        option: Option<u8>,
        #[serde(default, skip_serializing_if = "is_zero")]
        points: u32,
    },
    EarnedAgent {
        seat: Seat,
        goal: Goal,
    },
    Upgraded {
        seat: Seat,
        slot: u8,
        power: u32,
        yen: u32,
    },
    Passed {
        seat: Seat,
        step: Step,
    },
    /// The engine passed for the player, who had no other choice.
    Skipped {
        seat: Seat,
        step: Step,
        why: Refusal,
    },
    EndedTurn {
        seat: Seat,
    },
    RoundBegan {
        round: u32,
        first: Seat,
    },
    GameEnded,
    Resigned {
        seat: Seat,
    },
    TimedOut {
        seat: Seat,
    },
}

/// Hears of events as they happen. They come as closures so that a search, which listens with
/// `()`, does not pay for building them.
pub(crate) trait Witness {
    fn sees(&mut self, event: impl FnOnce() -> Event);
}

impl Witness for () {
    fn sees(&mut self, _: impl FnOnce() -> Event) {}
}

impl Witness for Vec<Event> {
    fn sees(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
