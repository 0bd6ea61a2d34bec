//! Card sets to test with, and random games of them.

use std::sync::{Arc, LazyLock};

use rand::{
    RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};

use crate::game::{
    CardSet, Deal, History, Named, Seat,
    area::Area,
    card::MOST_CARDS,
    effect::{Countable, Deed, Purchase},
};

pub const PLAIN_TOML: &str = include_str!("../../../tests/fixtures/sets/plain.toml");
pub const RICH_TOML: &str = include_str!("../../../tests/fixtures/format-2/set.toml");
const BARREN_TOML: &str = include_str!("../../../tests/fixtures/sets/barren.toml");
const PAYABLE: [&str; 7] = ["copper", "silk", "tea", "fish", "yen", "imports", "boosts"];

pub fn plain() -> Arc<CardSet> {
    static SET: LazyLock<Arc<CardSet>> =
        LazyLock::new(|| Arc::new(CardSet::from_toml(PLAIN_TOML).unwrap()));
    SET.clone()
}

/// The plain set with every effect of format 2 for its technologies.
pub fn rich() -> Arc<CardSet> {
    static SET: LazyLock<Arc<CardSet>> =
        LazyLock::new(|| Arc::new(CardSet::from_toml(RICH_TOML).unwrap()));
    SET.clone()
}

pub fn barren() -> Arc<CardSet> {
    Arc::new(CardSet::from_toml(BARREN_TOML).unwrap())
}

/// The largest decks, with every gain, table and score at its limit.
pub fn lavish() -> Arc<CardSet> {
    lavish_in(1)
}

pub fn lavish_in_format_2() -> Arc<CardSet> {
    lavish_in(2)
}

fn lavish_in(format: u32) -> Arc<CardSet> {
    let rng = SmallRng::seed_from_u64(0);
    Inventor { rng, format, amounts: &[99], powers: &[99], decks: [MOST_CARDS; 3] }.set()
}

/// A different set for each seed, with small numbers, powers past 7, and some open areas.
/// Those of odd seeds are in format 2.
pub fn invented(seed: u64) -> Arc<CardSet> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let decks = [6, 20, 4].map(|least| least + rng.random_range(0..6));
    let format = 1 + seed as u32 % 2;
    Inventor { rng, format, amounts: &[0, 0, 1, 1, 2, 3, 5, 8], powers: &[1, 2, 3, 4, 6, 9], decks }
        .set()
}

/// Sets of every sort, for tests that can afford only a few games.
pub fn assorted() -> impl Iterator<Item = Arc<CardSet>> {
    let meiji = CardSet::built_in("meiji").unwrap();
    [CardSet::standard(), plain(), barren(), meiji, rich()].into_iter().chain((0..5).map(invented))
}

pub fn random_deal(set: &CardSet, rng: &mut SmallRng) -> Deal {
    let first = *Seat::BOTH.choose(rng).unwrap();
    Deal::shuffled(set, first, rng)
}

/// A whole game of random actions.
pub fn random_game(set: Arc<CardSet>, seed: u64) -> History {
    let mut rng = SmallRng::seed_from_u64(seed);
    let deal = Arc::new(random_deal(&set, &mut rng));
    let mut history = History::new(set, deal);
    while let Some(&action) = history.game().legal_actions().choose(&mut rng) {
        history.apply(&history.game().name(action)).unwrap();
    }
    history
}

struct Inventor {
    rng: SmallRng,
    format: u32,
    amounts: &'static [u32],
    powers: &'static [u32],
    /// How many orders, technologies and bonus cards.
    decks: [usize; 3],
}

impl Inventor {
    fn set(mut self) -> Arc<CardSet> {
        let [orders, technologies, bonuses] = self.decks;
        let set = json!({
            "format": self.format,
            "open_areas": self.areas(),
            "power_cards": self.list(4, |me, _| {
                let power = *me.powers.choose(&mut me.rng).unwrap();
                json!({ "power": power, "upgraded": power.max(me.amount()), "cost": me.amount() })
            }),
            "orders": self.list(orders, |me, number| json!({
                "id": format!("order-{number}"),
                "pay": me.price(), "points": me.amount(), "gain": me.gain(),
            })),
            "technologies": self.list(technologies, Self::technology),
            "church_cards": self.list(9, |me, number| json!({
                "id": format!("church-{number}"),
                "faith": me.amount(), "points": me.amount(), "gain": me.gain(),
            })),
            "bonuses": self.list(bonuses, |me, number| json!({
                "id": format!("bonus-{number}"), "gains": [me.gain(), me.gain(), me.gain()],
            })),
            "areas": {
                "fishery": { "gain": self.track() },
                "tea_plantation": { "gain": self.track() },
                "silk_mill": { "gain": self.track() },
                "copper_mine": { "gain": self.track() },
                "bank": { "gain": self.track() },
                "customs": { "clear": self.track() },
                "port": { "draw": self.track(), "keep": self.track() },
                "laboratory": { "yen_per_industry": self.amount() },
                "chinatown": {
                    "trades": self.track(),
                    "rates": self.list(orders / 4, |me, _| {
                        json!({ "pay": me.price(), "gain": me.gain() })
                    }),
                },
            },
        });
        Arc::new(CardSet::from_json(&set).unwrap())
    }

    fn technology(&mut self, number: usize) -> Value {
        let mut card = json!({ "id": format!("technology-{number}"), "industry": self.amount() });
        let mut effect = if number == 1 { json!({ "kind": "station" }) } else { self.effect() };
        if self.format == 1 {
            card["effect"] = effect;
            return card;
        }
        if effect["kind"] == "exchange" && self.rng.random() {
            let options = self.rng.random_range(2..=4);
            let options = self.list(
                options,
                |me, _| json!({ "pay": me.price(), "gain": me.gain(), "points": me.amount() }),
            );
            effect = json!({ "kind": "exchange", "options": options });
        }
        let more = self.rng.random_range(0..=2);
        card["effects"] = (0..more).map(|_| self.effect_of_format_2()).chain([effect]).collect();
        card
    }

    /// One that can join any other on a card.
    fn effect_of_format_2(&mut self) -> Value {
        let (amount, gain, mut areas) = (self.amount(), self.gain(), self.areas());
        let rng = &mut self.rng;
        match rng.random_range(0..8) {
            0 => {
                let (per, each) = (Countable::ALL.choose(rng), rng.random_range(1..=3));
                json!({ "kind": "points_per", "per": per, "points": amount, "each": each })
            }
            1 => {
                let (amount, agent) = (rng.random_range(1..=3), rng.random::<bool>());
                json!({ "kind": "power", "areas": areas, "amount": amount, "agent": agent })
            }
            2 => json!({ "kind": "discount", "on": Purchase::ALL.choose(rng), "yen": amount }),
            3 => json!({ "kind": "extra", "of": PAYABLE.choose(rng), "amount": amount }),
            4 => json!({ "kind": "top_up", "yen": amount }),
            5 => json!({ "kind": "reward", "when": "taken", "agents": amount.div_ceil(4) }),
            _ => {
                let mut when: Vec<_> = Deed::ALL.sample(rng, 2).map(|deed| deed.name()).collect();
                when.extend(areas.pop().map(Area::name));
                json!({ "kind": "reward", "when": when, "gain": gain, "points": amount })
            }
        }
    }

    /// One of format 1.
    fn effect(&mut self) -> Value {
        match self.rng.random_range(0..7) {
            0 => json!({ "kind": "points", "points": self.amount() }),
            1 => {
                let per = Countable::ALL[..=Countable::Cleared.index()].choose(&mut self.rng);
                json!({ "kind": "points_per", "per": per, "points": self.amount() })
            }
            2 => json!({ "kind": "power", "areas": self.areas() }),
            3 => json!({ "kind": "exchange", "pay": self.price(), "gain": self.gain() }),
            4 => json!({ "kind": "share" }),
            _ => {
                let areas = Area::ALL.iter().map(|area| area.name());
                let when = ["order", "build"].into_iter().chain(areas).choose(&mut self.rng);
                json!({ "kind": "reward", "when": when, "gain": self.gain() })
            }
        }
    }

    fn list(&mut self, length: usize, item: impl Fn(&mut Self, usize) -> Value) -> Value {
        (1..=length).map(|number| item(self, number)).collect()
    }

    fn amount(&mut self) -> u32 {
        *self.amounts.choose(&mut self.rng).unwrap()
    }

    fn track(&mut self) -> Value {
        let length = self.rng.random_range(1..10);
        self.list(length, |me, _| me.amount().into())
    }

    fn areas(&mut self) -> Vec<Area> {
        Area::ALL.iter().copied().filter(|_| self.rng.random_bool(0.2)).collect()
    }

    fn price(&mut self) -> Value {
        self.bundle(0.2)
    }

    fn gain(&mut self) -> Value {
        self.bundle(0.5)
    }

    fn bundle(&mut self, chance: f64) -> Value {
        let entry = |key| self.rng.random_bool(chance).then(|| (key, self.amount()));
        PAYABLE.into_iter().filter_map(entry).collect()
    }
}
