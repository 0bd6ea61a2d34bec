//! What a command comes to: a pure function from the room, the command and the time to what must be
//! written.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use smol_str::SmolStr;

use super::{
    alerts,
    clock::PATIENCE,
    entry::{Creation, Entry, Player},
    listing::{hold, inherit, list},
    start::Start,
    state::{Room, refuse_if},
    text,
};
use crate::{
    game::{NamedAction, Seat},
    protocol::{AlertKind, Error, ErrorCode, TimeControl},
    random,
    room_id::RoomId,
    sets::KnownSet,
    store::{Append, Holder, Update, Write},
    time::Millis,
};

/// All that a room starts from.
pub struct Setup {
    pub id: RoomId,
    pub start: Start,
    pub clock: Option<TimeControl>,
    pub seat: Seat,
    pub host: Player,
    /// If the other seat is taken from the start.
    pub rival: Option<Player>,
    pub holders: Vec<Holder>,
}

/// What somebody asks of a room.
pub enum Command {
    Join {
        player: Player,
        holder: Option<Holder>,
    },
    Act {
        seat: Seat,
        seq: u64,
        action: NamedAction,
    },
    Undo {
        seat: Seat,
        seq: u64,
    },
    Resign {
        seat: Seat,
    },
    ClaimTime {
        seat: Seat,
    },
    /// A player has seen the game.
    Arrive {
        seat: Seat,
    },
    /// The clock is being looked at, which was due at this time.
    CheckClock {
        due_at: Millis,
    },
    Chat {
        seat: Seat,
        text: String,
        id: Option<SmolStr>,
    },
    Rematch {
        seat: Seat,
        same_deal: bool,
        set: Option<KnownSet>,
        next: Box<NextRoom>,
    },
    CancelRematch {
        seat: Seat,
    },
}

/// What a rematch takes from outside the log. It comes with the command, so that deciding is pure.
pub struct NextRoom {
    id: RoomId,
    deal_seed: [u8; 32],
    is_rival_online: bool,
}

impl NextRoom {
    pub fn random(is_rival_online: bool) -> Box<Self> {
        Box::new(Self {
            id: RoomId::random(),
            deal_seed: random::for_deal().random(),
            is_rival_online,
        })
    }
}

pub struct Decision {
    /// The room's next entry.
    pub entry: Entry,
    /// The same as a row, with all that must be committed with it.
    pub write: Write,
}

/// A new room, and the write that brings it into being.
pub fn create(setup: Setup, now: Millis) -> Result<(Room, Write), Error> {
    create_awaiting(setup, None, now)
}

fn create_awaiting(
    setup: Setup,
    awaits: Option<Seat>,
    now: Millis,
) -> Result<(Room, Write), Error> {
    let Setup { id, start, clock, seat, host, rival, holders } = setup;
    let Start { set, set_id, deal, played, repeats, origin } = start;
    let repeats = (repeats > 0).then_some(repeats);
    let (rules, deal) = (set.format(), deal.named(&set));
    let creation =
        Creation { rules, set: set_id, deal, seat, player: host, clock, played, repeats, origin };
    let mut new_room = vec![Entry::Created(Box::new(creation.clone())).to_row(id, 0, now)];
    let mut room = Room::new(id, creation, set, now)?;
    if let Some(player) = rival {
        let joined = Entry::Joined { player, awaits };
        new_room.push(joined.to_row(id, 1, now));
        room.apply(joined, now)?;
    }
    let holds = holders.iter().map(|holder| hold(&room, holder.clone(), None));
    let updates = holds.chain([Update::UseSet { room: id, set: room.set_id.clone() }]).collect();
    room.holders = holders;
    Ok((room, Write { new_room, append: None, updates }))
}

/// What a command calls for: nothing, if it has been done already.
pub fn decide(room: &Room, command: &Command, now: Millis) -> Result<Option<Decision>, Error> {
    let Some(entry) = entry_for(room, command, now)? else { return Ok(None) };
    room.check_new(&entry)?;
    let mut write = Write::default();
    if let Entry::Rematch { seat, room: Some(_), same_deal, .. } = entry
        && let Command::Rematch { set, next, .. } = command
    {
        let setup = rematch_setup(room, seat, same_deal, set.clone(), next)?;
        let awaits = awaited(room, seat.rival(), next.is_rival_online, now);
        let (rematch, creation) = create_awaiting(setup, awaits, now)?;
        write = creation;
        write.updates.push(inherit(&rematch, room.id));
        let alert = alerts::for_last_entry(&rematch, seat.rival(), AlertKind::RematchBegan);
        write.updates.extend(alert.map(Update::Alert));
        write.updates.extend(watch_clock(&rematch, now));
    }
    let row = entry.to_row(room.id, room.length, now);
    write.append = Some(Append { row, previous_at: room.times.last_entry });

    let newcomer = if let Command::Join { holder, .. } = command { holder.clone() } else { None };
    let is_held = newcomer.is_some() || !room.holders.is_empty();
    if entry.is_listed() && (is_held || room.clock.is_some()) {
        let mut after = room.clone();
        after.apply(entry.clone(), now)?;
        write.updates.push(list(&after));
        write.updates.extend(newcomer.map(|holder| hold(&after, holder, None)));
        write.updates.extend(alerts::for_entry(room, &entry, &after).map(Update::Alert));
        if after.clock != room.clock {
            write.updates.extend(watch_clock(&after, now));
        }
    }
    if let Command::Join { .. } | Command::CheckClock { .. } = command {
        // These do not pass through the task that holds the room.
        write.updates.push(Update::Changed { room: room.id });
    }
    Ok(Some(Decision { entry, write }))
}

fn watch_clock(room: &Room, now: Millis) -> Option<Update> {
    // A turn may begin with no time at all.
    let due_at = room.next_clock_check(now).or(room.runs_out_at().filter(|&at| at == now))?;
    Some(Update::WatchClock { room: room.id, due_at })
}

/// The seat that has offered a game, if its clock must wait because its player may have left.
fn awaited(room: &Room, seat: Seat, is_online: bool, now: Millis) -> Option<Seat> {
    let may_have_left = !is_online || now - room.times.offered > PATIENCE;
    (may_have_left && room.clock.is_some() && room.is_between_people()).then_some(seat)
}

fn entry_for(room: &Room, command: &Command, now: Millis) -> Result<Option<Entry>, Error> {
    let offers = &room.rematch.offers;
    Ok(Some(match *command {
        Command::Join { ref player, .. } => {
            let host = room.free_seat().map(Seat::rival);
            Entry::Joined {
                player: player.clone(),
                awaits: host.and_then(|host| awaited(room, host, true, now)),
            }
        }
        Command::Act { seat, seq, ref action } => {
            room.check_turn(seat, seq)?;
            Entry::Action { seat, action: action.clone() }
        }
        Command::Undo { seat, seq } => {
            room.check_turn(seat, seq)?;
            Entry::Undo { seat }
        }
        Command::Resign { seat } => Entry::Resigned { seat },
        Command::ClaimTime { seat } => {
            room.mover()?;
            refuse_if(room.clock.is_none(), ErrorCode::NoClock)?;
            refuse_if(!room.has_run_out(seat.rival(), now), ErrorCode::TimeLeft)?;
            Entry::TimedOut { seat: seat.rival() }
        }
        Command::Arrive { seat } if !room.ends_wait(seat, now) => return Ok(None),
        Command::Arrive { seat } => Entry::Arrived { seat },
        Command::CheckClock { due_at } => {
            let left = room.clock.as_ref().and_then(|clock| clock.time_after_outage(due_at, now));
            let Some(left) = left else { return Ok(None) };
            Entry::TimeGiven { seat: room.mover()?, left: left as u32 }
        }
        Command::Chat { seat, id: Some(ref id), .. } if room.chat.has(seat, id) => return Ok(None),
        Command::Chat { id: Some(ref id), .. } if !text::is_identifier(id, 1..=32) => {
            return Err(
                ErrorCode::BadMessage.because("an `id` is 1 to 32 of A-Z, a-z, 0-9, _ and -")
            );
        }
        Command::Chat { seat, ref text, ref id } => {
            Entry::Chat { seat, text: text::chat(text)?, id: id.clone() }
        }
        Command::Rematch { .. } if room.rematch.room.is_some() => return Ok(None),
        Command::Rematch { seat, same_deal, ref set, ref next } => {
            let set = set.as_ref().map(|set| set.id.clone()).filter(|id| *id != room.set_id);
            if same_deal && set.is_some() {
                return Err(ErrorCode::BadMessage.because("`same_deal` needs the same `set`"));
            }
            // Asking for other terms is a new offer, so nobody accepts what they have not named.
            let is_standing = room.rematch.same_deal == same_deal && room.rematch.set == set;
            let has_offered = |seat| is_standing && offers.contains(&seat);
            if has_offered(seat) {
                return Ok(None);
            }
            let is_agreed = has_offered(seat.rival()) || room.computer(seat.rival()).is_some();
            Entry::Rematch { seat, room: is_agreed.then_some(next.id), same_deal, set }
        }
        Command::CancelRematch { .. } if room.is_settled() => return Ok(None),
        Command::CancelRematch { seat } => Entry::RematchCancelled { seat },
    }))
}

/// The same seats and clock, and the same set unless one is given. With a new deal the other player begins.
fn rematch_setup(
    room: &Room,
    seat: Seat,
    same_deal: bool,
    set: Option<KnownSet>,
    next: &NextRoom,
) -> Result<Setup, Error> {
    let (host, first) =
        room.players[seat].clone().zip(room.rematch_first()).ok_or(ErrorCode::GameNotStarted)?;
    let set =
        set.unwrap_or_else(|| KnownSet { id: room.set_id.clone(), set: room.card_set().clone() });
    let rng = &mut StdRng::from_seed(next.deal_seed);
    Ok(Setup {
        id: next.id,
        start: if same_deal { Start::repeated(room) } else { Start::shuffled(set, first, rng) },
        clock: room.clock.as_ref().map(|clock| clock.control),
        seat,
        host,
        rival: room.players[seat.rival()].clone(),
        holders: Vec::new(),
    })
}
