//! The card set format: its keys, their bounds, and the checks across cards.

use std::{collections::HashMap, ops::RangeInclusive};

use super::{
    CardSet,
    areas::{Areas, Chinatown, Customs, Laboratory, Port, Producer, Rate, Track},
    mistake::{Mistakes, Problem, quoted},
    node::Node,
    read_effects::effects,
    reader::{Field, Members, Reading},
    values::{LONGEST_NAME, MOST, amount, area_list, bundle, in_two_languages},
    warning::{self, Warning},
};
use crate::game::{
    area::Area,
    card::{Bonus, CardId, ChurchCard, MOST_CARDS, Name, Order, PowerCard, Technology},
    flags::Named,
    rules::{BONUS_ROW, OPENING_DRAW, TECHNOLOGIES_IN_PLAY},
};

/// The latest format. All earlier ones are read too.
const FORMAT: u32 = 2;
const CHURCH_CARDS: usize = 9;
const MOST_RATES: usize = 32;
const LONGEST_TRACK: usize = 32;
const LONGEST_WORDING: usize = 200;

/// What messages call the cards of each deck.
pub(super) const ORDER: &str = "order";
pub(super) const TECHNOLOGY: &str = "technology";
pub(super) const CHURCH_CARD: &str = "church card";
pub(super) const BONUS: &str = "bonus card";

pub(super) fn card_set(root: &Node) -> Result<CardSet, Mistakes> {
    let reading = Reading::default();
    let set = Field::root(root, &reading).table(|set| read_set(set, &reading));
    verdict(set, reading)
}

pub(super) fn with_warnings(root: &Node) -> (Result<CardSet, Mistakes>, Vec<Warning>) {
    let reading = Reading::default();
    let root = Field::root(root, &reading);
    let set = root.table(|set| read_set(set, &reading));
    let warnings = set.as_ref().map(|set| warning::find(set, &root, &reading.mistakes.borrow()));
    (verdict(set, reading), warnings.unwrap_or_default())
}

fn verdict(set: Option<CardSet>, reading: Reading) -> Result<CardSet, Mistakes> {
    let mut mistakes = reading.mistakes.into_inner();
    mistakes.sort_by_key(|mistake| mistake.line);
    set.filter(|_| mistakes.is_empty()).ok_or(Mistakes(mistakes))
}

/// What a message calls a card: by its id, or else by its place in the deck.
pub(super) fn card_name(noun: &str, number: usize, card: &Field<'_>) -> String {
    let label = card.peek("id").as_text().map_or(format!("number {number}"), quoted);
    format!("{noun} {label}")
}

fn read_set(set: &mut Members<'_>, reading: &Reading) -> Option<CardSet> {
    let format = set.required("format");
    if let Some(newer) = format.as_integer().filter(|&number| number > FORMAT.into()) {
        let cause =
            format!("the set has format {newer}, and this version reads formats 1 to {FORMAT}");
        format.blame(Problem::NewerFormat { most: FORMAT }, cause);
        set.give_up();
        return None;
    }
    let format = format.number(1..=FORMAT).unwrap_or(FORMAT);
    reading.is_format_1.set(format == 1);

    let mut decks = Decks { set, ids: HashMap::new() };
    let orders = decks.read("orders", ORDER, 2 * OPENING_DRAW..=MOST_CARDS, order);
    let mut has_station = false;
    let technologies =
        decks.read("technologies", TECHNOLOGY, TECHNOLOGIES_IN_PLAY..=MOST_CARDS, |id, card| {
            technology(id, card, &mut has_station)
        });
    let church_cards =
        decks.read("church_cards", CHURCH_CARD, CHURCH_CARDS..=CHURCH_CARDS, church_card);
    let bonuses = decks.read("bonuses", BONUS, BONUS_ROW + 1..=MOST_CARDS, bonus);

    Some(CardSet {
        format,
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
            let name = card_name(noun, number, &card);
            card.called(name).table(|card| {
                let field = card.required("id");
                let id = field.text(LONGEST_NAME);
                if let Some(line) = id.and_then(|id| self.ids.insert(id, field.line())) {
                    let other =
                        line.map_or("another card".into(), |it| format!("the card on line {it}"));
                    field.blame(Problem::DuplicateId, format!("{other} has the same id"));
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
    PowerCard { power, upgraded, cost: amount(&card.required("cost")), text: wording(card) }
}

fn order(id: CardId, card: &mut Members<'_>) -> Order {
    Order {
        id,
        pay: bundle(&card.required("pay")),
        points: amount(&card.required("points")),
        gain: bundle(&card.optional("gain")),
        text: wording(card),
    }
}

fn technology(id: CardId, card: &mut Members<'_>, has_station: &mut bool) -> Technology {
    Technology {
        id,
        effects: effects(card, has_station),
        name: name(&card.optional("name")),
        industry: amount(&card.required("industry")),
        text: wording(card),
    }
}

fn church_card(id: CardId, card: &mut Members<'_>) -> ChurchCard {
    ChurchCard {
        id,
        faith: amount(&card.required("faith")),
        points: amount(&card.required("points")),
        gain: bundle(&card.optional("gain")),
        text: wording(card),
    }
}

fn bonus(id: CardId, card: &mut Members<'_>) -> Bonus {
    Bonus {
        id,
        gains: exactly(&card.required("gains"), |_, line| bundle(&line)),
        text: wording(card),
    }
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

fn name(field: &Field<'_>) -> Name {
    in_two_languages(field, LONGEST_NAME)
}

fn wording(card: &mut Members<'_>) -> Name {
    in_two_languages(&card.since_format_2("text"), LONGEST_WORDING)
}
