//! A game followed from one of its decisions, with a note of what each player achieves and when.

use std::mem::discriminant;

use super::turn::hands_over;
use crate::{
    game::{Action, Area, BySeat, Event, Game, Order, Resource, Seat, Step},
    protocol::Feat,
};

#[derive(Clone)]
pub(super) struct Course {
    /// Whose decision it began with.
    pub seat: Seat,
    pub game: Game,
    /// The game once that player's turn has ended, or as far as it has come.
    pub turn_end: Game,
    /// How many turns they have begun since.
    pub turns: u32,
    /// Where the rival's card went, if theirs was the next turn.
    pub reply: Option<Area>,
    handovers: u32,
    /// With the `turns` at the time. A count is the total so far.
    feats: BySeat<Vec<(Feat, u32)>>,
}

impl Course {
    pub fn new(game: &Game) -> Self {
        Self {
            seat: game.mover,
            game: game.clone(),
            turn_end: game.clone(),
            turns: 0,
            reply: None,
            handovers: 0,
            feats: BySeat::default(),
        }
    }

    pub fn after(mut self, actions: &[Action]) -> Self {
        actions.iter().for_each(|&action| self.play(action));
        self
    }

    /// Whether the turn that it began in has ended.
    pub fn has_whole_turn(&self) -> bool {
        self.handovers > 0
    }

    pub fn feats(&self, seat: Seat) -> impl Iterator<Item = &Feat> {
        self.feats[seat].iter().map(|(feat, _)| feat)
    }

    /// In how many turns the seat achieves the feat, or at least its count.
    pub fn when(&self, seat: Seat, feat: &Feat) -> Option<u32> {
        let covers = |done: &Feat| done == feat || exceeds(done, feat);
        self.feats[seat].iter().find(|(done, _)| covers(done)).map(|&(_, turns)| turns)
    }

    pub fn has(&self, seat: Seat, feat: &Feat, by: u32) -> bool {
        self.when(seat, feat).is_some_and(|turns| turns <= by)
    }

    /// Whether the player's own turn has this feat, and no higher count of it.
    pub fn has_just(&self, feat: &Feat) -> bool {
        let mut own = self.feats[self.seat].iter().filter(|&&(_, turns)| turns == 0);
        self.has(self.seat, feat, 0) && !own.any(|(done, _)| exceeds(done, feat))
    }

    /// Whether a feat of the player's rests on no order beyond those that they hold or have just drawn.
    pub fn is_in_sight(&self, feat: &Feat) -> bool {
        let (seat, game) = (self.seat, &self.game);
        match (feat, game.step) {
            (Feat::Completes { card } | Feat::Keeps { card }, _) => {
                let is_held = |card| game.players[seat].orders.contains(&card);
                self.has(seat, feat, 0) || game.set.find::<Order>(card).is_ok_and(is_held)
            }
            (&Feat::NewOrders { count }, Step::Port { keep, .. }) => {
                count <= keep || self.has(seat, &Feat::NewOrders { count: count - keep }, 0)
            }
            _ => true,
        }
    }

    fn play(&mut self, action: Action) {
        let (is_last, step) = (hands_over(&self.game, action), self.game.step);
        let mut events = Vec::new();
        self.game.play(action, &mut events);
        // An upgrade that follows a turn is no part of it, nor is the rival's second turn.
        let is_later = self.handovers > u32::from(step != Step::Upgrade);
        let when = self.turns.max(is_later.into());
        events.iter().for_each(|event| self.note(event, step, when));
        match action {
            _ if self.handovers == 0 => self.turn_end = self.game.clone(),
            Action::Place { area, .. } if self.handovers == 1 && self.turns == 0 => {
                self.reply = Some(area);
            }
            _ => {}
        }
        self.handovers += u32::from(is_last);
        let begins_turn = self.game.step == Step::Place && self.game.mover == self.seat;
        self.turns += u32::from(is_last && begins_turn);
    }

    fn note(&mut self, event: &Event, step: Step, turns: u32) {
        if let Some((seat, feat)) = feat_of(event) {
            self.feats[seat].push((feat, turns));
        }
        let (seat, more, feat): (_, _, fn(u32) -> Feat) = match *event {
            Event::Kept { seat, .. } if step.is_in_turn() => {
                (seat, 1, |count| Feat::NewOrders { count })
            }
            Event::EarnedAgent { seat, .. } => (seat, 1, |count| Feat::Agents { count }),
            Event::Placed { seat, gain, .. } if gain[Resource::Cleared] > 0 => {
                (seat, gain[Resource::Cleared], |count| Feat::Clears { count })
            }
            _ => return,
        };
        let so_far = self.feats(seat).filter(|done| is_same_kind(done, &feat(0))).map(count).max();
        self.feats[seat].push((feat(so_far.unwrap_or(0) + more), turns));
    }
}

/// The feat that an event is by itself: any that has no count.
pub(super) fn feat_of(event: &Event) -> Option<(Seat, Feat)> {
    Some(match event.clone() {
        Event::Completed { seat, card } => (seat, Feat::Completes { card }),
        Event::Kept { seat, card } => (seat, Feat::Keeps { card }),
        Event::TookTechnology { seat, card, .. } => (seat, Feat::Technology { card }),
        Event::TookChurchCard { seat, card, .. } => (seat, Feat::ChurchCard { card }),
        Event::Built { seat, area, building, .. } => (seat, Feat::Builds { area, building }),
        Event::PlacedStation { seat, area } => (seat, Feat::Station { area }),
        Event::Upgraded { seat, slot, .. } => (seat, Feat::Upgrades { slot }),
        _ => return None,
    })
}

pub(super) fn is_same_kind(a: &Feat, b: &Feat) -> bool {
    discriminant(a) == discriminant(b)
}

/// Whether the first is a higher count of the same thing.
pub(super) fn exceeds(a: &Feat, b: &Feat) -> bool {
    is_same_kind(a, b) && count(a) > count(b)
}

pub(super) fn count(feat: &Feat) -> u32 {
    match *feat {
        Feat::NewOrders { count } | Feat::Agents { count } | Feat::Clears { count } => count,
        _ => 1,
    }
}
