//! Turns, rounds and what happens between them.

use serde_json::json;

use super::{scene::*, sets};
use crate::game::Game;

#[test]
fn the_players_alternate_for_four_rounds_and_take_turns_to_begin() {
    let mut scene = Scene::first_turn();
    let mut movers = String::new();
    while scene.active().is_some() {
        for area in [Fishery, TeaPlantation, SilkMill, CopperMine, Bank, Customs, Church, Chinatown]
        {
            movers.push(if scene.active() == Some(Red) { 'r' } else { 'b' });
            scene.spend_turn(area);
        }
        while scene.step == Step::Upgrade {
            scene.take(Pass);
        }
        movers.push(' ');
    }
    assert_eq!(movers, "rbrbrbrb brbrbrbr rbrbrbrb brbrbrbr ");
    assert_eq!((scene.round, scene.legal()), (4, vec![]));
    assert_eq!(scene.refusal(Pass), Refusal::WrongStep);
}

#[test]
fn a_turn_places_exactly_one_card() {
    let mut scene = Scene::first_turn();
    assert_eq!(scene.refusal(EndTurn), Refusal::WrongStep);
    assert_eq!(scene.refusal(Pass), Refusal::WrongStep);
    scene.take(place(Bank));
    assert_eq!(scene.refusal(place(Fishery)), Refusal::WrongStep);
    assert_eq!((scene.active(), scene.legal()), (Some(Red), vec![EndTurn]));
}

#[test]
fn a_turn_cannot_end_in_the_middle_of_an_area_action() {
    let mut scene = Scene::first_turn();
    scene.take(place(Laboratory));
    assert_eq!(scene.refusal(EndTurn), Refusal::WrongStep);
}

/// The powers at which the round's first player acts.
fn first_players_powers(scene: &mut Scene) -> [serde_json::Value; 4] {
    let turns =
        [(Fishery, TeaPlantation), (SilkMill, CopperMine), (Bank, Customs), (Church, Chinatown)];
    turns.map(|(mine, theirs)| {
        let power = scene.take(place(mine))[0]["power"].take();
        scene.end_turn();
        scene.spend_turn(theirs);
        power
    })
}

#[test]
fn the_lowest_card_in_hand_is_placed() {
    assert_eq!(first_players_powers(&mut Scene::first_turn()), [1, 2, 3, 4]);
}

#[test]
fn an_upgraded_card_waits_until_it_is_the_lowest() {
    let mut scene = Scene::first_turn();
    scene.spend_round();
    scene.take_all([Pass, upgrade(0)]);
    assert_eq!(scene.public("/players/blue/next_card"), 1);
    assert_eq!(first_players_powers(&mut scene), [2, 3, 3, 4]);
}

#[test]
fn a_card_of_either_player_blocks_its_area_until_the_round_ends() {
    let mut scene = Scene::first_turn();
    scene.spend_turn(Bank);
    assert_eq!(scene.refusal(place(Bank)), Refusal::Occupied);
    scene.spend_turn(Fishery);
    assert_eq!(scene.refusal(place(Bank)), Refusal::Occupied);
    assert_eq!(scene.refusal(place_boosted(Fishery)), Refusal::Occupied);
    assert_eq!(scene.legal().len(), 8 * 2);
    scene.skip_round();
    assert_eq!(scene.legal().len(), 10 * 2);
}

#[test]
fn an_open_area_takes_any_number_of_cards_and_needs_no_share() {
    let mut scene = Scene::first_turn().owning(&["share"]);
    let mut set = (*sets::plain()).clone();
    set.open_areas.insert(Bank);
    *scene = Game { set: set.into(), ..scene.clone() };
    (0..3).for_each(|_| scene.spend_turn(Bank));
    assert_eq!(scene.stock(Red, [Yen]), [3 + 4 + 5]);
    assert_eq!(scene.public("/players/red/sideways"), json!([]));
}

#[test]
fn the_cards_come_back_before_the_upgrades_and_the_round_moves_on_after_them() {
    let mut scene = Scene::first_turn();
    scene.spend_round();
    assert_eq!((scene.step, scene.round, scene.active()), (Step::Upgrade, 1, Some(Red)));
    assert!(
        [Red, Blue].iter().all(|&seat| {
            scene.players[seat].power_cards.iter().all(|card| card.area.is_none())
        })
    );
    scene.take(Pass);
    assert_eq!((scene.step, scene.round, scene.active()), (Step::Upgrade, 1, Some(Blue)));
    scene.take(Pass);
    assert_eq!((scene.step, scene.round, scene.active()), (Step::Place, 2, Some(Blue)));
}

#[test]
fn a_player_may_pay_to_upgrade_one_card_that_is_not_yet_upgraded() {
    let mut scene = Scene::first_turn().holding(&[(Yen, 9)]);
    scene.spend_round();
    assert_eq!(scene.refusal(upgrade(4)), Refusal::UnknownSlot);
    assert_eq!(scene.refusal(upgrade(256)), Refusal::UnknownSlot);
    scene.take(upgrade(3));
    assert_eq!(scene.stock(Red, [Yen]), [9 - 5]);
    assert_eq!(
        scene.public("/players/red/power_cards/3"),
        json!({ "power": 6, "upgraded": true, "area": null })
    );
    assert_eq!(scene.active(), Some(Blue));
    assert_eq!(scene.refusal(upgrade(3)), lacking(Yen, 1));

    scene.take(Pass);
    scene.spend_round();
    assert_eq!(scene.active(), Some(Blue), "blue was first in round 2");
    scene.take(Pass);
    assert_eq!(scene.refusal(upgrade(3)), Refusal::AlreadyUpgraded);
    assert_eq!(scene.legal(), [upgrade(0), upgrade(1), upgrade(2), Pass]);
}

#[test]
fn a_player_who_can_afford_no_upgrade_is_not_asked() {
    let mut scene = Scene::first_turn().holding(&[(Yen, 1)]).owning(&["allowance"]);
    scene.spend_round();
    assert_eq!((scene.step, scene.active()), (Step::Upgrade, Some(Blue)));

    let mut scene = Scene::first_turn().holding(&[(Yen, 1)]);
    scene.players.blue.stock[Yen] = 0;
    scene.spend_round();
    assert_eq!((scene.step, scene.round), (Step::Place, 2));
}

#[test]
fn free_actions_are_closed_between_rounds() {
    let mut scene =
        Scene::first_turn().ordered(&["tea-order"]).owning(&["allowance"]).with_agents(1);
    scene.spend_round();
    for action in [complete("tea-order"), use_technology("allowance"), send_agent(Bank)] {
        assert_eq!(scene.refusal(action), Refusal::WrongStep);
    }
}

#[test]
fn each_round_has_five_new_technologies_and_the_same_church_cards() {
    let mut scene = Scene::first_turn();
    scene.take_all([place(Church), take_church_card("church-1", &[]), EndTurn]);
    scene.take_all([place(Laboratory), take_technology("monument"), EndTurn]);
    scene.skip_round();
    assert_eq!(
        scene.public("/technologies"),
        json!(["per-shop", "per-house", "per-order", "per-technology", "per-church"])
    );
    assert_eq!(
        scene.public("/church_cards"),
        json!([null, "church-2", "church-3", "church-4", "church-5", "church-6"])
    );
    scene.skip_round();
    scene.skip_round();
    assert_eq!(scene.public("/technologies/4"), "trinket");
}

#[test]
fn no_upgrade_follows_the_last_round() {
    let mut scene = Scene::first_turn();
    (1..=3).for_each(|_| scene.skip_round());
    scene.spend_round();
    assert_eq!((scene.step, scene.active()), (Step::Over, None));
}
