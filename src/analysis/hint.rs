//! A hint: the first action of a plan, what it gets, and what that is for.

#[cfg(test)]
mod tests;

use rand::{Rng, RngExt};

use super::{
    course::feat_of,
    line::Line,
    reasons::{Comparison, units},
};
use crate::{
    bot::{self, area_of, played},
    game::{Action, Bundle, Card, Event, Game, Knowledge, Order, RULES, Step},
    protocol::{Aim, Feat, Haul, Hint, Reason},
};

/// One action of a plan, as it goes.
struct Move {
    action: Action,
    before: Game,
    after: Game,
    events: Vec<Event>,
}

pub fn hint(knowledge: &Knowledge, plan: &[Action], rng: &mut impl Rng) -> Option<Hint> {
    let game = knowledge.imagine(rng);
    let moves = moves(&game, plan, rng);
    let action = game.name(*plan.first()?);
    let (gets, aim) = (haul(&moves), aim(&moves));
    Some(Hint { action, reason: reason(&game, plan, rng), gets, aim })
}

/// Why the plan beats the best-looking one that does without its first action, if there is one.
fn reason(before: &Game, plan: &[Action], rng: &mut impl Rng) -> Option<Reason> {
    let hint = plan.first()?;
    let differs = |other: &[Action]| match *hint {
        Action::Place { area, .. } => area_of(other) != Some(area),
        // Every turn comes to these in the end.
        Action::Pass | Action::EndTurn => {
            other.iter().any(|action| !plan.contains(action) && *action != Action::Pass)
                && other.first() != Some(hint)
        }
        // The order of two actions is no difference.
        _ => !other.contains(hint),
    };
    let plans = bot::plans(&before.known_to(before.mover), rng);
    let (other, _) = plans.into_iter().find(|(other, _)| differs(other))?;
    let [better, worse] = Line::pair(before, [plan, &other], &rng.random())?;
    Comparison { before, better, worse }.reasons().into_iter().next()
}

/// The plan's moves, and those that would follow its bonus card, up to the next hidden card.
fn moves(game: &Game, plan: &[Action], rng: &mut impl Rng) -> Vec<Move> {
    let mut actions = plan.to_vec();
    if let Some(Action::TakeBonus(_)) = plan.last() {
        let sequels = bot::plans(&played(game, plan).known_to(game.mover), rng);
        let sequel = sequels.into_iter().take(1).flat_map(|(sequel, _)| sequel);
        actions.extend(sequel.take_while(|action| !matches!(action, Action::TakeBonus(_))));
    }
    let mut game = game.clone();
    let play = |action| {
        let (before, mut events) = (game.clone(), Vec::new());
        game.play(action, &mut events);
        Move { action, before, after: game.clone(), events }
    };
    actions.into_iter().map(play).collect()
}

/// Of the moves from some point on, the first and those that belong to it, and then the others.
fn split(moves: &[Move]) -> (Vec<&Move>, Vec<&Move>) {
    let Some((first, rest)) = moves.split_first() else { return Default::default() };
    let goes_on = |next: &&Move| match first.action {
        Action::Place { .. } | Action::UseAgent { .. } => {
            !matches!(next.before.step, Step::Place | Step::Finish)
        }
        Action::Trade { .. } => matches!(next.before.step, Step::Chinatown { .. }),
        _ => false,
    };
    let (during, after) = rest.split_at(rest.iter().take_while(goes_on).count());
    let (free, own): (Vec<_>, Vec<_>) = during.iter().partition(|it| bot::is_free(it.action));
    ([vec![first], own].concat(), free.into_iter().chain(after).collect())
}

/// What the first of these moves gets.
fn haul(moves: &[Move]) -> Haul {
    let (mut haul, mut traded, mut agents) = (Haul::default(), Bundle::default(), 0);
    for (index, each) in split(moves).0.into_iter().enumerate() {
        match each.action {
            // What a top-up brings to the next turn is not this move's doing.
            Action::Pass | Action::EndTurn => continue,
            Action::TakeBonus(_) if index > 0 => haul.bonus = true,
            Action::CompleteOrder(card) => haul.points += each.before.set[card].points,
            _ => {}
        }
        if each.before.step.is_in_turn()
            && (index == 0 || !matches!(each.action, Action::TakeBonus(_)))
        {
            haul.gain += each.gained();
            if let Action::Trade { .. } = each.action {
                traded += each.spent();
            }
        }
        let seat = each.before.mover;
        haul.points += each.after.players[seat].kept_points - each.before.me().kept_points;
        agents += each.agents_earned();
        haul.feats.extend(each.feat().filter(|feat| !matches!(feat, Feat::Completes { .. })));
        if let Step::Port { keep, .. } = each.after.step
            && !matches!(each.before.step, Step::Port { .. })
        {
            haul.feats.push(Feat::NewOrders { count: keep });
        }
    }
    // What one trade brings may only make up for what another took.
    haul.gain = traded.lacks(&haul.gain);
    haul.feats.extend((agents > 0).then_some(Feat::Agents { count: agents }));
    haul
}

/// The first thing that the plan could not do without what its first move gets, or else the order
/// that this brings nearer.
fn aim(moves: &[Move]) -> Option<Aim> {
    let (own, later) = split(moves);
    let mut brought = Bundle::default();
    own.iter().for_each(|each| brought += each.gained());
    let agents: u32 = own.iter().map(|each| each.agents_earned()).sum();

    let sent = moves.iter().enumerate().skip(1).find_map(|(index, each)| match each.action {
        Action::UseAgent { area, .. } if each.before.me().agents <= agents => {
            Some(Aim::Agent { area, gets: haul(&moves[index..]) })
        }
        _ => None,
    });
    let paid = || {
        later.iter().filter(|each| each.needs(brought)).find_map(|each| match each.action {
            Action::UseTechnology(card) | Action::UseOption { card, .. } => {
                Some(Aim::Exchange { card: each.before.set.id(card) })
            }
            _ => each.feat().map(|feat| Aim::Pays { feat }),
        })
    };
    sent.or_else(paid).or_else(|| nearer_order(own.first()?, &own.last()?.after))
}

/// The order that a move keeps, or the one that has gained the most from it by `after`.
fn nearer_order(first: &Move, after: &Game) -> Option<Aim> {
    let Move { action, before, .. } = first;
    let (set, me) = (&before.set, &after.players[before.mover]);
    let lacks = |card: Card<Order>| me.stock.lacks(&set[card].pay);
    let progress = |card: Card<Order>| {
        let lacked = units(before.me().stock.lacks(&set[card].pay));
        set[card].points as f32 * (lacked - units(lacks(card))) / lacked.max(1.0)
    };
    let is_last_turn = before.round == RULES.rounds && before.turn + 1 >= RULES.turns;
    let card = match *action {
        Action::KeepOrder(card) => card,
        _ if is_last_turn => return None,
        _ => {
            let nearer = me.orders.iter().copied().filter(|&card| progress(card) > 0.0);
            nearer.max_by(|&a, &b| progress(a).total_cmp(&progress(b)))?
        }
    };
    Some(Aim::Order { card: set.id(card), lacks: lacks(card) })
}

impl Move {
    fn stock_after(&self) -> Bundle {
        self.after.players[self.before.mover].stock
    }

    fn gained(&self) -> Bundle {
        self.before.me().stock.lacks(&self.stock_after())
    }

    fn spent(&self) -> Bundle {
        self.stock_after().lacks(&self.before.me().stock)
    }

    /// Whether it could not be paid for with this much less in stock.
    fn needs(&self, brought: Bundle) -> bool {
        !brought.lacks(&self.before.me().stock).covers(&self.spent())
    }

    fn agents_earned(&self) -> u32 {
        let sent = u32::from(matches!(self.action, Action::UseAgent { .. }));
        self.after.players[self.before.mover].agents + sent - self.before.me().agents
    }

    fn feat(&self) -> Option<Feat> {
        self.events.iter().find_map(feat_of).map(|(_, feat)| feat)
    }
}
