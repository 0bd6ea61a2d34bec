//! What the computer makes of each effect of format 2, on `tests/fixtures/format-2/set.toml`.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Chance};

use super::{Evaluation, Weights, features::Features};
use crate::{
    bot::plan_quickly,
    game::{
        Area::*,
        Game, Named, NamedAction, Purchase,
        Resource::*,
        Seat::*,
        tests::{scene::*, sets},
    },
};

/// Red's first turn, with one of each good, ¥3 and a boost.
fn scene(technologies: &[&str]) -> Scene {
    Scene::first_turn_of(sets::rich()).owning(technologies)
}

fn features(game: &Game) -> Features {
    Evaluation::new(Weights::tuned(), &game.set).survey_holdings(game, Red).features
}

/// The same, as the last turn of the game, with a card of power 1.
fn last_turn(technologies: &[&str]) -> Scene {
    let mut scene = scene(technologies);
    (scene.round, scene.turn) = (4, 8);
    scene.players.red.power_cards[1..].iter_mut().for_each(|card| card.area = Some(Customs));
    scene.players.blue.power_cards.iter_mut().for_each(|card| card.area = Some(Customs));
    scene.holding(&[(Boosts, 0)])
}

fn plan(game: &Game) -> Vec<NamedAction> {
    let actions = plan_quickly(&game.known_to(Red), &mut Chance::seed_from_u64(0));
    actions.into_iter().map(|action| game.name(action)).collect()
}

#[test]
fn every_effect_is_worth_having_before_it_has_paid() {
    let worth = |id: &str| {
        let game = scene(&[id]).holding(&[(Yen, 2)]);
        let judge = Evaluation::new(Weights::tuned(), &game.set);
        Weights::tuned().weigh(&judge.survey_holdings(&game, Red))
    };
    // The trinket's one point is all that it has, and a welcome has paid by the time it is owned.
    let no_effect = worth("trinket") - 1.0;
    for card in sets::rich().technologies.iter().filter(|card| card.id() != "welcome") {
        assert!(worth(card.id()) > no_effect + 0.5, "{} is worth nothing", card.id());
    }
}

#[test]
fn a_reward_counts_once_for_a_building_that_is_two_of_its_occasions() {
    // 2 points for any building, and for a trading house 3 silk, at 2 points each.
    assert_eq!(features(&scene(&["builder"])).deed_rewards, [0.0, 2.0, 2.0 + 6.0, 0.0, 0.0]);
}

#[test]
fn effects_on_agents_count_for_those_in_hand_and_those_still_to_earn() {
    // An import at 2.5 and a point, and 3 power.
    let features = features(&scene(&["club", "telegraph"]).with_agents(2));
    assert_eq!(features.agent_effects, [3.5 * 6.0, 3.0 * 6.0]);
}

#[test]
fn a_discount_counts_up_to_the_price_and_of_two_top_ups_only_the_higher() {
    let features = features(&scene(&["tiles", "pension", "savings"]));
    assert_eq!(features.discounts[Purchase::Shop.index()], 1.0);
    assert_eq!(features.discounts[Purchase::TradingHouse.index()], 2.0);
    assert_eq!(features.top_up, [7.0, 7.0 - 3.0]);
}

#[test]
fn it_takes_the_best_option_that_it_can_pay_for() {
    let option = |scene: Scene| {
        plan(&scene).into_iter().find_map(|action| match action {
            NamedAction::UseTechnology { option, .. } => option,
            _ => None,
        })
    };
    assert_eq!(option(last_turn(&["pension"])), Some(1), "6 points, not a fish");
    assert_eq!(option(last_turn(&["market"]).holding(&[(Fish, 0)])), Some(1), "4 points for ¥3");
}

#[test]
fn it_goes_where_its_technologies_pay() {
    // Each import scores 11 for the hoard, and the club brings one at the bank.
    let goes_to_the_bank = |technologies| {
        let mut scene = last_turn(technologies);
        scene.technology_row.fill(None);
        plan(&scene).contains(&place(Bank))
    };
    assert!(goes_to_the_bank(&["hoard", "club"]));
    assert!(!goes_to_the_bank(&["organ"]));
}

#[test]
fn it_uses_the_agents_that_a_technology_brings_in_the_same_turn() {
    let plan = plan(&last_turn(&[]));
    let agents = plan.iter().filter(|action| matches!(action, NamedAction::UseAgent { .. }));
    assert!(plan.contains(&take_technology("welcome")) && agents.count() >= 2, "{plan:?}");
}

#[test]
fn it_finishes_a_turn_with_the_most_effects_and_hundreds_of_agents() {
    let set = sets::lavish_in_format_2();
    let mut game = Game::new(set.clone(), &unshuffled(&set, Red));
    while game.turn == 0 {
        game.apply(game.legal_actions()[0]).unwrap();
    }
    set.cards().skip(20).take(15).for_each(|card| game.players.red.technologies.add(&set, card));
    game.players.red.agents = 500;
    let actions = plan_quickly(&game.known_to(Red), &mut Chance::seed_from_u64(0));
    assert!(!actions.is_empty());
    actions.into_iter().for_each(|action| game.apply(action).unwrap());
}
