//! The binary as a child process.

use std::{
    cell::Cell,
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{Database, PATIENCE, eventually};

pub struct Server {
    child: Child,
    /// Like `127.0.0.1:1234`.
    pub address: String,
    pub http: reqwest::Client,
    log: Arc<Mutex<String>>,
    log_reader: Option<JoinHandle<()>>,
}

/// The binary, with none of the caller's settings.
pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yokohama-duel"));
    let is_setting =
        |name: &str| name.starts_with("YOKOHAMA_") || name.to_uppercase().ends_with("_PROXY");
    for (name, _) in std::env::vars().filter(|(name, _)| is_setting(name)) {
        command.env_remove(name);
    }
    command.env_remove("PORT");
    command
}

/// The same for a test's nth server in every run, unless `SEED` asks for other deals.
fn next_seed() -> String {
    thread_local!(static SERVERS: Cell<u32> = const { Cell::new(0) });
    let number = SERVERS.replace(SERVERS.get() + 1);
    format!("{} {number}", std::env::var("SEED").unwrap_or_default())
}

/// Runs a command that must succeed, and returns its output.
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a command that must fail, and checks that its message has each of `words`.
pub fn fails(command: &mut Command, words: &[&str]) -> String {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if let Some(line) = BufReader::new(child.stdout.take().unwrap()).lines().next() {
        child.kill().unwrap();
        child.wait().unwrap();
        panic!("it should have failed, and said {line:?}");
    }
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {message}", output.status);
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
    message
}

impl Server {
    pub fn start(database: &Database) -> Self {
        Self::with(database, &["--no-rate-limits"])
    }

    pub fn with(database: &Database, flags: &[&str]) -> Self {
        Self::spawn(Self::command(&database.location).args(flags))
    }

    pub fn command(location: &str) -> Command {
        let mut command = binary();
        command.args(["--listen", "127.0.0.1:0", "--database", location]);
        command.env("YOKOHAMA_TEST_SEED", next_seed());
        // A client answers pings only while it reads, and a busy machine can keep it from that.
        command.env("YOKOHAMA_TIMEOUT", PATIENCE.as_secs().to_string());
        command
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        cap_memory(&child);
        let (stderr, log) = (child.stderr.take().unwrap(), Arc::new(Mutex::new(String::new())));
        let sink = log.clone();
        let log_reader = std::thread::spawn(move || {
            for line in BufReader::new(stderr).lines().map_while(Result::ok) {
                *sink.lock().unwrap() += &(line + "\n");
            }
        });
        let greeting = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let http = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        let mut server =
            Self { child, address: String::new(), http, log, log_reader: Some(log_reader) };
        let Some(Ok(greeting)) = greeting else {
            server.wait();
            panic!("the server did not start: {}", server.log());
        };
        server.address = greeting.split_once("http://").unwrap().1.trim_end_matches('/').into();
        server
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Ends it with a signal. Afterwards its log is whole.
    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        kill_process(self.pid(), signal).unwrap();
        self.wait()
    }

    pub fn wait(&mut self) -> ExitStatus {
        let started = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < PATIENCE, "the server does not exit");
            std::thread::sleep(Duration::from_millis(2));
        }
        let status = self.child.wait().unwrap();
        self.log_reader.take().map(JoinHandle::join);
        status
    }

    /// Kills it and starts another.
    pub fn restart(&mut self, database: &Database) {
        self.stop(Signal::KILL);
        *self = Self::start(database);
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    /// The first line of the log that has these words, once there is one.
    pub async fn logged(&self, words: &str) -> String {
        eventually(&format!("the log says {words:?}"), async || self.log().contains(words)).await;
        self.log().lines().find(|line| line.contains(words)).unwrap().to_owned()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub async fn get(&self, path: &str) -> (u16, Value) {
        answer(self.http.get(self.url(path))).await
    }

    pub async fn post(&self, path: &str, body: Value) -> (u16, Value) {
        answer(self.http.post(self.url(path)).json(&body)).await
    }

    /// A POST that must succeed.
    pub async fn ok(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.post(path, body).await;
        assert!(matches!(status, 200 | 204), "{path}: {status} {answer}");
        answer
    }

    /// The first page of a key's games.
    pub async fn games(&self, player: &str) -> Vec<Value> {
        let mut page = self.ok("/api/games", json!({"player": player})).await;
        serde_json::from_value(page["games"].take()).unwrap()
    }

    pub async fn create(&self, wish: Value) -> Ticket {
        let (status, ticket) = self.post("/api/rooms", wish).await;
        assert_eq!(status, 201, "{ticket}");
        serde_json::from_value(ticket).unwrap()
    }

    pub async fn join(&self, room: &str, name: &str) -> Ticket {
        let (status, ticket) =
            self.post(&format!("/api/rooms/{room}/join"), json!({"name": name})).await;
        assert_eq!(status, 200, "{ticket}");
        serde_json::from_value(ticket).unwrap()
    }

    /// One line's value from `/metrics`. The server needs `--metrics-listen`.
    pub async fn metric(&self, name: &str) -> f64 {
        let serving = self.logged("metrics=").await;
        let url = format!("http://{}/metrics", serving.split_once("metrics=").unwrap().1);
        let report = self.http.get(url).send().await.unwrap().text().await.unwrap();
        let value = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {report}")).parse().unwrap()
    }
}

/// Past 128 MiB an allocation fails, and the server dies in the test that made it grow.
#[cfg(target_os = "linux")]
fn cap_memory(server: &Child) {
    use rustix::process::{Resource, Rlimit, prlimit};
    let cap = Rlimit { current: Some(128 << 20), maximum: None };
    prlimit(Some(Pid::from_child(server)), Resource::Data, cap).unwrap();
}

#[cfg(not(target_os = "linux"))]
fn cap_memory(_: &Child) {}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.wait();
        if std::thread::panicking() {
            eprintln!("The log of the server at {}:\n{}", self.address, self.log());
        }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Ticket {
    pub room: String,
    pub seat: String,
    pub token: String,
}

/// The status and the body, as JSON if it is that.
pub async fn answer(request: reqwest::RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    let (status, text) = (response.status().as_u16(), response.text().await.unwrap());
    (status, serde_json::from_str(&text).unwrap_or(Value::String(text)))
}

/// A refusal in brief, like `404 room_not_found`.
pub fn refusal((status, body): (u16, Value)) -> String {
    assert!(body["message"].as_str().is_some_and(|message| !message.is_empty()), "{status} {body}");
    format!("{status} {}", body["code"].as_str().unwrap())
}
