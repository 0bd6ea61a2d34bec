//! A socket that mirrors its state as the page does, and fails on any gap.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{self, Message, client::IntoClientRequest},
};

use super::{PATIENCE, Server, Ticket};

pub struct Client {
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub seq: u64,
    pub seat: Value,
    pub state: Value,
    pub log: Vec<Value>,
    pub room: Value,
    pub chat: Vec<Value>,
    /// Every message so far.
    pub heard: Vec<Value>,
    close_code: Option<u16>,
}

impl Client {
    /// A socket that has not said hello, or the status with which it was refused.
    pub async fn open_with(
        server: &Server,
        room: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, u16> {
        let url = format!("ws://{}/api/rooms/{room}/ws", server.address);
        let mut request = url.into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let socket = match connect_async_with_config(request, None, true).await {
            Ok((socket, _)) => socket,
            Err(tungstenite::Error::Http(response)) => return Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        };
        let (seat, state, room) = (Value::Null, Value::Null, Value::Null);
        let (log, chat, heard) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Self { socket, seq: 0, seat, state, log, room, chat, heard, close_code: None })
    }

    pub async fn open(server: &Server, room: &str) -> Self {
        Self::open_with(server, room, &[]).await.unwrap()
    }

    /// A socket that has said `hello` and not yet been answered.
    pub async fn greet(server: &Server, room: &str, hello: Value) -> Self {
        let mut client = Self::open(server, room).await;
        client.send(hello).await;
        client
    }

    pub async fn sit(server: &Server, Ticket { room, token, .. }: &Ticket) -> Self {
        Self::greet(server, room, json!({"type": "hello", "token": token})).await.welcomed().await
    }

    pub async fn watch(server: &Server, room: &str) -> Self {
        Self::greet(server, room, json!({"type": "hello"})).await.welcomed().await
    }

    pub async fn welcomed(mut self) -> Self {
        let first = self.next().await;
        assert_eq!(first["type"], "snapshot", "{first}");
        self
    }

    /// A failure to send shows as the end of what is received.
    pub async fn send(&mut self, message: Value) {
        let _ = self.socket.send(Message::text(message.to_string())).await;
    }

    pub async fn act(&mut self, action: &Value) {
        self.send(json!({"type": "act", "seq": self.seq, "action": action})).await;
    }

    pub fn legal(&self) -> &[Value] {
        self.state["legal"].as_array().unwrap()
    }

    pub fn is_over(&self) -> bool {
        !self.state["result"].is_null()
    }

    /// The next message, or nothing once the socket has closed.
    pub async fn try_next(&mut self) -> Option<Value> {
        loop {
            match timeout(PATIENCE, self.socket.next()).await.expect("a message")?.ok()? {
                Message::Text(text) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    self.mirror(&message);
                    self.heard.push(message.clone());
                    return Some(message);
                }
                Message::Close(frame) => self.close_code = frame.map(|frame| frame.code.into()),
                _ => {}
            }
        }
    }

    pub async fn next(&mut self) -> Value {
        let message = self.try_next().await;
        message.unwrap_or_else(|| panic!("closed with {:?}", self.close_code))
    }

    /// The next message that is not about presence.
    pub async fn try_answer(&mut self) -> Option<Value> {
        loop {
            let message = self.try_next().await?;
            if message["type"] != "room" {
                return Some(message);
            }
        }
    }

    /// The next message that is not about presence must be of this type.
    pub async fn expect(&mut self, kind: &str) -> Value {
        let message = self.try_answer().await;
        let message = message.unwrap_or_else(|| panic!("closed with {:?}", self.close_code));
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    /// Sends a message that must be refused, and returns the code.
    pub async fn refused(&mut self, message: Value) -> String {
        self.send(message).await;
        self.expect("error").await["code"].as_str().unwrap().to_owned()
    }

    /// Says that the page is showing the room, and waits until that has been dealt with.
    pub async fn look(&mut self) {
        let read = self.chat.last().map(|line| line["at"].clone());
        self.send(json!({"type": "seen", "read": read})).await;
        assert_eq!(self.refused(json!({"type": "hello"})).await, "bad_message");
    }

    pub async fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        while !is_so(self) {
            let message = self.next().await;
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    /// Reads to the end, and returns the last error and the close code, like `bad_token 1008`.
    pub async fn farewell(&mut self) -> String {
        let mut last = Value::Null;
        while let Some(message) = self.try_next().await {
            last = message;
        }
        let code = self.close_code.map_or("reset".to_owned(), |code| code.to_string());
        format!("{} {code}", last["code"].as_str().unwrap_or_default()).trim().to_owned()
    }

    /// Fails unless a fresh socket would be told just what this one has pieced together.
    pub fn assert_same_as(&self, fresh: &Self) {
        assert_eq!((self.seq, &self.state), (fresh.seq, &fresh.state));
        assert_eq!((&self.log, &self.chat), (&fresh.log, &fresh.chat));
    }

    fn mirror(&mut self, message: &Value) {
        let list = |key: &str| message[key].as_array().cloned().unwrap_or_default();
        match message["type"].as_str().unwrap() {
            "snapshot" => {
                self.seq = message["seq"].as_u64().unwrap();
                (self.seat, self.state) = (message["seat"].clone(), message["state"].clone());
                (self.log, self.chat, self.room) =
                    (list("log"), list("chat"), message["room"].clone());
            }
            "patch" => {
                self.seq += 1;
                assert_eq!(message["seq"], self.seq, "a gap");
                let ops: json_patch::Patch =
                    serde_json::from_value(message["ops"].clone()).unwrap();
                json_patch::patch(&mut self.state, &ops).unwrap();
                match message["undone"] == true {
                    true => drop(self.log.pop()),
                    false => self.log.push(message["events"].clone()),
                }
            }
            "room" => self.room = message["room"].clone(),
            "chat" => {
                let mut line = message.clone();
                line.as_object_mut().unwrap().remove("type");
                self.chat.push(line);
            }
            _ => {}
        }
    }
}
