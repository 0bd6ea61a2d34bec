//! Rough prices in points, which let features sum up unlike things. The weights refine them.

use crate::game::{Area, Bundle, CardSet, Named, Resource};

/// Prices are kept in tenths of a point, as whole numbers add up faster.
const TENTH: f32 = 0.1;
/// What one action on an area is taken to be worth.
const ACTION: u32 = 40;
const YEN: u32 = 8;
const IMPORT: u32 = 25;
const BOOST: u32 = 25;

/// Where each good is made.
pub(super) const SOURCES: [(Resource, Area); 4] = [
    (Resource::Copper, Area::CopperMine),
    (Resource::Silk, Area::SilkMill),
    (Resource::Tea, Area::TeaPlantation),
    (Resource::Fish, Area::Fishery),
];

pub(super) struct Prices(Bundle);

impl Prices {
    /// A good is the dearer, the less of it one action makes in this set.
    pub fn new(set: &CardSet) -> Self {
        let mut prices = Bundle::default();
        prices[Resource::Yen] = YEN;
        prices[Resource::Imports] = IMPORT;
        prices[Resource::Boosts] = BOOST;
        for (good, _) in SOURCES {
            let in_a_round: u32 =
                set.power_cards.iter().map(|card| harvest(set, good, card.power)).sum();
            prices[good] = (4 * ACTION / in_a_round.max(4)).max(1);
        }
        Self(prices)
    }

    pub fn each(&self, resource: Resource) -> f32 {
        self.0[resource] as f32 * TENTH
    }

    pub fn of(&self, bundle: &Bundle) -> f32 {
        let tenths = Resource::ALL.iter().map(|&resource| bundle[resource] * self.0[resource]);
        tenths.sum::<u32>() as f32 * TENTH
    }
}

/// How much of a good one action of this power makes.
pub(super) fn harvest(set: &CardSet, good: Resource, power: u32) -> u32 {
    let source = match good {
        Resource::Copper => &set.areas.copper_mine,
        Resource::Silk => &set.areas.silk_mill,
        Resource::Tea => &set.areas.tea_plantation,
        Resource::Fish => &set.areas.fishery,
        _ => return 0,
    };
    source.gain.at(power)
}
