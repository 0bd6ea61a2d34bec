//! Patches, applied by an independent implementation of RFC 6902.

use serde_json::{Value, json};

use super::{scene::*, sets};
use crate::game::{Ending, Game, Patch, Seat};

const VIEWERS: [Option<Seat>; 3] = [Some(Red), Some(Blue), None];

fn ops(before: &Game, after: &Game, viewer: Option<Seat>) -> Value {
    serde_json::from_str(&Patch::between(before, after).ops(viewer)).unwrap()
}

fn patched(mut state: Value, patch: &Patch, viewer: Option<Seat>) -> Value {
    let ops: json_patch::Patch = serde_json::from_str(&patch.ops(viewer)).unwrap();
    json_patch::patch(&mut state, &ops).unwrap();
    state
}

#[test]
fn patches_lead_every_viewer_to_the_fresh_view_forwards_and_backwards() {
    for (seed, set) in (0..).zip(sets::assorted()) {
        let history = sets::random_game(set, seed);
        let mut before = history.opening();
        let mut states = VIEWERS.map(|viewer| to_json(before.view(viewer)));
        history.retell(|after, _| {
            let (done, undone) = (Patch::between(&before, after), Patch::between(after, &before));
            for (viewer, state) in VIEWERS.into_iter().zip(&mut states) {
                let fresh = to_json(after.view(viewer));
                assert_eq!(patched(fresh.clone(), &undone, viewer), *state);
                *state = patched(state.take(), &done, viewer);
                assert_eq!(*state, fresh);
            }
            before = after.clone();
        });
    }
}

#[test]
fn a_patch_can_span_any_distance() {
    for (seed, set) in (0..).zip(sets::assorted()) {
        let mut games = Vec::new();
        sets::random_game(set, seed).retell(|game, _| games.push(game.clone()));
        for (before, after) in games.iter().step_by(7).zip(games.iter().rev().step_by(11)) {
            let (patch, viewer) = (Patch::between(before, after), after.active());
            let state = patched(to_json(before.view(viewer)), &patch, viewer);
            assert_eq!(state, to_json(after.view(viewer)));
        }
    }
}

#[test]
fn a_resignation_is_patched_like_any_change() {
    let before = Scene::dealt(Red);
    let mut after = before.clone();
    after.forfeit(Blue, Ending::Resignation);
    for viewer in VIEWERS {
        let state = patched(before.seen_by(viewer), &Patch::between(&before, &after), viewer);
        assert_eq!(state, to_json(after.view(viewer)));
    }
}

#[test]
fn no_change_is_an_empty_patch() {
    let scene = Scene::first_turn();
    assert_eq!(
        VIEWERS.map(|viewer| ops(&scene, &scene, viewer)),
        [json!([]), json!([]), json!([])]
    );
}

#[test]
fn a_patch_holds_only_what_changed() {
    let mut scene = Scene::first_turn().holding(&[(Tea, 2), (Yen, 2)]).ordered(&["tea-order"]);
    let before = scene.clone();
    scene.take(complete("tea-order"));
    let set = |path: &str, value: u32| json!({ "op": "add", "path": format!("/players/red/{path}"), "value": value });
    let public = [
        set("stock/tea", 1),
        set("stock/yen", 3),
        set("score/orders", 2),
        set("score/order_majority", 6),
        set("score/total", 10),
        json!({ "op": "remove", "path": "/players/red/orders/2" }),
        json!({ "op": "add", "path": "/players/red/completed/0", "value": "tea-order" }),
    ];
    assert_eq!(ops(&before, &scene, Some(Blue)), json!(public));

    // Ten areas with and without a boost stay as they are in the list of legal actions.
    let own = [
        json!({ "op": "remove", "path": "/legal/20" }),
        json!({ "op": "add", "path": "/can_undo", "value": true }),
    ];
    assert_eq!(ops(&before, &scene, Some(Red)), json!([&public[..], &own].concat()));
}
