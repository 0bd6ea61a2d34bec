//! Real reviews are too slow to make by the dozen. These have real better lines, from the quickest
//! planner, and made-up losses: whatever the search says, every number must be true of the record.

mod truth;

use std::{collections::BTreeSet, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use self::Style::{Careless, Random, Timid};
use super::*;
use crate::{
    bot::{self, played},
    game::{
        Action, Area, Building, CardSet, Deal, Ending, Event, Outcome, Resource, Step, tests::sets,
    },
    protocol::{Alternative, Habit, ReplayStep, TurnReview, Wanted},
};

#[derive(Clone, Copy)]
enum Style {
    Random,
    /// Half of the decisions are random.
    Careless,
    /// Plays well, but never with a boost or at the port.
    Timid,
}

impl Style {
    fn plan(self, game: &Game, rng: &mut SmallRng) -> Vec<Action> {
        let dares = |action: &Action| match (self, *action) {
            (Self::Timid, Action::Place { area, boost } | Action::UseAgent { area, boost }) => {
                !boost && area != Area::Port
            }
            _ => true,
        };
        let thinks = match self {
            Self::Random => false,
            Self::Careless => rng.random(),
            Self::Timid => true,
        };
        let plan = thinks.then(|| bot::plan_quickly(&game.known_to(game.mover), rng));
        plan.filter(|plan| plan.iter().all(dares)).unwrap_or_else(|| {
            let legal: Vec<_> = game.legal_actions().into_iter().filter(dares).collect();
            vec![*legal.choose(rng).unwrap()]
        })
    }
}

struct Reviewed {
    record: Vec<Turn>,
    /// The better line of each turn. It is empty where nothing was lost.
    better: Vec<Vec<Action>>,
    review: Review,
    end: Game,
    resumed_at: usize,
}

impl Reviewed {
    /// A game of at most so many turns. Red resigns one that is not over by then.
    fn new(set: Arc<CardSet>, seed: u64, style: Style, length: usize) -> Self {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let opening = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, rng));
        let (mut game, mut actions) = (opening.clone(), Vec::new());
        while game.active().is_some() {
            let plan = style.plan(&game, rng);
            game = played(&game, &plan);
            actions.extend(plan);
        }
        let mut record = Turn::all(opening, &actions);
        let is_stopped = length < record.len();
        record.truncate(length);
        let mut end = record.last().unwrap().after();
        if is_stopped {
            end.step = Step::Over;
            end.forfeited = Some(Outcome { winner: Some(Seat::Blue), reason: Ending::Resignation });
        }

        let plan = |turn: &Turn| {
            let plan = bot::plan_quickly(&turn.before.known_to(turn.seat()), rng);
            if turn.actions.starts_with(&plan) { Vec::new() } else { plan }
        };
        let better: Vec<_> = record.iter().map(plan).collect();
        let review = |(turn, plan): (&Turn, &Vec<Action>)| {
            let loss = if plan.is_empty() { 0.0 } else { rng.random_range(1.0..12.0) };
            reviewed(turn, plan, loss, rng.random_range(-20.0..20.0))
        };
        let turns: Vec<_> = record.iter().zip(&better).map(review).collect();
        let cut_short = turns.last().filter(|_| is_stopped).map(|turn| turn.expected);
        let review = Review { start: 1.5, turns, cut_short, played_like: None, takeaways: None };
        Self { record, better, review, end, resumed_at: 0 }
    }

    fn side(&self, seat: Seat) -> Side<'_> {
        Side::new(seat, &self.review, &self.record, &self.end, self.resumed_at)
    }

    fn takeaway(&self, seat: Seat) -> Takeaway {
        self.side(seat).takeaway(&self.side(seat.rival()))
    }

    /// Leaves no turn with a loss, and nobody ahead.
    fn flawless(mut self) -> Self {
        self.better.iter_mut().for_each(Vec::clear);
        self.review.turns = self.record.iter().map(|turn| reviewed(turn, &[], 0.0, 0.0)).collect();
        self.review.cut_short = self.review.cut_short.map(|_| 0.0);
        self
    }

    fn total(&self, seat: Seat) -> i64 {
        self.end.score(seat).total as i64
    }
}

fn reviewed(turn: &Turn, better: &[Action], loss: f32, expected: f32) -> TurnReview {
    let mut game = turn.before.clone();
    let step = |&action: &Action| {
        let mut events = Vec::new();
        game.play(action, &mut events);
        ReplayStep::new("[]".into(), events)
    };
    let steps = better.iter().map(step).collect();
    let line = Alternative { from: turn.from, steps, reasons: Vec::new(), points: None };
    TurnReview {
        seat: turn.seat(),
        from: turn.from,
        expected,
        win_chance: 0.5,
        loss,
        better: None,
        luck: 0.0,
        lead: None,
        alternative: (loss > 0.0).then_some(line),
        repeats: None,
        open_for: None,
    }
}

fn built_in() -> [Arc<CardSet>; 2] {
    CardSet::BUILT_IN.map(|name| CardSet::built_in(name).unwrap())
}

#[test]
fn every_kind_of_habit_is_true_of_the_record_on_both_sets() {
    for set in built_in() {
        let mut kinds = BTreeSet::new();
        for (seed, style) in (0..).zip([Timid, Careless, Careless, Random, Random, Random]) {
            let mut game = Reviewed::new(set.clone(), seed, style, usize::MAX);
            // Even random play seldom ends with an agent.
            game.end.players.blue.agents += seed as u32 % 3;
            kinds.extend(game.check());
        }
        let mut game = Reviewed::new(set, 0, Random, 12);
        game.review.turns[11].expected = 2.0;
        game.review.cut_short = Some(2.0);
        kinds.extend(game.check());
        assert!(matches!(game.takeaway(Seat::Red).habit, Some(Habit::GaveUp { chance: 50.. })));

        let all = "uncleared open_orders no_orders idle_agents idle_boosts spare_goods spare_yen \
                   empty_visits passed_over neglected overused avoided details gave_up";
        let unseen: Vec<_> = all.split(' ').filter(|&kind| !kinds.contains(kind)).collect();
        assert_eq!(unseen, [""; 0]);
    }
}

#[test]
fn other_sets_get_true_takeaways_too() {
    for (seed, set) in (0..).zip([sets::rich(), sets::barren(), sets::invented(1)]) {
        Reviewed::new(set, seed, Random, usize::MAX).check();
    }
}

#[test]
fn each_way_to_end_a_game_has_its_finding() {
    for set in built_in() {
        let whole = || Reviewed::new(set.clone(), 1, Random, usize::MAX).flawless();
        let told = |game: &Reviewed, seat| {
            game.check();
            let Takeaway { findings, habit } = game.takeaway(seat);
            let kinds = findings.iter().map(|it| serde_json::to_value(it).unwrap()["type"].clone());
            (
                kinds.map(|kind| kind.as_str().unwrap().to_owned()).collect::<Vec<_>>().join(" "),
                habit,
            )
        };
        // Ends with red so many points ahead, by yen, and with one order more or as many.
        let ending = |lead: i64, orders: usize| {
            let mut game = whole();
            game.end.players.red = game.end.players.blue;
            let cheapest = set.cards().min_by_key(|&card| set.orders[card.index()].points);
            game.end.players.red.completed.extend(cheapest.into_iter().take(orders));
            for seat in Seat::BOTH {
                game.end.players[seat].technologies = Default::default();
                game.end.players[seat].stock[Resource::Yen] = 100;
            }
            let short = lead - (game.total(Seat::Red) - game.total(Seat::Blue));
            game.end.players.red.stock[Resource::Yen] = (100 + 2 * short) as u32;
            game
        };

        // However much is left over, a player who lost nothing has nothing to mend.
        assert_eq!(told(&ending(8, 0), Seat::Blue), ("line sound".into(), None));
        assert_eq!(told(&ending(8, 0), Seat::Red), ("line sound".into(), None));
        assert_eq!(told(&ending(0, 0), Seat::Red).0, "level sound");
        assert_eq!(told(&ending(6, 1), Seat::Blue).0, "majority sound");
        assert_eq!(told(&ending(7, 1), Seat::Blue).0, "line sound");

        let mut game = ending(8, 0);
        game.review.turns[5].luck = 7.2;
        assert_eq!(told(&game, Seat::Blue).0, "luck sound");
        assert_eq!(told(&game, Seat::Red).0, "line sound");

        // Blue is far ahead until a turn of hers costs more than the luck did.
        let slip = game.record.iter().rposition(|it| it.seat() == Seat::Blue).unwrap();
        game.review.turns[slip - 1].expected = -16.0;
        game.review.turns[slip].loss = 24.0;
        assert!(matches!(game.takeaway(Seat::Blue).findings[0], Finding::Slip { loss: 24, .. }));
        for seat in Seat::BOTH {
            game.check_finding(seat, &game.takeaway(seat).findings[0]);
        }
        assert!(matches!(
            game.takeaway(Seat::Red).findings[0],
            Finding::Comeback { points: 16, .. }
        ));

        let mut game = Reviewed::new(set.clone(), 1, Random, usize::MAX);
        game.resumed_at = game.record[20].from;
        assert!(told(&game, Seat::Red).0.starts_with("resumed"));
        assert_eq!(
            told(&Reviewed::new(set.clone(), 1, Random, 5), Seat::Red),
            ("short".into(), None)
        );
        // Red gives up far behind, and both hear where blue has gained.
        let mut game = Reviewed::new(set.clone(), 1, Random, 20).flawless();
        game.review.turns[19].expected = -60.0;
        game.review.cut_short = Some(-60.0);
        game.end.players.blue.stock[Resource::Cleared] += 15;
        for seat in Seat::BOTH {
            assert_eq!(told(&game, seat), ("stopped line".into(), None));
        }
    }
}

#[test]
fn a_card_that_is_passed_over_five_times_is_lost_once() {
    let set = CardSet::standard();
    let rng = &mut SmallRng::seed_from_u64(0);
    let opening = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, rng));
    let (mut end, mut actions) = (opening.clone(), Vec::new());
    while end.active().is_some() {
        let legal = end.legal_actions();
        let idles = |it: &&Action| match **it {
            Action::Place { area, .. } => area != Area::Church,
            _ => matches!(it, Action::KeepOrder(_) | Action::Pass | Action::EndTurn),
        };
        actions.push(*legal.iter().find(idles).unwrap());
        end.play(actions[actions.len() - 1], &mut ());
    }
    let record = Turn::all(opening, &actions);
    let mut turns: Vec<_> = record.iter().map(|turn| reviewed(turn, &[], 0.0, 0.0)).collect();

    let (seat, card) = (Seat::Red, set.id(end.church_row[0].unwrap()));
    let takes = Event::TookChurchCard { seat, card: card.clone(), offer: Default::default() };
    let builds = Event::Built { seat, area: Area::Church, building: Building::Shop, yen: 1 };
    let misses = [
        (9.0, &takes),
        (11.0, &takes),
        (4.0, &builds),
        (10.0, &takes),
        (8.0, &takes),
        (9.0, &takes),
    ];
    for (turn, (loss, event)) in turns.iter_mut().filter(|it| it.seat == seat).skip(1).zip(misses) {
        let steps = vec![ReplayStep::new("[]".into(), vec![event.clone()])];
        let line = Alternative { from: turn.from, steps, reasons: Vec::new(), points: None };
        (turn.loss, turn.alternative) = (loss, Some(line));
    }
    let mut review =
        Review { start: 0.0, turns, cut_short: None, played_like: None, takeaways: None };
    let side = Side::new(seat, &review, &record, &end, 0);
    assert_eq!(side.turns.iter().map(Compared::fresh_loss).sum::<f32>(), 11.0 + 4.0);
    add(&mut review, &record, &end, 0);

    let costly: Vec<_> = review.turns.iter().filter(|turn| turn.loss > 0.0).collect();
    let marks: Vec<_> = costly.iter().map(|turn| (turn.repeats, turn.open_for)).collect();
    let again = (Some(costly[1].from), None);
    assert_eq!(marks, [again, (None, Some(5)), (None, None), again, again, again]);
    let habit = Habit::PassedOver { card: Wanted::ChurchCard(card), turns: 5, taken_by: None };
    assert_eq!(review.takeaways.unwrap().red.habit, Some(habit));
}
