use std::{
    fmt,
    ops::{AddAssign, Index, IndexMut, SubAssign},
};

use serde::{Serialize, Serializer};

use super::flags::{Flags, Named, named_enum};

named_enum! {
    /// What a player's stock is made of.
    pub enum Resource {
        Copper = "copper",
        Silk = "silk",
        Tea = "tea",
        Fish = "fish",
        Yen = "yen",
        Imports = "imports",
        Cleared = "cleared",
        Boosts = "boosts",
    }
}

impl Resource {
    pub(crate) const GOODS: [Self; 4] = [Self::Copper, Self::Silk, Self::Tea, Self::Fish];
    /// What the church accepts.
    pub(crate) const OFFERINGS: [Self; 6] =
        [Self::Copper, Self::Silk, Self::Tea, Self::Fish, Self::Yen, Self::Imports];
}

/// An amount of each resource: a stock, a price or a gain. It serializes without its zeros.
///
/// No valid set lets an amount reach `u32::MAX`, as `game::tests::bounds` works out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "{ [key in Resource]?: number }"))]
pub struct Bundle([u32; 8]);

impl Bundle {
    pub(crate) fn of(resource: Resource, amount: u32) -> Self {
        let mut bundle = Self::default();
        bundle[resource] = amount;
        bundle
    }

    pub(crate) fn yen(amount: u32) -> Self {
        Self::of(Resource::Yen, amount)
    }

    pub(crate) fn one_of_each(kinds: Flags<Resource>) -> Self {
        Self(std::array::from_fn(|index| kinds.contains(Resource::ALL[index]).into()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether this stock can pay `price`. With no early exit it is a few vector instructions.
    pub(crate) fn covers(&self, price: &Self) -> bool {
        self.0.iter().zip(price.0).fold(true, |covers, (&amount, price)| covers & (amount >= price))
    }

    /// What this stock is short of to pay `price`.
    pub(crate) fn lacks(&self, price: &Self) -> Self {
        Self(std::array::from_fn(|index| price.0[index].saturating_sub(self.0[index])))
    }

    /// The resources of which there are any, with their amounts.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Resource, u32)> {
        Resource::ALL.iter().copied().zip(self.0).filter(|&(_, amount)| amount > 0)
    }
}

impl Index<Resource> for Bundle {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        &self.0[resource.index()]
    }
}

impl IndexMut<Resource> for Bundle {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        &mut self.0[resource.index()]
    }
}

impl AddAssign for Bundle {
    fn add_assign(&mut self, gain: Self) {
        self.0.iter_mut().zip(gain.0).for_each(|(amount, gain)| *amount += gain);
    }
}

impl SubAssign for Bundle {
    fn sub_assign(&mut self, price: Self) {
        self.0.iter_mut().zip(price.0).for_each(|(amount, price)| *amount -= price);
    }
}

impl fmt::Display for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.iter().map(|(resource, amount)| format!("{amount} {}", resource.name()));
        f.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for Bundle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
