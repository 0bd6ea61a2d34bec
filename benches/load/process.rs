//! The process that is measured, as Linux accounts for it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub const UNLIMITED: [&str; 3] = ["--no-rate-limits", "--max-sockets", "50000"];

pub struct Process {
    child: Child,
    pub address: String,
}

impl Process {
    pub fn server(database: &str) -> Result<Self> {
        Self::server_with(database, &UNLIMITED)
    }

    pub fn server_with(database: &str, flags: &[&str]) -> Result<Self> {
        let binary = std::env::var("BINARY");
        let mut command =
            Command::new(binary.as_deref().unwrap_or(env!("CARGO_BIN_EXE_yokohama-duel")));
        command.args(["--listen", "127.0.0.1:0", "--database", database]);
        // A day's first backup would run during the measurement. Older binaries refuse it as a flag.
        command.env("YOKOHAMA_BACKUPS", "0");
        Self::spawn(command.args(flags).stderr(Stdio::null()))
    }

    pub fn relay(frame: usize) -> Result<Self> {
        Self::spawn(Command::new(std::env::current_exe()?).args(["relay", &frame.to_string()]))
    }

    fn spawn(command: &mut Command) -> Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.take().context("no output")?;
        let greeting = BufReader::new(output).lines().next().context("it did not start")??;
        let url = greeting.split_once("http://").context("it printed no address")?.1;
        Ok(Self { child, address: url.trim_end_matches('/').to_owned() })
    }

    /// User and system time, over all its threads.
    pub fn cpu_seconds(&self) -> Result<f64> {
        let stat = self.read("stat")?;
        let times = stat.rsplit(')').next().unwrap_or_default().split(' ').skip(12).take(2);
        let ticks = times.map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(ticks / rustix::param::clock_ticks_per_second() as f64)
    }

    pub fn resident_kib(&self) -> Result<f64> {
        let usage = self.read("smaps_rollup")?;
        let resident =
            usage.lines().find_map(|line| line.strip_prefix("Rss:")).context("no Rss")?;
        Ok(resident.trim_end_matches("kB").trim().parse()?)
    }

    fn read(&self, file: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A folder on the project's own disk: the system's temporary one may be in memory.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn database(&self) -> String {
        self.path("load.db").display().to_string()
    }
}
