//! RFC 6902 patches between views.
//!
//! Views are compared as typed values and the operations are written straight out as JSON. Going
//! through `serde_json::Value` and a general differ would cost more than all the rest of a move.

use serde::Serialize;

use super::{
    area::Area,
    bundle::Resource,
    card::CardId,
    flags::{Flags, Named},
    outcome::Outcome,
    player::HeldPowerCard,
    rules::{Goal, Rules},
    score::Score,
    seat::{BySeat, Seat},
    state::Game,
    step::Step,
    view::{Hand, PlayerView, Stock, Table},
};

/// Room for nearly any move's operations, so that their buffer seldom has to grow.
const USUAL_BYTES: usize = 1024;

/// The change from one state of a game to another, for every viewer. The public part is found once.
#[derive(Debug)]
pub struct Patch {
    table: Ops,
    hands: BySeat<Ops>,
}

impl Patch {
    /// Compares two states of one game.
    pub fn between(before: &Game, after: &Game) -> Self {
        Self {
            table: Ops::between(&before.table(), &after.table()),
            hands: BySeat::from_fn(|seat| Ops::between(&before.hand(seat), &after.hand(seat))),
        }
    }

    /// The JSON array of operations that turns the viewer's earlier view into the later one.
    pub fn ops(&self, viewer: Option<Seat>) -> String {
        let hand = viewer.map_or(&[][..], |seat| &self.hands[seat].0);
        let mut json = [b"[", &self.table.0[..], hand, b"]"].concat();
        if let [.., b',', _] = json[..] {
            json.remove(json.len() - 2);
        }
        String::from_utf8(json).expect("operations are UTF-8")
    }
}

/// Operations as JSON, each followed by a comma.
#[derive(Debug)]
struct Ops(Vec<u8>);

/// A JSON pointer, built on the stack and spelt only when something has changed. No key of a view
/// needs escaping.
#[derive(Clone, Copy)]
enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'static str),
    Index(&'a Path<'a>, usize),
}

impl Ops {
    fn between<T: Diff>(before: &T, after: &T) -> Self {
        let mut ops = Self(Vec::new());
        after.diff(before, Path::Root, &mut ops);
        ops
    }

    fn set(&mut self, path: Path<'_>, value: &impl Serialize) {
        // On an object's member `add` replaces, and is the shorter word.
        let op = if matches!(path, Path::Index(..)) { "replace" } else { "add" };
        self.push(op, path, Some(value));
    }

    fn push(&mut self, op: &str, path: Path<'_>, value: Option<&impl Serialize>) {
        if self.0.is_empty() {
            self.0.reserve(USUAL_BYTES);
        }
        self.text(r#"{"op":""#).text(op).text(r#"","path":""#).path(path).text("\"");
        if let Some(value) = value {
            self.text(r#","value":"#).json(value);
        }
        self.text("},");
    }

    fn path(&mut self, path: Path<'_>) -> &mut Self {
        match path {
            Path::Root => self,
            Path::Key(parent, key) => self.path(*parent).text("/").text(key),
            Path::Index(parent, index) => self.path(*parent).text("/").json(&index),
        }
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    fn json(&mut self, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.0, value).expect("views serialize");
        self
    }
}

trait Diff: PartialEq + Serialize + Sized {
    /// Writes the operations that turn `before` into `self`; by default, a new value as a whole.
    fn diff(&self, before: &Self, path: Path<'_>, ops: &mut Ops) {
        if self != before {
            ops.set(path, self);
        }
    }
}

impl Diff for bool {}
impl Diff for u32 {}
impl Diff for u64 {}
impl Diff for usize {}
impl Diff for CardId {}
impl Diff for Seat {}
impl Diff for Step {}
impl Diff for Rules {}
impl Diff for Flags<Area> {}
impl Diff for Flags<Goal> {}
impl Diff for Option<Area> {}
impl Diff for Option<CardId> {}
impl Diff for Option<Outcome> {}
impl Diff for Option<Seat> {}
impl Diff for Option<usize> {}

/// Diffs a struct member by member. The pattern makes a forgotten member a compile error.
macro_rules! diff_members {
    ($type:ty: $($member:ident),+) => {
        impl Diff for $type {
            fn diff(&self, before: &Self, path: Path<'_>, ops: &mut Ops) {
                let Self { $($member),+ } = self;
                $($member.diff(&before.$member, Path::Key(&path, stringify!($member)), ops);)+
            }
        }
    };
}

diff_members!(Table: round, turn, first, active, step, players, technologies, church_cards, bonuses,
    orders_left, rules, result);
diff_members!(Hand: legal, can_undo, drawn);
diff_members!(BySeat<PlayerView>: red, blue);
diff_members!(PlayerView: stock, score, power_cards, next_card, agents, goals, drawn, orders,
    completed, technologies, sideways, church_cards, industry, shops, trading_houses, station);
diff_members!(HeldPowerCard: power, upgraded, area);
diff_members!(Score: orders, order_majority, technologies, industry_majority, church,
    trading_houses, shops, cleared, imports, yen, goods, total);

impl Diff for Stock {
    fn diff(&self, before: &Self, path: Path<'_>, ops: &mut Ops) {
        for &resource in Resource::ALL {
            self.0[resource].diff(&before.0[resource], Path::Key(&path, resource.name()), ops);
        }
    }
}

/// Fixed slots: one by one, unless they all changed.
impl<T: Diff, const N: usize> Diff for [T; N]
where
    Self: Serialize,
{
    fn diff(&self, before: &Self, path: Path<'_>, ops: &mut Ops) {
        if self.iter().zip(before).all(|(slot, before)| slot != before) {
            return ops.set(path, self);
        }
        for (index, (slot, before)) in self.iter().zip(before).enumerate() {
            slot.diff(before, Path::Index(&path, index), ops);
        }
    }
}

/// A list of cards or of legal actions, which often gains or loses just one.
impl<T: PartialEq + Serialize> Diff for Vec<T> {
    fn diff(&self, before: &Self, path: Path<'_>, ops: &mut Ops) {
        let same = self.iter().zip(before).take_while(|(item, before)| item == before).count();
        match (&before[same..], &self[same..]) {
            ([], []) => {}
            (rest, [item, after @ ..]) if rest == after => {
                ops.push("add", Path::Index(&path, same), Some(item));
            }
            ([_, before @ ..], rest) if before == rest => {
                ops.push("remove", Path::Index(&path, same), None::<&T>);
            }
            _ => ops.set(path, self),
        }
    }
}
