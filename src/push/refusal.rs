//! What a push service means by not taking a message.

use std::time::{Duration, SystemTime};

use http_body_util::BodyExt;
use hyper::{
    Response, StatusCode, Uri,
    body::{Body, Bytes},
    header,
};
use tokio::time::timeout;

use super::sender::Outcome;
use crate::time::{Millis, SECOND};

/// Short enough not to hold up a stop.
const TIME_FOR_BODY: Duration = Duration::from_millis(300);
/// In bytes.
const LONGEST_REASON: usize = 400;
/// The lengths of a word that may be part of an endpoint's secret, and of one that can only be a token.
const SECRET_PART: usize = 6;
const TOKEN: usize = 25;

pub fn outcome<T>(refusal: &Response<T>) -> Outcome {
    let retry_after = || {
        let text = refusal.headers().get(header::RETRY_AFTER)?.to_str().ok()?;
        let until = || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
        let seconds = text.parse().ok().or_else(|| u32::try_from(until()?.as_secs()).ok())?;
        Some(Millis::from(seconds) * SECOND)
    };
    match refusal.status() {
        StatusCode::NOT_FOUND | StatusCode::GONE => Outcome::Gone,
        // Microsoft's service says 406 for 429.
        status if status.is_server_error() || matches!(status.as_u16(), 406 | 408 | 429) => {
            Outcome::Retry(retry_after().unwrap_or(0))
        }
        _ => Outcome::Done,
    }
}

/// Its status and the beginning of its explanation, for the log.
pub async fn reason(refusal: Response<impl Body<Data = Bytes> + Unpin>, endpoint: &Uri) -> String {
    let (head, mut body) = refusal.into_parts();
    // Microsoft's explains itself in a header, and the others in the body.
    let header = head.headers.get("x-wns-error-description");
    let mut said = header.map(|value| value.as_bytes().to_vec()).unwrap_or_default();
    let _ = timeout(TIME_FOR_BODY, async {
        while said.len() < LONGEST_REASON
            && let Some(Ok(frame)) = body.frame().await
        {
            said.extend(frame.into_data().unwrap_or_default());
        }
    })
    .await;
    said.truncate(LONGEST_REASON);
    let said = without_secrets(&String::from_utf8_lossy(&said), endpoint);
    let status = head.status.to_string();
    let words = said.split(|c: char| c.is_whitespace() || c.is_control());
    [&*status].into_iter().chain(words.filter(|it| !it.is_empty())).collect::<Vec<_>>().join(" ")
}

/// An error page may quote the request. Going by words also catches a quote that is escaped or cut short.
fn without_secrets(text: &str, endpoint: &Uri) -> String {
    let secret = endpoint.path_and_query().map_or("", |it| it.as_str());
    let is_mark = |c: char| !c.is_ascii_alphanumeric();
    let hide = |piece: &str| {
        let word = piece.trim_end_matches(is_mark);
        match word.len() >= TOKEN || word.len() >= SECRET_PART && secret.contains(word) {
            true => piece.replacen(word, "*", 1),
            false => piece.to_owned(),
        }
    };
    text.split_inclusive(is_mark).map(hide).collect()
}

#[cfg(test)]
mod tests {
    use http_body_util::Full;

    use super::*;

    #[test]
    fn a_refusal_says_whether_and_when_to_try_again() {
        for (status, retry_after, expected) in [
            (404, "", Outcome::Gone),
            (410, "", Outcome::Gone),
            (307, "", Outcome::Done),
            (403, "", Outcome::Done),
            (406, "60", Outcome::Retry(60 * SECOND)),
            (429, "120", Outcome::Retry(120 * SECOND)),
            (429, "Sun, 06 Nov 1994 08:49:37 GMT", Outcome::Retry(0)),
            (503, "-1", Outcome::Retry(0)),
        ] {
            let refusal = Response::builder().status(status).header("retry-after", retry_after);
            assert_eq!(outcome(&refusal.body(()).unwrap()), expected, "{status} {retry_after}");
        }
    }

    #[tokio::test]
    async fn a_reason_is_one_short_line_with_no_secret() {
        let endpoint = Uri::from_static("https://push.example/w/?token=BQYAAAD7%2bk3Jx9Qw");
        let token = "eyJ0eXAiOiJKV1QiLCJhbGciOiJFUzI1NiJ9";
        for (header, body, expected) in [
            ("", "", ""),
            ("", r#"{"reason":"BadJwtToken"}"#, r#" {"reason":"BadJwtToken"}"#),
            ("The token has expired", "", " The token has expired"),
            ("", "No\r\n\x1b[2J /w/?token=BQYAAAD7+k3Jx9Qw", " No [2J /w/?token=*+*"),
            ("", &format!("bad t={token}"), " bad t=*"),
            ("", &"あ".repeat(5000), &format!(" {}\u{FFFD}", "あ".repeat(133))),
        ] {
            let refusal = Response::builder().status(403).header("x-wns-error-description", header);
            let refusal = refusal.body(Full::<Bytes>::from(body.to_owned())).unwrap();
            assert_eq!(reason(refusal, &endpoint).await, format!("403 Forbidden{expected}"));
        }
    }
}
