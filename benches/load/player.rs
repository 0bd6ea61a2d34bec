//! One socket of a game. It follows only `legal`, to leave the machine's time to the server.

use std::{
    borrow::Cow,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use futures_util::SinkExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::load::Socket;

/// The most that one socket's rate allows.
pub const MESSAGE_INTERVAL: Duration = Duration::from_millis(100);

pub struct Player {
    pub socket: Socket,
    seq: u64,
    legal: Vec<Box<RawValue>>,
    pub is_over: bool,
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

impl Player {
    pub async fn greet(socket: Socket, hello: &Value) -> Result<Self> {
        let mut player = Self { socket, seq: 0, legal: Vec::new(), is_over: false };
        player.send(hello).await?;
        player.follow().await?;
        Ok(player)
    }

    pub fn is_to_move(&self) -> bool {
        !self.legal.is_empty()
    }

    pub async fn send(&mut self, message: &Value) -> Result<()> {
        Ok(self.socket.wire.send(message.to_string().into()).await?)
    }

    pub async fn act(&mut self) -> Result<()> {
        let action = self.legal.choose(&mut rand::rng()).context("nobody has a legal action")?;
        let message = format!(r#"{{"type":"act","seq":{},"action":{action}}}"#, self.seq);
        Ok(self.socket.wire.send(message.into()).await?)
    }

    /// The first legal action that has one of these words, trying them in order; or else any.
    pub fn prefer(&self, words: &[&str]) -> Result<Value> {
        let with = |word| self.legal.iter().find(|action| action.get().contains(word));
        let action =
            words.iter().find_map(with).or(self.legal.last()).context("no legal action")?;
        Ok(serde_json::from_str(action.get())?)
    }

    /// Sends a message about the present state, and follows its patch.
    pub async fn change(&mut self, mut message: Value) -> Result<()> {
        message["seq"] = self.seq.into();
        self.send(&message).await?;
        self.follow().await
    }

    /// Plays a turn against the computer, and returns how long the computer's then took.
    pub async fn take_turn(&mut self) -> Result<Duration> {
        while self.is_to_move() {
            self.act().await?;
            self.follow().await?;
        }
        let handed_over = Instant::now();
        while !self.is_to_move() && !self.is_over {
            self.follow().await?;
        }
        Ok(handed_over.elapsed())
    }

    /// Asks for each position's hint again and again, and plays on.
    pub async fn ask_for_hints(&mut self) -> Result<()> {
        while !self.is_over {
            self.take_turn().await?;
            for _ in 0..if self.is_over { 0 } else { 10 } {
                self.send(&json!({"type": "hint", "seq": self.seq})).await?;
                while !self.socket.text().await?.contains(r#""type":"hint""#) {}
                tokio::time::sleep(MESSAGE_INTERVAL).await;
            }
        }
        Ok(())
    }

    /// Reads up to the next snapshot or patch.
    pub async fn follow(&mut self) -> Result<()> {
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
