//! The format of a technology's effects.

use std::ops::RangeInclusive;

use super::{
    mistake::Problem,
    reader::{Field, Members},
    values::{MOST, amount, area_list, bundle, distinct, insert_once, payable},
};
use crate::game::{
    area::Area,
    bundle::Resource,
    effect::{
        Countable, Deed, Effect, Effects, Exchange, MOST_EFFECTS, Occasions, Purchase, Terms,
    },
    flags::Named,
};

const OPTIONS: RangeInclusive<usize> = 2..=4;
const POWER_AMOUNTS: RangeInclusive<u32> = 1..=3;
const KINDS: [&str; 7] =
    ["points", "points_per", "power", "reward", "exchange", "station", "share"];
const KINDS_OF_FORMAT_2: [&str; 3] = ["discount", "extra", "top_up"];

/// Reads `effect` or `effects`. `has_station` is kept across the set.
pub(super) fn effects(card: &mut Members<'_>, has_station: &mut bool) -> Effects {
    let fields = if card.has("effects") {
        card.forbid(&["effect"], "cannot stand beside `effects`: put it into that list");
        card.since_format_2("effects").list(1..=MOST_EFFECTS)
    } else {
        card.since_format_2("effects");
        vec![card.required("effect")]
    };

    let (mut effects, mut has_use) = (Vec::new(), false);
    for field in fields {
        let Some(effect) = field.table(effect) else { continue };
        // A card turns sideways as a whole, and taking it asks for one decision at most.
        let is_use = matches!(effect, Effect::Exchange(_) | Effect::Share | Effect::Station);
        if is_use && std::mem::replace(&mut has_use, true) {
            let cause = "a technology may have only one exchange, share or station";
            field.blame(Problem::ClashingEffects, cause);
        } else if effect == Effect::Station && std::mem::replace(has_station, true) {
            field.blame(Problem::SecondStation, "a set may have only one station");
        }
        effects.push(effect);
    }
    effects.into()
}

fn effect(effect: &mut Members<'_>) -> Option<Effect> {
    let kinds = KINDS.into_iter().chain(KINDS_OF_FORMAT_2);
    let is_new = |kind| KINDS_OF_FORMAT_2.contains(&kind);
    Some(match effect.required("kind").one_in_format(kinds, |kind| kind, is_new) {
        Some("points") => Effect::Points { points: amount(&effect.required("points")) },
        Some("points_per") => Effect::PointsPer {
            points: amount(&effect.required("points")),
            each: effect.since_format_2("each").number(1..=MOST).unwrap_or(1),
            per: countable(&effect.required("per"))?,
        },
        Some("power") => {
            let agent = effect.since_format_2("agent").boolean().unwrap_or_default();
            Effect::Power {
                areas: area_list(&effect.required_unless(agent, "areas")),
                amount: effect.since_format_2("amount").number(POWER_AMOUNTS).unwrap_or(1),
                agent,
            }
        }
        Some("reward") => reward(effect),
        Some("exchange") => Effect::Exchange(exchange(effect)),
        Some("station") => Effect::Station,
        Some("share") => Effect::Share,
        Some("discount") => Effect::Discount {
            on: distinct(&effect.required("on").one_or_list(Purchase::ALL.len())),
            yen: amount(&effect.required("yen")),
        },
        Some("extra") => Effect::Extra {
            amount: amount(&effect.required("amount")),
            of: effect.required("of").one_of(payable(), Resource::name)?,
        },
        Some("top_up") => Effect::TopUp { yen: amount(&effect.required("yen")) },
        _ => {
            // Without a kind, any key that some kind takes is given the benefit of the doubt.
            let keys = "points per each areas amount agent when agents pay gain options on of yen";
            keys.split(' ').for_each(|key| drop(effect.optional(key)));
            return None;
        }
    })
}

fn countable(field: &Field<'_>) -> Option<Countable> {
    use Countable::{Goods, Imports, Upgrade, Yen};
    let is_new = |per| matches!(per, Imports | Yen | Goods | Upgrade);
    field.one_in_format(Countable::ALL.iter().copied(), Countable::name, is_new)
}

fn reward(effect: &mut Members<'_>) -> Effect {
    let gain = bundle(&effect.required_unless(effect.is_format_2(), "gain"));
    let when = occasions(&effect.required("when"));
    let points = amount(&effect.since_format_2("points"));
    let field = effect.since_format_2("agents");
    let agents = amount(&field);
    // Any other occasion comes round again with the agent's own action, and could do so for ever.
    if agents > 0 && when != Occasions::of([Deed::Taken]) {
        field.blame(Problem::AgentsNeedTaken, "`agents` needs `when = \"taken\"` and no other");
    }
    Effect::Reward { when, gain, points, agents }
}

fn occasions(field: &Field<'_>) -> Occasions {
    #[derive(Clone, Copy)]
    enum Occasion {
        Deed(Deed),
        Area(Area),
    }
    let deeds = Deed::ALL.iter().copied().map(Occasion::Deed);
    let all = deeds.chain(Area::ALL.iter().copied().map(Occasion::Area));
    let name = |occasion| match occasion {
        Occasion::Deed(deed) => deed.name(),
        Occasion::Area(area) => area.name(),
    };
    let is_new = |it| !matches!(it, Occasion::Deed(Deed::Order | Deed::Build) | Occasion::Area(_));

    let mut when = Occasions::default();
    for item in field.one_or_list(all.clone().count()) {
        match item.one_in_format(all.clone(), name, is_new) {
            Some(Occasion::Deed(deed)) => insert_once(&mut when.deeds, deed, &item),
            Some(Occasion::Area(area)) => insert_once(&mut when.areas, area, &item),
            None => {}
        }
    }
    when
}

fn exchange(effect: &mut Members<'_>) -> Exchange {
    let options = effect.since_format_2("options");
    if !effect.has("options") {
        return Exchange::Fixed(terms(effect));
    }
    effect.forbid(&["pay", "gain", "points"], "cannot stand beside `options`: put it into one");
    Exchange::Choice { options: options.list(OPTIONS).iter().map(|it| it.table(terms)).collect() }
}

fn terms(terms: &mut Members<'_>) -> Terms {
    Terms {
        pay: bundle(&terms.optional("pay")),
        gain: bundle(&terms.required_unless(terms.has("points"), "gain")),
        points: amount(&terms.since_format_2("points")),
    }
}
