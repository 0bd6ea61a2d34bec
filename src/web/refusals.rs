//! How each refusal reaches a client: its HTTP status, or its socket's close code.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use crate::{
    metrics::METRICS,
    protocol::{Error, ErrorCode, ServerMessage},
};

fn status(code: ErrorCode) -> StatusCode {
    use ErrorCode::*;
    match code {
        BadRequest | BadMessage | BadName | BadChat | BadKey | BadClock | BadSubscription => {
            StatusCode::BAD_REQUEST
        }
        BadToken | BadOrigin | PassphraseNeeded | NotAPlayer | KeyRevoked => StatusCode::FORBIDDEN,
        NotFound | RoomNotFound | SetNotFound | PushDisabled => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        RequestTimeout => StatusCode::REQUEST_TIMEOUT,
        RoomFull | GameNotStarted | GameNotOver | DealInPlay | GameOver | Stale | NotYourTurn
        | IllegalAction | CannotUndo | NoHints | NoClock | TimeLeft | TooManyKeys | LogFull
        | Replaced => StatusCode::CONFLICT,
        BadSet => StatusCode::UNPROCESSABLE_ENTITY,
        TooManySets => StatusCode::INSUFFICIENT_STORAGE,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        RateLimited | TooManySockets => StatusCode::TOO_MANY_REQUESTS,
        RoomDamaged | Internal => StatusCode::INTERNAL_SERVER_ERROR,
        StorageUnavailable | ServerFull | ServerOutdated => StatusCode::SERVICE_UNAVAILABLE,
    }
}

/// Whether the same request may well succeed a little later.
fn is_retryable(code: ErrorCode) -> bool {
    use ErrorCode::*;
    matches!(
        code,
        RateLimited
            | TooManySockets
            | StorageUnavailable
            | ServerFull
            | ServerOutdated
            | RequestTimeout
            | Internal
    )
}

pub fn close_code(code: ErrorCode) -> CloseCode {
    match code {
        ErrorCode::TooLarge => CloseCode::Size,
        code if is_retryable(code) => CloseCode::Again,
        _ => CloseCode::Policy,
    }
}

/// The socket's message for a refusal.
pub fn frame(error: Error) -> String {
    count(error.code);
    ServerMessage::Error(error).to_json()
}

fn count(code: ErrorCode) {
    if let Ok(serde_json::Value::String(code)) = serde_json::to_value(code) {
        METRICS.count_refusal(code);
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        count(self.code);
        let mut response = (status(self.code), Json(&self)).into_response();
        if is_retryable(self.code) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("10"));
        }
        response
    }
}
