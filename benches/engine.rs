//! The rules engine on one core, with the standard set: `cargo bench --bench engine`.
//!
//! All but the first benchmark run over every position of a few random games, so an "item" is one
//! position or one move of average cost. A benchmark with no `alloc` rows allocates nothing.

use std::{hint::black_box, sync::LazyLock};

use divan::{AllocProfiler, Bencher, counter::ItemsCount};
use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use yokohama_duel::game::{Action, CardSet, Deal, Game, Patch, Seat};

/// The server's allocator, counted.
#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const GAMES: u64 = 10;

struct Move {
    before: Game,
    action: Action,
    after: Game,
}

static MOVES: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let (mut rng, mut moves) = (SmallRng::seed_from_u64(0), Vec::new());
    for _ in 0..GAMES {
        let mut game = deal(&mut rng);
        while let Some(&action) = game.legal_actions().choose(&mut rng) {
            let before = game.clone();
            game.apply(action).expect("a listed action is legal");
            moves.push(Move { before, action, after: game.clone() });
        }
    }
    moves
});

fn main() {
    let bytes: usize = MOVES.iter().map(patch_both_seats).sum();
    let (moves, bytes) = (MOVES.len() as u64 / GAMES, bytes / MOVES.len());
    println!("A game: {} bytes in memory, {moves} moves.", size_of::<Game>());
    println!("A move: {bytes} bytes of patches for both seats together.\n");
    divan::main();
}

fn deal(rng: &mut SmallRng) -> Game {
    let set = CardSet::standard();
    let deal = Deal::shuffled(&set, Seat::Red, rng);
    Game::new(set, &deal)
}

fn each_move<T>(bencher: Bencher, mut work: impl FnMut(&Move) -> T) {
    bencher.counter(ItemsCount::new(MOVES.len())).bench_local(|| {
        MOVES.iter().for_each(|one| drop(black_box(work(black_box(one)))));
    });
}

/// What the server does for each move. Returns the bytes that it would send.
fn patch_both_seats(one: &Move) -> usize {
    let patch = Patch::between(&one.before, &one.after);
    [Seat::Red, Seat::Blue].map(|seat| patch.ops(Some(seat)).len()).iter().sum()
}

/// Shuffling, dealing, and listing and taking actions to the end. An item is a game.
#[divan::bench(sample_size = 100, items_count = 1_u32)]
fn random_whole_game(bencher: Bencher) {
    let (mut rng, mut legal) = (SmallRng::seed_from_u64(1), Vec::with_capacity(64));
    bencher.bench_local(|| {
        let mut game = deal(&mut rng);
        loop {
            game.list_legal(&mut legal);
            let Some(&action) = legal.choose(&mut rng) else { return game };
            game.apply(action).expect("a listed action is legal");
        }
    });
}

#[divan::bench]
fn clone(bencher: Bencher) {
    each_move(bencher, |one| one.before.clone());
}

#[divan::bench]
fn clone_and_apply(bencher: Bencher) {
    each_move(bencher, |one| {
        let mut game = one.before.clone();
        game.apply(one.action).map(|()| game)
    });
}

#[divan::bench]
fn list_legal(bencher: Bencher) {
    let mut legal = Vec::with_capacity(64);
    each_move(bencher, |one| one.before.list_legal(&mut legal));
}

#[divan::bench]
fn view(bencher: Bencher) {
    each_move(bencher, |one| one.before.view(one.before.active()));
}

#[divan::bench]
fn view_as_json(bencher: Bencher) {
    each_move(bencher, |one| serde_json::to_string(&one.before.view(one.before.active())));
}

#[divan::bench]
fn patch_for_both_seats(bencher: Bencher) {
    each_move(bencher, patch_both_seats);
}
