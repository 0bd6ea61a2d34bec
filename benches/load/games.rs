//! Players who choose at random among their legal actions, game after game.

use std::{mem::take, net::Ipv4Addr, time::Instant};

use anyhow::Result;
use futures_util::FutureExt;
use reqwest::RequestBuilder;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

use crate::{
    load::{Host, Room, Sample, Socket},
    player::{MESSAGE_INTERVAL, Player},
    process::Process,
    push::PushService,
};

/// Of chat messages, and of undos, for each seat.
const ALLOWANCE: usize = 500;

#[derive(Clone)]
pub struct Games {
    address: String,
    http: reqwest::Client,
    previews: bool,
    /// As a trusted proxy would report it.
    visitor: Option<Ipv4Addr>,
    pub keys: Option<(Pages, PushService)>,
}

/// What players who have keys and push subscriptions are doing.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Pages {
    /// They call each alert off
    Showing,
    /// The alerts are sent
    Hidden,
}

pub struct Game {
    host: Games,
    pub room: String,
    players: [Player; 2],
}

#[derive(Deserialize)]
struct Ticket {
    room: String,
    token: String,
}

pub fn new_key() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

impl Games {
    pub fn at(server: &Process, previews: bool) -> Result<Self> {
        let http = reqwest::Client::builder().no_proxy().build()?;
        Ok(Self { address: server.address.clone(), http, previews, visitor: None, keys: None })
    }

    /// The address is only ever named in a header.
    pub fn with_new_address(&self) -> Self {
        Self { visitor: Some((10 << 24 | rand::random::<u32>() >> 8).into()), ..self.clone() }
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.request(reqwest::Method::GET, &format!("api/{path}"))
    }

    pub fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        self.request(reqwest::Method::POST, &format!("api/{path}")).json(body)
    }

    pub fn request(&self, method: reqwest::Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("http://{}/{path}", self.address));
        self.visitor
            .into_iter()
            .fold(request, |it, visitor| it.header("x-forwarded-for", visitor.to_string()))
    }

    /// Without a token it watches.
    pub async fn sit(&self, room: &str, token: Option<&str>) -> Result<Player> {
        let mut request =
            format!("ws://{}/api/rooms/{room}/ws", self.address).into_client_request()?;
        if let Some(visitor) = self.visitor {
            request.headers_mut().insert("x-forwarded-for", visitor.to_string().parse()?);
        }
        let hello = json!({"type": "hello", "token": token, "previews": self.previews});
        Player::greet(Socket::connect(request).await?, &hello).await
    }

    pub async fn challenge(&self, level: &str) -> Result<Player> {
        let ticket = self.take_seat("rooms", json!({"name": "Aki", "opponent": level})).await?;
        self.sit(&ticket.room, Some(&ticket.token)).await
    }

    /// Answers `hard` at once, so that it is always thinking. Ends only with an error.
    pub async fn play_the_computer(self) -> Result<()> {
        loop {
            let mut player = self.challenge("hard").await?;
            while !player.is_over {
                player.take_turn().await?;
            }
        }
    }

    /// A finished game in which both seats have used all their undos and chat.
    pub async fn fill_a_room(&self, text: &str) -> Result<String> {
        let mut game = self.open().await?;
        for _ in 0..4 {
            game.act().await?;
        }
        // Neither can be in the other's way, and both can be undone.
        for area in ["bank", "fishery"] {
            let place =
                json!({"type": "act", "action": {"type": "place", "area": area, "boost": false}});
            for _ in 0..ALLOWANCE {
                game.sides()[0].send(&json!({"type": "chat", "text": text})).await?;
                game.change(place.clone()).await?;
                game.change(json!({"type": "undo"})).await?;
            }
            game.change(place).await?;
            game.change(json!({"type": "act", "action": {"type": "end_turn"}})).await?;
        }
        while !game.is_over() {
            game.act().await?;
        }
        Ok(game.room)
    }

    /// A finished game of this set, in which both seats have traded all that they could.
    pub async fn draw_a_game_out(&self, set: &str) -> Result<String> {
        let mut game = self.open_with(json!({"name": "Aki", "set": set})).await?;
        while !game.is_over() {
            let action = game.sides()[0].prefer(&["\"trade\"", "chinatown"])?;
            game.change(json!({"type": "act", "action": action})).await?;
        }
        Ok(game.room)
    }

    async fn open_with(&self, wish: Value) -> Result<Game> {
        let Ticket { room, token } = self.take_seat("rooms", wish).await?;
        let guest = self.take_seat(&format!("rooms/{room}/join"), json!({"name": "Ben"})).await?;
        let players =
            [self.sit(&room, Some(&token)).await?, self.sit(&room, Some(&guest.token)).await?];
        Ok(Game { host: self.clone(), room, players })
    }

    async fn take_seat(&self, path: &str, mut body: Value) -> Result<Ticket> {
        if let Some((_, service)) = &self.keys {
            body["player"] = new_key().into();
            let subscribe =
                json!({"player": body["player"], "subscription": service.subscription()});
            self.post("push", &subscribe).send().await?.error_for_status()?;
        }
        Ok(self.post(path, &body).send().await?.error_for_status()?.json().await?)
    }
}

impl Host for Games {
    type Room = Game;

    async fn open(&self) -> Result<Game> {
        self.open_with(json!({"name": "Aki"})).await
    }
}

impl Game {
    pub fn is_over(&self) -> bool {
        self.players[0].is_over
    }

    /// Ends only with an error.
    pub async fn chat_for_ever(&mut self, text: &str) -> Result<()> {
        loop {
            for player in &mut self.players {
                player.send(&json!({"type": "chat", "text": text})).await?;
                // Its own line or its refusal, and the other's line if that has come.
                player.socket.text().await?;
                while player.socket.text().now_or_never().transpose()?.is_some() {}
            }
            tokio::time::sleep(MESSAGE_INTERVAL).await;
        }
    }

    async fn change(&mut self, message: Value) -> Result<()> {
        let [mover, rival] = self.sides();
        mover.change(message).await?;
        rival.follow().await
    }

    /// The player to move, and the other.
    fn sides(&mut self) -> [&mut Player; 2] {
        let [one, other] = &mut self.players;
        if one.is_to_move() { [one, other] } else { [other, one] }
    }
}

impl Room for Game {
    async fn act(&mut self) -> Result<Sample> {
        if self.is_over() {
            *self = self.host.open().await?;
        }
        let is_showing = matches!(self.host.keys, Some((Pages::Showing, _)));
        let [mover, rival] = self.sides();
        let sent = Instant::now();
        mover.act().await?;
        rival.follow().await?;
        let latency = sent.elapsed();
        mover.follow().await?;
        if is_showing && rival.is_to_move() {
            rival.send(&json!({"type": "seen"})).await?;
        }
        Ok(Sample { latency, bytes: take(&mut mover.socket.bytes) + take(&mut rival.socket.bytes) })
    }

    fn sockets(&mut self) -> [&mut Socket; 2] {
        self.players.each_mut().map(|player| &mut player.socket)
    }
}
