use std::sync::Arc;

use rand::{SeedableRng, rngs::SmallRng};

use super::*;
use crate::{
    bot::{self, played},
    game::{Action, Area, CardSet, Game, Step, tests::sets::random_game},
};

fn rng(seed: u64) -> SmallRng {
    SmallRng::seed_from_u64(seed)
}

fn turns_of(history: &History) -> Vec<Turn> {
    Turn::all(history.opening(), history.played())
}

/// A whole turn in place of this one, which begins with `actions` and goes on as `choose` says.
fn instead(turn: &Turn, actions: &[Action], mut choose: impl FnMut(&Game) -> Action) -> Turn {
    let mut tried = Turn { actions: Vec::new(), ..turn.clone() };
    let mut given = actions.iter().copied();
    loop {
        let game = tried.after();
        let action = given.next().unwrap_or_else(|| choose(&game));
        tried.actions.push(action);
        if hands_over(&game, action) {
            return tried;
        }
    }
}

/// The turn on show, from the start of the one that was played. Past a draw it is played anyhow.
fn answer(turn: &Turn, yardstick: &Yardstick) -> Option<Turn> {
    let shared = &turn.actions[..yardstick.better.first()?.from - turn.from];
    let own = yardstick.better.iter().flat_map(|decision| &decision.actions);
    let shown: Vec<Action> = shared.iter().chain(own).copied().collect();
    Some(instead(turn, &shown, |game| game.legal_actions()[0]))
}

fn no_better(gain: f32) -> Judgement {
    Judgement { grade: Grade::NoBetter, gain, after_draw: None }
}

fn built_in_sets() -> [Arc<CardSet>; 2] {
    [CardSet::standard(), CardSet::built_in("meiji").unwrap()]
}

#[test]
fn the_turn_on_show_is_good_and_the_one_played_is_no_better() {
    type Kind = fn(&Turn) -> bool;
    let kinds: [Kind; 6] = [
        |turn| matches!(turn.before.step, Step::Opening { .. }),
        |turn| turn.before.step == Step::Upgrade,
        |turn| turn.decisions().iter().any(|it| matches!(it.before.step, Step::Port { .. })),
        |turn| turn.actions.iter().any(|action| matches!(action, Action::TakeBonus(_))),
        |turn| turn.before.step == Step::Place && turn.decisions().len() == 1,
        |turn| turn.after().active().is_none(),
    ];
    for (seed, set) in (0..).zip(built_in_sets()) {
        let games = (0..20).map(|game| random_game(set.clone(), 20 * seed + game));
        let turns: Vec<Turn> = games.flat_map(|history| turns_of(&history)).collect();
        for kind in kinds {
            let questions = turns.iter().filter(|turn| kind(turn)).filter_map(|turn| {
                let yardstick = Yardstick::of(turn);
                Some((turn, answer(turn, &yardstick)?, yardstick))
            });
            let questions: Vec<_> = questions.take(2).collect();
            assert_eq!(questions.len(), 2);
            for (turn, answer, yardstick) in questions {
                assert_eq!(yardstick.judge(turn), no_better(0.0));
                assert_eq!(yardstick.judge(&answer).grade, Grade::Best);
            }
        }
    }
}

#[test]
fn another_good_turn_counts_and_half_a_gain_is_only_better() {
    // In the game's last turn every figure is exact: two orders can be filled, in either order.
    let mut before = turns_of(&random_game(CardSet::standard(), 1)).pop().unwrap().before;
    let (set, cards) = (before.set.clone(), [before.order_deck[0], before.order_deck[1]]);
    before.order_deck.drain(..2);
    let me = &mut before.players[before.mover];
    (me.orders, me.stock, me.agents) = (cards.into_iter().collect(), set[cards[0]].pay, 0);
    me.stock += set[cards[1]].pay;
    let blank = Turn { from: 200, before, actions: Vec::new() };
    let idle = |game: &Game| {
        let legal = game.legal_actions().into_iter();
        let legal = legal.filter(|action| !matches!(action, Action::CompleteOrder(_)));
        legal.min_by_key(|action| !matches!(action, Action::Pass | Action::EndTurn)).unwrap()
    };
    let well = |game: &Game| bot::advise(&game.known_to(game.mover), &mut rng(0))[0];
    let [one, other] = cards.map(Action::CompleteOrder);

    let yardstick = Yardstick::of(&instead(&blank, &[], idle));
    let good = [[one, other], [other, one]].map(|orders| instead(&blank, &orders, well));
    assert_ne!(good[0].after(), good[1].after());
    assert_eq!(good.each_ref().map(|turn| yardstick.judge(turn).grade), [Grade::Best; 2]);
    let half = instead(&blank, &[one], idle);
    assert_eq!(yardstick.judge(&half).grade, Grade::Better);

    let worse = Yardstick::of(&half).judge(&instead(&blank, &[], idle));
    assert_eq!(worse, no_better(-yardstick.judge(&half).gain));
}

#[test]
fn an_attempt_has_the_cards_that_the_turn_had_and_ends_with_it() {
    let history = random_game(CardSet::standard(), 2);
    for turn in turns_of(&history) {
        let named: Vec<_> = history.actions().skip(turn.from).collect();
        let attempt = |count: usize| Attempt::new(&history, turn.from, &named[..count]);
        let length = turn.actions.len();
        for count in 0..=length {
            let attempt = attempt(count).unwrap();
            assert_eq!(Some(attempt.tried.after()), history.game_after(turn.from + count));
            assert_eq!(attempt.is_whole(), count == length);
        }
        assert!(named.len() == length || attempt(length + 1).is_err());
        assert!(length == 1 || Attempt::new(&history, turn.from + 1, &[]).is_err());
    }
}

#[test]
fn a_turn_taken_up_again_has_its_cards_and_a_first_draw_for_any_other_way() {
    let to_port = |turn: &Turn| {
        let is_visit = |it: &Action| matches!(it, Action::Place { area: Area::Port, .. });
        turn.before.legal_actions().into_iter().rfind(is_visit).into_iter().collect()
    };
    let mut is_reshuffled = [false; 2];
    for (seed, set) in (0..).zip(built_in_sets().into_iter().cycle().take(4)) {
        let (history, rng) = (random_game(set.clone(), seed), &mut rng(seed));
        for turn in turns_of(&history) {
            let seat = turn.seat();
            let deal = history.redeal_after_turn(turn.from, &[&turn.actions], seat, rng);
            is_reshuffled[0] |= deal.orders != history.deal().orders;
            is_reshuffled[1] |= deal.technologies != history.deal().technologies;
            let start = played(&Game::new(set.clone(), &deal), &history.played()[..turn.from]);
            for way in [turn.actions.clone(), to_port(&turn)] {
                let (mut old, mut new) = (turn.before.clone(), start.clone());
                for action in way {
                    old.apply(action).and(new.apply(action)).unwrap();
                    assert_eq!(old.view(Some(seat)), new.view(Some(seat)));
                }
            }
        }
    }
    assert_eq!(is_reshuffled, [true; 2]);
}
