//! One WebSocket, from `hello` to its close: it carries messages to its room and back.

use std::{net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{Request, State},
    response::Response,
};
use governor::DefaultDirectRateLimiter;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::{
    Message,
    error::{CapacityError, Error as SocketError},
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use super::{
    app::{App, Shared},
    limits::{bytes, rate_limit_key},
    refusals,
    site::Caller,
    wire::{self, Gone, Wire},
};
use crate::{
    live::{Outgoing, Visit, Wants},
    metrics::{Counted, METRICS},
    protocol::{ClientMessage, Error, ErrorCode, ServerMessage},
    room_id::RoomId,
};

/// A socket is closed once its rate has had this many more messages refused than taken.
const MOST_REFUSALS: u32 = 100;
/// How long a closing socket waits for the client to agree. Hanging up with unread data would
/// reset the connection, and the client might never see why it was closed.
const LINGER: Duration = Duration::from_millis(500);

/// Why a socket ends.
enum End {
    /// There is nobody left to tell.
    Gone,
    Refused(Error),
    Close(CloseCode),
}

impl From<Gone> for End {
    fn from(_: Gone) -> Self {
        Self::Gone
    }
}

impl<E: Into<Error>> From<E> for End {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

pub async fn upgrade(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: Result<RoomId, Error>,
    request: Request,
) -> Result<Response, Error> {
    let (response, wire) = wire::accept(request, app.clone(), caller.address)?;
    let place = app.limits.sockets.take(Some(caller.address))?;
    tokio::spawn(async move {
        let Some(wire) = wire.await else { return };
        let mut socket = Box::new(Socket::new(wire, &app));
        // A task of its own, which leaves the memory of the HTTP upgrade behind.
        app.tasks.clone().spawn(async move {
            let _held = (place, Counted::by(&METRICS.sockets));
            socket.run(&app, caller.address, room).await;
        });
    });
    Ok(response)
}

struct Socket {
    wire: Wire,
    timeout: Duration,
    rate: Option<DefaultDirectRateLimiter>,
    refusals: u32,
}

impl Socket {
    fn new(wire: Wire, app: &App) -> Self {
        Self { wire, timeout: app.limits.timeout, rate: app.limits.messages(), refusals: 0 }
    }

    async fn run(&mut self, app: &Arc<App>, address: IpAddr, room: Result<RoomId, Error>) {
        // A token of its own, so that sockets do not queue for one lock each time they wake.
        let stopping = app.stopping.child_token();
        let end = tokio::select! {
            biased;
            Err(end) = self.visit(app, address, room) => end,
            () = stopping.cancelled() => End::Close(CloseCode::Restart),
        };
        let _ = Box::pin(timeout(LINGER, self.close(end))).await;
    }

    async fn visit(
        &mut self,
        app: &Arc<App>,
        address: IpAddr,
        room: Result<RoomId, Error>,
    ) -> Result<std::convert::Infallible, End> {
        // Boxed, as it is over in a moment and the socket may last for days.
        let (mut visit, _spectators_place) = Box::pin(async {
            let hello = timeout(self.timeout, self.hello()).await;
            let (token, wants) = hello.map_err(|_| ErrorCode::RequestTimeout)??;
            let watch = || app.limits.spectators.take(Some(address));
            let place = token.is_none().then(watch).transpose()?;
            let _slot = app.limits.wait_for_slot(address).await?;
            let visit = app.live.enter(room?, token.as_deref(), wants, rate_limit_key(address));
            Ok::<_, End>((visit.await?, place))
        })
        .await?;

        // A quiet socket is pinged, which also keeps proxies from dropping it.
        let quiet = self.timeout * 5 / 2;
        let (mut heard, mut pinged) = (Instant::now(), false);
        let mut alarm = pin!(sleep_until(heard + quiet));
        loop {
            tokio::select! {
                biased;
                outgoing = visit.outbox.next() => self.pass_on(outgoing, &mut visit).await?,
                frame = self.wire.receive() => {
                    (heard, pinged) = (Instant::now(), false);
                    if let Some(message) = self.understand(frame)? {
                        let message = match message {
                            Ok(message) => charged(message, app, address).await,
                            refused => refused,
                        };
                        self.deliver(message, &visit).await?;
                    }
                }
                () = &mut alarm => {
                    if pinged {
                        return Err(ErrorCode::RequestTimeout.into());
                    }
                    pinged = heard.elapsed() >= quiet;
                    alarm.as_mut().reset(if pinged { Instant::now() + self.timeout } else { heard + quiet });
                    if pinged {
                        self.wire.send(Message::Ping(Default::default())).await?;
                    }
                }
            }
        }
    }

    async fn hello(&mut self) -> Result<(Option<String>, Wants), End> {
        loop {
            let frame = self.wire.receive().await;
            match self.understand(frame)?.transpose()? {
                Some(ClientMessage::Hello { token, previews, ahead, seen, recent }) => {
                    let [previews, ahead, seen, recent] =
                        [previews, ahead, seen, recent].map(|it| it == Some(true));
                    return Ok((token, Wants { previews, ahead, seen, recent }));
                }
                Some(_) => return Err(ErrorCode::BadMessage.because("say `hello` first").into()),
                None => {}
            }
        }
    }

    /// The message in a frame, or why it is refused; nothing for a frame of the socket's own.
    fn understand(
        &mut self,
        frame: Option<Result<Message, SocketError>>,
    ) -> Result<Option<Result<ClientMessage, Error>>, End> {
        let frame = frame.ok_or(End::Gone)?.map_err(|error| match error {
            SocketError::Capacity(CapacityError::MessageTooLong { .. }) => {
                ErrorCode::TooLarge.into()
            }
            SocketError::Utf8(_) => ErrorCode::BadMessage.because("it is not UTF-8").into(),
            _ => End::Gone,
        })?;
        if self.rate.as_ref().is_some_and(|rate| rate.check().is_err()) {
            self.refusals += 1;
            return match self.refusals {
                MOST_REFUSALS.. => Err(ErrorCode::RateLimited.into()),
                _ => Ok(Some(Err(ErrorCode::RateLimited.into()))),
            };
        }
        self.refusals = self.refusals.saturating_sub(1);
        Ok(match frame {
            Message::Text(text) => Some(
                serde_json::from_str(&text).map_err(|error| ErrorCode::BadMessage.because(error)),
            ),
            Message::Binary(_) => Some(Err(ErrorCode::BadMessage.because("frames must be text"))),
            // After a close, one more read sends the answer to it and ends the stream.
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_) => None,
        })
    }

    /// Hands a message to the room, unless the socket has the answer itself.
    async fn deliver(
        &mut self,
        message: Result<ClientMessage, Error>,
        visit: &Visit,
    ) -> Result<(), End> {
        match message {
            Ok(ClientMessage::Ping) => self.wire.send(ServerMessage::Pong.to_json()).await?,
            Ok(message) => visit.say(message).await,
            Err(error) => self.wire.send(refusals::frame(error)).await?,
        }
        Ok(())
    }

    /// Sends what the room has ready, in as few writes as it can.
    async fn pass_on(&mut self, first: Option<Outgoing>, visit: &mut Visit) -> Result<(), End> {
        let mut next = Some(first.ok_or(End::Close(CloseCode::Again))?);
        while let Some(outgoing) = next {
            match outgoing {
                Outgoing::Text(json) => self.wire.write(json).await?,
                Outgoing::Snapshot(json) => Box::pin(self.wire.write_long(json)).await?,
                Outgoing::Refusal(error) => self.wire.write(refusals::frame(*error).into()).await?,
                Outgoing::Farewell(code) => return Err(code.into()),
            }
            next = visit.outbox.try_next();
        }
        Ok(self.wire.flush().await?)
    }

    async fn close(&mut self, end: End) -> Result<(), End> {
        let code = match end {
            End::Gone => return Ok(()),
            End::Close(code) => code,
            End::Refused(error) => {
                let code = refusals::close_code(error.code);
                self.wire.send(refusals::frame(error)).await?;
                code
            }
        };
        self.wire
            .send(Message::Close(Some(CloseFrame { code, reason: Default::default() })))
            .await?;
        while let Some(Ok(_)) = self.wire.receive().await {}
        Ok(())
    }
}

/// The message, if its address may add to the database what it would.
async fn charged(
    message: ClientMessage,
    app: &App,
    address: IpAddr,
) -> Result<ClientMessage, Error> {
    let limits = &app.limits;
    let charge = match &message {
        // It may make a room.
        ClientMessage::Rematch { .. } => limits.charge_room(address),
        ClientMessage::Act { .. } => {
            limits.wait_to_move(address).await;
            Ok(())
        }
        ClientMessage::Undo { .. } => limits.charge_storage(address, bytes::ENTRY),
        ClientMessage::Chat { text, .. } => {
            let stored = serde_json::to_string(text).unwrap_or_default();
            limits.charge_storage(address, bytes::ENTRY + stored.len())
        }
        _ => Ok(()),
    };
    match charge {
        Ok(()) => Ok(message),
        Err(error) => Err(error.about(message.chat_id())),
    }
}
