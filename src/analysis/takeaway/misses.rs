//! What the better line of a costly turn does and the turn itself does not. One thing that is
//! overlooked costs every turn for which it lies there, but it can be lost only once.

use crate::{
    analysis::{NOTABLE, Turn},
    game::{Area, Building, CardSet, ChurchCard, Event, Order, Resource, Seat},
    protocol::{Asset, TurnReview, Wanted},
};

/// Something that a turn can do.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Opportunity {
    Card(Wanted),
    Clear,
    Draw,
    Build(Area, Building),
    Upgrade,
    EarnAgent,
    SendAgent,
    /// With the power card.
    Visit(Area),
}

impl Opportunity {
    /// What it adds one to.
    pub fn asset(&self) -> Option<Asset> {
        match self {
            Self::Card(Wanted::Order(_)) => Some(Asset::Orders),
            Self::Card(Wanted::Technology(_)) => Some(Asset::Technologies),
            Self::Card(Wanted::ChurchCard(_)) => Some(Asset::ChurchCards),
            Self::Build(..) => Some(Asset::Buildings),
            Self::Upgrade => Some(Asset::Upgrades),
            Self::EarnAgent => Some(Asset::Agents),
            _ => None,
        }
    }

    /// Roughly, in points. It only decides which of a turn's misses the turn is known by.
    fn worth(&self, set: &CardSet) -> u32 {
        match self {
            Self::Card(Wanted::Order(id)) => set.find::<Order>(id).map_or(0, |it| set[it].points),
            Self::Card(Wanted::ChurchCard(id)) => {
                set.find::<ChurchCard>(id).map_or(0, |it| set[it].points)
            }
            Self::Card(Wanted::Technology(_)) | Self::Clear => 6,
            Self::Draw | Self::Upgrade => 5,
            Self::Build(_, Building::TradingHouse) => 4,
            Self::Card(Wanted::Exchange(_)) => 3,
            Self::Build(_, Building::Shop) | Self::EarnAgent | Self::SendAgent => 2,
            Self::Visit(_) => 1,
        }
    }
}

/// One of a player's turns, beside its better line.
pub(super) struct Compared<'a> {
    pub turn: &'a Turn,
    pub events: Vec<Event>,
    pub loss: f32,
    pub taken: Vec<Opportunity>,
    /// The weightiest first. None, unless the turn was costly.
    pub missed: Vec<Opportunity>,
    /// Where the better line's power card goes.
    pub better_area: Option<Area>,
    /// The costlier turn that missed the same thing, by its `from`.
    pub repeats: Option<usize>,
    /// How many turns missed what this one chiefly did, itself included.
    pub open_for: u32,
}

impl<'a> Compared<'a> {
    fn new(turn: &'a Turn, review: &TurnReview) -> Self {
        let (mut game, mut events) = (turn.before.clone(), Vec::new());
        turn.actions.iter().for_each(|&action| game.play(action, &mut events));
        let taken = opportunities(turn.seat(), &events);

        let better = review.alternative.iter().filter(|_| review.loss >= NOTABLE);
        let steps = better.flat_map(|line| &line.steps);
        let mut missed = opportunities(turn.seat(), steps.flat_map(|step| step.events()));
        let better_area = visited(&missed);
        missed.retain(|it| !taken.contains(it) && was_in_sight(it, turn));
        missed.sort_by_key(|it| std::cmp::Reverse(it.worth(&game.set)));
        let loss = review.loss;
        Self { turn, events, loss, taken, missed, better_area, repeats: None, open_for: 1 }
    }

    /// The loss, unless it is counted at another turn.
    pub fn fresh_loss(&self) -> f32 {
        if self.repeats.is_some() { 0.0 } else { self.loss }
    }

    /// Whether the better line's power card went elsewhere.
    pub fn is_misplaced(&self) -> bool {
        self.better_area.is_some() && self.better_area != self.area()
    }

    /// Where its power card went.
    pub fn area(&self) -> Option<Area> {
        visited(&self.taken)
    }
}

fn visited(opportunities: &[Opportunity]) -> Option<Area> {
    opportunities.iter().find_map(|it| match *it {
        Opportunity::Visit(area) => Some(area),
        _ => None,
    })
}

/// For one player's turns, in order.
pub(super) fn compare<'a>(
    turns: impl Iterator<Item = (&'a Turn, &'a TurnReview)>,
) -> Vec<Compared<'a>> {
    let mut turns: Vec<_> = turns.map(|(turn, review)| Compared::new(turn, review)).collect();
    let mut by_loss: Vec<usize> = (0..turns.len()).collect();
    by_loss.sort_by(|&a, &b| turns[b].loss.total_cmp(&turns[a].loss));

    let mut counted: Vec<(usize, Vec<usize>)> = Vec::new();
    for index in by_loss {
        let alike = missing_the_same(&turns, index);
        let costlier =
            counted.iter().find(|(other, theirs)| alike.contains(other) || theirs.contains(&index));
        if let Some(&(other, _)) = costlier {
            turns[index].repeats = Some(turns[other].turn.from);
        } else {
            turns[index].open_for = alike.len().max(1) as u32;
            counted.push((index, alike));
        }
    }
    turns
}

/// The turns that missed what this one chiefly did, with no turn between that took it.
fn missing_the_same(turns: &[Compared], index: usize) -> Vec<usize> {
    let Some(chief) = turns[index].missed.first() else { return Vec::new() };
    let is_open = |&other: &usize| !turns[other].taken.contains(chief);
    let spell =
        (0..index).rev().take_while(is_open).chain((index..turns.len()).take_while(is_open));
    spell.filter(|&other| turns[other].missed.contains(chief)).collect()
}

/// An order that only the better line drew was nothing to overlook.
fn was_in_sight(opportunity: &Opportunity, turn: &Turn) -> bool {
    let Opportunity::Card(Wanted::Order(id)) = opportunity else { return true };
    let game = &turn.before;
    game.set.find(id).is_ok_and(|card| game.players[turn.seat()].orders.contains(&card))
}

/// Those that a seat takes in these events, each once.
fn opportunities<'a>(mover: Seat, events: impl IntoIterator<Item = &'a Event>) -> Vec<Opportunity> {
    use Opportunity as O;
    let mut found = Vec::new();
    for event in events {
        let (seat, first, second) = match event.clone() {
            Event::Placed { seat, area, agent, gain, .. } => {
                let how = if agent { O::SendAgent } else { O::Visit(area) };
                (seat, how, (gain[Resource::Cleared] > 0).then_some(O::Clear))
            }
            Event::Completed { seat, card } => (seat, O::Card(Wanted::Order(card)), None),
            Event::TookTechnology { seat, card, .. } => {
                (seat, O::Card(Wanted::Technology(card)), None)
            }
            Event::TookChurchCard { seat, card, .. } => {
                (seat, O::Card(Wanted::ChurchCard(card)), None)
            }
            Event::UsedTechnology { seat, card, .. } => {
                (seat, O::Card(Wanted::Exchange(card)), None)
            }
            Event::Drew { seat, .. } => (seat, O::Draw, None),
            Event::Built { seat, area, building, .. } => (seat, O::Build(area, building), None),
            Event::Upgraded { seat, .. } => (seat, O::Upgrade, None),
            Event::EarnedAgent { seat, .. } => (seat, O::EarnAgent, None),
            _ => continue,
        };
        for opportunity in [first].into_iter().chain(second) {
            if seat == mover && !found.contains(&opportunity) {
                found.push(opportunity);
            }
        }
    }
    found
}
