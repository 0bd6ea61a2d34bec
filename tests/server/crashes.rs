//! Whatever is killed, and whenever, every acknowledged action is there: once, and whole.

use std::time::Duration;

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rustix::process::{Signal, kill_process};
use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(no_acknowledged_action_is_lost_to_sigkill);

const ROOMS: usize = 8;

/// A game, with its players' own account of it.
struct Witnessed {
    table: Table,
    acknowledged: Vec<Value>,
    /// Sent, and neither acknowledged nor known to be lost.
    in_doubt: Option<Value>,
}

impl Witnessed {
    async fn begin(server: &Server) -> Self {
        Self { table: Table::new(server).await, acknowledged: Vec::new(), in_doubt: None }
    }

    /// Plays flat out until the game ends or something fails.
    async fn play(&mut self) {
        while !self.table.red.is_over() {
            let action = self.table.any_action();
            let (mover, rival) = self.table.sides();
            mover.act(&action).await;
            let is_patch = |answer: Option<Value>| answer.is_some_and(|it| it["type"] == "patch");
            if !is_patch(mover.try_answer().await) {
                self.in_doubt = Some(action);
                return;
            }
            self.acknowledged.push(action);
            if !is_patch(rival.try_answer().await) {
                return;
            }
        }
    }

    async fn return_to(&mut self, server: &Server) {
        self.table = Table::resume(server, server, self.table.tickets.clone()).await;
        let is_one_ahead = self.table.red.seq == self.acknowledged.len() as u64 + 1;
        self.acknowledged.extend(self.in_doubt.take().filter(|_| is_one_ahead));
        assert_eq!(self.table.red.seq, self.acknowledged.len() as u64);
    }

    /// Ends the game, and returns how many actions the record and the players agree on.
    async fn compare_with_record(mut self, server: &Server) -> usize {
        if !self.table.red.is_over() {
            self.table.blue_resigns().await;
        }
        let (_, record) = server.get(&format!("/api/rooms/{}/record", self.table.room)).await;
        assert_eq!(record["actions"], json!(self.acknowledged));
        self.acknowledged.len()
    }
}

/// `KILLS=200` makes it thorough.
async fn no_acknowledged_action_is_lost_to_sigkill(database: Database) {
    let kills: usize = std::env::var("KILLS").map_or(10, |kills| kills.parse().unwrap());
    let (mut server, mut rng) = (Server::start(&database), SmallRng::seed_from_u64(1859));
    let mut games = join_all((0..ROOMS).map(|_| Witnessed::begin(&server))).await;
    let (mut checked, mut in_flight) = (0, 0);
    for _ in 0..kills {
        let (pid, moment) = (server.pid(), Duration::from_micros(rng.random_range(0..150_000)));
        // On a thread, so that the moment owes nothing to what the players are doing.
        let killer = std::thread::spawn(move || {
            std::thread::sleep(moment);
            kill_process(pid, Signal::KILL).unwrap();
        });
        join_all(games.iter_mut().map(Witnessed::play)).await;
        killer.join().unwrap();
        in_flight += games.iter().filter(|game| game.in_doubt.is_some()).count();

        server.restart(&database);
        wait_for_orphaned_commits(&database).await;
        for game in &mut games {
            game.return_to(&server).await;
            if game.table.red.is_over() {
                let finished = std::mem::replace(game, Witnessed::begin(&server).await);
                checked += finished.compare_with_record(&server).await;
            }
        }
    }
    for game in games {
        checked += game.compare_with_record(&server).await;
    }
    assert!(checked > 0 && in_flight > 0, "the kills met no load");
    println!("{kills} kills, {in_flight} actions in flight, {checked} actions checked");
}

/// PostgreSQL finishes a statement whose client has died, which may be after the next one starts.
async fn wait_for_orphaned_commits(database: &Database) {
    if database.is_postgres() {
        database.execute("BEGIN; LOCK TABLE entries; COMMIT").await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see docs/development.md"]
async fn two_nodes_play_on_through_a_restart_of_postgres_under_load() {
    let database = Database::postgres_alone().await;
    let (one, two) = (Server::start(&database), Server::start(&database));
    let mut tables = join_all((0..ROOMS).map(|_| Table::across(&one, &two))).await;
    let restart = std::env::var("TEST_POSTGRES_RESTART").expect("a command that restarts it");
    let restart = tokio::sync::Mutex::new(Some(restart));

    // No socket is closed or reopened: a refused move is simply sent again.
    let games = tables.iter_mut().map(async |table| {
        let (mut actions, mut restarting) = (Vec::new(), None);
        while !table.red.is_over() {
            if actions.len() == 20
                && let Some(command) = restart.lock().await.take()
            {
                let run = move || succeeds(std::process::Command::new("sh").args(["-c", &command]));
                restarting = Some(std::thread::spawn(run));
            }
            // The game lasts until both nodes have been through it.
            let is_through = |node: &Server| node.log().contains("lost touch");
            if actions.len() > 20 && !(is_through(&one) && is_through(&two)) {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            let (action, seq) = (table.any_action(), table.red.seq);
            let (mover, rival) = table.sides();
            mover.act(&action).await;
            while mover.seq == seq {
                if mover.next().await["code"] == "storage_unavailable" {
                    mover.act(&action).await;
                }
            }
            while rival.seq == seq {
                rival.next().await;
            }
            actions.push(action);
        }
        restarting.map(|thread| thread.join().unwrap());
        actions
    });
    let games = join_all(games).await;
    for node in [&one, &two] {
        node.logged("in touch with the other nodes again").await;
    }
    for (table, actions) in tables.iter().zip(games) {
        let (_, record) = two.get(&format!("/api/rooms/{}/record", table.room)).await;
        assert_eq!(record["actions"], json!(actions));
    }
}
