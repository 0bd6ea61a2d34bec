//! What a viewer is shown. This is the only way from a [`Game`] to a client, so a secret that is
//! not copied here cannot leak.

use serde::{Serialize, Serializer};

use super::{
    action::NamedAction,
    area::Area,
    bundle::{Bundle, Resource},
    card::CardId,
    flags::{Flags, Named},
    outcome::Outcome,
    player::HeldPowerCard,
    rules::{BONUS_ROW, CHURCH_ROW, Goal, RULES, Rules, TECHNOLOGY_ROW},
    score::Score,
    seat::{BySeat, Seat},
    state::Game,
    step::Step,
};

/// A game as one viewer may see it. It serializes as the protocol's `state`.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "State"))]
pub struct View {
    #[serde(flatten)]
    table: Table,
    #[serde(flatten)]
    hand: Hand,
}

/// The part that everyone sees.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Table {
    pub round: u32,
    pub turn: u32,
    pub first: Seat,
    pub active: Option<Seat>,
    pub step: Step,
    pub players: BySeat<PlayerView>,
    pub technologies: [Option<CardId>; TECHNOLOGY_ROW],
    pub church_cards: [Option<CardId>; CHURCH_ROW],
    pub bonuses: [CardId; BONUS_ROW],
    pub orders_left: usize,
    pub rules: Rules,
    pub result: Option<Outcome>,
}

/// The part that is one viewer's own.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Hand {
    pub legal: Vec<NamedAction>,
    pub can_undo: bool,
    pub drawn: Vec<CardId>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Player"))]
pub(super) struct PlayerView {
    pub stock: Stock,
    pub score: Score,
    pub power_cards: [HeldPowerCard; 4],
    pub next_card: Option<usize>,
    pub agents: u32,
    #[cfg_attr(test, ts(as = "Vec<Goal>"))]
    pub goals: Flags<Goal>,
    pub drawn: usize,
    pub orders: Vec<CardId>,
    pub completed: Vec<CardId>,
    pub technologies: Vec<CardId>,
    pub sideways: Vec<CardId>,
    pub church_cards: Vec<CardId>,
    pub industry: u32,
    #[cfg_attr(test, ts(as = "Vec<Area>"))]
    pub shops: Flags<Area>,
    #[cfg_attr(test, ts(as = "Vec<Area>"))]
    pub trading_houses: Flags<Area>,
    pub station: Option<Area>,
}

/// A bundle that serializes with its zeros.
#[derive(Debug, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "{ [key in Resource]: number }"))]
pub(super) struct Stock(pub Bundle);

impl Serialize for Stock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Resource::ALL.iter().map(|&resource| (resource, self.0[resource])))
    }
}

impl Game {
    /// What the player in a seat sees, or with `None`, a spectator.
    pub fn view(&self, viewer: Option<Seat>) -> View {
        View { table: self.table(), hand: viewer.map(|seat| self.hand(seat)).unwrap_or_default() }
    }

    pub(super) fn table(&self) -> Table {
        let set = &*self.set;
        Table {
            round: self.round,
            turn: self.turn,
            first: self.first,
            active: self.active(),
            step: self.step,
            players: BySeat::from_fn(|seat| self.player_view(seat)),
            technologies: self.technology_row.map(|slot| slot.map(|card| set.id(card))),
            church_cards: self.church_row.map(|slot| slot.map(|card| set.id(card))),
            bonuses: self.bonus_row.map(|card| set.id(card)),
            orders_left: self.orders_left(),
            rules: RULES,
            result: self.outcome(),
        }
    }

    pub(super) fn hand(&self, seat: Seat) -> Hand {
        let is_active = self.active() == Some(seat);
        let legal = if is_active { self.legal_actions() } else { Vec::new() };
        Hand {
            legal: legal.into_iter().map(|action| self.name(action)).collect(),
            can_undo: is_active && self.can_undo,
            drawn: self.set.ids(self.drawn(seat)),
        }
    }

    fn player_view(&self, seat: Seat) -> PlayerView {
        let (set, player) = (&*self.set, &self.players[seat]);
        PlayerView {
            stock: Stock(player.stock),
            score: self.score(seat),
            power_cards: player.power_cards,
            next_card: player.next_card(),
            agents: player.agents,
            goals: player.goals,
            drawn: self.drawn(seat).len(),
            orders: set.ids(&player.orders),
            completed: set.ids(&player.completed),
            technologies: set.ids(&player.technologies),
            sideways: set.ids(&player.sideways),
            church_cards: set.ids(&player.church_cards),
            industry: player.technologies.industry(),
            shops: player.shops,
            trading_houses: player.trading_houses,
            station: player.station,
        }
    }
}
