//! Working through the queue of alerts. Every node does so, and the database hands each alert to one.

use std::{sync::Arc, time::Duration};

use tokio::{sync::Semaphore, time::sleep};

use super::sender::{Outcome, Sender};
use crate::{
    store::{self, ClaimedAlert, Store, Update},
    time::{DAY, Millis, SECOND, now},
    workers::Workers,
};

const AT_ONCE: usize = 64;
/// How long a node has to send an alert before another may take it.
const LEASE: Millis = 30 * SECOND;
/// The pauses between attempts double from this, and add up to about 18 hours.
const FIRST_PAUSE: Millis = 2 * SECOND;
const ATTEMPTS: i64 = 16;
/// No alert is due this soon after it is queued, so a busy server looks at the queue no more often.
const REST: Duration = Duration::from_secs(1);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(5);

/// While the queue is empty it asks nothing of the database.
pub async fn send_for_ever(sender: Arc<Sender>, store: Arc<Store>, workers: Workers) {
    let places = Arc::new(Semaphore::new(AT_ONCE));
    loop {
        let pause = match store.next_alert_at().await {
            Ok(None) => Duration::MAX,
            Ok(Some(due_at)) if due_at > now() => Duration::from_millis(due_at.abs_diff(now())),
            Ok(Some(_)) if start_due(&sender, &store, &workers, &places).await.is_ok() => continue,
            _ => REST_AFTER_FAILURE,
        };
        let news = async {
            store.alert_queued.notified().await;
            sleep(REST).await;
        };
        let _ = tokio::time::timeout(pause, news).await;
    }
}

async fn start_due(
    sender: &Arc<Sender>,
    store: &Arc<Store>,
    workers: &Workers,
    places: &Arc<Semaphore>,
) -> Result<(), store::Error> {
    drop(places.acquire().await);
    for alert in store.claim_alerts(now(), now() + LEASE, places.available_permits() as u32).await?
    {
        let place = places.clone().acquire_owned().await;
        let (sender, store, workers) = (sender.clone(), store.clone(), workers.clone());
        tokio::spawn(async move {
            let outcome = sender.send(&alert, &workers).await;
            // If this is lost, the alert is sent again when its lease runs out.
            let _ = store.update(vec![sequel(alert, outcome, now())]).await;
            drop(place);
        });
    }
    Ok(())
}

/// What becomes of an alert after an attempt.
fn sequel(alert: ClaimedAlert, outcome: Outcome, now: Millis) -> Update {
    match outcome {
        Outcome::Gone => Update::Unsubscribe { id: alert.id.subscription, player: alert.player },
        Outcome::Retry(asked) if (1..ATTEMPTS).contains(&alert.attempts) => {
            let pause = (FIRST_PAUSE << (alert.attempts - 1)).max(asked).min(DAY);
            Update::PostponeAlert { alert: alert.id, due_at: now + pause }
        }
        _ => Update::DropAlert(alert.id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pause_after(attempts: i64, asked: Millis) -> Option<Millis> {
        let alert = ClaimedAlert { attempts, ..ClaimedAlert::default() };
        match sequel(alert, Outcome::Retry(asked), 0) {
            Update::PostponeAlert { due_at, .. } => Some(due_at),
            _ => None,
        }
    }

    #[test]
    fn retries_back_off_heed_the_service_and_end() {
        assert_eq!(
            [1, 2, 3].map(|attempts| pause_after(attempts, 0)),
            [2000, 4000, 8000].map(Some)
        );
        assert_eq!(pause_after(1, 60 * SECOND), Some(60 * SECOND));
        assert_eq!(pause_after(1, 400 * DAY), Some(DAY));
        assert_eq!(pause_after(ATTEMPTS, 0), None);
    }
}
