//! The numbers printed on the areas.

use serde::Serialize;

use crate::game::bundle::Bundle;

/// Amounts by power, starting at 1. The last entry also serves every higher power.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Track(pub(super) Vec<u32>);

impl Track {
    pub fn at(&self, power: u32) -> u32 {
        let entry = self.0.get(power.saturating_sub(1) as usize).or(self.0.last());
        entry.copied().unwrap_or_default()
    }

    pub fn most(&self) -> u32 {
        self.0.iter().copied().max().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Areas {
    pub fishery: Producer,
    pub tea_plantation: Producer,
    pub silk_mill: Producer,
    pub copper_mine: Producer,
    pub bank: Producer,
    pub chinatown: Chinatown,
    pub port: Port,
    pub laboratory: Laboratory,
    pub customs: Customs,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Producer {
    pub gain: Track,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Chinatown {
    pub trades: Track,
    pub rates: Vec<Rate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Rate {
    pub pay: Bundle,
    pub gain: Bundle,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Port {
    pub draw: Track,
    pub keep: Track,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Laboratory {
    pub yen_per_industry: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Customs {
    pub clear: Track,
}
