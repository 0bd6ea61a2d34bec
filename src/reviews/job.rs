//! One review, worked out a turn at a time for as long as somebody asks for it.

use std::{net::IpAddr, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::unaided::Unaided;
use crate::{
    analysis::{self, Turn},
    cost::Payer,
    game::{Game, History},
    protocol::{Error, ErrorCode, Review, ReviewProgress, TurnReview},
    workers::{Priority, Workers},
};

/// How long the work goes on after the last request for it.
const PAUSE_AFTER: Duration = Duration::from_secs(15);

pub struct Job {
    opening: Game,
    end: Game,
    turns: Vec<Turn>,
    unaided: Unaided,
    pub progress: Mutex<Progress>,
}

pub struct Progress {
    pub done: Vec<TurnReview>,
    /// The bytes of those that nobody has been charged for. No work is done on credit.
    unpaid: usize,
    pub asked_at: Instant,
    /// For whom it is under way. Nobody, while it is paused.
    pub address: Option<IpAddr>,
    /// Asked for only if the work failed, or the store would not take it.
    pub outcome: Option<Result<String, ErrorCode>>,
}

impl Progress {
    pub fn pay(&mut self, payer: &Payer) -> Result<(), Error> {
        payer.prepay(self.unpaid)?;
        self.unpaid = 0;
        Ok(())
    }
}

impl Job {
    pub fn new(history: &History, unaided: Unaided) -> Self {
        let progress = Progress {
            done: Vec::new(),
            unpaid: 0,
            asked_at: Instant::now(),
            address: None,
            outcome: None,
        };
        Self {
            opening: history.opening(),
            end: history.game().clone(),
            turns: Turn::all(history.opening(), history.played()),
            unaided,
            progress: Mutex::new(progress),
        }
    }

    /// How far it has come, with the turns that are done `from` this one on.
    pub fn report(&self, from: Option<usize>) -> ReviewProgress {
        let done = &self.progress.lock().done;
        let so_far = from.map(|from| done.iter().skip(from).cloned().collect());
        ReviewProgress { done: done.len(), total: self.turns.len(), so_far }
    }

    /// Works until the review is whole, or until nobody waits or pays for it and it pauses.
    pub async fn work(
        self: &Arc<Self>,
        workers: &Workers,
        payer: Payer,
    ) -> Option<Result<String, ErrorCode>> {
        loop {
            let (job, payer) = (self.clone(), payer.clone());
            // One turn at a time, so that a move never waits long for a thread.
            match workers.run(Priority::Review, payer.address, move || job.advance(&payer)).await {
                Some(Step::Advanced) => {}
                Some(Step::Paused) => return None,
                Some(Step::Finished(json)) => return Some(Ok(json)),
                None => return Some(Err(ErrorCode::Internal)),
            }
        }
    }

    fn advance(&self, payer: &Payer) -> Step {
        let mut progress = self.progress.lock();
        if progress.asked_at.elapsed() > PAUSE_AFTER || progress.pay(payer).is_err() {
            progress.address = None;
            return Step::Paused;
        }
        let Some((turn, later)) = self.turns[progress.done.len()..].split_first() else {
            let turns = progress.done.clone();
            drop(progress);
            return Step::Finished(self.finish(turns));
        };
        drop(progress);
        let reviewed = analysis::review_turn(turn, later);
        let bytes = serde_json::to_vec(&reviewed).map_or(0, |json| json.len());
        let mut progress = self.progress.lock();
        progress.done.push(reviewed);
        progress.unpaid += bytes;
        Step::Advanced
    }

    /// The whole review, as JSON.
    fn finish(&self, turns: Vec<TurnReview>) -> String {
        let played_like = self.unaided.played_like(&self.end.set, &self.turns, &turns);
        let mut review =
            Review { played_like, ..analysis::conclude(&self.opening, &self.end, turns) };
        analysis::add_takeaways(&mut review, &self.turns, &self.end, self.unaided.resumed_at);
        serde_json::to_string(&review).expect("reviews serialize")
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
    use crate::{
        cost::testing::Tally,
        game::{CardSet, Deal, Seat},
    };

    /// Of two turns.
    fn job() -> Job {
        let set = CardSet::standard();
        let deal = Deal::shuffled(&set, Seat::Red, &mut SmallRng::seed_from_u64(0));
        let mut history = History::new(set, Arc::new(deal));
        for _ in 0..4 {
            history.apply(&history.game().name(history.game().legal_actions()[0])).unwrap();
        }
        history.resign(Seat::Red);
        Job::new(&history, Unaided::default())
    }

    #[test]
    fn work_pauses_when_nobody_has_asked_for_a_while_and_goes_on_from_there() {
        let (job, free) = (job(), &Arc::<Tally>::default().payer());
        let ask = |ago| job.progress.lock().asked_at = Instant::now() - ago;

        assert!(matches!(job.advance(free), Step::Advanced));
        ask(2 * PAUSE_AFTER);
        assert!(matches!(job.advance(free), Step::Paused));
        assert_eq!(job.progress.lock().done.len(), 1);
        ask(Duration::ZERO);
        assert!(matches!(job.advance(free), Step::Advanced));
        ask(Duration::ZERO);
        assert!(matches!(job.advance(free), Step::Finished(json) if json.contains("takeaways")));
    }

    #[test]
    fn each_turn_is_charged_by_its_bytes_and_work_waits_for_the_payment() {
        let (job, tally) = (job(), Arc::<Tally>::default());
        // However slow the machine, somebody is still asking.
        job.progress.lock().asked_at += Duration::from_secs(3600);
        let pays = &tally.payer();
        let cannot_pay = &Arc::new(Tally { refuses: true, ..Tally::default() }).payer();
        assert!(matches!(job.advance(pays), Step::Advanced));
        assert!(matches!(job.advance(cannot_pay), Step::Paused));
        assert!(matches!(job.advance(pays), Step::Advanced));
        assert!(matches!(job.advance(pays), Step::Finished(_)));
        let turns = serde_json::to_string(&job.report(Some(0)).so_far).unwrap();
        assert_eq!(tally.total.lock().stored, turns.len() - "[,]".len());
    }
}
