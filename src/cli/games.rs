//! `games`, `seat-link` and `delete`: looking after rooms, beside a running server or without one.

use std::{str::FromStr, sync::Arc};

use anyhow::{anyhow, bail, ensure};

use super::{
    database::Database,
    listen::{Listen, reachable},
};
use crate::{
    console::{print, print_if_read},
    game::{Ending, Seat},
    players,
    protocol::{Contender, Error, ErrorCode, Overview},
    room::RoomStore,
    room_id::RoomId,
    sets::SetStore,
    store::Store,
    time::{DAY, MINUTE, Millis, now},
    web::PublicUrl,
};

#[derive(clap::Args)]
pub struct SeatLink {
    /// The room's id, or its link
    room: RoomName,
    /// red or blue
    #[arg(value_parser = parse_seat)]
    seat: Seat,
    #[command(flatten)]
    database: Database,
    /// Where players reach the server [default: as in the room's link, or the --listen address]
    #[arg(long, env = "YOKOHAMA_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    #[command(flatten)]
    listen: Listen,
}

#[derive(clap::Args)]
pub struct Delete {
    /// The room's id, or its link
    room: RoomName,
    /// Delete it; without this, only say what would go
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    database: Database,
}

/// A room as a host has it: by its id, or by the link that a player sent.
#[derive(Clone)]
struct RoomName {
    id: RoomId,
    site: Option<PublicUrl>,
}

impl FromStr for RoomName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = text.split(['?', '#']).next().unwrap_or(text).trim_end_matches('/');
        let (site, id) = path.rsplit_once("/r/").unwrap_or(("", path));
        let id = id.parse().map_err(|_| "give a room's id as `games` lists it, or its link")?;
        Ok(Self { id, site: site.parse().ok() })
    }
}

fn parse_seat(text: &str) -> Result<Seat, &'static str> {
    let seat = Seat::BOTH.into_iter().find(|seat| text.eq_ignore_ascii_case(&seat.to_string()));
    seat.ok_or("a seat is red or blue")
}

pub async fn list(database: Database) -> anyhow::Result<()> {
    with_rooms(&database, async |store, rooms| {
        let listed = store.rooms_by_last_entry().await?;
        print(&format!("{:32}  {:12}  {:20}  PLAYERS", "ROOM", "LAST USED", "STATE"))?;
        for (id, last_used) in listed {
            let (state, players) = match describe(rooms, id).await {
                Err(error) if error.code == ErrorCode::RoomNotFound => continue,
                described => described.map_err(|error| about(id, &error))?,
            };
            let line = format!("{id}  {:12}  {state:20}  {players}", ago(now() - last_used));
            if !print_if_read(line.trim_end())? {
                break;
            }
        }
        Ok(())
    })
    .await
}

pub async fn seat_link(options: SeatLink) -> anyhow::Result<()> {
    let SeatLink { room: RoomName { id, site }, seat, database, public_url, listen } = options;
    let token = with_rooms(&database, async |store, rooms| {
        ensure!(
            store.is_up_to_date().await?,
            "the database was last served by an older version: start this version on it first"
        );
        players::new_token(rooms, id, seat).await.map_err(|error| about(id, &error))
    });
    let token = token.await?;
    let site = public_url.or(site).map(|url| url.to_string()).unwrap_or_else(|| {
        tracing::warn!("this link works only here; give the players' address as --public-url");
        format!("http://{}/", reachable(listen.address))
    });
    print(&format!("{site}r/{id}#seat={token}"))
}

pub async fn delete(Delete { room, yes, database }: Delete) -> anyhow::Result<()> {
    with_rooms(&database, async |store, rooms| {
        let id = room.id;
        let what = match describe(rooms, id).await.map_err(|error| about(id, &error))? {
            (state, players) if players.is_empty() => state,
            (state, players) => format!("{state}; {players}"),
        };
        if !yes {
            bail!("nothing was deleted: add --yes to delete room {id} for good ({what})");
        }
        store.delete_room(id).await?;
        print(&format!("Deleted room {id} ({what})."))
    })
    .await
}

async fn with_rooms<T>(
    database: &Database,
    work: impl AsyncFnOnce(&Store, &RoomStore) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let store = Arc::new(Store::open_beside_server(&database.location()?).await?);
    let rooms = RoomStore::new(store.clone(), Arc::new(SetStore::new(store.clone())));
    let outcome = work(&store, &rooms).await;
    store.close().await;
    outcome
}

fn about(room: RoomId, error: &Error) -> anyhow::Error {
    anyhow!("room {room}: {error}")
}

/// A room's state and its players, in words. One that cannot be read has a state too, so that it
/// can be found and deleted.
async fn describe(rooms: &RoomStore, id: RoomId) -> Result<(String, String), Error> {
    let overview = match rooms.load(id).await {
        Ok(room) => room.overview(),
        Err(error) => {
            return match error.code {
                ErrorCode::RoomDamaged => Ok(("damaged".into(), String::new())),
                ErrorCode::ServerOutdated => Ok(("of a newer version".into(), String::new())),
                _ => Err(error),
            };
        }
    };
    let players = Seat::BOTH.into_iter().filter_map(|seat| {
        let Contender { name, computer } = overview.players[seat].as_ref()?;
        Some(match computer {
            Some(_) => format!("{seat}: the computer"),
            None => format!("{seat}: {name}"),
        })
    });
    Ok((state(&overview), players.collect::<Vec<_>>().join(", ")))
}

fn state(overview: &Overview) -> String {
    if let (Some(round), Some(seat)) = (overview.round, overview.active) {
        return format!("round {round}, {seat}'s turn");
    }
    match overview.result.map(|result| (result.winner, result.reason)) {
        None => "waiting".into(),
        Some((None, _)) => "drawn".into(),
        Some((Some(winner), Ending::Score)) => format!("{winner} won"),
        Some((Some(winner), Ending::Resignation)) => format!("{} resigned", winner.rival()),
        Some((Some(winner), Ending::Time)) => format!("{winner} won on time"),
    }
}

fn ago(time: Millis) -> String {
    let units = [(DAY, "d"), (60 * MINUTE, "h"), (MINUTE, "min")];
    match units.into_iter().find(|&(length, _)| time >= length) {
        Some((length, unit)) => format!("{} {unit} ago", time / length),
        None => "just now".into(),
    }
}
