//! Posting one message to a push service.

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use anyhow::Context;
use http_body_util::Full;
use hyper::{Request, Response, StatusCode, body::Bytes, header};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use rustls::crypto::ring;

use super::{services::Services, subscription::Subscription, vapid::Vapid};
use crate::{
    protocol::Alert,
    store::{ClaimedAlert, Store},
    throttle::Throttle,
    time::{Millis, SECOND, now},
    workers::{Priority, Workers},
};

const TIMEOUT: Duration = Duration::from_secs(10);
/// How long a service keeps a message for a phone that is switched off.
const TIME_TO_LIVE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub struct Sender {
    pub services: Services,
    vapid: Vapid,
    /// It follows no redirect.
    client: Client<HttpsConnector<HttpConnector>, Full<Bytes>>,
    failures: Throttle,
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
    pub async fn open(store: &Store, services: Services) -> anyhow::Result<Self> {
        let secret = store.secret("vapid", &Vapid::generate()).await;
        let vapid = Vapid::parse(&secret.context("cannot keep the key for alerts")?);
        let vapid =
            vapid.context("the key for alerts, `vapid` in the table `secrets`, is damaged")?;
        #[expect(deprecated, reason = "sqlx has ring too, and aws-lc takes minutes to compile")]
        let tls =
            HttpsConnectorBuilder::new().with_provider_and_webpki_roots(ring::default_provider())?;
        let https = tls.https_or_http().enable_http1();
        let mut client = Client::builder(TokioExecutor::new());
        let client =
            client.pool_timer(TokioTimer::new()).pool_max_idle_per_host(8).build(https.build());
        Ok(Self { services, vapid, client, failures: Throttle::default() })
    }

    pub fn public_key(&self) -> &str {
        &self.vapid.public_key
    }

    pub(super) async fn send(self: &Arc<Self>, alert: &ClaimedAlert, workers: &Workers) -> Outcome {
        let (sender, bodies) = (self.clone(), (alert.body.clone(), alert.subscription.clone()));
        let seal = move || sender.seal(&bodies.0, &bodies.1);
        // The cryptography takes a millisecond, which is the time of twenty moves.
        let Some(Some(request)) =
            workers.run(Priority::Request, Ipv4Addr::UNSPECIFIED.into(), seal).await
        else {
            return Outcome::Done;
        };
        // The rest of an endpoint is a secret.
        let service = request.uri().host().unwrap_or_default().to_owned();
        let (outcome, cause) =
            match tokio::time::timeout(TIMEOUT, self.client.request(request)).await {
                Ok(Ok(response)) if response.status().is_success() => return Outcome::Done,
                Ok(Ok(response)) => (outcome_of(&response), response.status().to_string()),
                Ok(Err(error)) => (Outcome::Retry(0), format!("{:#}", anyhow::Error::from(error))),
                Err(_) => (Outcome::Retry(0), "no answer in time".to_owned()),
            };
        if outcome != Outcome::Gone
            && let Some(times) = self.failures.due()
        {
            tracing::warn!(service, cause, times, "a push service has not taken an alert");
        }
        outcome
    }

    /// The encrypted and signed request. There is none if the host no longer allows its service.
    fn seal(&self, alert: &str, subscription: &str) -> Option<Request<Full<Bytes>>> {
        let subscription: Subscription = serde_json::from_str(subscription).ok()?;
        let (endpoint, builder) = subscription.open(&self.services).ok()?;
        let alert = Alert { language: subscription.language, ..serde_json::from_str(alert).ok()? };
        let message = serde_json::to_vec(&alert).ok()?;
        let mut request = builder.with_valid_duration(TIME_TO_LIVE).build(message).ok()?;
        let audience = endpoint.origin().ascii_serialization();
        let authorization = self.vapid.authorization(&audience, &subscription.site, now());
        request.headers_mut().insert(header::AUTHORIZATION, authorization.parse().ok()?);
        // Or Android holds it back while the phone dozes.
        request.headers_mut().insert("urgency", header::HeaderValue::from_static("high"));
        Some(request.map(Full::from))
    }
}

fn outcome_of<T>(refusal: &Response<T>) -> Outcome {
    let retry_after = || {
        let text = refusal.headers().get(header::RETRY_AFTER)?.to_str().ok()?;
        let until = || {
            httpdate::parse_http_date(text).ok()?.duration_since(std::time::SystemTime::now()).ok()
        };
        let seconds = text.parse().ok().or_else(|| u32::try_from(until()?.as_secs()).ok())?;
        Some(Millis::from(seconds) * SECOND)
    };
    match refusal.status() {
        StatusCode::NOT_FOUND | StatusCode::GONE => Outcome::Gone,
        status if status.is_server_error() || matches!(status.as_u16(), 408 | 429) => {
            Outcome::Retry(retry_after().unwrap_or(0))
        }
        _ => Outcome::Done,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_whether_and_when_to_try_again() {
        for (status, retry_after, expected) in [
            (404, "", Outcome::Gone),
            (410, "", Outcome::Gone),
            (307, "", Outcome::Done),
            (403, "", Outcome::Done),
            (429, "120", Outcome::Retry(120 * SECOND)),
            (429, "Sun, 06 Nov 1994 08:49:37 GMT", Outcome::Retry(0)),
            (503, "-1", Outcome::Retry(0)),
        ] {
            let refusal = Response::builder().status(status).header("retry-after", retry_after);
            assert_eq!(outcome_of(&refusal.body(()).unwrap()), expected, "{status} {retry_after}");
        }
    }
}
