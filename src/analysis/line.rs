//! One way to play a turn, and all that is known or can be guessed of what follows from it.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{course::Course, foresight::mean};
use crate::{
    bot::{Adviser, area_of},
    game::{Action, Area, Game, Seat},
    protocol::Feat,
};

/// How many of the player's own turns are imagined after this one.
pub(super) const HORIZON: u32 = 2;
/// The most plans in one future. Only an extravagant card set needs more.
const MOST_PLANS: usize = 24;
/// The positions that two lines' futures may take: several times what they do on a built-in set.
const FUTURES_WORK: u32 = 150_000;
/// The shares of the futures that count as "nearly always" and "hardly ever".
const USUALLY: f32 = 0.75;
const SELDOM: f32 = 0.25;

/// A seed for each future that is imagined. Lines that are compared have the same.
pub(super) type Seeds = [u64; 8];

pub(super) struct Line {
    /// Where it places the turn's card, if it does.
    pub area: Option<Area>,
    /// Its own actions, which are what the player is shown.
    pub shown: Course,
    /// How the game really went on, if this is the turn that was played.
    pub record: Option<Course>,
    /// A few turns of good play after it, in games imagined from what the player knew.
    pub futures: Vec<Course>,
}

impl Line {
    /// Two lines to compare. None, if a card set makes their futures too much work: futures that
    /// were cut short would give false reasons.
    pub fn pair(before: &Game, plans: [&[Action]; 2], seeds: &Seeds) -> Option<[Self; 2]> {
        let adviser = &Adviser::new(&before.set, FUTURES_WORK);
        let line = |actions| Self::new(adviser, before, actions, seeds);
        Some([line(plans[0])?, line(plans[1])?])
    }

    pub fn new(
        adviser: &Adviser,
        before: &Game,
        actions: &[Action],
        seeds: &Seeds,
    ) -> Option<Self> {
        // The last action may show cards, which must not colour the futures.
        let (known, last) = actions.split_at(actions.len().saturating_sub(1));
        let start = Course::new(before).after(known);
        let futures = seeds.iter().map(|&seed| future(adviser, start.clone(), last, seed));
        let futures = futures.collect::<Option<_>>()?;
        Some(Self { area: area_of(actions), shown: start.after(last), record: None, futures })
    }

    /// The same line as the one that was played, and was followed by these actions.
    pub fn followed_by(self, actions: &[Action]) -> Self {
        Self { record: Some(self.shown.clone().after(actions)), ..self }
    }

    /// The share of the futures in which something holds.
    pub fn share(&self, holds: impl Fn(&Course) -> bool) -> f32 {
        mean(self.futures.iter().map(|future| f32::from(holds(future))))
    }

    /// Whether it holds in nearly every future, and in the record if there is one.
    pub fn usually(&self, holds: impl Fn(&Course) -> bool) -> bool {
        self.record.iter().all(&holds) && self.share(holds) >= USUALLY
    }

    /// Whether it holds in hardly any future, nor in the record.
    pub fn seldom(&self, holds: impl Fn(&Course) -> bool) -> bool {
        !self.record.iter().any(&holds) && self.share(holds) <= SELDOM
    }

    /// Whether it came about: by the record, or for want of one, in most futures.
    pub fn comes_to(&self, holds: impl Fn(&Course) -> bool) -> bool {
        self.record.as_ref().map_or_else(|| self.share(&holds) > 0.5, &holds)
    }

    /// In how many turns the player achieves a feat, in the same sense.
    pub fn when(&self, feat: &Feat) -> Option<u32> {
        let seat = self.shown.seat;
        match &self.record {
            Some(record) => record.when(seat, feat),
            None => (0..=HORIZON).find(|&by| self.comes_to(|it| it.has(seat, feat, by))),
        }
    }

    /// Something about the game where the line ends, unless the turn would go on to change it.
    pub fn settled<T: PartialEq>(&self, fact: impl Fn(&Game) -> T) -> Option<T> {
        let shown = fact(&self.shown.turn_end);
        self.usually(|it| fact(&it.turn_end) == shown).then_some(shown)
    }

    /// Every feat of a seat's in the record or in any future, once.
    pub fn feats(&self, seat: Seat) -> Vec<&Feat> {
        let mut feats = Vec::new();
        for feat in self.record.iter().chain(&self.futures).flat_map(|it| it.feats(seat)) {
            if !feats.contains(&feat) {
                feats.push(feat);
            }
        }
        feats
    }
}

fn future(adviser: &Adviser, mut course: Course, last: &[Action], seed: u64) -> Option<Course> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    course.game = course.game.known_to(course.seat).imagine(rng);
    course = course.after(last);
    for _ in 0..MOST_PLANS {
        let Some(mover) = course.game.active().filter(|_| course.turns <= HORIZON) else { break };
        if adviser.is_spent() {
            return None;
        }
        let plan = adviser.foresee(&course.game.known_to(mover), rng);
        course = course.after(&plan);
    }
    Some(course)
}
