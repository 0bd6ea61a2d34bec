//! A wire between a server and PostgreSQL that a test can cut.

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
    fatal_words: Arc<Mutex<Option<&'static str>>>,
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
        let fatal_words = Arc::new(Mutex::new(None));
        let words = fatal_words.clone();
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(accept(listener, target, cuts, words));
        });
        Self { location: url.into(), is_cut, fatal_words }
    }

    pub fn cut(&self, is_cut: bool) {
        self.is_cut.send_replace(is_cut);
    }

    /// The next statement with these words goes through, and its answer is lost.
    pub fn lose_the_answer_to(&self, words: &'static str) {
        *self.fatal_words.lock().unwrap() = Some(words);
    }

    pub fn has_lost_it(&self) -> bool {
        self.fatal_words.lock().unwrap().is_none()
    }
}

async fn accept(
    listener: std::net::TcpListener,
    target: String,
    mut cuts: watch::Receiver<bool>,
    words: Arc<Mutex<Option<&'static str>>>,
) {
    let listener = TcpListener::from_std(listener).unwrap();
    loop {
        let near = tokio::select! {
            accepted = listener.accept() => accepted.unwrap().0,
            _ = cuts.wait_for(|_| false) => return,
        };
        let (target, mut cuts, words) = (target.clone(), cuts.clone(), words.clone());
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = cuts.wait_for(|&is_cut| is_cut) => {}
                _ = carry(near, target, &words) => {}
            }
        });
    }
}

async fn carry(
    mut near: TcpStream,
    target: String,
    words: &Mutex<Option<&'static str>>,
) -> std::io::Result<()> {
    let mut far = TcpStream::connect(target).await?;
    let (mut up, mut down, mut is_doomed) = (vec![0; 1 << 16], vec![0; 1 << 16], false);
    loop {
        tokio::select! {
            count = near.read(&mut up) => {
                let bytes @ [_, ..] = &up[..count?] else { return Ok(()) };
                let text = String::from_utf8_lossy(bytes);
                is_doomed |= words.lock().unwrap().take_if(|words| text.contains(*words)).is_some();
                far.write_all(bytes).await?;
            }
            count = far.read(&mut down) => match &down[..count?] {
                bytes @ [_, ..] if !is_doomed => near.write_all(bytes).await?,
                _ => return Ok(()),
            },
        }
    }
}
