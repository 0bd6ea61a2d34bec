//! Commands that measure and train the computer, by games that it plays against itself. Only
//! [`Command`] leaves this folder, so no request can reach any of it.

mod batch;
mod check_review;
mod selfplay;
mod train;
mod tune;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Let the computer play itself, and report on the players and the card set
    Selfplay(selfplay::Options),
    /// Measure how right the reviews are, on games that the computer plays
    CheckReview(check_review::Options),
    /// Refine the computer's weights by self-play, and print them
    #[command(hide = true)]
    Tune(tune::Options),
    /// Train the network of the computer's top levels by self-play
    #[command(hide = true)]
    Train(train::Options),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Selfplay(options) => selfplay::run(&options),
            Self::CheckReview(options) => check_review::run(&options),
            Self::Tune(options) => tune::run(&options),
            Self::Train(options) => train::run(&options),
        }
    }
}
