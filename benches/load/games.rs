//! Players who choose at random among their legal actions, game after game.

use std::{borrow::Cow, mem::take, time::Instant};

use anyhow::{Context, Result, bail};
use futures_util::SinkExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::{
    load::{Host, Room, Sample, Socket},
    process::Process,
};

#[derive(Clone)]
pub struct Games {
    address: String,
    http: reqwest::Client,
    previews: bool,
}

pub struct Game {
    host: Games,
    players: [Player; 2],
}

/// It follows only `legal`, to leave the machine's time to the server.
struct Player {
    socket: Socket,
    seq: u64,
    legal: Vec<Box<RawValue>>,
    is_over: bool,
}

#[derive(Deserialize)]
struct Ticket {
    room: String,
    token: String,
}

#[derive(Deserialize)]
struct Message<'a> {
    r#type: &'a str,
    #[serde(default)]
    seq: u64,
    state: Option<State>,
    #[serde(default)]
    ops: Vec<Operation<'a>>,
}

#[derive(Deserialize)]
struct State {
    legal: Vec<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Operation<'a> {
    op: &'a str,
    #[serde(borrow)]
    path: Cow<'a, str>,
    value: Option<&'a RawValue>,
}

impl Games {
    pub fn at(server: &Process, previews: bool) -> Result<Self> {
        let http = reqwest::Client::builder().no_proxy().build()?;
        Ok(Self { address: server.address.clone(), http, previews })
    }

    /// Answers `hard` at once, so that it is always thinking. Ends only with an error.
    pub async fn play_the_computer(self) -> Result<()> {
        loop {
            let ticket = self.post("", json!({"name": "Aki", "opponent": "hard"})).await?;
            let mut player = self.sit(&ticket).await?;
            while !player.is_over {
                if !player.legal.is_empty() {
                    player.act().await?;
                }
                player.follow().await?;
            }
        }
    }

    async fn post(&self, path: &str, body: Value) -> Result<Ticket> {
        let request = self.http.post(format!("http://{}/api/rooms{path}", self.address));
        Ok(request.json(&body).send().await?.error_for_status()?.json().await?)
    }

    async fn sit(&self, Ticket { room, token }: &Ticket) -> Result<Player> {
        let mut socket =
            Socket::connect(format!("ws://{}/api/rooms/{room}/ws", self.address)).await?;
        let hello = json!({"type": "hello", "token": token, "previews": self.previews});
        socket.wire.send(hello.to_string().into()).await?;
        let mut player = Player { socket, seq: 0, legal: Vec::new(), is_over: false };
        player.follow().await?;
        Ok(player)
    }
}

impl Host for Games {
    type Room = Game;

    async fn open(&self) -> Result<Game> {
        let host = self.post("", json!({"name": "Aki"})).await?;
        let guest = self.post(&format!("/{}/join", host.room), json!({"name": "Ben"})).await?;
        Ok(Game { host: self.clone(), players: [self.sit(&host).await?, self.sit(&guest).await?] })
    }
}

impl Room for Game {
    async fn act(&mut self) -> Result<Sample> {
        if self.players[0].is_over {
            *self = self.host.open().await?;
        }
        let [mover, rival] = match &mut self.players {
            [one, other] if one.legal.is_empty() => [other, one],
            [one, other] => [one, other],
        };
        let sent = Instant::now();
        mover.act().await?;
        rival.follow().await?;
        let latency = sent.elapsed();
        mover.follow().await?;
        Ok(Sample { latency, bytes: take(&mut mover.socket.bytes) + take(&mut rival.socket.bytes) })
    }

    fn sockets(&mut self) -> [&mut Socket; 2] {
        self.players.each_mut().map(|player| &mut player.socket)
    }
}

impl Player {
    async fn act(&mut self) -> Result<()> {
        let action = self.legal.choose(&mut rand::rng()).context("nobody has a legal action")?;
        let message = format!(r#"{{"type":"act","seq":{},"action":{action}}}"#, self.seq);
        Ok(self.socket.wire.send(message.into()).await?)
    }

    /// Reads up to the next snapshot or patch.
    async fn follow(&mut self) -> Result<()> {
        loop {
            let text = self.socket.text().await?;
            let message: Message = serde_json::from_str(&text)?;
            match message.r#type {
                "snapshot" => self.legal = message.state.context("no game")?.legal,
                "patch" => message.ops.into_iter().try_for_each(|op| self.apply(op))?,
                "error" => bail!("the server refused: {text}"),
                _ => continue,
            }
            self.seq = message.seq;
            return Ok(());
        }
    }

    fn apply(&mut self, Operation { op, path, value }: Operation) -> Result<()> {
        let place = path.strip_prefix("/legal/").map(str::parse).transpose()?;
        match (op, &*path, place, value) {
            (_, "/result", ..) => self.is_over = true,
            (_, "/legal", _, Some(list)) => self.legal = serde_json::from_str(list.get())?,
            ("add", _, Some(place), Some(action)) => self.legal.insert(place, action.to_owned()),
            ("replace", _, Some(place), Some(action)) => self.legal[place] = action.to_owned(),
            ("remove", _, Some(place), _) => drop(self.legal.remove(place)),
            _ => {}
        }
        Ok(())
    }
}
