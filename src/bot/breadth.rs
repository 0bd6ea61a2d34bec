//! How thoroughly a [`turn`](super::turn) is searched.

#[derive(Clone, Copy)]
pub struct Breadth {
    /// The lines kept after each decision within an area action.
    pub(super) lines: usize,
    /// The ways to end an area action that are kept.
    pub(super) endings: usize,
    /// The lines that go on to a further area action, thanks to an agent.
    pub(super) chains: usize,
    /// Whether to try the unlikely too: a trade at a loss, an agent before the card, and what
    /// the [`shortlist`](super::shortlist) leaves out.
    pub(super) is_thorough: bool,
    /// If only so many of the best areas matter, what has done badly is
    /// [not tried again](super::trials).
    pub(super) areas: Option<usize>,
    /// The positions that one area action may take, past which it is ended the shortest way.
    pub(super) action_work: u32,
    /// The positions that one turn may take, past which it is ended the shortest way.
    pub(super) turn_work: u32,
    /// The draws of orders that are imagined to value a visit to the port.
    pub(super) draws: u32,
}

impl Breadth {
    /// For the turn that is about to be played, with a look ahead.
    pub const WIDE: Self = Self {
        lines: 3,
        endings: 3,
        chains: 4,
        is_thorough: true,
        areas: None,
        action_work: 1_500,
        turn_work: 20_000,
        draws: 6,
    };
    /// For one that is played with no look ahead.
    pub const NARROW: Self = Self {
        lines: 1,
        endings: 1,
        chains: 1,
        is_thorough: false,
        areas: None,
        action_work: 200,
        turn_work: 2_000,
        draws: 6,
    };
    /// For the many turns that are only foreseen.
    pub(super) const FORESEEN: Self = Self { areas: Some(2), draws: 2, ..Self::NARROW };
    /// For the last of those, where the judge's price for an agent is as good as using it.
    pub(super) const GLANCE: Self = Self { chains: 0, areas: Some(1), ..Self::NARROW };
    /// For training, which must be cheap, but should also try the second best card or building.
    pub const CURIOUS: Self = Self { endings: 2, draws: 3, ..Self::NARROW };
}
