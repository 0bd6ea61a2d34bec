use std::{ops::Range, sync::Arc};

use super::{
    area::Area,
    card::{Bonus, Card, ChurchCard, Order, Pile, Technology},
    deal::Deal,
    flags::Named,
    outcome::Outcome,
    player::Player,
    rules::{BONUS_ROW, CHURCH_ROW, OPENING_DRAW, OPENING_KEEP, TECHNOLOGY_ROW},
    seat::{BySeat, Seat},
    set::CardSet,
    step::Step,
};

/// A game at one moment, secrets included. Cloning it does not allocate.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(crate) set: Arc<CardSet>,
    pub(crate) round: u32,
    /// The turn of the round that is under way or was the last; 0 in the opening.
    pub(crate) turn: u32,
    /// The first player of this round.
    pub(crate) first: Seat,
    /// Who decides `step`. It means nothing once the game is over.
    pub(crate) mover: Seat,
    pub(crate) step: Step,
    pub(crate) players: BySeat<Player>,

    pub(crate) technology_row: [Option<Card<Technology>>; TECHNOLOGY_ROW],
    pub(crate) church_row: [Option<Card<ChurchCard>>; CHURCH_ROW],
    pub(crate) bonus_row: [Card<Bonus>; BONUS_ROW],

    /// Drawn orders stay on top until they are kept or go under.
    pub(crate) order_deck: Pile<Order>,
    pub(crate) technology_deck: Pile<Technology>,
    /// The deck followed by the discards. As those are turned over oldest on top, the two are one
    /// queue.
    pub(crate) bonus_deck: Pile<Bonus>,
    /// How many from the top of `bonus_deck` have never been face up.
    pub(crate) unseen_bonuses: usize,

    /// Whether the last action may be taken back.
    pub(crate) can_undo: bool,
    /// The outcome of a game that a resignation or a clock cut short.
    pub(crate) forfeited: Option<Outcome>,
}

impl Game {
    /// Lays out the table. The deal must be one of this set.
    pub fn new(set: Arc<CardSet>, deal: &Deal) -> Self {
        let mut game = Self {
            round: 1,
            turn: 0,
            first: deal.first,
            mover: deal.first,
            step: Step::Opening { keep: OPENING_KEEP },
            players: BySeat::from_fn(|seat| Player::new(&set, seat == deal.first)),
            technology_row: [None; TECHNOLOGY_ROW],
            church_row: std::array::from_fn(|slot| Some(deal.church_cards[slot])),
            bonus_row: std::array::from_fn(|slot| deal.bonuses[slot]),
            order_deck: deal.orders,
            technology_deck: deal.technologies,
            bonus_deck: deal.bonuses[BONUS_ROW..].iter().copied().collect(),
            unseen_bonuses: deal.bonuses.len() - BONUS_ROW,
            can_undo: false,
            forfeited: None,
            set,
        };
        game.turn_up_technologies();
        game
    }

    /// Who is to move, until the game is over.
    pub fn active(&self) -> Option<Seat> {
        (self.step != Step::Over).then_some(self.mover)
    }

    /// The orders that this seat is choosing from. Only it may see them.
    pub(crate) fn drawn(&self, seat: Seat) -> &[Card<Order>] {
        &self.order_deck[self.drawn_places(seat)]
    }

    /// Where in the order deck this seat's drawn orders lie.
    pub(super) fn drawn_places(&self, seat: Seat) -> Range<usize> {
        let movers = match self.step {
            Step::Opening { keep } => OPENING_DRAW - (OPENING_KEEP - keep) as usize,
            Step::Port { drawn, .. } => drawn,
            _ => 0,
        };
        if seat == self.mover {
            0..movers
        } else if matches!(self.step, Step::Opening { .. }) && self.mover == self.first {
            movers..movers + OPENING_DRAW
        } else {
            0..0
        }
    }

    /// How many orders the deck holds besides those that are drawn.
    pub(crate) fn orders_left(&self) -> usize {
        self.order_deck.len() - Seat::BOTH.iter().map(|&seat| self.drawn(seat).len()).sum::<usize>()
    }

    /// Whether a power card on the area keeps others off it.
    pub(crate) fn is_blocked(&self, area: Area) -> bool {
        let holds = |player: &Player| player.power_cards.iter().any(|card| card.area == Some(area));
        (holds(&self.players.red) || holds(&self.players.blue))
            && !self.set.open_areas.contains(area)
    }

    /// The power that a card of this power would have on each area, and 0 where it may not go.
    #[inline(always)]
    pub(crate) fn powers(
        &self,
        player: &Player,
        power: u32,
        shares: bool,
    ) -> [u32; Area::ALL.len()] {
        let mut powers = player.added_power();
        powers.iter_mut().for_each(|added| *added += power);
        if !shares {
            self.blocked_areas().for_each(|area| powers[area.index()] = 0);
        }
        powers
    }

    /// All that are [blocked](Self::is_blocked), in one pass: once for each card on them.
    pub(crate) fn blocked_areas(&self) -> impl Iterator<Item = Area> {
        let cards = self.players.red.power_cards.iter().chain(&self.players.blue.power_cards);
        cards.filter_map(|card| card.area).filter(|&area| !self.set.open_areas.contains(area))
    }

    pub(crate) fn me(&self) -> &Player {
        &self.players[self.mover]
    }

    pub(super) fn me_mut(&mut self) -> &mut Player {
        &mut self.players[self.mover]
    }

    pub(super) fn turn_up_technologies(&mut self) {
        let mut top = self.technology_deck.drain(..TECHNOLOGY_ROW);
        self.technology_row = std::array::from_fn(|_| top.next());
    }
}
