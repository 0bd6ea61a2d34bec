//! How each refusal reaches a client: its HTTP status, or its socket's close code.

use axum::{
    Json,
    extract::ws::close_code,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::protocol::{Error, ErrorCode};

fn status(code: ErrorCode) -> StatusCode {
    use ErrorCode::*;
    match code {
        BadRequest | BadMessage | BadName | BadChat => StatusCode::BAD_REQUEST,
        BadToken | BadOrigin | NotAPlayer => StatusCode::FORBIDDEN,
        NotFound | RoomNotFound => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        RequestTimeout => StatusCode::REQUEST_TIMEOUT,
        RoomFull | GameNotStarted | GameNotOver | GameOver | Stale | NotYourTurn
        | IllegalAction | CannotUndo | NoHints | LogFull | Replaced => StatusCode::CONFLICT,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        RateLimited | TooManySockets => StatusCode::TOO_MANY_REQUESTS,
        RoomDamaged | Internal => StatusCode::INTERNAL_SERVER_ERROR,
        StorageUnavailable | ServerFull | ServerOutdated => StatusCode::SERVICE_UNAVAILABLE,
    }
}

/// Whether the same request may well succeed a little later.
fn is_passing(code: ErrorCode) -> bool {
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

pub fn close_code(code: ErrorCode) -> u16 {
    match code {
        ErrorCode::TooLarge => close_code::SIZE,
        code if is_passing(code) => close_code::AGAIN,
        _ => close_code::POLICY,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        self.count();
        let mut response = (status(self.code), Json(&self)).into_response();
        if is_passing(self.code) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("10"));
        }
        response
    }
}
