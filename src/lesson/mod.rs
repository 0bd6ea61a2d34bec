//! The lesson: one fixed game, of which the learner plays the start and the last turn.
//!
//! Nothing is stored. The page says how far it has come, and the game is played again up to there.
//!
//! `script` has the deal and the steps, and `static/js/text/*/lesson.js` their words. `tests` checks
//! those words against the game, so a change to the cards that spoils a step fails there.

mod script;
#[cfg(test)]
mod tests;

use self::script::{LEARNER, SCRIPT};
use crate::protocol::{Error, ErrorCode, LessonPlace, LessonStep};

/// More than the last turn can hold.
const MOST_ACTIONS: usize = 32;

pub fn step_at(LessonPlace { step, actions }: &LessonPlace) -> Result<LessonStep, Error> {
    let current = SCRIPT.get(*step).ok_or_else(|| ErrorCode::BadRequest.because("no such step"))?;
    let most = if step + 1 == SCRIPT.len() { MOST_ACTIONS } else { 0 };
    if actions.len() > most {
        return Err(ErrorCode::BadRequest.because(format!("this step takes {most} actions")));
    }
    let mut history = script::new_game();
    let earlier = SCRIPT[..*step].iter().flat_map(|step| step.answer.iter().chain(&step.then));
    for action in earlier.chain(actions) {
        history.apply(action)?;
    }
    Ok(LessonStep {
        topic: current.topic,
        steps: SCRIPT.len(),
        answer: current.answer.clone(),
        state: history.game().view(Some(LEARNER)),
        log: history.log(),
        preview: history.game().preview(),
    })
}
