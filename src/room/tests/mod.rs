//! Decisions and the fold, with no store and with the time in the test's hands.

mod clocks;
mod costs;

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{
    decide::{self, Command, Decision, Setup},
    entry::{Entry, Player, Unreadable},
    listing::Line,
    start::Start,
    state::{ACTIONS_WITH_AGENTS, Room},
    token::TokenHash,
};
use crate::{
    game::{
        Action, Area, BySeat, CardSet, Ending, Outcome,
        Seat::{self, Blue, Red},
    },
    level::Level,
    players::Key,
    protocol::{AlertKind, ErrorCode, TimeControl},
    room_id::RoomId,
    sets::KnownSet,
    store::{DueAlert, Update, Write},
    time::{DAY, Millis, SECOND},
};

struct Scene {
    room: Room,
    now: Millis,
    rng: SmallRng,
}

fn key(seat: Seat) -> Key {
    Key::parse(format!("{seat}-0123456789abcdefghijklmn")).unwrap()
}

fn person(seat: Seat, id: RoomId) -> Player {
    Player::Person { name: seat.to_string(), token_hash: TokenHash::of(&key(seat).token(id, seat)) }
}

fn rematch(seat: Seat) -> Command {
    Command::Rematch { seat, same_deal: false, set: None, next: decide::NextRoom::random(true) }
}

/// Red's invitation to a game in which red begins.
fn setup(rng: &mut SmallRng) -> Setup {
    let (id, set) = (RoomId::from_random_bytes([7; 16]), CardSet::standard());
    Setup {
        id,
        start: Start::shuffled(KnownSet { id: "standard".into(), set }, Red, rng),
        clock: None,
        seat: Red,
        host: person(Red, id),
        rival: None,
        holders: vec![key(Red).holder(id, Red, 0)],
    }
}

impl Scene {
    fn with(seed: u64, adjust: impl FnOnce(&mut Setup)) -> (Self, Write) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut setup = setup(&mut rng);
        adjust(&mut setup);
        let (room, write) = decide::create(setup, 0).unwrap();
        (Self { room, now: 0, rng }, write)
    }

    fn begun(seed: u64, clock: Option<(i64, i64)>) -> Self {
        let clock = clock.map(|(seconds, increment)| TimeControl { seconds, increment });
        let (mut scene, _) = Self::with(seed, |setup| setup.clock = clock);
        scene.join();
        scene
    }

    fn join(&mut self) -> Write {
        let (id, holder) = (self.room.id, key(Blue).holder(self.room.id, Blue, self.now));
        let write =
            self.run(Command::Join { player: person(Blue, id), holder: Some(holder.clone()) });
        self.room.holders.push(holder);
        write
    }

    fn decide(&mut self, command: Command) -> Result<Option<Decision>, ErrorCode> {
        decide::decide(&self.room, &command, self.now).map_err(|error| error.code)
    }

    /// Applies the entry as it would be read back.
    fn run(&mut self, command: Command) -> Write {
        let Decision { write, .. } = self.decide(command).unwrap().unwrap();
        let row = &write.append.as_ref().unwrap().row;
        assert_eq!(row.number, self.room.length);
        self.room.apply(Entry::parse(&row.body).unwrap(), row.at).unwrap();
        write
    }

    fn refusal(&mut self, command: Command) -> Option<ErrorCode> {
        self.decide(command).err()
    }

    fn act(&mut self) -> Write {
        let game = self.room.history.game();
        let action = game.name(*game.legal_actions().choose(&mut self.rng).unwrap());
        self.run(Command::Act { seat: self.room.mover().unwrap(), seq: self.room.seq, action })
    }

    /// Thinks for so long, and then plays until the rival is to move.
    fn take_turn(&mut self, seconds: i64) {
        self.now += seconds * SECOND;
        let mover = self.room.mover();
        while self.room.mover() == mover {
            self.act();
        }
    }

    fn seconds_left(&self) -> [i64; 2] {
        let BySeat { red, blue } = self.room.clock_state(self.now).unwrap().left;
        [red / SECOND, blue / SECOND]
    }
}

fn chat(seat: Seat, id: &str) -> Command {
    Command::Chat { seat, text: "Hello".into(), id: Some(id.into()) }
}

fn versions(write: &Write) -> Vec<Value> {
    write.rows().map(|row| row.body.parse::<Value>().unwrap()["v"].take()).collect()
}

/// Each like `red turn`.
fn alerts(write: &Write) -> Vec<String> {
    let describe = |update: &Update| {
        let Update::Alert(DueAlert { id, .. }) = update else { return None };
        Some(format!("{} {}", id.seat, json!(id.kind).as_str()?))
    };
    write.updates.iter().filter_map(describe).collect()
}

#[test]
fn an_ordinary_game_is_written_in_version_1_from_its_invitation_to_its_rematch() {
    let (mut scene, created) = Scene::with(1, |_| {});
    let mut writes = vec![created, scene.join(), scene.run(chat(Red, "a"))];
    while scene.room.mover().is_ok() {
        writes.push(scene.act());
    }
    writes.extend([Red, Blue].map(|seat| scene.run(rematch(seat))));
    assert!(writes.iter().flat_map(versions).all(|version| version == 1));
    assert_eq!(writes[0].new_room[0].body.parse::<Value>().unwrap()["rules"], 1);
}

#[test]
fn what_release_1_would_misread_is_written_in_version_2() {
    let clock = Some(TimeControl { seconds: 5, increment: 0 });
    let (mut scene, created) = Scene::with(1, |setup| setup.clock = clock);
    assert_eq!(versions(&created), [2]);
    scene.join();
    scene.now += 5 * SECOND;
    assert_eq!(versions(&scene.run(Command::ClaimTime { seat: Blue })), [2]);
    scene.run(rematch(Red));
    assert_eq!(versions(&scene.run(Command::CancelRematch { seat: Blue })), [2]);

    let (_, created) = Scene::with(1, |setup| {
        let set = KnownSet { id: "meiji".into(), set: CardSet::built_in("meiji").unwrap() };
        setup.start = Start::shuffled(set, Red, &mut SmallRng::seed_from_u64(1));
    });
    assert_eq!(created.new_room[0].body.parse::<Value>().unwrap()["rules"], 2);
}

#[test]
fn a_later_version_is_told_from_damage() {
    let parse = |entry: Value| Entry::parse(&entry.to_string()).err();
    let unknown = || Some(Unreadable::Damaged("is of no known kind"));
    assert_eq!(parse(json!({"v": 1, "type": "undo", "seat": "red"})), None);
    assert_eq!(parse(json!({"v": 2, "type": "undo", "seat": "red"})), None);
    assert_eq!(parse(json!({"v": 4, "type": "undo", "seat": "red"})), Some(Unreadable::Newer));
    assert_eq!(parse(json!({"v": 4, "type": "dance"})), Some(Unreadable::Newer));
    assert_eq!(parse(json!({"v": 1, "type": "created", "rules": 3})), Some(Unreadable::Newer));
    assert_eq!(parse(json!({"v": 0, "type": "undo", "seat": "red"})), unknown());
    assert_eq!(parse(json!({"v": 1, "type": "dance"})), unknown());
    assert_eq!(parse(json!({"type": "undo", "seat": "red"})), unknown());
}

#[test]
fn every_hand_over_alerts_the_next_player_and_renews_the_line_in_their_list() {
    for seed in 0..20 {
        let mut scene = Scene::begun(seed, None);
        while let Ok(mover) = scene.room.mover() {
            scene.now += SECOND;
            let write = scene.act();
            let expected = match scene.room.mover() {
                Ok(next) if next == mover => Vec::new(),
                Ok(next) => vec![format!("{next} turn")],
                Err(_) => vec![format!("{} ended", mover.rival())],
            };
            assert_eq!(alerts(&write), expected);
            let listed = write.updates.iter().find_map(|update| match update {
                Update::List { listing, .. } => Some(listing.body.clone()),
                _ => None,
            });
            if !expected.is_empty() {
                assert_eq!(listed, serde_json::to_string(&Line::of(&scene.room)).ok());
                assert_eq!(scene.room.overview().since, scene.now);
            }
        }
    }
}

#[test]
fn a_join_chat_a_resignation_and_a_rematch_each_alert_the_other_player() {
    let (mut scene, created) = Scene::with(1, |_| {});
    assert_eq!(alerts(&created), [""; 0]);
    assert_eq!(alerts(&scene.join()), ["red joined"]);
    assert_eq!(alerts(&scene.run(chat(Red, "a"))), ["blue chat"]);
    assert_eq!(alerts(&scene.run(Command::Resign { seat: Blue })), ["red resigned"]);
    assert_eq!(alerts(&scene.run(rematch(Blue))), ["red rematch"]);
    assert_eq!(alerts(&scene.run(rematch(Red))), ["blue rematch_began"]);
}

#[test]
fn the_computers_move_is_no_cause_for_an_alert() {
    let (mut scene, _) =
        Scene::with(1, |setup| setup.rival = Some(Player::Computer { level: Level::EASY }));
    scene.take_turn(1);
    while scene.room.mover() == Ok(Blue) {
        assert_eq!(alerts(&scene.act()), [""; 0]);
    }
}

#[test]
fn a_rematch_is_one_write_with_its_room_its_holders_and_its_clock() {
    let mut scene = Scene::begun(1, Some((60, 5)));
    assert_eq!(scene.refusal(rematch(Red)), Some(ErrorCode::GameNotOver));
    scene.run(Command::Resign { seat: Red });
    assert!(scene.run(rematch(Red)).new_room.is_empty());
    assert!(matches!(scene.decide(rematch(Red)), Ok(None)));

    let write = scene.run(rematch(Blue));
    let created: Value = write.new_room[0].body.parse().unwrap();
    assert_eq!(Some(write.new_room[0].room), scene.room.rematch.room);
    assert_eq!(created["deal"]["first"], "blue");
    assert_eq!(created["clock"], json!({"seconds": 60, "increment": 5}));
    let holds = write.updates.iter().filter(|update| matches!(update, Update::Inherit { .. }));
    assert_eq!((write.new_room.len(), holds.count()), (2, 1));
    assert!(matches!(scene.decide(Command::CancelRematch { seat: Red }), Ok(None)));
}

#[test]
fn offers_of_a_rematch_run_out_but_one_can_still_be_accepted() {
    let mut scene = Scene::begun(1, None);
    scene.run(Command::Resign { seat: Red });
    for _ in 0..20 {
        scene.run(rematch(Red));
        scene.run(Command::CancelRematch { seat: Blue });
    }
    assert_eq!(scene.refusal(rematch(Red)), Some(ErrorCode::LogFull));
    scene.run(rematch(Blue));
    assert!(!scene.run(rematch(Red)).new_room.is_empty());
}

#[test]
fn a_chat_message_sent_again_is_written_once() {
    let mut scene = Scene::begun(1, None);
    scene.run(chat(Red, "first"));
    scene.run(chat(Blue, "first"));
    // Far enough back that its line has left memory.
    for number in 0..200 {
        scene.run(chat(Red, &number.to_string()));
    }
    assert!(matches!(scene.decide(chat(Red, "first")), Ok(None)));
    assert_eq!(scene.refusal(chat(Red, "<b>")), Some(ErrorCode::BadMessage));
}

#[test]
fn an_alert_says_only_what_is_still_true() {
    use AlertKind::*;
    let news = |scene: &Scene, seat| -> Vec<_> {
        let kinds = [Joined, Turn, LowTime, OutOfTime, Chat, Resigned, Rematch];
        kinds
            .into_iter()
            .filter(|&kind| scene.room.alert(seat, kind, scene.now).is_some())
            .collect()
    };
    let mut scene = Scene::begun(1, Some((100, 0)));
    assert_eq!(news(&scene, Red), [Joined, Turn]);
    scene.take_turn(1);
    assert_eq!(news(&scene, Red), []);
    scene.take_turn(1);
    for (seconds, red, blue) in
        [(78, Turn, None), (1, LowTime, None), (20, LowTime, Some(OutOfTime))]
    {
        scene.now += seconds * SECOND;
        assert_eq!((news(&scene, Red), news(&scene, Blue)), (vec![red], Vec::from_iter(blue)));
    }
    scene.run(Command::Resign { seat: Blue });
    scene.run(rematch(Blue));
    assert_eq!((news(&scene, Red), news(&scene, Blue)), (vec![Resigned, Rematch], vec![]));
    scene.run(Command::CancelRematch { seat: Blue });
    scene.run(chat(Blue, "a"));
    assert_eq!(news(&scene, Red), [Chat, Resigned]);
    scene.room.holders[0].chat_read = 1;
    assert_eq!(news(&scene, Red), [Resigned]);
}

#[test]
fn a_set_that_hands_out_agents_cannot_make_a_log_endless() {
    let mut set = serde_json::to_value(CardSet::built_in("meiji")).unwrap();
    for card in set["technologies"].as_array_mut().unwrap() {
        let effect = json!({"kind": "reward", "when": "taken", "agents": 99});
        *card = json!({"id": card["id"], "industry": 0, "effect": effect});
    }
    set["open_areas"] = json!(["chinatown", "laboratory"]);
    set["areas"]["chinatown"] = json!({"trades": [99], "rates": [{"pay": {}, "gain": {"yen": 1}}]});
    let set = std::sync::Arc::new(CardSet::from_json(&set).unwrap());
    let (mut scene, _) = Scene::with(1, |setup| {
        let known = KnownSet { id: "lavish".into(), set: set.clone() };
        setup.start = Start::shuffled(known, Red, &mut SmallRng::seed_from_u64(1));
    });
    scene.join();

    // Both draw the game out for as long as the room lets them.
    let mut refusals = 0;
    while let Ok(seat) = scene.room.mover() {
        let game = scene.room.history.game().clone();
        let mut legal = game.legal_actions();
        legal.sort_by_key(|action| match action {
            Action::Trade { .. } | Action::TakeTechnology(_) => 0,
            Action::UseAgent { area: Area::Chinatown, .. } => 1,
            Action::Place { area: Area::Laboratory, .. } if game.turn == 1 => 2,
            Action::Place { area: Area::Chinatown, .. } => 3,
            _ => 4,
        });
        let seq = scene.room.seq;
        let act = |&action| Command::Act { seat, seq, action: game.name(action) };
        let refused =
            legal.iter().take_while(|action| scene.refusal(act(action)).is_some()).count();
        if refused > 0 {
            assert_eq!(scene.refusal(act(&legal[0])), Some(ErrorCode::LogFull));
            assert_eq!(scene.room.knowledge(seat).imagine(&mut scene.rng).players[seat].agents, 0);
            refusals += 1;
        }
        scene.run(act(&legal[refused]));
    }
    assert!(refusals > 0 && scene.room.seq > 3000, "{refusals} in {}", scene.room.seq);
    let most = ACTIONS_WITH_AGENTS + set.most_actions_with(1);
    assert!(scene.room.seq as usize <= most && most < 6000);
}
