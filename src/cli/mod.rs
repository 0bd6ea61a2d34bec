//! The command line: a file for each subcommand.

mod check_set;
mod input;
mod replay;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

/// A server for playing the board game Yokohama Duel in two browsers (unofficial).
///
/// With no subcommand it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Check a card set and print a summary of it
    CheckSet(check_set::Options),
    /// Check a game record against the rules and print its score sheet
    Replay(replay::Options),
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => Ok(()),
        Some(Command::CheckSet(options)) => check_set::run(&options),
        Some(Command::Replay(options)) => replay::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Prints a result. Unlike `println!`, it does not panic when the reader has gone, as `head` does.
fn print(text: &str) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::anyhow!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}
