//! Expected values are worked out from the numbers in `tests/fixtures/sets/plain.toml`.

use super::{features::Features, *};
use crate::game::{
    Area, Named, Resource,
    tests::scene::{Scene, place},
};

fn features(game: &Game, seat: Seat) -> Features {
    Evaluation::new(Weights::tuned(), &game.set).survey_standing(game, seat).features
}

/// Red lacks two fish for an order of 7 points.
fn nearly_a_feast() -> Scene {
    Scene::first_turn().ordered(&["feast"]).holding(&[(Resource::Tea, 2)])
}

#[test]
fn each_next_card_is_surveyed_at_its_own_power() {
    let mut scene = nearly_a_feast().holding(&[(Resource::Imports, 3)]);
    scene.take(place(Area::Bank));
    // With a boost, red's next card has power 3 and blue's 2.
    let red = features(&scene, Seat::Red);
    assert_eq!(red.next_order, [7.0, 0.0]);
    assert_eq!(red.next_goods, [2.0, 1.0]);
    assert_eq!(red.next_port_keeps, [2.0, 1.0]);
    assert_eq!(red.next_industry, [3.0, 2.0]);
    assert_eq!(red.next_cleared, [2.0, 0.0]);
    assert_eq!(red.next_agent, [1.0, 0.0]);
    assert_eq!(features(&scene, Seat::Blue).next_order, [0.0, 7.0]);
}

#[test]
fn a_blocked_area_offers_nothing_except_to_a_player_who_shares() {
    for (technologies, is_open, points) in [(&[][..], 0.0, 0.0), (&["share"], 1.0, 7.0)] {
        let mut scene = nearly_a_feast().owning(technologies);
        scene.spend_turn(Area::Bank);
        scene.take(place(Area::Fishery));
        let blue = features(&scene, Seat::Blue);
        assert_eq!(blue.open_to_player[Area::Fishery.index()], 0.0);
        assert_eq!(blue.open_to_rival[Area::Fishery.index()], is_open);
        assert_eq!(blue.next_order, [0.0, points]);
    }
}

#[test]
fn every_technology_is_worth_having_whether_or_not_the_standard_set_has_its_kind() {
    let standing = |technologies: &[&str]| {
        let mut scene = Scene::first_turn().owning(technologies);
        scene.take(place(Area::Fishery));
        // Industry is worth something whatever the effect, so the contest is left out.
        Evaluation::new(Weights::tuned(), &scene.set).holdings(&scene, Seat::Red)
    };
    // The trinket's one point is all that it has.
    let no_effect = standing(&["trinket"]) - 1.0;
    let kinds = [
        "station",
        "share",
        "wide-power",
        "allowance",
        "fish-sale",
        "per-shop",
        "per-house",
        "per-order",
        "per-church",
        "per-cleared",
        "order-reward",
        "build-reward",
        "bank-reward",
    ];
    for id in kinds {
        assert!(standing(&[id]) > no_effect + 0.1, "{id} is worth nothing");
    }
}

#[test]
fn every_upgrade_is_worth_having() {
    let judge = Evaluation::new(Weights::tuned(), &Scene::first_turn().set);
    let plain = judge.holdings(&Scene::first_turn(), Seat::Red);
    for slot in 0..4 {
        let mut scene = Scene::first_turn();
        scene.players.red.power_cards[slot].power += 1;
        assert!(judge.holdings(&scene, Seat::Red) > plain + 1.0, "slot {slot}");
    }
}
