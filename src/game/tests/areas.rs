//! What each of the ten areas does.

use serde_json::json;

use super::scene::*;

fn visiting(area: Area, power: u32, stock: &[(Resource, u32)]) -> Scene {
    let mut scene = Scene::at_power(power).holding(stock);
    scene.take(place(area));
    scene
}

#[test]
fn five_areas_yield_by_their_tables_whose_last_entry_serves_higher_powers() {
    let tables = [
        (Fishery, Fish, [2, 3, 6, 6]),
        (TeaPlantation, Tea, [3, 4, 7, 7]),
        (SilkMill, Silk, [1, 2, 4, 4]),
        (CopperMine, Copper, [0, 1, 3, 3]),
        (Bank, Yen, [4, 5, 8, 11]),
    ];
    for (area, resource, expected) in tables {
        let gain = |power| visiting(area, power, &[(resource, 0)]).stock(Red, [resource])[0];
        assert_eq!([1, 2, 5, 9].map(gain), expected, "{area:?}");
    }
}

#[test]
fn customs_clears_as_many_imports_as_it_can() {
    for (power, imports, expected) in
        [(1, 3, [2, 1]), (4, 5, [2, 3]), (4, 2, [0, 2]), (4, 0, [0, 0])]
    {
        let scene = visiting(Customs, power, &[(Imports, imports)]);
        assert_eq!(scene.stock(Red, [Imports, Cleared]), expected);
    }
}

#[test]
fn the_port_shows_orders_to_one_player_who_must_keep_some() {
    let mut scene = visiting(Port, 3, &[]);
    assert_eq!(scene.legal(), ["order-7", "order-8", "order-9"].map(keep));
    assert_eq!(scene.seen_by(Some(Red))["drawn"], json!(["order-7", "order-8", "order-9"]));
    assert_eq!(scene.seen_by(Some(Blue))["drawn"], json!([]));
    assert_eq!(
        (scene.public("/players/red/drawn"), scene.public("/orders_left")),
        (3.into(), 5.into())
    );
    assert_eq!(scene.refusal(keep("tea-order")), Refusal::NotAvailable);

    scene.take(keep("order-9"));
    assert_eq!(scene.refusal(Pass), Refusal::WrongStep);
    scene.take(keep("order-7"));
    assert_eq!(scene.step, Step::Finish);
    assert_eq!(
        scene.public("/players/red/orders"),
        json!(["order-1", "order-2", "order-9", "order-7"])
    );
    assert_eq!(scene.public("/orders_left"), 6);
}

#[test]
fn orders_not_kept_go_under_the_deck_in_the_order_drawn() {
    let mut scene = visiting(Port, 5, &[]);
    scene.take_all(["order-8", "silk-order", "order-9"].map(keep));
    assert_eq!(
        scene.set.ids(&scene.order_deck),
        ["feast", "order-3", "order-6", "order-7", "tea-order"]
    );
}

#[test]
fn a_short_deck_is_drawn_and_kept_whole() {
    let mut scene = Scene::at_power(5);
    scene.order_deck.truncate(2);
    scene.take(place(Port));
    assert_eq!(scene.public("/step"), json!({ "type": "port", "power": 5, "keep": 2 }));
    scene.take_all([keep("order-7"), keep("order-8")]);
    assert_eq!(scene.step, Step::Bonus { area: Port, power: 5, lines: 1 });
}

#[test]
fn a_port_that_draws_or_keeps_nothing_asks_nothing() {
    assert_eq!(visiting(Port, 1, &[]).step, Step::Finish);

    let scene = visiting(Port, 4, &[]);
    assert_eq!(scene.step, Step::Build { area: Port, power: 4 });
    assert_eq!(
        scene.set.ids(&scene.order_deck)[4..],
        ["order-7", "order-8", "order-9", "tea-order"]
    );
}

#[test]
fn chinatown_trades_at_any_rates_until_the_trades_run_out() {
    let mut scene = visiting(Chinatown, 3, &[(Copper, 5), (Yen, 1)]);
    assert_eq!(scene.refusal(trade(1)), lacking(Yen, 2));
    assert_eq!(scene.refusal(trade(2)), Refusal::UnknownRate);
    assert_eq!(scene.refusal(trade(256)), Refusal::UnknownRate);
    scene.take_all([trade(0), trade(1), trade(0)]);
    assert_eq!(scene.stock(Red, [Copper, Yen, Imports]), [3, 2, 1]);
    assert_eq!(scene.step, Step::Finish);
}

#[test]
fn chinatown_ends_early_by_choice_or_when_nothing_can_be_paid() {
    let mut scene = visiting(Chinatown, 3, &[]);
    scene.take_all([trade(0), Pass]);
    assert_eq!(scene.step, Step::Finish);

    let mut scene = visiting(Chinatown, 3, &[(Yen, 0)]);
    scene.take(trade(0));
    assert_eq!(scene.step, Step::Finish);

    assert_eq!(visiting(Chinatown, 1, &[]).step, Step::Finish, "the table allows no trade");
}

#[test]
fn a_technology_costs_yen_for_the_industry_beyond_the_power() {
    for (card, price) in [("monument", 0), ("share", 0), ("bank-power", 2), ("allowance", 6)] {
        let mut scene = visiting(Laboratory, 3, &[(Yen, 6)]);
        scene.take(take_technology(card));
        assert_eq!(scene.stock(Red, [Yen]), [6 - price], "{card}");
        assert_eq!(scene.public("/players/red/technologies"), json!([card]));
    }
    let scene = visiting(Laboratory, 3, &[(Yen, 5)]);
    assert_eq!(scene.refusal(take_technology("allowance")), lacking(Yen, 1));
}

#[test]
fn the_laboratory_gives_one_face_up_technology_and_leaves_its_slot_empty() {
    let mut scene = visiting(Laboratory, 3, &[]).with_agents(1);
    assert_eq!(scene.refusal(take_technology("trinket")), Refusal::NotAvailable);
    assert_eq!(scene.refusal(take_technology("order-1")), Refusal::UnknownCard);
    scene.take(take_technology("share"));
    assert_eq!(scene.refusal(take_technology("monument")), Refusal::WrongStep);
    assert_eq!(
        scene.public("/technologies"),
        json!(["monument", "station", null, "bank-power", "allowance"])
    );
    scene.take(send_agent(Laboratory));
    assert_eq!(scene.refusal(take_technology("share")), Refusal::NotAvailable);
}

#[test]
fn a_church_card_costs_one_thing_for_each_point_of_faith_beyond_the_power() {
    let mut scene = visiting(Church, 1, &[(Imports, 1)]);
    scene.take(take_church_card("church-3", &[Yen, Imports]));
    assert_eq!(scene.stock(Red, [Copper, Yen, Imports, Boosts]), [1, 2, 0, 2]);
    assert_eq!(scene.public("/players/red/church_cards"), json!(["church-3"]));
    assert_eq!(scene.public("/church_cards/2"), json!(null));
    assert_eq!(scene.step, Step::Finish);

    let mut scene = visiting(Church, 3, &[]);
    scene.take(take_church_card("church-1", &[]));
    assert_eq!(scene.stock(Red, [Copper, Silk, Tea, Fish, Yen]), [1, 1, 1, 1, 4]);
}

#[test]
fn an_offering_is_exactly_the_shortfall_in_different_kinds_that_the_player_has() {
    let scene = visiting(Church, 1, &[(Cleared, 1)]);
    let refusal = |offer: &[Resource]| scene.refusal(take_church_card("church-3", offer));
    let wrong: [&[Resource]; 6] =
        [&[Tea], &[Tea, Fish, Yen], &[Yen, Yen], &[Tea, Yen, Yen], &[Tea, Boosts], &[Tea, Cleared]];
    for offer in wrong {
        assert_eq!(refusal(offer), Refusal::WrongOffer { needed: 2 }, "{offer:?}");
    }
    assert_eq!(refusal(&[Tea, Imports]), lacking(Imports, 1));
    assert_eq!(
        scene.refusal(take_church_card("church-6", &[])),
        Refusal::TooFewKinds { needed: 6 }
    );
    assert_eq!(scene.refusal(take_church_card("church-7", &[])), Refusal::NotAvailable);
}

#[test]
fn every_offering_is_listed_once_in_a_fixed_order_and_accepted_in_any() {
    let scene = visiting(Church, 1, &[(Silk, 0), (Tea, 0)]);
    let expected = [
        take_church_card("church-1", &[]),
        take_church_card("church-2", &[Copper]),
        take_church_card("church-2", &[Fish]),
        take_church_card("church-2", &[Yen]),
        take_church_card("church-3", &[Copper, Fish]),
        take_church_card("church-3", &[Copper, Yen]),
        take_church_card("church-3", &[Fish, Yen]),
        take_church_card("church-4", &[Copper, Fish, Yen]),
        Pass,
    ];
    assert_eq!(scene.legal(), expected);
    let reversed = take_church_card("church-4", &[Yen, Fish, Copper]);
    assert_eq!(scene.resolve(&reversed), scene.resolve(&expected[7]));
}

#[test]
fn declining_an_area_still_leads_to_the_bonus_step() {
    for area in [Chinatown, Laboratory, Church] {
        let mut scene = visiting(area, 6, &[]);
        scene.take(Pass);
        assert_eq!(scene.step, Step::Bonus { area, power: 6, lines: 2 });
    }
}
