//! What a room is billed for.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::*;
use crate::{
    cost::{self, Cost, testing::Tally},
    room::{RoomStore, listing, text},
    sets::{EncodedSet, SetStore},
    store::{Location, Shelf, Store},
};

async fn cost_of<T>(work: impl Future<Output = T>) -> Cost {
    let tally = Arc::new(Tally::default());
    cost::paid_by(Some(tally.payer()), work).await;
    *tally.total.lock()
}

#[tokio::test]
async fn whoever_has_a_log_a_set_or_a_review_read_pays_for_its_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let location = Location::Sqlite(folder.path().join("games.db"));
    let store = Arc::new(Store::open(&location, None, mpsc::channel(1).0).await.unwrap());
    let mut setup = setup(&mut SmallRng::seed_from_u64(0));
    setup.start.set_id = SetStore::new(store.clone()).keep(CardSet::standard()).await.unwrap().id;
    // It has yet to read the set.
    let rooms = RoomStore::new(store.clone(), Arc::new(SetStore::new(store.clone())));

    let id = setup.id;
    let log = cost_of(rooms.create(setup)).await.stored;
    let set = EncodedSet::new(CardSet::standard()).json.len();
    assert!(log > 1000);
    assert_eq!(cost_of(rooms.load(id)).await.read, log + set);
    assert_eq!(cost_of(rooms.load(id)).await.read, log);

    store.keep_review(id, 1, &" ".repeat(5000), "null").await.unwrap();
    assert_eq!(cost_of(store.review(id, 1)).await.read, 5000);
}

#[test]
fn a_seat_is_charged_enough_for_the_longest_names() {
    const OTHER_COLUMNS: usize = 400;
    let name = text::name(&format!("é{}", "\u{301}".repeat(499))).unwrap();
    let player = Player::Person { name, token_hash: TokenHash::of("") };
    let (mut scene, _) = Scene::with(0, |setup| setup.host = player.clone());
    scene.run(Command::Join { player, holder: None });
    scene.run(Command::Resign { seat: Red });
    let bytes = listing(&scene.room, Shelf::Past).body.len() + OTHER_COLUMNS;
    assert!((2000..cost::SEAT_BYTES).contains(&bytes), "{bytes}");
}
