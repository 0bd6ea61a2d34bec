use std::path::PathBuf;

use anyhow::anyhow;

use crate::{
    console::{print, read_text},
    game::{BySeat, Ending, Game, Outcome, Record, RecordError, Seat},
};

/// Room for the longest game of the largest set, indented and in UTF-16.
const LARGEST_RECORD_MIB: u64 = 4;

#[derive(clap::Args)]
pub struct Options {
    /// The record, in JSON, as downloaded at the end of a game
    file: PathBuf,
    /// Print the two scores as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let text = read_text(&options.file, LARGEST_RECORD_MIB)?;
    let explain = |error: RecordError| anyhow!("{}: {error}", options.file.display());
    let record = Record::from_json(&text).map_err(explain)?;
    let history = record.replay().map_err(explain)?;
    let game = history.game();
    if options.json {
        print(&serde_json::to_string(&BySeat::from_fn(|seat| game.score(seat)))?)
    } else {
        print(&score_sheet(game, record.names.as_ref()))
    }
}

fn score_sheet(game: &Game, names: Option<&BySeat<String>>) -> String {
    let (red, blue) = (game.score(Seat::Red), game.score(Seat::Blue));
    let mut sheet = format!("{:<18}{:>6}{:>6}\n", "", Seat::Red, Seat::Blue);
    let lines = red.lines().into_iter().zip(blue.lines());
    for ((key, red), (_, blue)) in lines.chain([(("total", red.total), ("total", blue.total))]) {
        sheet += &format!("{key:<18}{red:>6}{blue:>6}\n");
    }
    // Quoted and escaped, so that a name cannot drive the terminal.
    let who =
        |seat: Seat| names.map_or(seat.to_string(), |names| format!("{seat} ({:?})", names[seat]));
    let verdict = match game.outcome() {
        None => format!("The record stops in round {}, before the end of the game.", game.round),
        Some(Outcome { winner: None, .. }) => "The game is a draw.".to_owned(),
        Some(Outcome { winner: Some(seat), reason: Ending::Score }) => {
            format!("The winner is {}, on points.", who(seat))
        }
        Some(Outcome { winner: Some(seat), reason: Ending::Resignation }) => {
            format!("The winner is {}, by resignation.", who(seat))
        }
        Some(Outcome { winner: Some(seat), reason: Ending::Time }) => {
            format!("The winner is {}, on time.", who(seat))
        }
    };
    format!("{sheet}\n{verdict}")
}
