//! The queue of reviews. Each is a [`job`] until it is whole, and is then kept in the store.

mod job;
mod unaided;

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::Instant;

use self::{job::Job, unaided::Unaided};
use crate::{
    analysis,
    cost::Payer,
    protocol::{Error, ErrorCode, ReviewProgress},
    room::RoomStore,
    room_id::RoomId,
    store::Store,
    workers::Workers,
};

/// How long what was done of a review waits for another request.
const KEEP_PAUSED: Duration = Duration::from_secs(10 * 60);
/// How many may be unfinished on one node, and how many of them under way for one address.
const MOST: usize = 256;
const MOST_PER_ADDRESS: usize = 32;

pub enum ReviewState {
    Working(ReviewProgress),
    /// As JSON.
    Ready(String),
}

pub struct Reviews {
    store: Arc<Store>,
    rooms: Arc<RoomStore>,
    workers: Workers,
    /// The reviews that are not in the store yet.
    jobs: Mutex<HashMap<RoomId, Arc<Job>>>,
}

impl Reviews {
    pub fn new(store: Arc<Store>, rooms: Arc<RoomStore>, workers: Workers) -> Self {
        Self { store, rooms, workers, jobs: Mutex::default() }
    }

    /// The review of a finished game, or how far it has come, with the turns `from` this one on.
    /// Asking is what keeps it going.
    pub async fn get(
        self: &Arc<Self>,
        id: RoomId,
        from: Option<usize>,
        payer: Payer,
    ) -> Result<ReviewState, Error> {
        let job = self.jobs.lock().get(&id).cloned();
        let outcome = job.as_ref().and_then(|job| job.progress.lock().outcome.clone());
        if let Some(job) = job.filter(|_| outcome.is_none()) {
            let progress = job.report(from);
            // Most requests are polls. Only those that tell of turns read whether they may.
            if progress.so_far.as_ref().is_some_and(|turns| !turns.is_empty()) {
                self.rooms.load_for_analysis(id).await?;
            }
            self.resume(id, &job, payer)?;
            return Ok(ReviewState::Working(progress));
        }
        let room = self.rooms.load_for_analysis(id).await?;
        if let Some(outcome) = outcome {
            let json = outcome?;
            self.keep(id, &json).await;
            return Ok(ReviewState::Ready(json));
        }
        if let Some(json) = self.store.review(id, analysis::VERSION).await? {
            return Ok(ReviewState::Ready(json));
        }
        let unaided = Unaided::of(&room, self.store.hinted_turns(id).await?);
        let job = self.add(id, Job::new(room.finished()?, unaided))?;
        let progress = job.report(from);
        self.resume(id, &job, payer)?;
        Ok(ReviewState::Working(progress))
    }

    fn add(&self, id: RoomId, job: Job) -> Result<Arc<Job>, ErrorCode> {
        let mut jobs = self.jobs.lock();
        let is_full = jobs.len() >= MOST;
        jobs.retain(|_, job| {
            let progress = job.progress.lock();
            progress.address.is_some() || !is_full && progress.asked_at.elapsed() < KEEP_PAUSED
        });
        if jobs.len() >= MOST {
            return Err(ErrorCode::ServerFull);
        }
        Ok(jobs.entry(id).or_insert_with(|| Arc::new(job)).clone())
    }

    fn resume(self: &Arc<Self>, id: RoomId, job: &Arc<Job>, payer: Payer) -> Result<(), Error> {
        let (jobs, address) = (self.jobs.lock(), payer.address);
        let theirs =
            jobs.values().filter(|job| job.progress.lock().address == Some(address)).count();
        let mut progress = job.progress.lock();
        progress.asked_at = Instant::now();
        if progress.address.is_none() && progress.outcome.is_none() {
            if theirs >= MOST_PER_ADDRESS {
                return Err(ErrorCode::RateLimited.into());
            }
            progress.pay(&payer)?;
            progress.address = Some(address);
            let (reviews, job) = (self.clone(), job.clone());
            tokio::spawn(async move {
                if let Some(outcome) = job.work(&reviews.workers, payer).await {
                    if let Ok(json) = &outcome {
                        reviews.keep(id, json).await;
                    }
                    let mut progress = job.progress.lock();
                    (progress.address, progress.outcome) = (None, Some(outcome));
                }
            });
        }
        Ok(())
    }

    async fn keep(&self, id: RoomId, json: &str) {
        /// The part of a review that lists of games show.
        #[derive(Deserialize)]
        struct Listed {
            played_like: Box<RawValue>,
        }
        let listed = serde_json::from_str::<Listed>(json);
        let played_like = listed.as_ref().map_or("null", |it| it.played_like.get());
        match self.store.keep_review(id, analysis::VERSION, json, played_like).await {
            Ok(()) => drop(self.jobs.lock().remove(&id)),
            Err(error) => tracing::warn!(room = %id, %error, "cannot keep a review"),
        }
    }
}
