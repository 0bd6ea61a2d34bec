//! The card set format: its keys, their bounds, and the checks across cards.

use std::{cell::RefCell, collections::HashMap, ops::RangeInclusive};

use super::{
    CardSet,
    areas::{Areas, Chinatown, Customs, Laboratory, Port, Producer, Rate, Track},
    mistake::{Mistakes, quoted},
    node::Node,
    reader::{Field, Members},
};
use crate::game::{
    area::Area,
    bundle::{Bundle, Resource},
    card::{
        Bonus, CardId, ChurchCard, Countable, Effect, MOST_CARDS, Name, Occasion, Order, PowerCard,
        Technology,
    },
    flags::{Flags, Named},
    rules::{BONUS_ROW, OPENING_DRAW, TECHNOLOGIES_IN_PLAY},
};

const FORMAT: u32 = 1;
/// Every number fits on a card, and no sum over a game can overflow.
const MOST: u32 = 99;
const CHURCH_CARDS: usize = 9;
const MOST_RATES: usize = 32;
const LONGEST_TRACK: usize = 32;
const LONGEST_TEXT: usize = 64;

pub(super) fn card_set(root: &Node) -> Result<CardSet, Mistakes> {
    let mistakes = RefCell::default();
    let set = Field::root(root, &mistakes).table(read_set);
    let mut mistakes = mistakes.into_inner();
    mistakes.sort_by_key(|mistake| mistake.line);
    set.filter(|_| mistakes.is_empty()).ok_or(Mistakes(mistakes))
}

fn read_set(set: &mut Members<'_>) -> Option<CardSet> {
    let format = set.required("format");
    if let Some(newer) = format.as_integer().filter(|&number| number > FORMAT.into()) {
        format.blame(format!("the set has format {newer}, and this version reads format {FORMAT}"));
        set.give_up();
        return None;
    }
    format.number(FORMAT..=FORMAT);

    let mut decks = Decks { set, ids: HashMap::new() };
    let orders = decks.read("orders", "order", 2 * OPENING_DRAW..=MOST_CARDS, order);
    let mut has_station = false;
    let technologies =
        decks.read("technologies", "technology", TECHNOLOGIES_IN_PLAY..=MOST_CARDS, |id, card| {
            technology(id, card, &mut has_station)
        });
    let church_cards =
        decks.read("church_cards", "church card", CHURCH_CARDS..=CHURCH_CARDS, church_card);
    let bonuses = decks.read("bonuses", "bonus card", BONUS_ROW + 1..=MOST_CARDS, bonus);

    Some(CardSet {
        format: FORMAT,
        name: name(&set.optional("name")),
        open_areas: area_list(&set.optional("open_areas")),
        power_cards: exactly(&set.required("power_cards"), |number, card| {
            card.called(format!("power card {number}")).table(power_card)
        }),
        orders,
        technologies,
        church_cards,
        bonuses,
        areas: set.required("areas").table(areas),
    })
}

/// Reads the decks of a set, whose ids must be unique across them all.
struct Decks<'s, 'a> {
    set: &'s mut Members<'a>,
    /// Each id so far, with its line.
    ids: HashMap<&'a str, Option<usize>>,
}

impl Decks<'_, '_> {
    fn read<T>(
        &mut self,
        key: &'static str,
        noun: &str,
        length: RangeInclusive<usize>,
        mut read: impl FnMut(CardId, &mut Members<'_>) -> T,
    ) -> Vec<T> {
        let cards = (1..).zip(self.set.required(key).list(length)).map(|(number, card)| {
            let label = card.peek("id").as_text().map_or(format!("number {number}"), quoted);
            card.called(format!("{noun} {label}")).table(|card| {
                let field = card.required("id");
                let id = field.text(LONGEST_TEXT);
                match id.and_then(|id| self.ids.insert(id, field.line())) {
                    Some(Some(line)) => {
                        field.blame(format!("the card on line {line} has the same id"))
                    }
                    Some(None) => field.blame("another card has the same id"),
                    None => {}
                }
                read(id.unwrap_or_default().into(), card)
            })
        });
        cards.collect()
    }
}

fn power_card(card: &mut Members<'_>) -> PowerCard {
    let power = card.required("power").number(1..=MOST).unwrap_or(1);
    let upgraded = card.required("upgraded").number(power..=MOST).unwrap_or(power);
    PowerCard { power, upgraded, cost: amount(&card.required("cost")) }
}

fn order(id: CardId, card: &mut Members<'_>) -> Order {
    Order {
        id,
        pay: bundle(&card.required("pay")),
        points: amount(&card.required("points")),
        gain: bundle(&card.optional("gain")),
    }
}

fn technology(id: CardId, card: &mut Members<'_>, has_station: &mut bool) -> Technology {
    let field = card.required("effect");
    let effect = field.table(effect).unwrap_or(Effect::Share);
    if effect == Effect::Station && std::mem::replace(has_station, true) {
        field.blame("a set may have only one station");
    }
    Technology {
        id,
        name: name(&card.optional("name")),
        industry: amount(&card.required("industry")),
        effect,
    }
}

fn effect(effect: &mut Members<'_>) -> Option<Effect> {
    let kinds = ["points", "points_per", "power", "reward", "exchange", "station", "share"];
    Some(match effect.required("kind").one_of(kinds, |kind| kind) {
        Some("points") => Effect::Points { points: amount(&effect.required("points")) },
        Some("points_per") => Effect::PointsPer {
            points: amount(&effect.required("points")),
            per: named::<Countable>(&effect.required("per"))?,
        },
        Some("power") => Effect::Power { areas: area_list(&effect.required("areas")) },
        Some("reward") => Effect::Reward {
            gain: bundle(&effect.required("gain")),
            when: effect.required("when").one_of(Occasion::all(), Occasion::name)?,
        },
        Some("exchange") => Effect::Exchange {
            pay: bundle(&effect.optional("pay")),
            gain: bundle(&effect.required("gain")),
        },
        Some("station") => Effect::Station,
        Some("share") => Effect::Share,
        _ => {
            // Without a kind, any key that some kind takes is given the benefit of the doubt.
            for key in ["points", "per", "areas", "when", "pay", "gain"] {
                effect.optional(key);
            }
            return None;
        }
    })
}

fn church_card(id: CardId, card: &mut Members<'_>) -> ChurchCard {
    ChurchCard {
        id,
        faith: amount(&card.required("faith")),
        points: amount(&card.required("points")),
        gain: bundle(&card.optional("gain")),
    }
}

fn bonus(id: CardId, card: &mut Members<'_>) -> Bonus {
    Bonus { id, gains: exactly(&card.required("gains"), |_, line| bundle(&line)) }
}

/// In TOML a `[heading]` claims every key below it, which is easy to overlook.
fn forbid_top_level_keys(table: &mut Members<'_>) {
    let keys = ["open_areas", "power_cards", "orders", "technologies", "church_cards", "bonuses"];
    table.forbid(&keys, "must be moved above the first [heading]");
}

fn areas(areas: &mut Members<'_>) -> Areas {
    forbid_top_level_keys(areas);
    let mut area = |area: Area| areas.required(area.name()).called(format!("area {}", area.name()));
    let producer = |area: &mut Members<'_>| Producer { gain: track(&area.required("gain")) };
    Areas {
        fishery: area(Area::Fishery).table(producer),
        tea_plantation: area(Area::TeaPlantation).table(producer),
        silk_mill: area(Area::SilkMill).table(producer),
        copper_mine: area(Area::CopperMine).table(producer),
        bank: area(Area::Bank).table(producer),
        chinatown: area(Area::Chinatown).table(chinatown),
        port: area(Area::Port).table(|area| Port {
            draw: track(&area.required("draw")),
            keep: track(&area.required("keep")),
        }),
        laboratory: area(Area::Laboratory).table(|area| Laboratory {
            yen_per_industry: amount(&area.required("yen_per_industry")),
        }),
        customs: area(Area::Customs)
            .table(|area| Customs { clear: track(&area.required("clear")) }),
    }
}

fn chinatown(area: &mut Members<'_>) -> Chinatown {
    forbid_top_level_keys(area);
    Chinatown {
        trades: track(&area.required("trades")),
        rates: area.required("rates").list(0..=MOST_RATES).iter().map(rate).collect(),
    }
}

fn rate(field: &Field<'_>) -> Rate {
    field.table(|rate| Rate {
        pay: bundle(&rate.required("pay")),
        gain: bundle(&rate.required("gain")),
    })
}

fn track(field: &Field<'_>) -> Track {
    Track(field.list(1..=LONGEST_TRACK).iter().map(amount).collect())
}

/// A list of exactly `N`, its items numbered from 1.
fn exactly<'a, T: Default, const N: usize>(
    field: &Field<'a>,
    mut read: impl FnMut(usize, Field<'a>) -> T,
) -> [T; N] {
    let mut items = field.list(N..=N).into_iter();
    std::array::from_fn(|index| items.next().map(|item| read(index + 1, item)).unwrap_or_default())
}

fn amount(field: &Field<'_>) -> u32 {
    field.number(0..=MOST).unwrap_or_default()
}

fn bundle(field: &Field<'_>) -> Bundle {
    field.table(|amounts| {
        let mut bundle = Bundle::default();
        amounts.forbid(&["cleared"], "cannot be paid or gained: only customs clears imports");
        for &resource in Resource::ALL.iter().filter(|&&resource| resource != Resource::Cleared) {
            bundle[resource] = amount(&amounts.optional(resource.name()));
        }
        bundle
    })
}

/// `{ en = "…", ja = "…" }` with either left out, or one text for both languages.
fn name(field: &Field<'_>) -> Name {
    let text = |field: &Field<'_>| match field.as_text() {
        // A name left blank is as good as left out.
        Some(text) if text.trim().is_empty() => None,
        _ => field.text(LONGEST_TEXT).map(str::to_owned),
    };
    if field.as_text().is_some() {
        let both = text(field);
        return Name { en: both.clone(), ja: both };
    }
    field.table(|name| Name { en: text(&name.optional("en")), ja: text(&name.optional("ja")) })
}

fn named<T: Named>(field: &Field<'_>) -> Option<T> {
    field.one_of(T::ALL.iter().copied(), T::name)
}

fn area_list(field: &Field<'_>) -> Flags<Area> {
    let mut areas = Flags::EMPTY;
    for item in field.list(0..=Area::ALL.len()) {
        if let Some(area) = named::<Area>(&item).filter(|&area| !areas.insert(area)) {
            item.blame(format!("{} is listed twice", area.name()));
        }
    }
    areas
}
