//! The command line: serving, and a host's other commands.

mod backups;
mod check_set;
mod database;
mod games;
mod health;
mod listen;
mod process;
mod replay;
mod serve;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::lab;

/// A server for playing the board game Yokohama Duel in two browsers (unofficial).
///
/// With no subcommand it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// List the rooms, with the last used first
    Games(database::Database),
    /// Print a new private link to a seat, for a player who has lost theirs
    SeatLink(games::SeatLink),
    /// Delete a room with its moves and its chat
    Delete(games::Delete),
    /// Copy the database to a new SQLite file, even while games are running
    Backup(database::Backup),
    /// Put a backup in the place of a SQLite database, while the server is stopped
    Restore(backups::Restore),
    /// Say whether this version would migrate the database, and change nothing
    CheckUpgrade(backups::CheckUpgrade),
    /// Copy a SQLite database into an empty PostgreSQL one
    CopyToPostgres(database::CopyToPostgres),
    /// Ask a running server whether it can take moves
    Health(health::Options),
    /// Check a card set and print a summary of it
    CheckSet(check_set::Options),
    /// Check a game record against the rules and print its score sheet
    Replay(replay::Options),
    #[command(flatten)]
    Lab(lab::Command),
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let matches = without_empty_variables(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if cli.command.is_some() {
        process::log_warnings();
    }
    let outcome = match cli.command {
        None => block_on(serve::run(cli.serve)),
        Some(Command::CheckSet(options)) => check_set::run(&options),
        Some(Command::Replay(options)) => replay::run(&options),
        Some(Command::Games(database)) => block_on(games::list(database)),
        Some(Command::SeatLink(options)) => block_on(games::seat_link(options)),
        Some(Command::Delete(options)) => block_on(games::delete(options)),
        Some(Command::Backup(options)) => block_on(database::back_up(options)),
        Some(Command::Restore(options)) => block_on(backups::restore(options)),
        Some(Command::CheckUpgrade(options)) => block_on(backups::check_upgrade(options)),
        Some(Command::CopyToPostgres(options)) => block_on(database::copy_to_postgres(options)),
        Some(Command::Health(options)) => health::run(&options),
        Some(Command::Lab(command)) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Compose and hosting platforms turn an unset variable into an empty one.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |name| std::env::var_os(name).is_some_and(|value| value.is_empty());
    command.mut_subcommands(without_empty_variables).mut_args(|flag| {
        if flag.get_env().map(ToOwned::to_owned).is_some_and(is_empty) {
            flag.env(None)
        } else {
            flag
        }
    })
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    // A core is left for SQLite's thread. One writer cannot keep more than a few workers busy, and
    // idle ones cost time: they are woken only to find nothing to do.
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.worker_threads((crate::cores() - 1).clamp(1, 4)).enable_all().build()?;
    let outcome = runtime.block_on(work);
    // A computer opponent in mid-thought is not worth waiting for.
    runtime.shutdown_background();
    outcome
}
