//! What is valid in a set but can hardly be meant. None of it may become a mistake, since stored
//! sets must stay readable.

use std::fmt;

use serde::Serialize;

use super::{
    CardSet,
    areas::{Port, Track},
    mistake::{MOST_FOUND, Mistake},
    read::{BONUS, CHURCH_CARD, ORDER, TECHNOLOGY, card_name},
    reader::Field,
};
use crate::game::{
    area::Area,
    bundle::{Bundle, Resource},
    card::ChurchCard,
    effect::{Countable, Effect, Exchange, Terms},
    flags::{Flags, Named},
    rules::{CHURCH_ROW, RULES, TECHNOLOGIES_IN_PLAY},
};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Warning {
    #[serde(flatten)]
    kind: WarningKind,
    /// As in a mistake. It may end in an optional key that the file leaves out.
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    line: Option<usize>,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
enum WarningKind {
    NoAreas,
    GivesNothing,
    NoProfit,
    CostsNothing,
    NoUpgrade,
    OutOfReach { most: u32 },
    AllZero,
    KeepsMoreThanDrawn { power: u32 },
    NoRates,
}

impl WarningKind {
    fn explain(self, key: &str) -> String {
        match self {
            Self::NoAreas => format!("`{key}` is empty, so the power counts nowhere"),
            Self::GivesNothing => format!("`{key}` gives nothing"),
            Self::NoProfit => format!("`{key}` gives no more than is paid"),
            Self::CostsNothing => format!("`{key}` is empty, so it costs nothing"),
            Self::NoUpgrade => format!("`{key}` equals `power`, so the upgrade does nothing"),
            Self::OutOfReach { most } => format!("`{key}` is out of reach: {most} is the most"),
            Self::AllZero => format!("`{key}` is 0 at every power"),
            Self::KeepsMoreThanDrawn { power } => {
                format!("`{key}` is more than `draw` at power {power}")
            }
            Self::NoRates => format!("`{key}` is empty, so nothing can be traded"),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// `set` is what was read from `root`, with stand-ins where it has `mistakes`.
pub(super) fn find(set: &CardSet, root: &Field<'_>, mistakes: &[Mistake]) -> Vec<Warning> {
    // Past that many, a card may have mistakes that were not noted.
    if mistakes.len() >= MOST_FOUND {
        return Vec::new();
    }
    let mut finder = Finder { set, mistakes, warnings: Vec::new() };
    finder.cards(root);
    finder.areas(&root.peek("areas"));
    finder.warnings.sort_by_key(|warning| warning.line);
    finder.warnings.truncate(MOST_FOUND);
    finder.warnings
}

struct Finder<'a> {
    set: &'a CardSet,
    mistakes: &'a [Mistake],
    warnings: Vec<Warning>,
}

impl Finder<'_> {
    fn cards(&mut self, root: &Field<'_>) {
        use WarningKind::{CostsNothing, GivesNothing, NoUpgrade, OutOfReach};
        let set = self.set;
        for (card, field) in self.sound(&set.power_cards, &root.peek("power_cards"), "power card") {
            self.warn_if(card.upgraded == card.power, &field, "upgraded", NoUpgrade);
        }
        for (card, field) in self.sound(&set.orders, &root.peek("orders"), ORDER) {
            self.warn_if(card.pay.is_empty(), &field, "pay", CostsNothing);
            self.warn_if(card.points == 0 && card.gain.is_empty(), &field, "points", GivesNothing);
        }
        for (card, field) in self.sound(&set.technologies, &root.peek("technologies"), TECHNOLOGY) {
            let mut fields = field.peek("effects").peek_items();
            fields.push(field.peek("effect"));
            card.effects.iter().zip(fields).for_each(|(effect, field)| self.effect(effect, &field));
        }
        // It depends on other cards, which an unfinished set may yet gain.
        let most = if self.mistakes.is_empty() { most_faith(set) } else { u32::MAX };
        for (card, field) in self.sound(&set.church_cards, &root.peek("church_cards"), CHURCH_CARD)
        {
            let &ChurchCard { faith, points, gain, .. } = card;
            self.warn_if(faith > most, &field, "faith", OutOfReach { most });
            self.warn_if(points == 0 && gain.is_empty(), &field, "points", GivesNothing);
        }
        for (card, field) in self.sound(&set.bonuses, &root.peek("bonuses"), BONUS) {
            self.warn_if(card.gains.iter().all(Bundle::is_empty), &field, "gains", GivesNothing);
        }
    }

    fn effect(&mut self, effect: &Effect, field: &Field<'_>) {
        use WarningKind::{GivesNothing, NoAreas, OutOfReach};
        match *effect {
            Effect::Points { points } => self.warn_if(points == 0, field, "points", GivesNothing),
            Effect::PointsPer { per, points, each } => {
                self.warn_if(points == 0, field, "points", GivesNothing);
                let most = most_owned(per).unwrap_or(u32::MAX);
                self.warn_if(each > most, field, "each", OutOfReach { most });
            }
            Effect::Power { areas, agent, .. } => {
                self.warn_if(areas == Flags::EMPTY && !agent, field, "areas", NoAreas);
            }
            Effect::Reward { gain, points, agents, .. } => {
                self.warn_if(gain.is_empty() && points + agents == 0, field, "gain", GivesNothing);
            }
            Effect::Exchange(Exchange::Fixed(terms)) => self.terms(terms, field),
            Effect::Exchange(Exchange::Choice { ref options }) => {
                for (&terms, field) in options.iter().zip(field.peek("options").peek_items()) {
                    self.terms(terms, &field);
                }
            }
            Effect::Discount { yen, .. } | Effect::TopUp { yen } => {
                self.warn_if(yen == 0, field, "yen", GivesNothing);
            }
            Effect::Extra { amount, .. } => {
                self.warn_if(amount == 0, field, "amount", GivesNothing)
            }
            Effect::Station | Effect::Share => {}
        }
    }

    fn terms(&mut self, Terms { pay, gain, points }: Terms, field: &Field<'_>) {
        let kind = if gain.is_empty() { WarningKind::GivesNothing } else { WarningKind::NoProfit };
        self.warn_if(points == 0 && pay.covers(&gain), field, "gain", kind);
    }

    fn areas(&mut self, fields: &Field<'_>) {
        use WarningKind::{AllZero, CostsNothing, KeepsMoreThanDrawn, NoRates};
        let areas = &self.set.areas;
        let field = |area: Area| fields.peek(area.name()).called(format!("area {}", area.name()));
        let tracks = [
            (Area::Fishery, "gain", &areas.fishery.gain),
            (Area::TeaPlantation, "gain", &areas.tea_plantation.gain),
            (Area::SilkMill, "gain", &areas.silk_mill.gain),
            (Area::CopperMine, "gain", &areas.copper_mine.gain),
            (Area::Bank, "gain", &areas.bank.gain),
            (Area::Customs, "clear", &areas.customs.clear),
            (Area::Port, "draw", &areas.port.draw),
            (Area::Port, "keep", &areas.port.keep),
            (Area::Chinatown, "trades", &areas.chinatown.trades),
        ];
        for (area, key, track) in tracks {
            let field = field(area);
            self.warn_if(
                track.most() == 0 && self.is_sound(&field.peek(key)),
                &field,
                key,
                AllZero,
            );
        }

        let port = field(Area::Port);
        if let Some(power) = first_power_keeping_more(&areas.port) {
            let is_news = self.is_sound(&port) && areas.port.draw.most() > 0;
            self.warn_if(is_news, &port, "keep", KeepsMoreThanDrawn { power });
        }

        let (chinatown, rates) = (field(Area::Chinatown), &areas.chinatown.rates);
        let list = chinatown.peek("rates");
        self.warn_if(rates.is_empty() && self.is_sound(&list), &chinatown, "rates", NoRates);
        for (rate, field) in self.sound(rates, &list, "Chinatown rate") {
            self.warn_if(rate.pay.is_empty(), &field, "pay", CostsNothing);
            self.terms(Terms { pay: rate.pay, gain: rate.gain, points: 0 }, &field);
        }
    }

    /// The cards of a list that have no mistake, each with its field.
    fn sound<'c, 'f, T>(
        &self,
        cards: &'c [T],
        list: &Field<'f>,
        noun: &str,
    ) -> Vec<(&'c T, Field<'f>)> {
        let named = (1..).zip(list.peek_items()).map(|(number, field)| {
            let name = card_name(noun, number, &field);
            field.called(name)
        });
        cards.iter().zip(named).filter(|(_, field)| self.is_sound(field)).collect()
    }

    /// Whether what was read here is what the file says, and no stand-in.
    fn is_sound(&self, field: &Field<'_>) -> bool {
        !field.is_absent() && !self.mistakes.iter().any(|it| it.path.starts_with(field.path()))
    }

    fn warn_if(&mut self, condition: bool, table: &Field<'_>, key: &str, kind: WarningKind) {
        if condition {
            let field = table.peek(key);
            self.warnings.push(Warning {
                kind,
                path: field.path().to_owned(),
                line: field.line().or(table.line()),
                message: field.message(&kind.explain(field.key())),
            });
        }
    }
}

fn first_power_keeping_more(Port { draw, keep }: &Port) -> Option<u32> {
    let length = |Track(entries): &Track| entries.len() as u32;
    (1..=length(draw).max(length(keep))).find(|&power| keep.at(power) > draw.at(power))
}

/// How many the rules let one player have, where they set a bound.
fn most_owned(thing: Countable) -> Option<u32> {
    match thing {
        Countable::Shop => Some(RULES.shops),
        Countable::TradingHouse => Some(RULES.trading_house_prices.len() as u32),
        Countable::Technology => Some(TECHNOLOGIES_IN_PLAY as u32),
        Countable::ChurchCard => Some(CHURCH_ROW as u32),
        Countable::Upgrade => Some(RULES.rounds - 1),
        _ => None,
    }
}

/// The faith that a player could meet with everything on their side.
fn most_faith(set: &CardSet) -> u32 {
    /// A boost, a shop and a trading house.
    const PLUS: u32 = 3;
    let base = set.power_cards.iter().map(|card| card.upgraded).fold(RULES.agent_power, u32::max);
    let effects = set.technologies.iter().flat_map(|card| card.effects.iter());
    let technologies = effects.map(|effect| match *effect {
        Effect::Power { areas, amount, agent } if agent || areas.contains(Area::Church) => amount,
        Effect::Station => 1,
        _ => 0,
    });
    base + PLUS + technologies.sum::<u32>() + Resource::OFFERINGS.len() as u32
}
