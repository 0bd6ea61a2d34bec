//! The threads for CPU-heavy work, off those that carry moves.
//!
//! Work goes by priority, and then each address takes its turn. No address has every thread, so
//! another's work starts at once. Work that nobody waits for any more is dropped.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::oneshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// The computer's own move.
    Move,
    /// Something that a request waits for, such as a QR code or the check of a card set.
    Request,
    Hint,
    /// One turn of a review.
    Review,
}

#[derive(Clone)]
pub struct Workers(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
    threads: usize,
}

#[derive(Default)]
struct Queue {
    /// By priority, round and arrival.
    jobs: BTreeMap<(Priority, u64, u64), Job>,
    /// Those with work waiting or running.
    clients: HashMap<IpAddr, Client>,
    /// Of the job that started last.
    round: u64,
    arrivals: u64,
    started_threads: usize,
    idle_threads: usize,
}

struct Job {
    address: IpAddr,
    work: Box<dyn FnOnce() + Send>,
}

#[derive(Default)]
struct Client {
    /// The round that its next job waits for.
    round: u64,
    unfinished: usize,
    running: usize,
}

impl Workers {
    pub fn new() -> Self {
        Self::with_threads(crate::cores().max(2))
    }

    fn with_threads(threads: usize) -> Self {
        Self(Arc::new(Shared { queue: Mutex::default(), has_work: Condvar::new(), threads }))
    }

    /// Queues work for an address. The answer is `None` if it panics.
    pub fn run<T: Send + 'static, F: FnOnce() -> T + Send + 'static>(
        &self,
        priority: Priority,
        address: IpAddr,
        work: F,
    ) -> impl Future<Output = Option<T>> + use<T, F> {
        let (done, answer) = oneshot::channel();
        let work = Box::new(move || {
            if !done.is_closed() {
                let _ = done.send(work());
            }
        });
        let mut queue = self.0.queue.lock();
        queue.push(priority, Job { address, work });
        // Threads are started when they are first needed, and then stay.
        if queue.idle_threads < queue.jobs.len() && queue.started_threads < self.0.threads {
            let shared = self.0.clone();
            let thread = std::thread::Builder::new().name("worker".into());
            queue.started_threads += usize::from(thread.spawn(move || shared.work()).is_ok());
        }
        self.0.has_work.notify_one();
        async { answer.await.ok() }
    }
}

impl Shared {
    fn work(&self) {
        // Where the cores are few, the threads that carry moves come first. Only Linux keeps a
        // priority for each thread.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(5);
        let mut queue = self.queue.lock();
        loop {
            let Some(Job { address, work }) = queue.pop(self.threads - 1) else {
                queue.idle_threads += 1;
                self.has_work.wait(&mut queue);
                queue.idle_threads -= 1;
                continue;
            };
            // There may be a job for another thread too.
            self.has_work.notify_one();
            let _ = MutexGuard::unlocked(&mut queue, || catch_unwind(AssertUnwindSafe(work)));
            queue.finish(address);
        }
    }
}

impl Queue {
    fn push(&mut self, priority: Priority, job: Job) {
        let client = self.clients.entry(job.address).or_default();
        let round = client.round.max(self.round);
        client.round = round + 1;
        client.unfinished += 1;
        self.arrivals += 1;
        self.jobs.insert((priority, round, self.arrivals), job);
    }

    /// The first job whose address is running fewer than `most`.
    fn pop(&mut self, most: usize) -> Option<Job> {
        let may_start = |job: &Job| self.clients[&job.address].running < most;
        let (&place, _) = self.jobs.iter().find(|(_, job)| may_start(job))?;
        let job = self.jobs.remove(&place)?;
        self.round = self.round.max(place.1);
        self.clients.get_mut(&job.address)?.running += 1;
        Some(job)
    }

    fn finish(&mut self, address: IpAddr) {
        if let Some(client) = self.clients.get_mut(&address) {
            client.running -= 1;
            client.unfinished -= 1;
            if client.unfinished == 0 {
                self.clients.remove(&address);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn address(last: u8) -> IpAddr {
        [127, 0, 0, last].into()
    }

    #[test]
    fn work_goes_by_priority_and_then_each_address_takes_its_turn() {
        use Priority::{Hint, Move};
        let mut queue = Queue::default();
        for (priority, last) in [(Hint, 9), (Move, 1), (Move, 1), (Move, 1), (Move, 2), (Move, 2)] {
            queue.push(priority, Job { address: address(last), work: Box::new(|| {}) });
        }
        let order: Vec<_> = std::iter::from_fn(|| Some(queue.pop(9)?.address)).collect();
        assert_eq!(order, [1, 2, 1, 2, 1, 9].map(address));
        order.into_iter().for_each(|address| queue.finish(address));
        assert!(queue.clients.is_empty());
    }

    #[tokio::test]
    async fn one_address_leaves_a_thread_to_others_and_abandoned_work_is_dropped() {
        let workers = Workers::with_threads(2);
        let (release, gate) = mpsc::channel::<()>();
        let blocker = workers.run(Priority::Move, address(1), move || gate.recv().is_err());
        let (report, reports) = mpsc::channel();
        let abandoned = workers.run(Priority::Move, address(1), move || report.send(()));
        assert_eq!(workers.run(Priority::Hint, address(2), || 7).await, Some(7));
        drop((abandoned, release));
        assert_eq!(blocker.await, Some(true));
        assert!(reports.recv().is_err());
    }

    #[tokio::test]
    async fn a_panic_costs_only_its_own_answer() {
        let workers = Workers::with_threads(2);
        for _ in 0..3 {
            let panics = workers.run(Priority::Move, address(1), || panic!("as the test asked"));
            assert_eq!(panics.await, None::<()>);
        }
        assert_eq!(workers.run(Priority::Move, address(1), || 7).await, Some(7));
    }
}
