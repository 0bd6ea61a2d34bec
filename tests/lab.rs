//! `check-review`, `train` and `tune`, on a few games each.

#[expect(dead_code, reason = "these commands read no file that people type")]
mod files;

use std::{fs, path::Path, process::Command};

fn run(folder: &Path, command: &str) -> Result<String, String> {
    files::run_in(folder, &command.split(' ').collect::<Vec<_>>())
}

/// The numbers in each line that has any.
fn figures(command: &str) -> Vec<Vec<f32>> {
    let report = run(Path::new("."), command).unwrap();
    let number = |word: &str| word.trim_matches(['(', ')', '%', ',']).parse().ok();
    let rows = report.lines().map(|line| line.split(' ').filter_map(number).collect::<Vec<_>>());
    rows.filter(|row| !row.is_empty()).collect()
}

#[test]
fn help_lists_a_hosts_commands_before_those_that_measure() {
    let help = run(Path::new("."), "--help").unwrap();
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let lines = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = lines.filter_map(|line| line.split_whitespace().next()).collect();
    let expected = "games seat-link delete backup restore check-upgrade copy-to-postgres health \
                    check-set replay selfplay check-review help";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn mismatches_finds_that_likelier_wins_come_more_often() {
    let rows = figures("check-review mismatches --games 12 --up-to 6");
    let (mut positions, mut wins) = ([0.0; 2], [0.0; 2]);
    for row in &rows[1..=10] {
        let &[least, most, count, foreseen, real] = &row[..] else { panic!("{row:?}") };
        assert!(count == 0.0 || (least..=most).contains(&foreseen), "{row:?}");
        let half = usize::from(least >= 50.0);
        positions[half] += count;
        wins[half] += count * real / 100.0;
    }
    // One turn in seven, of the 34 to 40 that a game has.
    assert!((12.0 * 4.0..=12.0 * 6.0).contains(&positions.iter().sum::<f32>()), "{positions:?}");
    assert!(
        wins[0] / positions[0] < 0.4 && wins[1] / positions[1] > 0.6,
        "{wins:?} of {positions:?}"
    );
}

#[test]
fn calibration_compares_the_forecast_at_half_time_with_the_running_score() {
    let rows = figures("check-review calibration --games 4 --up-to 2");
    let [_games, tenths @ .., first, second, all, scales] = &rows[..] else { panic!("{rows:?}") };
    assert!(rows.concat().iter().all(|figure| figure.is_finite()), "{rows:?}");
    assert_eq!((tenths.len(), first[0], second[0], scales.len()), (10, 1.0, 2.0, 4));
    let &[foreseen, running, ratio] = &all[..] else { panic!("{all:?}") };
    // Each level has played two of the games, and the figures are rounded.
    assert!((foreseen - (first[1] + second[1]) / 2.0).abs() < 0.11, "{rows:?}");
    assert!(foreseen > 0.0 && (ratio - foreseen / running).abs() < 0.05, "{all:?}");
}

#[test]
fn losses_finds_that_the_first_level_gives_points_away() {
    let rows = figures("check-review losses --games 1 --up-to 1");
    let [.., losses, whole_games, _halves] = &rows[..] else { panic!("{rows:?}") };
    let &[level, turns, loss, error, usual, _] = &losses[..] else { panic!("{rows:?}") };
    assert_eq!((level, turns), (1.0, 32.0));
    assert!(loss - error > 1.0 && usual <= loss, "{rows:?}");
    // The review takes both players for what they are.
    assert_eq!(whole_games[..3], [16.0, 2.0, 100.0]);
}

#[test]
fn blunders_plants_one_that_the_review_finds() {
    let rows = figures("check-review blunders --games 1 --up-to 7");
    assert_eq!(rows[..2], [vec![1.0, 7.0, 1.0], vec![1.0, 100.0]]);
    let &[cost, _rollouts, loss] = &rows[3][..] else { panic!("{rows:?}") };
    assert!(cost >= 8.0 && loss >= 4.0, "{rows:?}");
}

#[test]
fn training_is_repeatable_and_goes_on_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let train = |file: &str, flags: &str| {
        let command = format!("train {file} --generations 1 --games 3 {flags}");
        let error =
            run(folder.path(), &command)?.split(' ').nth(4).unwrap().parse::<f32>().unwrap();
        Ok::<_, String>((error, fs::read(folder.path().join(file)).unwrap()))
    };
    let (untrained_error, new) = train("new", "--threads 1").unwrap();
    assert!(train("again", "--threads 3").unwrap().1 == new);

    assert!(train("wider", "--also standard").unwrap().1 != new);

    // `run` takes any warning for a failure, so each of these files has the right stamp.
    assert!(train("further", "--from new").unwrap().1 != new);
    fs::copy("src/bot/network/network.bin", folder.path().join("shipped")).unwrap();
    let (trained_error, _) = train("better", "--from shipped").unwrap();
    assert!(trained_error < untrained_error, "{trained_error} against {untrained_error}");

    // The last number of a file is its stamp's.
    let stale = [&new[..new.len() - 4], &99_f32.to_le_bytes()].concat();
    fs::write(folder.path().join("stale"), stale).unwrap();
    let mut restamp = Command::new(env!("CARGO_BIN_EXE_yokohama-duel"));
    restamp.current_dir(&folder).args(["train", "stale", "--from=stale", "--generations=0"]);
    let warning = String::from_utf8(restamp.output().unwrap().stderr).unwrap();
    assert!(warning.contains("does not have the stamp of these features"), "{warning}");
    assert!(fs::read(folder.path().join("stale")).unwrap() == new);

    fs::write(folder.path().join("cut"), &new[4..]).unwrap();
    assert!(train("none", "--from cut").unwrap_err().contains("cut is no network of this version"));
}

#[test]
fn tuning_prints_new_weights_in_the_form_of_the_old() {
    let old = include_str!("../src/bot/evaluation/weights.toml");
    let new = run(Path::new("."), "tune --generations 1 --games 3").unwrap();
    let parts = |text: &str| {
        let mut file: toml::Table = text.parse().unwrap();
        let stages: Vec<toml::Table> = file.remove("stage").unwrap().try_into().unwrap();
        // Halfway through a game, when every feature counts.
        (stages.len(), stages[4]["goods"].clone(), stages[4]["shares"].clone())
    };
    let ((old_stages, old_goods, old_shares), (stages, goods, shares)) = (parts(old), parts(&new));
    assert_eq!(stages, old_stages);
    assert_ne!(goods, old_goods);
    assert_eq!(shares, old_shares, "the standard set has no `share` technology to learn of");
}
