//! The threads for CPU-heavy work, off those that carry moves.
//!
//! Work goes by priority, and then each address takes its turn. No [`Share`] has every core. A card
//! set can make a hint or a review take seconds, so there is one more thread than those may have:
//! they never hold up a move. Work that nobody waits for any more is dropped.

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
    cores: usize,
}

#[derive(Default)]
struct Queue {
    /// By priority, round and arrival.
    jobs: BTreeMap<(Priority, u64, u64), Job>,
    /// Those with work waiting or running.
    clients: HashMap<IpAddr, Client>,
    running: HashMap<Share, usize>,
    /// Of the job that started last.
    round: u64,
    arrivals: u64,
    started_threads: usize,
    idle_threads: usize,
}

struct Job {
    priority: Priority,
    address: IpAddr,
    work: Box<dyn FnOnce() + Send>,
}

/// Whose threads a job counts among.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Share {
    /// An address's moves and requests.
    Prompt(IpAddr),
    Hints(IpAddr),
    Reviews,
}

impl Job {
    fn share(&self) -> Share {
        match self.priority {
            Priority::Move | Priority::Request => Share::Prompt(self.address),
            Priority::Hint => Share::Hints(self.address),
            Priority::Review => Share::Reviews,
        }
    }
}

impl Share {
    fn is_slow(self) -> bool {
        !matches!(self, Self::Prompt(_))
    }
}

#[derive(Default)]
struct Client {
    /// The round that its next job waits for.
    round: u64,
    unfinished: usize,
}

impl Workers {
    pub fn new() -> Self {
        Self::with_cores(crate::cores().max(2))
    }

    fn with_cores(cores: usize) -> Self {
        Self(Arc::new(Shared { queue: Mutex::default(), has_work: Condvar::new(), cores }))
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
        queue.push(Job { priority, address, work });
        // Threads are started when they are first needed, and then stay.
        if queue.idle_threads < queue.jobs.len() && queue.started_threads <= self.0.cores {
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
            let Some(job) = queue.pop(self.cores) else {
                queue.idle_threads += 1;
                self.has_work.wait(&mut queue);
                queue.idle_threads -= 1;
                continue;
            };
            let (share, Job { address, work, .. }) = (job.share(), job);
            // There may be a job for another thread too.
            self.has_work.notify_one();
            let _ = MutexGuard::unlocked(&mut queue, || catch_unwind(AssertUnwindSafe(work)));
            queue.finish(share, address);
        }
    }
}

impl Queue {
    fn push(&mut self, job: Job) {
        let client = self.clients.entry(job.address).or_default();
        let round = client.round.max(self.round);
        client.round = round + 1;
        client.unfinished += 1;
        self.arrivals += 1;
        self.jobs.insert((job.priority, round, self.arrivals), job);
    }

    /// The first job that may start.
    fn pop(&mut self, cores: usize) -> Option<Job> {
        let slow: usize = self.running.iter().filter(|it| it.0.is_slow()).map(|it| it.1).sum();
        let may_start = |share: Share| {
            self.running.get(&share).is_none_or(|&it| it < cores - 1)
                && (slow < cores || !share.is_slow())
        };
        let (&place, _) = self.jobs.iter().find(|(_, job)| may_start(job.share()))?;
        let job = self.jobs.remove(&place)?;
        self.round = self.round.max(place.1);
        *self.running.entry(job.share()).or_default() += 1;
        Some(job)
    }

    fn finish(&mut self, share: Share, address: IpAddr) {
        if let Some(count @ 2..) = self.running.remove(&share) {
            self.running.insert(share, count - 1);
        }
        if let Some(client) = self.clients.get_mut(&address) {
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

    fn job(priority: Priority, last: u8) -> Job {
        Job { priority, address: address(last), work: Box::new(|| {}) }
    }

    #[test]
    fn work_goes_by_priority_and_then_each_address_takes_its_turn() {
        use Priority::{Hint, Move};
        let mut queue = Queue::default();
        for (priority, last) in [(Hint, 9), (Move, 1), (Move, 1), (Move, 1), (Move, 2), (Move, 2)] {
            queue.push(job(priority, last));
        }
        let order: Vec<_> = std::iter::from_fn(|| Some(queue.pop(9)?.address)).collect();
        assert_eq!(order, [1, 2, 1, 2, 1, 9].map(address));
        order[..5].iter().for_each(|&address| queue.finish(Share::Prompt(address), address));
        queue.finish(Share::Hints(address(9)), address(9));
        assert!(queue.clients.is_empty() && queue.running.is_empty());
    }

    #[test]
    fn reviews_and_hints_leave_a_thread_to_moves_however_many_ask_for_them() {
        let mut queue = Queue::default();
        (1..4).for_each(|last| queue.push(job(Priority::Review, last)));
        let next = |queue: &mut Queue| Some(queue.pop(2)?.address);
        assert_eq!([next(&mut queue), next(&mut queue)], [Some(address(1)), None]);
        (1..3).for_each(|last| queue.push(job(Priority::Hint, last)));
        let hinted = next(&mut queue).unwrap();
        assert_eq!(next(&mut queue), None);
        queue.push(job(Priority::Move, 1));
        queue.push(job(Priority::Move, 2));
        assert!(next(&mut queue).is_some() && next(&mut queue).is_some());
        queue.finish(Share::Hints(hinted), hinted);
        assert_eq!(queue.pop(2).unwrap().priority, Priority::Hint);
        queue.finish(Share::Reviews, address(1));
        assert_eq!(next(&mut queue), Some(address(2)));
    }

    #[tokio::test]
    async fn a_move_passes_a_review_and_a_hint_of_its_own_address() {
        let workers = Workers::with_cores(2);
        let held = [Priority::Review, Priority::Hint].map(|priority| {
            let ((release, gate), (begin, begun)) = (mpsc::channel::<()>(), mpsc::channel());
            let work = workers.run(priority, address(1), move || (begin.send(()), gate.recv()));
            begun.recv().unwrap();
            (release, work)
        });
        assert_eq!(workers.run(Priority::Move, address(1), || 7).await, Some(7));
        drop(held);
    }

    #[tokio::test]
    async fn one_address_leaves_a_thread_to_others_and_abandoned_work_is_dropped() {
        let workers = Workers::with_cores(2);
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
        let workers = Workers::with_cores(2);
        for _ in 0..3 {
            let panics = workers.run(Priority::Move, address(1), || panic!("as the test asked"));
            assert_eq!(panics.await, None::<()>);
        }
        assert_eq!(workers.run(Priority::Move, address(1), || 7).await, Some(7));
    }
}
