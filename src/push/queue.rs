//! Working through the queue of alerts. Every node does so, and the database hands each alert to one.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};
use tokio_util::task::TaskTracker;

use super::{
    lanes::{Lanes, Place},
    sender::{Outcome, Sender},
    subscription::Subscription,
};
use crate::{
    protocol::{Alert, Error},
    room::RoomStore,
    store::{self, AlertId, ClaimedAlert, Device, DueAlert, Store, Update},
    time::{DAY, Millis, SECOND, now},
};

const PAGE: u32 = 64;
/// How long a node has to send an alert before another may take it.
const LEASE: Millis = 30 * SECOND;
/// For a turn to send. With the time for an answer, it is well within the lease.
const LONGEST_WAIT: Duration = Duration::from_secs(12);
/// For how long an alert's words serve its other devices too.
const FRESH: Duration = Duration::from_millis(500);
/// The pauses between attempts double from this, and add up to about 18 hours.
const FIRST_PAUSE: Millis = 2 * SECOND;
const ATTEMPTS: i64 = 16;

pub struct Queue {
    pub store: Arc<Store>,
    pub rooms: Arc<RoomStore>,
    pub sender: Arc<Sender>,
    /// What a stop waits for, so that what has been sent is recorded.
    pub tasks: TaskTracker,
}

/// An alert's message to one device, and its place unless the lanes were full.
type Delivery = (Device, Option<(Subscription, Place)>);

/// What an alert had to say when its room was last read, if anything.
type Words = Mutex<Option<(Instant, Option<Alert>)>>;

impl Queue {
    /// While the queue is empty it asks nothing of the database.
    pub async fn run_until_stopped(self: Arc<Self>) {
        let (mut lanes, stopping) = (Lanes::default(), &self.sender.stopping);
        while !stopping.is_cancelled() {
            let next = self.start_due(&mut lanes).await;
            stopping.run_until_cancelled(self.store.alert_alarm.wait(next)).await;
        }
    }

    /// Waits for no push service, and returns when to look again.
    async fn start_due(
        self: &Arc<Self>,
        lanes: &mut Lanes,
    ) -> Result<Option<Millis>, store::Error> {
        let next = self.store.next_alert_at().await?;
        if next.is_none_or(|due_at| due_at > now()) {
            return Ok(next);
        }
        lanes.forget_empty();
        let mut attempts = Vec::new();
        for alert in self.store.claim_alerts(now(), now() + LEASE, PAGE).await? {
            let devices = self.store.devices_awaiting(&alert).await?;
            let deliveries = devices.into_iter().filter_map(|(device, body)| {
                let subscription: Subscription = serde_json::from_str(&body).ok()?;
                let place = lanes.enter(&device.id, &device.player, subscription.source);
                Some((device, place.map(|place| (subscription, place))))
            });
            attempts.push(self.clone().attempt(alert, deliveries.collect()));
        }
        // In one task, so that they take their turns in order.
        self.tasks.spawn(join_all(attempts));
        Ok(next)
    }

    async fn attempt(self: Arc<Self>, alert: ClaimedAlert, deliveries: Vec<Delivery>) {
        let (queue, words) = (&self, &Words::default());
        let outcomes = deliveries.into_iter().map(|(device, place)| async move {
            let Some((subscription, place)) = place else { return (device, Outcome::Retry(0)) };
            (device, queue.deliver(alert.id, words, subscription, place).await)
        });
        let outcomes = join_all(outcomes).await;
        // If this is lost, the alert is sent again when its lease runs out.
        let _ = self.store.update(sequel(alert, outcomes, now())).await;
    }

    async fn deliver(&self, id: AlertId, words: &Words, to: Subscription, place: Place) -> Outcome {
        let ready = async {
            let turn = timeout(LONGEST_WAIT, place.turn()).await.ok()?;
            Some((turn, self.words(id, words).await.ok()?))
        };
        match self.sender.stopping.run_until_cancelled(ready).await.flatten() {
            Some((_turn, Some(alert))) => self.sender.send(alert, to).await,
            Some((_, None)) => Outcome::Done,
            None => Outcome::Retry(0),
        }
    }

    async fn words(&self, id: AlertId, words: &Words) -> Result<Option<Alert>, Error> {
        let mut words = words.lock().await;
        if let Some((_, alert)) = words.as_ref().filter(|(at, _)| at.elapsed() < FRESH) {
            return Ok(alert.clone());
        }
        let room = Box::pin(self.rooms.load_with_holders(id.room)).await?;
        let alert = room.alert(id.seat, id.kind, now());
        *words = Some((Instant::now(), alert.clone()));
        Ok(alert)
    }
}

/// What becomes of an alert and its devices after an attempt.
fn sequel(mut alert: ClaimedAlert, outcomes: Vec<(Device, Outcome)>, now: Millis) -> Vec<Update> {
    let (mut updates, mut asked) = (Vec::new(), None);
    for (device, outcome) in outcomes {
        match outcome {
            Outcome::Done => alert.mark_sent(&device),
            Outcome::Retry(pause) => asked = asked.max(Some(pause)),
            Outcome::Gone => {
                updates.push(Update::Unsubscribe { id: device.id, player: device.player });
            }
        }
    }
    let ClaimedAlert { id, attempts, sent_to } = alert;
    updates.push(match asked.filter(|_| (1..ATTEMPTS).contains(&attempts)) {
        Some(asked) => {
            let due_at = now + (FIRST_PAUSE << (attempts - 1)).max(asked).min(DAY);
            Update::PostponeAlert { alert: DueAlert { id, due_at }, sent_to }
        }
        None => Update::DropAlert(id),
    });
    updates
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Seat, protocol::AlertKind, room_id::RoomId};

    fn pause_after(attempts: i64, asked: Millis) -> Option<Millis> {
        let id =
            AlertId { room: RoomId::random(), seat: Seat::Red, kind: AlertKind::Turn, cause: 1 };
        let alert = ClaimedAlert { id, attempts, sent_to: String::new() };
        let device = Device { id: String::new(), player: String::new() };
        match &sequel(alert, vec![(device, Outcome::Retry(asked))], 0)[..] {
            [Update::PostponeAlert { alert, .. }] => Some(alert.due_at),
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
