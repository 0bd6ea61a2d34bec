//! What belongs to the whole process: the log and signals.

use std::io::{self, IsTerminal};

use tracing::Level;
use tracing_subscriber::{
    Layer, Registry, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt,
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// For a subcommand, whose output is not a log.
pub fn log_warnings() {
    install(
        fmt::layer()
            .with_writer(io::stderr)
            .without_time()
            .with_target(false)
            .with_ansi(false)
            .boxed(),
        Level::WARN,
    );
}

pub fn start_logging(format: LogFormat) {
    // Windows' older console would print the colour codes.
    let has_colour = cfg!(unix) && io::stderr().is_terminal();
    // Without this a full disk under the log would make every line a panic.
    let layer = fmt::layer().with_writer(io::stderr).log_internal_errors(false).with_target(false);
    let layer = match format {
        LogFormat::Text => layer.with_ansi(has_colour).boxed(),
        LogFormat::Json => layer.json().flatten_event(true).boxed(),
    };
    install(layer, Level::INFO);
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "this is a bug")));
}

fn install(layer: Box<dyn Layer<Registry> + Send + Sync>, level: Level) {
    // Only our own lines: a library's might quote a statement's values.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    tracing_subscriber::registry().with(layer).with(ours).init();
}

/// Handlers are installed at once: process 1 of a container has no default ones.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Unless it is handled, a write past a file size quota kills the process instead of failing.
    let _ = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()));

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Ctrl-C, Ctrl-Break, or the console's window being closed.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut interrupt, mut abort, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = abort.recv() => {}
            _ = close.recv() => {}
        }
    })
}
