use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    action::NamedAction,
    deal::{DealError, NamedDeal},
    history::History,
    outcome::{Ending, Outcome},
    refusal::Refusal,
    seat::BySeat,
    set::{CardSet, Mistakes, look_alike_in, look_alike_in_code, quoted},
    state::Game,
};

/// The newest format, which adds card sets of format 2 and games lost on time. Every earlier one
/// is read too.
const NEWEST_FORMAT: u64 = 2;

/// A whole game as a file: it replays with nothing but the rules.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u64,
    set: Value,
    deal: NamedDeal,
    /// Read one by one, so that an error can say which is at fault.
    actions: Vec<Value>,
    #[serde(default, deserialize_with = "if_readable", skip_serializing_if = "Option::is_none")]
    pub names: Option<BySeat<String>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub started_at: Option<i64>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<i64>,
    #[serde(default, deserialize_with = "if_readable", skip_serializing_if = "Option::is_none")]
    result: Option<Outcome>,
}

/// A record replays without its optional keys, so one that another program wrote in its own way is
/// passed over.
fn if_readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(T::deserialize(Value::deserialize(deserializer)?).ok())
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error("not a game record: {0}")]
    Json(String),
    #[error(
        "the record has format {0}, and this version of the program reads formats 1 to {NEWEST_FORMAT}"
    )]
    Format(String),
    #[error("the record's card set is not valid:\n{0}")]
    Set(#[from] Mistakes),
    #[error(transparent)]
    Deal(#[from] DealError),
    #[error("action {number}, {}, {fault}", excerpt(action))]
    Action { number: usize, action: String, fault: Fault },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is not an action: {0}")]
    Unreadable(String),
    #[error("comes after the end of the game")]
    AfterTheEnd,
    #[error("is illegal: {rule} ({situation})")]
    Illegal { rule: Refusal, situation: String },
}

impl Record {
    pub fn of(history: &History) -> Self {
        fn json(value: impl Serialize) -> Value {
            serde_json::to_value(value).expect("sets and actions serialize")
        }
        let game = history.game();
        Self {
            format: lowest_format(game),
            set: json(&game.set),
            deal: history.deal().named(&game.set),
            actions: history.actions().map(json).collect(),
            names: None,
            started_at: None,
            ended_at: None,
            result: game.outcome(),
        }
    }

    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object in { }")]
        struct Header {
            format: Value,
        }
        let explain = |error| RecordError::Json(explain_json(text, &error));
        // A later format may have another shape, and should be told from a broken file.
        let Header { format } = serde_json::from_str(text).map_err(explain)?;
        match format.as_u64() {
            Some(1..=NEWEST_FORMAT) => serde_json::from_str(text).map_err(explain),
            _ => Err(RecordError::Format(excerpt(&format.to_string()))),
        }
    }

    /// Plays the record under the rules. Actions are numbered from 1.
    pub fn replay(&self) -> Result<History, RecordError> {
        let set = Arc::new(CardSet::from_json(&self.set)?);
        let deal = Arc::new(self.deal.resolve(&set)?);
        let mut history = History::new(set, deal);
        for (number, written) in (1..).zip(&self.actions) {
            take(&mut history, written).map_err(|fault| RecordError::Action {
                number,
                action: written.to_string(),
                fault,
            })?;
        }
        if let Some(Outcome { winner: Some(winner), reason }) = self.result
            && history.game().active().is_some()
        {
            match reason {
                Ending::Resignation => drop(history.resign(winner.rival())),
                Ending::Time => drop(history.time_out(winner.rival())),
                // Only the actions can bring a game to its scoring.
                Ending::Score => {}
            }
        }
        Ok(history)
    }
}

/// The lowest format that can hold the game, so that older programs read all that they can.
fn lowest_format(game: &Game) -> u64 {
    let is_lost_on_time = game.forfeited.is_some_and(|outcome| outcome.reason == Ending::Time);
    if is_lost_on_time || game.set.format() > 1 { 2 } else { 1 }
}

fn take(history: &mut History, written: &Value) -> Result<(), Fault> {
    let action = NamedAction::deserialize(written).map_err(|error| {
        let advice = look_alike_in(&written.to_string());
        Fault::Unreadable(advice.unwrap_or_else(|| excerpt(&error.to_string())))
    })?;
    if history.game().active().is_none() {
        return Err(Fault::AfterTheEnd);
    }
    match history.apply(&action) {
        Ok(_) => Ok(()),
        Err(rule) => Err(Fault::Illegal { rule, situation: situation(history.game()) }),
    }
}

fn situation(game: &Game) -> String {
    format!("in round {}, {} is to {}", game.round, game.mover, game.step.task())
}

fn explain_json(text: &str, error: &serde_json::Error) -> String {
    // The parser may only stumble some way past a look-alike, and never says what it saw.
    let mut lines = (1..=error.line()).zip(text.lines());
    let look_alike = lines.find_map(|(number, line)| Some((number, look_alike_in_code(line)?)));
    match look_alike {
        Some((number, advice)) => format!("line {number}: {advice}"),
        None if error.is_eof() => format!("it is cut short at line {}", error.line()),
        None if error.is_syntax() => {
            // The column counts bytes from 1.
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
            format!("{error}, at {}", quoted(rest))
        }
        None => excerpt(&error.to_string()),
    }
}

/// Text that quotes the file, made fit for a terminal: short, and with no control characters.
fn excerpt(text: &str) -> String {
    const MOST: usize = 300;
    let tame = |character: char| if character.is_control() { '\u{FFFD}' } else { character };
    let ellipsis = text.chars().nth(MOST).map(|_| '…');
    text.chars().take(MOST).map(tame).chain(ellipsis).collect()
}
