//! Posting one message to a push service.

use std::{
    convert::Infallible,
    net::Ipv4Addr,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Context;
use http_body_util::{BodyExt, Full, combinators::BoxBody};
use hyper::{Request, body::Bytes, header};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::Client,
    rt::{TokioExecutor, TokioTimer},
};
use rustls::crypto::ring;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::{
    proxy::{self, Connector},
    refusal,
    services::Services,
    subscription::Subscription,
    vapid::{self, Vapid},
};
use crate::{
    hash::sha256_hex,
    protocol::{Alert, AlertKind},
    store::Store,
    throttle::Throttle,
    time::{Millis, now},
    workers::{Priority, Workers},
};

const TIMEOUT: Duration = Duration::from_secs(10);
/// For an answer, once the server is stopping.
const LAST_CALL: Duration = Duration::from_millis(400);
/// How long a service keeps a message for a phone that is switched off.
const TIME_TO_LIVE: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// The most that every service must take. An alert is under 2,400 bytes.
const RECORD_SIZE: u32 = 4096;

pub struct Sender {
    pub services: Services,
    vapid: Vapid,
    /// It follows no redirect.
    client: Client<HttpsConnector<Connector>, BoxBody<Bytes, Infallible>>,
    failures: Throttle,
    workers: Workers,
    pub(super) stopping: CancellationToken,
}

#[derive(Debug, PartialEq)]
pub(super) enum Outcome {
    /// It has been taken, or never will be.
    Done,
    /// Another try may succeed, no sooner than this long from now.
    Retry(Millis),
    /// The subscription is dead.
    Gone,
}

impl Sender {
    /// Makes the server's key, if the database has none yet.
    pub async fn open(
        store: &Store,
        services: Services,
        workers: Workers,
        stopping: CancellationToken,
    ) -> anyhow::Result<Self> {
        let secret = store.secret("vapid", &Vapid::generate()).await;
        let vapid = Vapid::parse(&secret.context("cannot keep the key for alerts")?);
        let vapid =
            vapid.context("the key for alerts, `vapid` in the table `secrets`, is damaged")?;
        #[expect(deprecated, reason = "sqlx has ring too, and aws-lc takes minutes to compile")]
        let tls =
            HttpsConnectorBuilder::new().with_provider_and_webpki_roots(ring::default_provider())?;
        let https = tls.https_or_http().enable_http1().wrap_connector(proxy::connector());
        let mut client = Client::builder(TokioExecutor::new());
        let client = client.pool_timer(TokioTimer::new()).pool_max_idle_per_host(8).build(https);
        Ok(Self { services, vapid, client, failures: Throttle::default(), workers, stopping })
    }

    pub fn public_key(&self) -> &str {
        &self.vapid.public_key
    }

    pub(super) async fn send(self: &Arc<Self>, alert: Alert, to: Subscription) -> Outcome {
        let (sender, source) = (self.clone(), Ipv4Addr::from_bits(to.source.into()));
        // The cryptography takes a millisecond, which is the time of twenty moves.
        let seal =
            self.workers.run(Priority::Request, source.into(), move || sender.seal(alert, &to));
        let Some(Some(mut request)) = seal.await else { return Outcome::Done };
        let endpoint = request.uri().clone();

        let has_left = Arc::new(AtomicBool::new(false));
        let leaves = has_left.clone();
        // The wrapped body does not know its length.
        let length = request.body().len();
        request.headers_mut().insert(header::CONTENT_LENGTH, length.into());
        let request = request.map(|body| {
            let body = Full::from(body).map_frame(move |frame| {
                leaves.store(true, Ordering::Relaxed);
                frame
            });
            body.boxed()
        });
        let last_call = async {
            self.stopping.cancelled().await;
            sleep(LAST_CALL).await;
        };
        let answer = tokio::select! {
            answer = timeout(TIMEOUT, self.client.request(request)) => answer,
            // A service takes nearly all that reaches it, so another try would make two.
            () = last_call => return match has_left.load(Ordering::Relaxed) {
                true => Outcome::Done,
                false => Outcome::Retry(0),
            },
        };
        let (outcome, refusal) = match answer {
            Ok(Ok(response)) if response.status().is_success() => return Outcome::Done,
            Ok(Ok(response)) => (refusal::outcome(&response), Ok(response)),
            Ok(Err(error)) => (Outcome::Retry(0), Err(format!("{:#}", anyhow::Error::from(error)))),
            Err(_) => (Outcome::Retry(0), Err("no answer in time".to_owned())),
        };
        if outcome != Outcome::Gone
            && let Some(times) = self.failures.due()
        {
            let cause = match refusal {
                Ok(response) => refusal::reason(response, &endpoint).await,
                Err(cause) => cause,
            };
            // The rest of an endpoint is a secret.
            let service = endpoint.host();
            tracing::warn!(service, cause, times, "a push service has not taken an alert");
        }
        outcome
    }

    /// The encrypted and signed request. There is none if the host no longer allows its service.
    fn seal(&self, alert: Alert, subscription: &Subscription) -> Option<Request<Vec<u8>>> {
        let (endpoint, builder) = subscription.open(&self.services).ok()?;
        let topic = format!("{} {} {endpoint}", alert.room, alert.kind == AlertKind::Chat);
        let alert = Alert { language: subscription.language.clone(), ..alert };
        let message = serde_json::to_vec(&alert).ok()?;
        let mut request = builder.with_valid_duration(TIME_TO_LIVE).build(message).ok()?;
        raise_record_size(request.body_mut());
        let audience = endpoint.origin().ascii_serialization();
        let authorization =
            self.vapid.authorization(&audience, vapid::subject(&subscription.site), now());
        request.headers_mut().insert(header::AUTHORIZATION, authorization.parse().ok()?);
        // Or Android holds it back while the phone dozes.
        request.headers_mut().insert("urgency", header::HeaderValue::from_static("high"));
        // It replaces what the service still holds of the same game for a phone that is switched off.
        request.headers_mut().insert("topic", sha256_hex(topic.as_bytes())[..32].parse().ok()?);
        Some(request)
    }
}

/// RFC 8291 wants the header's record size to be greater than the one record, and the library makes
/// them equal. No key depends on it.
fn raise_record_size(body: &mut [u8]) {
    const AFTER_SALT: Range<usize> = 16..20;
    body[AFTER_SALT].copy_from_slice(&RECORD_SIZE.to_be_bytes());
}
