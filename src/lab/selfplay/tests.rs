use clap::Parser;

use super::*;
use crate::game::{Area, Named, Score};

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    options: Options,
}

fn parse(arguments: &str) -> Result<Options, clap::Error> {
    let words = std::iter::once("selfplay").chain(arguments.split(' '));
    Command::try_parse_from(words).map(|command| command.options)
}

fn report(arguments: &str) -> Report {
    play(&parse(arguments).unwrap()).unwrap()
}

/// The report's text without the table of times.
fn repeatable_part(report: &Report) -> Vec<String> {
    let text = report.to_string();
    text.split("\n\n").filter(|table| !table.starts_with("Thinking")).map(Into::into).collect()
}

#[test]
fn the_seed_decides_the_games_and_the_threads_do_not() {
    let [one_thread, three_threads, other_seed] = ["--threads 1", "--threads 3", "--seed 2"]
        .map(|option| repeatable_part(&report(&format!("random random --games 4 {option}"))));
    assert_eq!(one_thread, three_threads);
    assert_ne!(one_thread, other_seed);
}

#[test]
fn two_players_play_each_deal_from_both_seats() {
    let duels = report("easy random --games 4").duels;
    let firsts: Vec<_> = duels.iter().map(|duel| duel.first).collect();
    assert_eq!(firsts, [Seat::Red, Seat::Blue, Seat::Red, Seat::Blue]);
    let tables: Vec<_> =
        duels.iter().map(|duel| (duel.technologies.offered, duel.church_cards.offered)).collect();
    assert!(tables[0] == tables[1] && tables[1] != tables[2] && tables[2] == tables[3]);
}

#[test]
fn a_game_is_noted_in_full() {
    let report = report("easy random --games 1");
    let duel = &report.duels[0];
    let count = |cards: duel::Cards| (0..128).filter(|&index| cards.contains(index)).count();
    assert_eq!((count(duel.technologies.offered), count(duel.church_cards.offered)), (20, 6));
    for seat in Seat::BOTH {
        let actions: u32 = duel.sides[seat].visits.iter().sum();
        assert!((16..=20).contains(&actions), "16 cards and at most 4 agents, not {actions}");
        assert!(count(duel.orders.taken[seat]) >= 2);
    }

    let text = report.to_string();
    let row = |label: &str| {
        let row = text.lines().find_map(|line| line.strip_prefix(&format!("  {label} ")));
        row.unwrap().split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!([row("easy")[0], row("random")[0]], ["100.0%", "0.0%"]);
    assert_eq!(row("orders")[0], format!("{}.0", duel.sides.red.score.orders));
    assert_eq!(row("bank")[1], format!("{}.0", duel.sides.blue.visits[Area::Bank.index()]));
}

/// The rows of the table with this title, in words.
fn rows(report: &Report, title: &str) -> Vec<Vec<String>> {
    let table = repeatable_part(report).into_iter().find(|table| table.starts_with(title)).unwrap();
    table.lines().skip(1).map(|row| row.split_whitespace().map(Into::into).collect()).collect()
}

#[test]
fn a_set_with_one_opening_is_found_out() {
    // A bank that pays only a card of power 1 makes the first move worth a fortune.
    let set = include_str!("../../../sets/standard.toml");
    let bank = set.lines().find(|line| line.starts_with("bank =")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, set.replace(bank, "bank = { gain = [90, 0] }")).unwrap();

    let report = report(&format!("random random --games 3 --set {}", file.path().display()));
    let [bank, any] = &rows(&report, "Best first area")[..] else { panic!("{report}") };
    assert_eq!(bank[..3], ["bank", "3", "100.0%"]);
    assert!(any[3].parse::<f32>().unwrap() > 30.0, "{report}");
}

#[test]
fn the_widest_wins_name_the_winners_technologies() {
    let mut report = report("random random --games 3");
    for (duel, totals) in report.duels.iter_mut().zip([[50, 45], [30, 30], [20, 80]]) {
        duel.technologies = duel::DeckUse::default();
        [duel.sides.red.score.total, duel.sides.blue.score.total] = totals;
    }
    let taken = &mut report.duels[2].technologies.taken;
    taken.red.insert(0);
    taken.blue.insert(1);
    taken.blue.insert(2);
    let id = |index: usize| report.set.technologies[index].id.as_str();
    assert_eq!(
        rows(&report, "Widest wins"),
        [vec![id(1), id(2), "60", "80"], vec!["none", "5", "50"]]
    );
}

#[test]
fn meiji_has_more_than_one_opening_and_none_that_decides_the_game() {
    let openings = report("random random --games 24 --set meiji").openings;
    let lead = openings.iter().map(|opening| opening.lead).sum::<f32>() / openings.len() as f32;
    assert!(openings.len() == 24 && lead < 9.0, "{lead}");
    assert!(openings.iter().filter(|opening| opening.best != Area::Laboratory).count() >= 2);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let refusal = |arguments| parse(arguments).err().unwrap().to_string();
    assert!(refusal("expert").contains("random, greedy, easy, normal, quick, hard"));
    assert!(refusal("--games 0").contains("1..=100000"));
    assert!(refusal("--threads 0").contains("1..=1024"));
    let missing_set = play(&parse("--set no-such-set.toml").unwrap()).err().unwrap();
    assert!(missing_set.to_string().starts_with("cannot read no-such-set.toml"));
}

#[test]
fn a_winner_is_grouped_by_the_line_that_is_furthest_above_the_mean() {
    let mut report = report("random random --games 3");
    // Orders and church. The means are 40 for orders and 10 for the church.
    let games = [[(50, 25), (50, 5)], [(20, 10), (40, 15)], [(60, 5), (20, 0)]];
    for (duel, scores) in report.duels.iter_mut().zip(games) {
        for (seat, (orders, church)) in Seat::BOTH.into_iter().zip(scores) {
            let total = orders + church;
            duel.sides[seat].score = Score { orders, church, total, ..Score::default() };
        }
    }
    let ways: Vec<_> =
        rows(&report, "Ways to win").into_iter().filter(|row| row[1] != "0").collect();
    assert_eq!(ways, [["orders", "1", "33.3%"], ["church", "2", "66.7%"]]);
}
