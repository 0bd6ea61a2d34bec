//! The order of a plan's actions.
//!
//! The search for a [`turn`](super::turn) takes a free action as soon as it can, and so misses what
//! a technology that is taken later would have added to it. That costs the computer little, but a
//! plan that is shown to a player must not do it.

use std::ops::Range;

use super::turn::is_free;
use crate::game::{Action, Game};

/// Longer plans, which only an extravagant card set has, are left as they are.
const LONGEST: usize = 32;

/// The plan, with whatever brings more after a technology put off until that is taken. Its last
/// action stays last.
pub fn in_best_order(game: &Game, plan: Vec<Action>) -> Vec<Action> {
    reordered(game, plan).0
}

/// The same, and how many positions that took.
pub(super) fn reordered(game: &Game, mut plan: Vec<Action>) -> (Vec<Action>, u32) {
    let mut work = 0;
    while let Some(better) = improved(game, &plan, &mut work) {
        plan = better;
    }
    (plan, work)
}

fn improved(game: &Game, plan: &[Action], work: &mut u32) -> Option<Vec<Action>> {
    // Which steps need a `pass` depends on the order.
    let deeds: Vec<Action> = plan.iter().copied().filter(|&it| it != Action::Pass).collect();
    let technology = deeds.iter().rposition(|it| matches!(it, Action::TakeTechnology(_)));
    let technology = technology.filter(|_| deeds.len() <= LONGEST)?;
    let (_, end) = with_passes(game, &deeds)?;
    let old = &end.players[game.mover];

    let parts = (0..technology).filter_map(|start| part_at(&deeds, start));
    let mut moves =
        parts.flat_map(|part| (part.end + 1..deeds.len()).map(move |to| (part.clone(), to)));
    moves.find_map(|(part, to)| {
        *work += deeds.len() as u32;
        let mut deeds = deeds.clone();
        deeds[part.start..to].rotate_left(part.len());
        let (plan, end) = with_passes(game, &deeds)?;
        let new = &end.players[game.mover];
        let loses_nothing = new.stock.covers(&old.stock)
            && new.kept_points >= old.kept_points
            && new.agents >= old.agents;
        let gains = new.stock != old.stock || new.kept_points > old.kept_points;
        (loses_nothing && gains).then_some(plan)
    })
}

/// The free action, or the whole area action, that starts here.
fn part_at(deeds: &[Action], start: usize) -> Option<Range<usize>> {
    let starts_area =
        |action: &Action| matches!(action, Action::Place { .. } | Action::UseAgent { .. });
    if is_free(deeds[start]) {
        return Some(start..start + 1);
    }
    let rest = deeds[start + 1..].iter().position(starts_area)?;
    starts_area(&deeds[start]).then_some(start..start + 1 + rest)
}

/// The plan that does these things and declines all else, and where it leads, if it is legal.
fn with_passes(game: &Game, deeds: &[Action]) -> Option<(Vec<Action>, Game)> {
    let (mut plan, mut game) = (Vec::new(), game.clone());
    for &deed in deeds {
        while game.apply(deed).is_err() {
            game.apply(Action::Pass).ok()?;
            plan.push(Action::Pass);
        }
        plan.push(deed);
    }
    Some((plan, game))
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::{
        bot::{Adviser, advise, plans},
        game::{Area, CardSet, Deal, Order, Resource, Seat, Step},
    };

    #[test]
    fn an_order_waits_for_the_technology_that_rewards_it_unless_it_pays_for_that() {
        let (set, rng) = (CardSet::built_in("meiji").unwrap(), &mut SmallRng::seed_from_u64(0));
        let mut game = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, rng));
        while game.step != Step::Place {
            game.apply(game.legal_actions()[0]).unwrap();
        }
        let chamber = set.find("chamber-of-commerce").unwrap();
        let order = set.cards::<Order>().find(|&it| set[it].gain[Resource::Yen] > 0).unwrap();
        game.technology_row = [Some(chamber), None, None, None, None];
        (game.players.red.orders, game.players.red.stock) =
            ([order].into_iter().collect(), set[order].pay);
        let price = game.technology_price(chamber, 1);
        let [complete, place, take, end] = [
            Action::CompleteOrder(order),
            Action::Place { area: Area::Laboratory, boost: false },
            Action::TakeTechnology(chamber),
            Action::EndTurn,
        ];
        let hasty = vec![complete, place, take, end];

        game.players.red.stock[Resource::Yen] = price - 1;
        assert_eq!(in_best_order(&game, hasty.clone()), hasty);
        game.players.red.stock[Resource::Yen] = price;
        let patient = vec![place, take, complete, end];
        assert_eq!(in_best_order(&game, hasty.clone()), patient);
        let knowledge = game.known_to(Seat::Red);
        let plans: Vec<_> = plans(&knowledge, rng).into_iter().map(|(plan, _)| plan).collect();
        assert!(plans.contains(&patient) && !plans.contains(&hasty));
        assert_ne!(advise(&knowledge, rng), hasty);

        // It is work like any other, which an adviser that is spent leaves undone.
        let adviser = Adviser::new(&set, 1);
        assert_eq!(adviser.in_best_order(&game, hasty.clone()), patient);
        assert_eq!(adviser.in_best_order(&game, hasty.clone()), hasty);
    }
}
