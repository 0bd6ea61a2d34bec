//! Reviews: worked out a turn at a time for as long as somebody asks, and then kept in the store.

use std::{collections::HashMap, net::IpAddr, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{archive::unavailable, live::Services};
use crate::{
    game::{Game, History},
    protocol::{Error, ErrorCode, ReviewProgress, TurnReview},
    review::{self, Turn},
    room_id::RoomId,
    workers::{Priority, Workers},
};

/// How long the work goes on after the last request for it.
const PATIENCE: Duration = Duration::from_secs(15);
/// How long what was done of a review waits for another request.
const MEMORY: Duration = Duration::from_secs(10 * 60);
/// How many may be unfinished on one node, and how many of them under way for one address.
const MOST: usize = 256;
const MOST_PER_ADDRESS: usize = 32;

pub enum ReviewState {
    Working(ReviewProgress),
    /// As JSON.
    Ready(String),
}

/// The reviews that are not in the store yet.
#[derive(Default)]
pub struct Reviews(Mutex<HashMap<RoomId, Arc<Job>>>);

struct Job {
    opening: Game,
    end: Game,
    turns: Vec<Turn>,
    progress: Mutex<Progress>,
}

struct Progress {
    done: Vec<TurnReview>,
    asked_at: Instant,
    /// For whom it is under way. Nobody, while it is paused.
    address: Option<IpAddr>,
    /// Asked for only if the work failed, or the store would not take it.
    outcome: Option<Result<String, ErrorCode>>,
}

impl Reviews {
    /// The review of a finished game, or how far it has come. Asking is what keeps it going.
    pub async fn get(
        self: &Arc<Self>,
        services: &Arc<Services>,
        id: RoomId,
        address: IpAddr,
        allow: impl FnOnce(usize) -> Result<(), Error>,
    ) -> Result<ReviewState, Error> {
        let job = self.0.lock().get(&id).cloned();
        let outcome = job.as_ref().and_then(|job| job.progress.lock().outcome.clone());
        // Most requests are polls, and those read nothing.
        if let Some(job) = job.filter(|_| outcome.is_none()) {
            return self.resume(services, id, &job, address);
        }
        let room = services.archive.load_for_study(id).await?;
        if let Some(outcome) = outcome {
            let json = outcome?;
            self.keep(services, id, &json).await;
            return Ok(ReviewState::Ready(json));
        }
        let kept = services.archive.store.review(id, review::VERSION).await;
        if let Some(json) = kept.map_err(unavailable)? {
            return Ok(ReviewState::Ready(json));
        }
        let job = Job::new(room.finished()?);
        allow(job.turns.len())?;
        self.resume(services, id, &self.add(id, job)?, address)
    }

    fn add(&self, id: RoomId, job: Job) -> Result<Arc<Job>, ErrorCode> {
        let mut jobs = self.0.lock();
        let is_full = jobs.len() >= MOST;
        jobs.retain(|_, job| {
            let progress = job.progress.lock();
            progress.address.is_some() || !is_full && progress.asked_at.elapsed() < MEMORY
        });
        if jobs.len() >= MOST {
            return Err(ErrorCode::ServerFull);
        }
        Ok(jobs.entry(id).or_insert_with(|| Arc::new(job)).clone())
    }

    fn resume(
        self: &Arc<Self>,
        services: &Arc<Services>,
        id: RoomId,
        job: &Arc<Job>,
        address: IpAddr,
    ) -> Result<ReviewState, Error> {
        let jobs = self.0.lock();
        let theirs =
            jobs.values().filter(|job| job.progress.lock().address == Some(address)).count();
        let mut progress = job.progress.lock();
        progress.asked_at = Instant::now();
        if progress.address.is_none() && progress.outcome.is_none() {
            if theirs >= MOST_PER_ADDRESS {
                return Err(ErrorCode::RateLimited.into());
            }
            progress.address = Some(address);
            let (reviews, services, job) = (self.clone(), services.clone(), job.clone());
            tokio::spawn(async move {
                if let Some(outcome) = job.work(&services.workers, address).await {
                    if let Ok(json) = &outcome {
                        reviews.keep(&services, id, json).await;
                    }
                    let mut progress = job.progress.lock();
                    (progress.address, progress.outcome) = (None, Some(outcome));
                }
            });
        }
        Ok(ReviewState::Working(ReviewProgress {
            done: progress.done.len(),
            total: job.turns.len(),
        }))
    }

    async fn keep(&self, services: &Services, id: RoomId, json: &str) {
        match services.archive.store.keep_review(id, review::VERSION, json).await {
            Ok(()) => drop(self.0.lock().remove(&id)),
            Err(error) => tracing::warn!(room = %id, %error, "cannot keep a review"),
        }
    }
}

impl Job {
    fn new(history: &History) -> Self {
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
    async fn work(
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
        if progress.asked_at.elapsed() > PATIENCE {
            progress.address = None;
            return Step::Paused;
        }
        let Some(turn) = self.turns.get(progress.done.len()) else {
            let turns = progress.done.clone();
            drop(progress);
            let review = review::conclude(&self.opening, &self.end, turns);
            return Step::Finished(serde_json::to_string(&review).expect("reviews serialize"));
        };
        drop(progress);
        let reviewed = review::review_turn(turn);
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
    use super::*;
    use crate::game::{CardSet, Deal, Seat};

    #[test]
    fn work_pauses_when_nobody_has_asked_for_a_while_and_goes_on_from_there() {
        let set = CardSet::standard();
        let deal = Deal::shuffled(&set, Seat::Red, &mut rand::rng());
        let mut history = History::new(set, Arc::new(deal));
        for _ in 0..4 {
            history.apply(&history.game().name(history.game().legal_actions()[0])).unwrap();
        }
        history.resign(Seat::Red);
        let job = Job::new(&history);
        let ask = |ago| job.progress.lock().asked_at = Instant::now() - ago;

        assert!(matches!(job.advance(), Step::Advanced));
        ask(2 * PATIENCE);
        assert!(matches!(job.advance(), Step::Paused));
        assert_eq!(job.progress.lock().done.len(), 1);
        ask(Duration::ZERO);
        assert!(matches!(job.advance(), Step::Advanced));
        ask(Duration::ZERO);
        assert!(matches!(job.advance(), Step::Finished(_)));
    }
}
