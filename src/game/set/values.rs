//! The values that cards, effects and areas are made of, and their bounds.

use super::{mistake::Problem, reader::Field};
use crate::game::{
    area::Area,
    bundle::{Bundle, Resource},
    card::Name,
    flags::{Flags, Named},
};

/// Every number fits on a card. `game::tests::bounds` shows that no sum of them can overflow.
pub(crate) const MOST: u32 = 99;
/// In characters, for an id or a name.
pub(super) const LONGEST_NAME: usize = 64;

pub(super) fn amount(field: &Field<'_>) -> u32 {
    field.number(0..=MOST).unwrap_or_default()
}

/// The keys of a bundle.
pub(super) fn payable() -> impl Iterator<Item = Resource> {
    Resource::ALL.iter().copied().filter(|&resource| resource != Resource::Cleared)
}

pub(super) fn bundle(field: &Field<'_>) -> Bundle {
    field.table(|amounts| {
        let mut bundle = Bundle::default();
        amounts.forbid(&["cleared"], "cannot be paid or gained: only customs clears imports");
        for resource in payable() {
            bundle[resource] = amount(&amounts.optional(resource.name()));
        }
        bundle
    })
}

/// `{ en = "…", ja = "…" }` with either left out, or one text for both languages.
pub(super) fn in_two_languages(field: &Field<'_>, most_characters: usize) -> Name {
    let text = |field: &Field<'_>| match field.as_text() {
        // A name left blank is as good as left out.
        Some(text) if text.trim().is_empty() => None,
        _ => field.text(most_characters).map(str::to_owned),
    };
    if field.as_text().is_some() {
        let both = text(field);
        return Name { en: both.clone(), ja: both };
    }
    field.table(|name| Name { en: text(&name.optional("en")), ja: text(&name.optional("ja")) })
}

pub(super) fn area_list(field: &Field<'_>) -> Flags<Area> {
    distinct(&field.list(0..=Area::ALL.len()))
}

/// The members that these items name, each once.
pub(super) fn distinct<T: Named>(items: &[Field<'_>]) -> Flags<T> {
    let mut members = Flags::EMPTY;
    for item in items {
        if let Some(member) = item.one_of(T::ALL.iter().copied(), T::name) {
            insert_once(&mut members, member, item);
        }
    }
    members
}

pub(super) fn insert_once<T: Named>(members: &mut Flags<T>, member: T, item: &Field<'_>) {
    if !members.insert(member) {
        item.blame(Problem::ListedTwice, format!("{} is listed twice", member.name()));
    }
}
