//! What helps a player to plan: the areas before their turn has come, and the cards that they have seen.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    area::Area,
    card::CardId,
    history::History,
    player::is_default,
    preview::AreaPreview,
    rules::{OPENING_KEEP, RULES, TECHNOLOGY_ROW},
    seat::Seat,
    state::Game,
    step::Step,
};

/// The areas as a waiting player would find them, if nothing changed before their next turn.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ahead {
    /// Absent when they have no turn left.
    #[serde(default, skip_serializing_if = "is_default")]
    areas: BTreeMap<Area, AreaPreview>,
    /// The slot of the power card that they would place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    card: Option<usize>,
    /// That turn is in the next round, whose technologies are still secret.
    #[serde(default, skip_serializing_if = "is_default")]
    next_round: bool,
}

/// Every order and technology that one viewer has been shown, wherever it is now.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Noted {
    orders: BTreeSet<CardId>,
    technologies: BTreeSet<CardId>,
}

impl Game {
    /// For the seat that is not to move.
    pub(crate) fn ahead(&self) -> Ahead {
        let Some(turn) = self.waiting_players_turn() else { return Ahead::default() };
        let (mut areas, next_round) = (turn.area_previews(), turn.round > self.round);
        if next_round && let Some(laboratory) = areas.get_mut(&Area::Laboratory) {
            // The row is blank, which is no reason to say that nothing will be within reach.
            let outlooks = laboratory.card.iter_mut().chain(&mut laboratory.agent);
            outlooks.for_each(|outlook| outlook.no_choice = None);
        }
        Ahead { areas, card: turn.me().next_card(), next_round }
    }

    /// The game at the start of that turn, with no decision made on the way.
    fn waiting_players_turn(&self) -> Option<Self> {
        let seat = self.active()?.rival();
        let mut game = self.clone();
        // Only the deck's size shows in an outlook, so it does not matter which cards go.
        game.order_deck.truncate(self.order_deck.len().saturating_sub(self.orders_to_keep()));
        if self.turn == RULES.turns {
            if self.round == RULES.rounds {
                return None;
            }
            game.return_power_cards();
            game.next_round(&mut ());
            game.technology_row = [None; TECHNOLOGY_ROW];
        }
        game.begin_turn(seat, &mut ());
        Some(game)
    }

    /// How many of the drawn orders are sure to leave the deck.
    fn orders_to_keep(&self) -> usize {
        (match self.step {
            Step::Opening { keep } if self.mover == self.first => keep + OPENING_KEEP,
            Step::Opening { keep } | Step::Port { keep, .. } => keep,
            _ => 0,
        }) as usize
    }
}

impl History {
    /// For a seat, or with `None`, a spectator.
    pub fn noted(&self, viewer: Option<Seat>) -> Noted {
        let (set, mut noted) = (&self.game().set, Noted::default());
        let mut note = |game: &Game| {
            let drawn = viewer.map_or(&[][..], |seat| game.drawn(seat));
            noted.orders.extend(drawn.iter().map(|&card| set.id(card)));
            noted
                .technologies
                .extend(game.technology_row.iter().flatten().map(|&card| set.id(card)));
        };
        let mut retelling = self.retelling();
        note(retelling.game());
        while retelling.pass().is_some() {
            // Only these can show a card, and a long game is nearly all other steps.
            if let Step::Opening { .. } | Step::Port { .. } | Step::Place = retelling.game().step {
                note(retelling.game());
            }
        }
        for player in Seat::BOTH.map(|seat| &self.game().players[seat]) {
            let kept = player.orders.iter().chain(&player.completed);
            noted.orders.extend(kept.map(|&card| set.id(card)));
        }
        noted
    }
}
