//! Two players at a game.

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{Client, Server, Ticket, eventually};

pub const AKI: &str = "aki-0123456789abcdefghijklmn";
pub const BEN: &str = "ben-0123456789abcdefghijklmn";

pub struct Table {
    pub room: String,
    /// Red's, then blue's.
    pub tickets: [Ticket; 2],
    pub red: Client,
    pub blue: Client,
    rng: SmallRng,
}

impl Table {
    /// A new game in which red begins.
    pub async fn new(server: &Server) -> Self {
        Self::across(server, server).await
    }

    /// A new game with each player on a node of their own.
    pub async fn across(reds: &Server, blues: &Server) -> Self {
        let red = reds.create(json!({"name": "Aki", "first": "red"})).await;
        let blue = blues.join(&red.room, "Ben").await;
        Self::resume(reds, blues, [red, blue]).await
    }

    /// The same, with red's seat held by the key [`AKI`] and blue's by [`BEN`].
    pub async fn with_keys(reds: &Server, blues: &Server) -> Self {
        let red = reds.create(json!({"name": "Aki", "first": "red", "player": AKI})).await;
        let path = format!("/api/rooms/{}/join", red.room);
        let blue = blues.ok(&path, json!({"name": "Ben", "player": BEN})).await;
        Self::resume(reds, blues, [red, serde_json::from_value(blue).unwrap()]).await
    }

    pub async fn resume(reds: &Server, blues: &Server, tickets: [Ticket; 2]) -> Self {
        let (red, blue) =
            (Client::sit(reds, &tickets[0]).await, Client::sit(blues, &tickets[1]).await);
        let rng = SmallRng::seed_from_u64(red.seq);
        Self { room: tickets[0].room.clone(), tickets, red, blue, rng }
    }

    /// Both players come back, and must find everything as they left it.
    pub async fn reconnect(&mut self, server: &Server) {
        let fresh = Self::resume(server, server, self.tickets.clone()).await;
        self.red.assert_same_as(&fresh.red);
        self.blue.assert_same_as(&fresh.blue);
        *self = fresh;
    }

    /// The player to move, and the other.
    pub fn sides(&mut self) -> (&mut Client, &mut Client) {
        match self.red.state["active"] == "blue" {
            true => (&mut self.blue, &mut self.red),
            false => (&mut self.red, &mut self.blue),
        }
    }

    pub fn mover(&mut self) -> &mut Client {
        self.sides().0
    }

    pub fn any_action(&mut self) -> Value {
        let legal = self.mover().legal().to_vec();
        legal.choose(&mut self.rng).unwrap().clone()
    }

    /// Waits until both have heard of one change.
    pub async fn both_patched(&mut self) {
        let (mover, rival) = self.sides();
        mover.expect("patch").await;
        rival.expect("patch").await;
    }

    pub async fn act(&mut self, action: &Value) {
        self.mover().act(action).await;
        self.both_patched().await;
    }

    pub async fn undo(&mut self) {
        let seq = self.red.seq;
        self.mover().send(json!({"type": "undo", "seq": seq})).await;
        self.both_patched().await;
    }

    pub async fn blue_resigns(&mut self) {
        self.blue.send(json!({"type": "resign"})).await;
        self.both_patched().await;
    }

    pub async fn red_says(&mut self, text: &str) {
        self.red.send(json!({"type": "chat", "text": text})).await;
        self.red.expect("chat").await;
        self.blue.expect("chat").await;
    }

    /// Takes random actions, and returns them.
    pub async fn play(&mut self, most: usize) -> Vec<Value> {
        let mut actions = Vec::new();
        while actions.len() < most && !self.red.is_over() {
            let action = self.any_action();
            self.act(&action).await;
            actions.push(action);
        }
        actions
    }

    /// Both keep their first orders, and red is to place a card.
    pub async fn open(&mut self) {
        self.play(4).await;
    }

    pub async fn finish(&mut self) -> Vec<Value> {
        self.play(usize::MAX).await
    }
}

impl Server {
    /// A room with a row in each table of uploads and reviews.
    pub async fn reviewed_game_of_an_upload(&self) -> String {
        let mut set = self.get("/api/sets/standard").await.1;
        set["name"] = json!({"en": "Mine"});
        let set = self.post("/api/sets", set).await.1["set"].take();
        let red = self.create(json!({"name": "Aki", "set": set})).await;
        let blue = self.join(&red.room, "Ben").await;
        let mut table = Table::resume(self, self, [red, blue]).await;
        table.blue_resigns().await;
        let review = format!("/api/rooms/{}/review", table.room);
        eventually("it is reviewed", async || self.get(&review).await.0 == 200).await;
        table.room
    }
}

/// Legal for red after the opening, with any set, and it can be undone.
pub fn to_the_bank() -> Value {
    json!({"type": "place", "area": "bank", "boost": false})
}
