//! What a player could do otherwise. Each habit is a fact of the record. Its weight, roughly in
//! points, is what the search found lost on the turns that bear on it, and a share of what the fact
//! is worth on its face.

use super::{
    Side,
    misses::{Compared, Opportunity},
};
use crate::{
    game::{Area, Countable, Event, Game, Named, Player, Resource, Seat, Step},
    protocol::{Asset, Habit, Wanted},
};

/// The share of a turn's loss that is put down to something other than its chief miss.
const IN_PART: f32 = 0.5;
/// The share that counts for advice so general that anything else says more.
const LAST_RESORT: f32 = 0.3;
/// How often something must happen to be a habit.
const OFTEN: u32 = 3;
/// What a card's weight grows by for each further turn that it was passed over.
const PER_REPEAT: f32 = 0.4;
/// Roughly what an agent and a boost bring when they are used, in points.
const AGENT: f32 = 4.0;
const BOOST: f32 = 1.5;
/// The chance of winning at which a game is worth playing on.
const HOPE: f32 = 0.25;

const ASSETS: [Asset; 6] = [
    Asset::Orders,
    Asset::Technologies,
    Asset::ChurchCards,
    Asset::Buildings,
    Asset::Upgrades,
    Asset::Agents,
];

pub(super) type Weighed = (Habit, f32);

impl Side<'_> {
    /// Every habit that the record shows.
    pub(super) fn habits(&self) -> Vec<Weighed> {
        let mut found: Vec<_> = self.turns.iter().filter_map(|it| self.passed_over(it)).collect();
        found.extend(ASSETS.into_iter().filter_map(|asset| self.neglected(asset)));
        found.extend(Area::ALL.iter().filter_map(|&area| self.overused(area)));
        found.extend(Area::ALL.iter().filter_map(|&area| self.avoided(area)));
        found.extend([self.no_orders(), self.empty_visits(), self.details()].into_iter().flatten());
        // What is left when a game is stopped might yet have been used.
        if self.end.forfeited.is_none() {
            let left_over = [
                self.uncleared(),
                self.open_orders(),
                self.idle_agents(),
                self.idle_boosts(),
                self.spare_goods(),
                self.spare_yen(),
            ];
            found.extend(left_over.into_iter().flatten());
        }
        // Whatever the record shows, the player did not lose by it what the search cannot find.
        let lost = self.cost(|_| true);
        found.iter_mut().for_each(|(_, weight)| *weight = weight.min(lost));
        found.extend(self.gave_up());
        found
    }

    fn player(&self) -> &Player {
        &self.end.players[self.seat]
    }

    /// What such turns lost, each overlooked thing counted once.
    fn cost(&self, is_such: impl Fn(&Compared) -> bool) -> f32 {
        self.turns.iter().filter(|turn| is_such(turn)).map(Compared::fresh_loss).sum()
    }

    /// What was lost by missing such things.
    fn cost_of_missing(&self, is_such: impl Fn(&Opportunity) -> bool) -> f32 {
        let chiefly = self.cost(|turn| turn.missed.first().is_some_and(&is_such));
        chiefly + IN_PART * (self.cost(|turn| turn.missed.iter().any(&is_such)) - chiefly)
    }

    fn count(&self, is_such: impl Fn(&Compared) -> bool) -> u32 {
        self.turns.iter().filter(|turn| is_such(turn)).count() as u32
    }

    /// The final score, had the player ended otherwise. Technologies may score a stock too.
    fn score_if(&self, change: impl FnOnce(&mut Player)) -> u64 {
        let mut end = self.end.clone();
        change(&mut end.players[self.seat]);
        end.score(self.seat).total
    }

    fn uncleared(&self) -> Option<Weighed> {
        let stock = self.player().stock;
        let (imports, cleared) = (stock[Resource::Imports], stock[Resource::Cleared]);
        let all_cleared = self.score_if(|player| {
            player.stock[Resource::Imports] = 0;
            player.stock[Resource::Cleared] = imports.saturating_add(cleared);
        });
        let points = all_cleared.saturating_sub(self.end.score(self.seat).total);
        let weight = backed(self.cost_of_missing(|it| *it == Opportunity::Clear), points as f32);
        (imports >= 2 && points > 0)
            .then_some((Habit::Uncleared { imports, cleared, points }, weight))
    }

    fn open_orders(&self) -> Option<Weighed> {
        let (set, open) = (&self.end.set, &self.player().orders);
        let points = open.iter().map(|&card| u64::from(set[card].points)).sum();
        let unfinished = self.cost_of_missing(|it| match it {
            Opportunity::Card(Wanted::Order(id)) => open.iter().any(|&card| set[card].id == *id),
            _ => false,
        });
        let drawn_in_vain =
            self.cost(|turn| turn.area() == Some(Area::Port) && turn.is_misplaced());
        // Their goods were never paid, so far from all of the points were lost.
        let weight = backed(unfinished + IN_PART * drawn_in_vain, points as f32 / 4.0);
        let count = open.len() as u32;
        (count >= 2).then_some((Habit::OpenOrders { count, points }, weight))
    }

    fn no_orders(&self) -> Option<Weighed> {
        let has_none = |it: &Compared| {
            it.turn.before.step == Step::Place && it.turn.before.me().orders.is_empty()
        };
        let cost = self.cost(|turn| has_none(turn) && turn.missed.contains(&Opportunity::Draw));
        let turns = self.count(has_none);
        (turns >= OFTEN).then_some((Habit::NoOrders { turns }, backed(cost, turns as f32 / 2.0)))
    }

    fn idle_agents(&self) -> Option<Weighed> {
        let count = self.player().agents;
        let cost = self.cost_of_missing(|it| *it == Opportunity::SendAgent);
        (count > 0).then_some((Habit::IdleAgents { count }, cost + AGENT * count as f32))
    }

    fn idle_boosts(&self) -> Option<Weighed> {
        let count = self.player().stock[Resource::Boosts];
        (count >= 2).then_some((Habit::IdleBoosts { count }, BOOST * count as f32))
    }

    fn spare_goods(&self) -> Option<Weighed> {
        let (count, points, weight) = self.spare(&Resource::GOODS)?;
        Some((Habit::SpareGoods { count, points }, weight))
    }

    fn spare_yen(&self) -> Option<Weighed> {
        let (count, points, weight) = self.spare(&[Resource::Yen])?;
        Some((Habit::SpareYen { count, points }, weight))
    }

    /// How many of these were left and what they scored, if they were many and scored little.
    fn spare(&self, kinds: &[Resource]) -> Option<(u32, u64, f32)> {
        let count: u32 = kinds.iter().map(|&kind| self.player().stock[kind]).sum();
        let without = self.score_if(|it| kinds.iter().for_each(|&kind| it.stock[kind] = 0));
        let points = self.end.score(self.seat).total.saturating_sub(without);
        // A turn gathered in vain if the stock never again fell below what it had begun with.
        let held = |it: &Compared| -> u32 {
            kinds.iter().map(|&kind| it.turn.before.me().stock[kind]).sum()
        };
        let gathers = |event: &Event| match event {
            Event::Placed { gain, .. } => kinds.iter().any(|&kind| gain[kind] > 0),
            _ => false,
        };
        let in_vain = self.cost(|turn| {
            let mut later = self.turns.iter().filter(|it| it.turn.from > turn.turn.from);
            turn.events.iter().any(gathers)
                && count > held(turn)
                && later.all(|it| held(it) > held(turn))
        });
        let weight = IN_PART * backed(IN_PART * in_vain, count as f32 - points as f32);
        (count >= 8 && 2 * points <= count.into()).then_some((count, points, weight))
    }

    fn empty_visits(&self) -> Option<Weighed> {
        let is_empty = |turn: &Compared| brought_nothing(self.seat, &turn.events);
        let turns = self.count(is_empty);
        (turns >= 2).then(|| (Habit::EmptyVisits { turns }, self.cost(is_empty)))
    }

    fn passed_over(&self, turn: &Compared) -> Option<Weighed> {
        let Opportunity::Card(card) = turn.missed.first()? else { return None };
        let taken_by = Seat::BOTH.into_iter().find(|&seat| self.holds(seat, card));
        let turns = self.count(|other| other.missed.contains(&turn.missed[0]));
        let share = if taken_by == Some(self.seat) { IN_PART } else { 1.0 };
        let weight = share * turn.fresh_loss() * (1.0 + PER_REPEAT * (turns - 1) as f32);
        // Once is no habit, and to name the card would only answer that turn's question.
        (turns >= 2 && weight > 0.0)
            .then(|| (Habit::PassedOver { card: card.clone(), turns, taken_by }, weight))
    }

    /// Whether a seat had completed or taken the card by the end.
    fn holds(&self, seat: Seat, card: &Wanted) -> bool {
        let (set, player) = (&self.end.set, &self.end.players[seat]);
        match card {
            Wanted::Order(id) => set.ids(&player.completed).contains(id),
            Wanted::Technology(id) => set.ids(&player.technologies).contains(id),
            Wanted::ChurchCard(id) => set.ids(&player.church_cards).contains(id),
            Wanted::Exchange(_) => false,
        }
    }

    fn neglected(&self, asset: Asset) -> Option<Weighed> {
        let is_one = |it: &Opportunity| it.asset() == Some(asset);
        // A card that the player came to later would have been sooner, but not one more.
        let is_one_more = |it: &Opportunity| {
            is_one(it) && !matches!(it, Opportunity::Card(card) if self.holds(self.seat, card))
        };
        let got_none =
            |turn: &Compared| turn.missed.iter().any(is_one_more) && !turn.taken.iter().any(is_one);
        let chiefly = self.cost(|turn| got_none(turn) && is_one_more(&turn.missed[0]));
        let cost = chiefly + IN_PART * (self.cost(got_none) - chiefly);
        let [(count, points), (rivals, rival_points)] =
            [self.seat, self.seat.rival()].map(|seat| owned(self.end, seat, asset));
        let weight = backed(cost, rival_points.saturating_sub(points) as f32 / 3.0);
        let turns = self.count(got_none);
        // Whoever has as many as the rival has hardly neglected them, unless both have.
        let share = if count < rivals || count <= 1 { 1.0 } else { IN_PART };
        (turns >= 2).then_some((Habit::Neglected { asset, count, turns }, share * weight))
    }

    fn overused(&self, area: Area) -> Option<Weighed> {
        let went = |turn: &Compared| turn.area() == Some(area);
        let in_vain = |turn: &Compared| went(turn) && turn.is_misplaced();
        let (visits, turns) = (self.count(went), self.count(in_vain));
        (turns >= OFTEN)
            .then(|| (Habit::Overused { area, visits, turns }, IN_PART * self.cost(in_vain)))
    }

    fn avoided(&self, area: Area) -> Option<Weighed> {
        let visit = Opportunity::Visit(area);
        let turns = self.count(|turn| turn.missed.contains(&visit));
        let cost = self.cost(|turn| turn.missed.contains(&visit));
        (turns >= OFTEN).then_some((Habit::Avoided { area, turns }, IN_PART * cost))
    }

    fn details(&self) -> Option<Weighed> {
        let is_such = |turn: &Compared| turn.area().is_some() && turn.area() == turn.better_area;
        let turns = self.count(is_such);
        (turns >= 2).then(|| (Habit::Details { turns }, LAST_RESORT * self.cost(is_such)))
    }

    /// Nothing costs more than the game itself.
    fn gave_up(&self) -> Option<Weighed> {
        let chance = self.chance_when_stopped().filter(|&it| self.has_lost() && it >= HOPE)?;
        Some((Habit::GaveUp { chance: ((100.0 * chance).round() as u32).min(99) }, f32::MAX))
    }
}

/// A weight from what the search found lost, and from the points that a fact shows on its face.
/// Those count only as far as the search bears them out: the best players too leave things undone.
fn backed(cost: f32, face: f32) -> f32 {
    cost + face.min(2.0 * cost)
}

/// How many a seat has, and their points on the score sheet.
fn owned(game: &Game, seat: Seat, asset: Asset) -> (u32, u64) {
    let (player, score) = (&game.players[seat], game.score(seat));
    match asset {
        Asset::Orders => (player.count(Countable::Order), score.orders + score.order_majority),
        Asset::Technologies => {
            (player.count(Countable::Technology), score.technologies + score.industry_majority)
        }
        Asset::ChurchCards => (player.count(Countable::ChurchCard), score.church),
        Asset::Buildings => (
            player.count(Countable::Shop) + player.count(Countable::TradingHouse),
            score.shops + score.trading_houses,
        ),
        Asset::Upgrades => (player.count(Countable::Upgrade), 0),
        Asset::Agents => (player.goals.count(), 0),
    }
}

/// Whether a whole turn placed its power card and got nothing at all by that.
fn brought_nothing(mover: Seat, events: &[Event]) -> bool {
    let mut rest = events.iter().skip_while(|it| !matches!(it, Event::Placed { agent: false, .. }));
    let Some(Event::Placed { gain, .. }) = rest.next() else { return false };
    // Rent and an area's rewards are paid at once. Later rewards are for something else.
    let at_once = rest.clone().find(|it| !matches!(it, Event::Rent { seat, .. } if *seat != mover));
    let is_paid = matches!(at_once, Some(Event::Rent { .. } | Event::Rewarded { .. }));
    let is_used = rest.take_while(|it| !matches!(it, Event::Placed { .. })).any(|event| {
        use Event::*;
        matches!(
            event,
            Kept { .. }
                | Traded { .. }
                | TookTechnology { .. }
                | TookChurchCard { .. }
                | TookBonus { .. }
                | Built { .. }
        )
    });
    gain.is_empty() && !is_paid && !is_used && events.contains(&Event::EndedTurn { seat: mover })
}
