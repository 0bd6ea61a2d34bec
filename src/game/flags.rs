//! Small enums whose members are named in files and on the wire, and sets of them.

use std::{fmt, marker::PhantomData};

use serde::{Serialize, Serializer};

/// An enum of at most 16 members, each with a fixed name.
pub trait Named: Copy + 'static {
    /// Every member, in order.
    const ALL: &'static [Self];

    /// The member's place in [`Self::ALL`].
    fn index(self) -> usize;
    /// How files and messages spell the member.
    fn name(self) -> &'static str;
}

/// Declares a [`Named`] enum, so that each name is written once for serde and for the set reader.
macro_rules! named_enum {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($member:ident = $text:tt,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $visibility enum $name {
            $(#[serde(rename = $text)] $member,)+
        }

        impl $crate::game::flags::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$member),+];

            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$member => $text,)+
                }
            }
        }
    };
}
pub(super) use named_enum;

/// A set of an enum's members. It iterates, and serializes as a list, in the enum's order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flags<T>(u16, PhantomData<T>);

impl<T: Named> Flags<T> {
    pub const EMPTY: Self = Self(0, PhantomData);

    pub fn contains(self, member: T) -> bool {
        self.0 & (1 << member.index()) != 0
    }

    /// Returns whether the member is new.
    pub fn insert(&mut self, member: T) -> bool {
        let new = !self.contains(member);
        self.0 |= 1 << member.index();
        new
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        T::ALL.iter().copied().filter(move |&member| self.contains(member))
    }

    /// Whether every member of this set is in `other`.
    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Whether the two have a member in common.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }

    /// Every subset with exactly `size` members.
    pub fn subsets(self, size: u32) -> impl Iterator<Item = Self> {
        // Gosper's hack: the next larger number with as many bits set.
        let next = |&bits: &u32| {
            let carried = bits + (bits & bits.wrapping_neg());
            (bits > 0).then(|| carried | (bits ^ carried) >> (bits.trailing_zeros() + 2))
        };
        std::iter::successors((size <= self.count()).then(|| (1 << size) - 1), next)
            .take_while(move |&bits| bits <= self.0.into())
            .map(|bits| Self(bits as u16, PhantomData))
            .filter(move |subset| subset.is_within(self))
    }
}

impl<T: Named> Default for Flags<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Named> FromIterator<T> for Flags<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()), PhantomData)
    }
}

impl<T: Named> fmt::Debug for Flags<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(T::name)).finish()
    }
}

impl<T: Named> Serialize for Flags<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(T::name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::bundle::Resource;

    #[test]
    fn subsets_are_those_that_brute_force_finds() {
        let flags = |bits| Flags::<Resource>(bits, PhantomData);
        for (set, size) in (0..256).flat_map(|set| (0..10).chain([99]).map(move |size| (set, size)))
        {
            let expected =
                (0..=set).filter(|bits: &u16| bits & !set == 0 && bits.count_ones() == size);
            assert!(flags(set).subsets(size).eq(expected.map(flags)), "{size} of {set:#b}");
        }
    }
}
