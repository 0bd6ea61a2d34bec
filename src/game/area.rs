use super::flags::named_enum;

named_enum! {
    /// The ten places where a power card or an agent can act.
    pub enum Area {
        Fishery = "fishery",
        TeaPlantation = "tea_plantation",
        SilkMill = "silk_mill",
        CopperMine = "copper_mine",
        Bank = "bank",
        Chinatown = "chinatown",
        Port = "port",
        Laboratory = "laboratory",
        Church = "church",
        Customs = "customs",
    }
}

named_enum! {
    /// What a player can build on an area.
    pub enum Building {
        Shop = "shop",
        TradingHouse = "trading_house",
    }
}
