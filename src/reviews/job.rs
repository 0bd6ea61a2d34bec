//! One review, worked out a turn at a time for as long as somebody asks for it.

use std::{net::IpAddr, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::{
    analysis::{self, Turn},
    game::{Game, History},
    protocol::{ErrorCode, TurnReview},
    workers::{Priority, Workers},
};

/// How long the work goes on after the last request for it.
const PAUSE_AFTER: Duration = Duration::from_secs(15);

pub struct Job {
    opening: Game,
    end: Game,
    pub turns: Vec<Turn>,
    pub progress: Mutex<Progress>,
}

pub struct Progress {
    pub done: Vec<TurnReview>,
    pub asked_at: Instant,
    /// For whom it is under way. Nobody, while it is paused.
    pub address: Option<IpAddr>,
    /// Asked for only if the work failed, or the store would not take it.
    pub outcome: Option<Result<String, ErrorCode>>,
}

impl Job {
    pub fn new(history: &History) -> Self {
        let progress =
            Progress { done: Vec::new(), asked_at: Instant::now(), address: None, outcome: None };
        Self {
            opening: history.opening(),
            end: history.game().clone(),
            turns: Turn::all(history.opening(), history.played()),
            progress: Mutex::new(progress),
        }
    }

    /// Works until the review is whole, or until nobody waits for it and it pauses.
    pub async fn work(
        self: &Arc<Self>,
        workers: &Workers,
        address: IpAddr,
    ) -> Option<Result<String, ErrorCode>> {
        loop {
            let job = self.clone();
            // One turn at a time, so that a move never waits long for a thread.
            match workers.run(Priority::Review, address, move || job.advance()).await {
                Some(Step::Advanced) => {}
                Some(Step::Paused) => return None,
                Some(Step::Finished(json)) => return Some(Ok(json)),
                None => return Some(Err(ErrorCode::Internal)),
            }
        }
    }

    fn advance(&self) -> Step {
        let mut progress = self.progress.lock();
        if progress.asked_at.elapsed() > PAUSE_AFTER {
            progress.address = None;
            return Step::Paused;
        }
        let Some(turn) = self.turns.get(progress.done.len()) else {
            let turns = progress.done.clone();
            drop(progress);
            let review = analysis::conclude(&self.opening, &self.end, turns);
            return Step::Finished(serde_json::to_string(&review).expect("reviews serialize"));
        };
        drop(progress);
        let reviewed = analysis::review_turn(turn);
        self.progress.lock().done.push(reviewed);
        Step::Advanced
    }
}

enum Step {
    Advanced,
    Paused,
    Finished(String),
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::game::{CardSet, Deal, Seat};

    #[test]
    fn work_pauses_when_nobody_has_asked_for_a_while_and_goes_on_from_there() {
        let set = CardSet::standard();
        let deal = Deal::shuffled(&set, Seat::Red, &mut SmallRng::seed_from_u64(0));
        let mut history = History::new(set, Arc::new(deal));
        for _ in 0..4 {
            history.apply(&history.game().name(history.game().legal_actions()[0])).unwrap();
        }
        history.resign(Seat::Red);
        let job = Job::new(&history);
        let ask = |ago| job.progress.lock().asked_at = Instant::now() - ago;

        assert!(matches!(job.advance(), Step::Advanced));
        ask(2 * PAUSE_AFTER);
        assert!(matches!(job.advance(), Step::Paused));
        assert_eq!(job.progress.lock().done.len(), 1);
        ask(Duration::ZERO);
        assert!(matches!(job.advance(), Step::Advanced));
        ask(Duration::ZERO);
        assert!(matches!(job.advance(), Step::Finished(_)));
    }
}
