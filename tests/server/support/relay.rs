//! A wire between a server and PostgreSQL that a test can cut, silence and tap.

use std::sync::{Arc, Mutex};

use reqwest::Url;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::watch,
};

use super::Database;

pub struct Relay {
    /// What `--database` takes, to go through it.
    pub location: String,
    is_cut: watch::Sender<bool>,
    wire: Arc<Mutex<Wire>>,
}

#[derive(Default)]
struct Wire {
    fatal_words: Option<&'static str>,
    last_words: Option<String>,
    connections: usize,
    /// The connections below this number carry nothing more.
    forgotten: usize,
    sent: String,
}

impl Relay {
    /// On a thread of its own, since a test's thread blocks while a server starts.
    pub fn to(database: &Database) -> Self {
        let mut url = Url::parse(&database.location).unwrap();
        let target = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432));
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));

        let (is_cut, cuts) = watch::channel(false);
        let wire = Arc::new(Mutex::default());
        let accepting = accept(listener, target, cuts, wire.clone());
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(accepting);
        });
        Self { location: url.into(), is_cut, wire }
    }

    pub fn cut(&self, is_cut: bool) {
        self.is_cut.send_replace(is_cut);
    }

    /// The next statement with these words goes through, and its answer is lost.
    pub fn lose_the_answer_to(&self, words: &'static str) {
        self.wire.lock().unwrap().fatal_words = Some(words);
    }

    pub fn has_lost_it(&self) -> bool {
        self.wire.lock().unwrap().fatal_words.is_none()
    }

    /// Any connection that has been answered a statement with these words falls silent.
    pub fn fall_silent_after(&self, words: &str) {
        self.wire.lock().unwrap().last_words = Some(words.to_owned());
    }

    /// As a firewall does: neither end is told, and new connections work.
    pub fn forget_connections(&self) {
        let mut wire = self.wire.lock().unwrap();
        wire.forgotten = wire.connections;
    }

    /// How many there have been.
    pub fn connections(&self) -> usize {
        self.wire.lock().unwrap().connections
    }

    /// What the server has sent since the last call.
    pub fn take_sent(&self) -> String {
        std::mem::take(&mut self.wire.lock().unwrap().sent)
    }
}

async fn accept(
    listener: std::net::TcpListener,
    target: String,
    mut cuts: watch::Receiver<bool>,
    wire: Arc<Mutex<Wire>>,
) {
    let listener = TcpListener::from_std(listener).unwrap();
    loop {
        let near = tokio::select! {
            accepted = listener.accept() => accepted.unwrap().0,
            _ = cuts.wait_for(|_| false) => return,
        };
        let (target, mut cuts, wire) = (target.clone(), cuts.clone(), wire.clone());
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = cuts.wait_for(|&is_cut| is_cut) => {}
                _ = carry(near, target, &wire) => {}
            }
        });
    }
}

async fn carry(mut near: TcpStream, target: String, wire: &Mutex<Wire>) -> std::io::Result<()> {
    let number = wire.lock().unwrap().connections;
    wire.lock().unwrap().connections += 1;
    let is_forgotten = || number < wire.lock().unwrap().forgotten;
    let mut far = TcpStream::connect(target).await?;
    let (mut up, mut down) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    let (mut is_doomed, mut has_said_its_last) = (false, false);
    loop {
        tokio::select! {
            count = near.read(&mut up) => {
                if has_said_its_last || is_forgotten() {
                    break;
                }
                let bytes @ [_, ..] = &up[..count?] else { return Ok(()) };
                {
                    let (wire, text) = (&mut *wire.lock().unwrap(), String::from_utf8_lossy(bytes));
                    is_doomed |= wire.fatal_words.take_if(|words| text.contains(*words)).is_some();
                    has_said_its_last = wire.last_words.as_ref().is_some_and(|it| text.contains(it));
                    wire.sent += &text;
                }
                far.write_all(bytes).await?;
            }
            count = far.read(&mut down) => match &down[..count?] {
                _ if is_forgotten() => break,
                bytes @ [_, ..] if !is_doomed => near.write_all(bytes).await?,
                _ => return Ok(()),
            },
        }
    }
    std::future::pending().await
}
