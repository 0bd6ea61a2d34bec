//! The floor: an axum server with no rules and no disk, which answers each message with a ready-made
//! frame to both sockets of its room.

use std::{
    collections::HashMap,
    mem::take,
    sync::{Arc, Mutex},
    time::Instant,
};

use anyhow::Result;
use axum::{
    Router,
    extract::{
        Path,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    routing::get,
    serve::ListenerExt,
};
use futures_util::SinkExt;
use tokio::{net::TcpListener, sync::mpsc};

use crate::{
    load::{Host, Room, Sample, Socket},
    process::Process,
};

const ACTION: &str = r#"{"type":"act","seq":50,"action":{"type":"take_bonus","card":"b01"}}"#;

/// A socket's ends of the two channels of its room.
type Ends = (mpsc::Sender<Message>, mpsc::Receiver<Message>);

pub async fn serve(frame: usize) -> Result<()> {
    let (frame, waiting) = (Message::text(" ".repeat(frame)), Arc::new(Mutex::new(HashMap::new())));
    let upgrade = async move |Path(room): Path<u64>, upgrade: WebSocketUpgrade| {
        let ends = take_ends(&mut waiting.lock().unwrap(), room);
        upgrade.read_buffer_size(512).on_upgrade(move |socket| relay(socket, ends, frame))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}/", listener.local_addr()?);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, Router::new().route("/{room}", get(upgrade))).await?)
}

fn take_ends(waiting: &mut HashMap<u64, Ends>, room: u64) -> Ends {
    waiting.remove(&room).unwrap_or_else(|| {
        let ((to_first, first), (to_second, second)) = (mpsc::channel(16), mpsc::channel(16));
        waiting.insert(room, (to_first, second));
        (to_second, first)
    })
}

async fn relay(mut socket: WebSocket, (rival, mut inbox): Ends, frame: Message) {
    loop {
        let outgoing = tokio::select! {
            Some(outgoing) = inbox.recv() => outgoing,
            incoming = socket.recv() => match incoming {
                Some(Ok(_)) if rival.send(frame.clone()).await.is_ok() => frame.clone(),
                _ => return,
            },
        };
        if socket.send(outgoing).await.is_err() {
            return;
        }
    }
}

#[derive(Clone)]
pub struct Relays(String);

pub struct Pair([Socket; 2]);

impl Relays {
    pub fn at(relay: &Process) -> Self {
        Self(relay.address.clone())
    }
}

impl Host for Relays {
    type Room = Pair;

    async fn open(&self) -> Result<Pair> {
        let url = format!("ws://{}/{}", self.0, rand::random::<u64>());
        Ok(Pair([Socket::connect(url.clone()).await?, Socket::connect(url).await?]))
    }
}

impl Room for Pair {
    async fn act(&mut self) -> Result<Sample> {
        self.0.reverse();
        let ([mover, rival], sent) = (&mut self.0, Instant::now());
        mover.wire.send(ACTION.into()).await?;
        rival.text().await?;
        let latency = sent.elapsed();
        mover.text().await?;
        Ok(Sample { latency, bytes: take(&mut mover.bytes) + take(&mut rival.bytes) })
    }

    fn sockets(&mut self) -> [&mut Socket; 2] {
        self.0.each_mut()
    }
}
