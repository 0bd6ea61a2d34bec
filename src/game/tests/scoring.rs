use serde_json::json;

use super::scene::*;

/// Red has 2 orders, 2 church cards, 3 shops, 1 trading house and something of everything.
fn prosperous() -> Scene {
    let mut scene = Scene::first_turn().holding(&[
        (Copper, 2),
        (Silk, 2),
        (Tea, 2),
        (Fish, 2),
        (Yen, 11),
        (Imports, 7),
        (Cleared, 4),
        (Boosts, 9),
    ]);
    let orders = scene.cards(&["feast", "order-9"]);
    let church_cards = scene.cards(&["church-2", "church-6"]);
    let red = &mut scene.players.red;
    red.completed.extend(orders);
    red.church_cards.extend(church_cards);
    red.shops = [Bank, Port, Church].into_iter().collect();
    red.trading_houses.insert(Bank);
    scene
}

#[test]
fn the_eleven_lines_add_up() {
    let scene = prosperous().owning(&["monument", "allowance"]).with_agents(2);
    let expected = json!({
        "orders": 16, "order_majority": 6, "technologies": 3, "industry_majority": 6, "church": 13,
        "trading_houses": 1, "shops": 3, "cleared": 16, "imports": 7, "yen": 5, "goods": 2,
        "total": 78,
    });
    assert_eq!(scene.public("/players/red/score"), expected);
    // ¥4 and four goods. Orders that are not completed neither score nor cost.
    assert_eq!(scene.score(Blue).total, 2 + 1);
}

#[test]
fn yen_and_mixed_goods_round_down() {
    for (amount, expected) in [(0, (0, 1)), (1, (0, 1)), (2, (1, 1)), (3, (1, 2)), (6, (3, 3))] {
        let score = Scene::first_turn().holding(&[(Yen, amount), (Tea, amount)]).score(Red);
        assert_eq!((score.yen, score.goods), expected, "¥{amount} and {amount} + 3 goods");
    }
}

#[test]
fn points_per_counts_the_owners_things() {
    let cards = [
        ("per-shop", 3 * 2),
        ("per-house", 3),
        ("per-order", 2 * 5),
        ("per-technology", 2 * 7),
        ("per-church", 2 * 11),
        ("per-cleared", 4 * 13),
    ];
    for (card, points) in cards {
        assert_eq!(prosperous().owning(&[card, "share"]).score(Red).technologies, points, "{card}");
    }
}

#[test]
fn the_order_majority_counts_cards_and_a_tie_gives_nothing() {
    let majority = |blues: &[&str]| {
        let mut scene = prosperous();
        let orders = scene.cards(blues);
        scene.players.blue.completed.extend(orders);
        [Red, Blue].map(|seat| scene.score(seat).order_majority)
    };
    assert_eq!(majority(&["order-8"]), [6, 0]);
    assert_eq!(majority(&["order-8", "order-7"]), [0, 0]);
    assert_eq!(majority(&["order-3", "tea-order", "silk-order"]), [0, 6]);
}

#[test]
fn the_industry_majority_sums_industry_and_a_tie_gives_nothing() {
    let majority = |blues: &[&str]| {
        let mut scene = Scene::first_turn().owning(&["monument", "share"]);
        scene.give(Blue, blues);
        [Red, Blue].map(|seat| scene.score(seat).industry_majority)
    };
    assert_eq!(majority(&["trinket", "per-shop", "station"]), [6, 0]);
    assert_eq!(majority(&["bank-power"]), [0, 0]);
    assert_eq!(majority(&["per-church"]), [0, 6]);
}

#[test]
fn the_higher_total_wins_and_equal_totals_draw() {
    // Blue has 3 points, and red 1 besides those for yen.
    for (yen, winner) in [(3, json!("blue")), (5, json!(null)), (6, json!("red"))] {
        let mut scene = Scene::first_turn().holding(&[(Yen, yen)]);
        assert_eq!(scene.public("/result"), json!(null));
        scene.step = Step::Over;
        assert_eq!(scene.public("/result"), json!({ "winner": winner, "reason": "score" }));
    }
}

#[test]
fn whoever_resigns_loses_whatever_the_score() {
    let mut scene = prosperous();
    scene.forfeit(Red, crate::game::Ending::Resignation);
    assert_eq!(scene.public("/result"), json!({ "winner": "blue", "reason": "resignation" }));
    assert_eq!((scene.active(), scene.legal()), (None, vec![]));
}
