use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    action::NamedAction,
    deal::{DealError, NamedDeal},
    history::History,
    refusal::Refusal,
    score::{Ending, Outcome},
    seat::BySeat,
    set::{CardSet, Mistakes},
};

const FORMAT: u64 = 1;

/// A whole game as a file: it replays with nothing but the rules.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u64,
    set: Value,
    deal: NamedDeal,
    /// Read one by one, so that an error can say which is at fault.
    actions: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<BySeat<String>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub started_at: Option<i64>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Outcome>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error("not a game record: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the record has format {0}, and this version reads format {FORMAT}: upgrade it")]
    Format(u64),
    #[error("the record's card set is not valid:\n{0}")]
    Set(#[from] Mistakes),
    #[error(transparent)]
    Deal(#[from] DealError),
    #[error("action {number}, {action}, is not an action: {cause}")]
    Unreadable { number: usize, action: Value, cause: serde_json::Error },
    #[error("action {number}, {action}, comes after the end of the game")]
    AfterTheEnd { number: usize, action: Value },
    #[error("action {number}, {action}, is illegal: {rule}")]
    Illegal { number: usize, action: Value, rule: Refusal },
}

impl Record {
    pub fn of(history: &History) -> Self {
        fn json(value: impl Serialize) -> Value {
            serde_json::to_value(value).expect("sets and actions serialize")
        }
        let game = history.game();
        Self {
            format: FORMAT,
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
        struct Header {
            format: u64,
        }
        // A later format may have another shape, and should be told from a broken file.
        match serde_json::from_str(text)? {
            Header { format: FORMAT } => Ok(serde_json::from_str(text)?),
            Header { format } => Err(RecordError::Format(format)),
        }
    }

    /// Plays the record under the rules. Actions are numbered from 1.
    pub fn replay(&self) -> Result<History, RecordError> {
        let set = Arc::new(CardSet::from_json(&self.set)?);
        let deal = Arc::new(self.deal.resolve(&set)?);
        let mut history = History::new(set, deal);
        for (number, written) in (1..).zip(&self.actions) {
            let action = || written.clone();
            let named = NamedAction::deserialize(written)
                .map_err(|cause| RecordError::Unreadable { number, action: action(), cause })?;
            if history.game().active().is_none() {
                return Err(RecordError::AfterTheEnd { number, action: action() });
            }
            history.apply(&named).map_err(|rule| RecordError::Illegal {
                number,
                action: action(),
                rule,
            })?;
        }
        if let Some(Outcome { winner: Some(winner), reason: Ending::Resignation }) = self.result
            && history.game().active().is_some()
        {
            history.resign(winner.rival());
        }
        Ok(history)
    }
}
