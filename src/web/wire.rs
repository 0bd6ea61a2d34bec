//! A WebSocket's frames. It is `tungstenite` without axum's wrapper, which cannot send a message in
//! parts: a socket's buffer would grow to its largest message, and stay so.

use std::{net::IpAddr, sync::Arc};

use axum::{
    body::{Body, Bytes},
    extract::Request,
    response::Response,
};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        handshake::server::create_response_with_body,
        protocol::{
            Role, WebSocketConfig,
            frame::{
                Frame,
                coding::{Data, OpCode},
            },
        },
    },
};

use super::{
    app::App,
    limits::{BLOCK, LARGEST_MESSAGE, rate_limit_key},
};
use crate::{
    protocol::{Error, ErrorCode, LongJson, PIECE},
    workers::Priority,
};

/// The client has hung up, or has stopped reading.
pub struct Gone;

pub struct Wire {
    stream: WebSocketStream<TokioIo<Upgraded>>,
    app: Arc<App>,
    address: IpAddr,
    /// Whether the next frame continues a message.
    is_midway: bool,
    /// Bytes sent since the address was last charged.
    unpaid: usize,
}

/// The answer to a request for a socket, and the wire that follows once that has been sent.
pub fn accept(
    request: Request,
    app: Arc<App>,
    address: IpAddr,
) -> Result<(Response, impl Future<Output = Option<Wire>>), Error> {
    let response = create_response_with_body(&request, Body::empty).map_err(|_| {
        ErrorCode::BadRequest.because("this is a WebSocket; a proxy must pass `Upgrade` on")
    })?;
    let upgrade = hyper::upgrade::on(request);
    let wire = async move {
        // The buffers grow when they must, and their defaults are 128 KiB each. The size for
        // writing is only when to flush early: a patch and its preview leave together.
        let config = WebSocketConfig::default()
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE))
            .read_buffer_size(512)
            .write_buffer_size(16 << 10)
            .max_write_buffer_size(2 * PIECE);
        let stream = TokioIo::new(upgrade.await.ok()?);
        let stream = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
        Some(Wire { stream, app, address, is_midway: false, unpaid: 0 })
    };
    Ok((response, wire))
}

impl Wire {
    pub async fn receive(&mut self) -> Option<tungstenite::Result<Message>> {
        self.stream.next().await
    }

    /// Sends a small message at once.
    pub async fn send(&mut self, message: impl Into<Message>) -> Result<(), Gone> {
        self.feed(message.into()).await?;
        self.flush().await
    }

    /// Writes a text message, which may wait for [`Self::flush`].
    pub async fn write(&mut self, json: Bytes) -> Result<(), Gone> {
        self.write_part(json, true).await
    }

    /// The same, making each piece only when the one before has gone. An ordinary game has one
    /// piece, and any more are made off the threads that carry moves.
    pub async fn write_long(&mut self, mut json: Box<LongJson>) -> Result<(), Gone> {
        let mut piece = json.next();
        while let Some(bytes) = piece {
            self.write_part(bytes.into(), json.is_finished()).await?;
            if json.is_finished() {
                break;
            }
            let address = rate_limit_key(self.address);
            let next = self.app.encoders.run(Priority::Request, address, || (json.next(), json));
            (piece, json) = next.await.ok_or(Gone)?;
        }
        Ok(())
    }

    pub async fn flush(&mut self) -> Result<(), Gone> {
        let flushed = timeout(self.app.limits.timeout, self.stream.flush()).await;
        flushed.ok().and_then(Result::ok).ok_or(Gone)
    }

    async fn write_part(&mut self, mut part: Bytes, is_last: bool) -> Result<(), Gone> {
        while !part.is_empty() {
            let payload = part.split_to(part.len().min(PIECE));
            let kind = if self.is_midway { Data::Continue } else { Data::Text };
            self.is_midway = !(is_last && part.is_empty());
            let frame = Frame::message(payload, OpCode::Data(kind), !self.is_midway);
            self.feed(Message::Frame(frame)).await?;
        }
        Ok(())
    }

    /// The timeout is for each frame, so that a slow reader gets any message in the end.
    async fn feed(&mut self, frame: Message) -> Result<(), Gone> {
        self.unpaid += frame.len();
        if self.unpaid >= BLOCK {
            self.app.limits.charge_socket(self.address, std::mem::take(&mut self.unpaid)).await;
        }
        let fed = timeout(self.app.limits.timeout, self.stream.feed(frame)).await;
        fed.ok().and_then(Result::ok).ok_or(Gone)
    }
}
