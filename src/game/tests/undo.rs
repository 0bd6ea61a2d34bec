use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::{scene::*, sets};
use crate::game::{History, NamedAction};

/// Takes each action, and says whether it could then be undone.
fn undoable<const N: usize>(mut scene: Scene, actions: [NamedAction; N]) -> [bool; N] {
    actions.map(|action| {
        let seat = scene.mover;
        scene.take(action);
        assert_eq!(scene.seen_by(Some(seat.rival()))["can_undo"], false);
        assert_eq!(scene.public("/can_undo"), false);
        scene.seen_by(Some(seat))["can_undo"] == true
    })
}

#[test]
fn the_second_opening_order_is_irreversible() {
    assert_eq!(undoable(Scene::dealt(Red), opening_choice()), [true, false, true, false]);
}

#[test]
fn what_shows_no_hidden_card_can_be_undone_until_the_turn_ends() {
    let scene = Scene::at_power(4).ordered(&["tea-order"]).owning(&["allowance"]).with_agents(2);
    let turn = [
        complete("tea-order"),
        use_technology("allowance"),
        place(Laboratory),
        take_technology("station"),
        place_station(Bank),
        build(Shop),
        send_agent(Chinatown),
        trade(0),
        Pass,
        send_agent(Church),
        take_church_card("church-1", &[]),
        EndTurn,
    ];
    let undoable = undoable(scene, turn);
    assert_eq!(undoable[..11], [true; 11]);
    assert!(!undoable[11]);
}

#[test]
fn drawing_at_the_port_is_irreversible_and_choosing_among_the_cards_is_not() {
    let visit = [place(Port), keep("order-7"), keep("order-8")];
    assert_eq!(undoable(Scene::at_power(3), visit), [false, true, true]);
    assert_eq!(undoable(Scene::first_turn().with_agents(1), [send_agent(Port)]), [false]);
    assert_eq!(undoable(Scene::first_turn(), [place_boosted(Port)]), [false]);
}

#[test]
fn a_port_that_draws_nothing_can_be_undone() {
    assert_eq!(undoable(Scene::first_turn(), [place(Port)]), [true]);
    let mut scene = Scene::at_power(3);
    scene.order_deck.clear();
    assert_eq!(undoable(scene, [place(Port)]), [true]);
}

#[test]
fn taking_a_bonus_is_irreversible_and_declining_it_is_not() {
    let taken = [place(Bank), take_bonus("bonus-1"), build(Shop)];
    assert_eq!(undoable(Scene::at_power(5), taken), [true, false, true]);
    assert_eq!(undoable(Scene::at_power(5), [place(Bank), Pass]), [true, true]);
}

#[test]
fn decisions_between_rounds_are_final() {
    // The second of them is followed by the same player's turn.
    for decisions in [[upgrade(0), Pass], [Pass, upgrade(0)]] {
        let mut scene = Scene::first_turn();
        scene.spend_round();
        assert_eq!(undoable(scene, decisions), [false, false]);
    }
}

fn first_turn() -> History {
    let set = sets::plain();
    let deal = unshuffled(&set, Red);
    let mut history = History::new(set, deal.into());
    assert!(!history.undo(), "there is nothing to undo");
    opening_choice().iter().for_each(|action| drop(history.apply(action).unwrap()));
    history
}

#[test]
fn undo_goes_back_one_action_at_a_time_as_far_as_the_last_final_one() {
    let mut history = first_turn();
    let start = history.game().clone();
    history.apply(&place_boosted(Laboratory)).unwrap();
    let placed = history.game().clone();
    history.apply(&take_technology("share")).unwrap();

    assert!(history.undo());
    assert_eq!(history.game(), &placed);
    assert!(history.undo());
    assert!(!history.undo());
    assert_eq!(history.game(), &start);
    assert_eq!(history.actions().collect::<Vec<_>>(), opening_choice());
    assert_eq!(history.log().len(), 4);
}

#[test]
fn a_resignation_cannot_be_undone() {
    let mut history = first_turn();
    history.apply(&place(Bank)).unwrap();
    history.resign(Blue);
    assert!(!history.undo());
    assert_eq!(history.game().active(), None);
}

#[test]
fn undo_restores_the_earlier_game_and_never_follows_a_reveal_or_a_handover() {
    for (seed, set) in (0..).zip(sets::assorted()) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let deal = sets::random_deal(&set, &mut rng);
        let mut history = History::new(set, deal.into());
        while let Some(&action) = history.game().legal_actions().choose(&mut rng) {
            let before = history.game().clone();
            history.apply(&before.name(action)).unwrap();
            let (after, mut undone) = (history.game(), history.clone());
            if !undone.undo() {
                assert_eq!(undone.game(), after);
                continue;
            }
            assert_eq!(undone.game(), &before);
            assert_eq!((after.active(), after.turn), (before.active(), before.turn));
            assert_eq!((after.bonus_row, after.round), (before.bonus_row, before.round));
            let seen = before.drawn(before.mover);
            assert!(after.drawn(after.mover).iter().all(|card| seen.contains(card)));
        }
    }
}

#[test]
fn any_run_of_actions_and_undos_passes_back_through_the_same_games() {
    let mut longest_run = 0;
    for (seed, set) in (0..).zip(sets::assorted()) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let deal = sets::random_deal(&set, &mut rng);
        let (mut history, mut earlier) = (History::new(set, deal.into()), Vec::new());
        while let Some(&action) = history.game().legal_actions().choose(&mut rng) {
            earlier.push(history.game().clone());
            history.apply(&history.game().name(action)).unwrap();
            let undos = if rng.random_bool(0.2) { rng.random_range(1..6) } else { 0 };
            for run in 1..=undos {
                let is_allowed = history.game().can_undo;
                assert_eq!(history.undo(), is_allowed);
                if is_allowed {
                    assert_eq!(Some(history.game()), earlier.pop().as_ref());
                    longest_run = longest_run.max(run);
                }
            }
        }
        assert_eq!(history.actions().count(), earlier.len());
    }
    assert_eq!(longest_run, 5);
}
