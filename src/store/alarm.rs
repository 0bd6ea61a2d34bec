//! Waiting until a table has a row that is due, without asking the database meanwhile.

use std::time::Duration;

use tokio::{sync::Notify, time::sleep};

use super::error::Error;
use crate::time::{Millis, SECOND, now};

/// However often rows are added, the table is looked at no more often.
const REST: Duration = Duration::from_secs(1);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// A timer stands still while the machine is suspended, so the time of day is read this often.
const LONGEST_SLEEP: Millis = 5 * SECOND;

#[derive(Default)]
pub struct Alarm(Notify);

impl Alarm {
    /// Says that the table may have an earlier row than was last read.
    pub fn reset(&self) {
        self.0.notify_one();
    }

    /// Completes when it is time to look again, given when the last look found the next row due.
    pub async fn wait(&self, next: Result<Option<Millis>, Error>) {
        let due = async {
            match next {
                Ok(Some(due_at)) => {
                    while let left @ 1.. = due_at.saturating_sub(now()) {
                        sleep(Duration::from_millis(left.min(LONGEST_SLEEP).unsigned_abs())).await;
                    }
                }
                Ok(None) => std::future::pending().await,
                Err(_) => sleep(REST_AFTER_FAILURE).await,
            }
        };
        let was_reset = async {
            self.0.notified().await;
            sleep(REST).await;
        };
        tokio::select! {
            () = due => {}
            () = was_reset => {}
        }
    }
}
