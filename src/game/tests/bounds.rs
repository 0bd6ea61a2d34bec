//! Why no valid set can make a number overflow.
//!
//! A game has only [so many actions](CardSet::most_actions), and no payout is an occasion for
//! another. So everything that a player comes by can be counted.

use std::sync::Arc;

use serde_json::json;

use super::{scene::*, sets};
use crate::game::{
    Action, CardSet, Goal, Named, RULES, card::MOST_CARDS, effect::MOST_EFFECTS,
    rules::TECHNOLOGIES_IN_PLAY, set::values,
};

const MOST: u64 = values::MOST as u64;
/// That one player can own.
const EFFECTS: u64 = (TECHNOLOGIES_IN_PLAY * MOST_EFFECTS) as u64;
const TURNS: u64 = (RULES.rounds * RULES.turns / 2) as u64;
const FREE_ACTIONS: u64 = MOST_CARDS as u64 + TECHNOLOGIES_IN_PLAY as u64 * RULES.rounds as u64;
/// The things in one bundle.
const BUNDLE: u64 = 7 * MOST;

/// One player's, if this many of their effects give agents.
fn most_area_actions(agent_effects: u64) -> u64 {
    TURNS + Goal::ALL.len() as u64 + agent_effects * MOST
}

/// All the things that one player can come by, if their other effects all pay every time.
fn most_stock(agent_effects: u64) -> u64 {
    let paying = EFFECTS - agent_effects;
    let (extras, rewards) = (paying * MOST, paying * BUNDLE);
    // At most: 99 trades and a bonus card, and rewards for the start, for a card and for a building.
    let area_action = MOST * (BUNDLE + extras) + 3 * BUNDLE + extras + 3 * rewards;
    let once = agent_effects * BUNDLE + FREE_ACTIONS * (BUNDLE + rewards) + TURNS * MOST;
    let (rent, opening) = (most_area_actions(EFFECTS) + most_area_actions(0), 10);
    most_area_actions(agent_effects) * area_action + once + rent + opening
}

#[test]
fn the_limits_of_the_format_keep_every_number_within_its_type() {
    let stock = (0..=EFFECTS).map(most_stock).max().unwrap();
    assert!(stock < u32::MAX.into(), "{stock} things");

    let kept_points = (3 * most_area_actions(EFFECTS) + FREE_ACTIONS) * EFFECTS * MOST;
    assert!(kept_points < u32::MAX.into(), "{kept_points} points");

    // A thing scores 4 at most by itself, and the rest is printed on cards or counts buildings.
    let score = stock * (4 + EFFECTS * MOST) + kept_points + 3 * MOST_CARDS as u64 * MOST;
    assert!(score < 1 << 53, "JavaScript cannot count to {score}");
}

#[test]
fn a_score_can_pass_what_a_stock_can_hold() {
    let mut set = to_json(sets::rich());
    for (number, card) in set["technologies"].as_array_mut().unwrap().iter_mut().enumerate() {
        let effect = match number % 2 {
            0 => json!({ "kind": "extra", "of": "yen", "amount": 99 }),
            _ => json!({ "kind": "points_per", "per": "yen", "points": 99 }),
        };
        *card = json!({ "id": card["id"], "industry": 0, "effects": vec![effect; 3] });
    }
    let free_yen = json!([{ "pay": {}, "gain": { "yen": 99 } }]);
    set["areas"]["chinatown"] = json!({ "trades": [99], "rates": free_yen });
    let mut scene =
        Scene::first_turn_of(Arc::new(CardSet::from_json(&set).unwrap())).with_agents(9);
    let set = scene.set.clone();
    set.cards().for_each(|card| scene.players.red.technologies.add(&set, card));

    // The tenth agent is for having three technologies.
    for _ in 0..10 {
        scene.take(send_agent(Chinatown));
        (0..99).for_each(|_| scene.apply(Action::Trade { rate: 0 }).unwrap());
    }
    let yen: u64 = 3 + 10 * 99 * (99 + 30 * 99);
    assert_eq!(scene.score(Red).technologies, 30 * 99 * yen);
    assert!(scene.score(Red).total > u32::MAX.into());
}
