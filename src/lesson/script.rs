//! The lesson's deal, and every move of its game.

use std::sync::{Arc, LazyLock};

use crate::{
    game::{
        Area::{self, *},
        Building, Card, CardKind, CardSet, Deal, History,
        NamedAction::{self, EndTurn, Pass, Upgrade},
        Resource::{self, Fish, Silk, Tea},
        Seat,
    },
    protocol::Topic,
};

pub const LEARNER: Seat = Seat::Red;
const SHOP: NamedAction = NamedAction::Build { building: Building::Shop };
const TRADING_HOUSE: NamedAction = NamedAction::Build { building: Building::TradingHouse };

pub struct Step {
    pub topic: Topic,
    /// What the learner is to do.
    pub answer: Vec<NamedAction>,
    /// What is then played for them: the rival's turn, or a jump ahead.
    pub then: Vec<NamedAction>,
}

pub static SCRIPT: LazyLock<Vec<Step>> = LazyLock::new(|| {
    let step = |topic, action, then: &[_]| Step { topic, answer: vec![action], then: then.into() };
    let winning_turn =
        vec![boost(SilkMill), bonus("bonus-05"), SHOP, complete("order-25"), EndTurn];
    vec![
        step(Topic::FirstOrder, keep("order-05"), &[]),
        step(Topic::SecondOrder, keep("order-13"), &[keep("order-22"), keep("order-17")]),
        // Round 1
        step(Topic::Gather, place(TeaPlantation), &[]),
        step(Topic::Complete, complete("order-05"), &[]),
        step(Topic::Majority, EndTurn, &[place(Fishery), EndTurn]),
        step(Topic::Blocked, place(Laboratory), &[]),
        step(Topic::Technology, technology("fish-market"), &[]),
        step(Topic::Industry, EndTurn, &[place(SilkMill), EndTurn]),
        step(Topic::Church, place(Church), &[]),
        step(Topic::Offering, church_card("church-3", &[Tea]), &[]),
        step(Topic::Undo, EndTurn, &[place(Bank), EndTurn]),
        step(Topic::Boost, boost(CopperMine), &[]),
        step(Topic::Bonus, bonus("bonus-06"), &[]),
        step(Topic::Shop, SHOP, &[]),
        step(
            Topic::RoundEnd,
            EndTurn,
            &[place(Port), keep("order-18"), keep("order-16"), keep("order-12"), SHOP, EndTurn],
        ),
        // Round 2
        step(
            Topic::Upgrade,
            Upgrade { slot: 0 },
            &[Upgrade { slot: 0 }, place(Fishery), complete("order-22"), EndTurn],
        ),
        step(Topic::Customs, place(Customs), &[]),
        step(Topic::Agent, agent(Fishery), &[]),
        step(Topic::Catch, complete("order-13"), &[]),
        step(Topic::Goals, EndTurn, &[place(CopperMine), EndTurn]),
        step(Topic::Port, place(Port), &[]),
        step(Topic::Draw, keep("order-14"), &up_to_the_last_turn()),
        // Round 4
        Step { topic: Topic::Scoring, answer: Vec::new(), then: Vec::new() },
        Step { topic: Topic::Alone, answer: winning_turn, then: Vec::new() },
    ]
});

/// A line is a turn, or part of one.
fn up_to_the_last_turn() -> Vec<NamedAction> {
    let turns: &[&[NamedAction]] = &[
        &[complete("order-14"), EndTurn],
        &[place(TeaPlantation), complete("order-17"), EndTurn],
        &[place(Bank), EndTurn],
        &[place(Laboratory), technology("ice-cream"), Pass, EndTurn],
        &[place(Church), church_card("church-5", &[Fish]), SHOP],
        &[agent(Port), keep("order-25"), keep("order-06"), complete("order-06")],
        &[agent(Laboratory), technology("fire-brigade"), EndTurn],
        &[Upgrade { slot: 1 }, Upgrade { slot: 1 }],
        // Round 3
        &[place(TeaPlantation), EndTurn],
        &[place(SilkMill), complete("order-12"), agent(Customs)],
        &[agent(SilkMill), complete("order-18"), EndTurn],
        &[place(Port), keep("order-11"), keep("order-26"), EndTurn],
        &[place(Church), church_card("church-1", &[]), EndTurn],
        &[place(Fishery), complete("order-11"), EndTurn],
        &[place(Bank), EndTurn],
        &[place(Customs), SHOP, EndTurn],
        &[place(Laboratory), technology("sankeien"), TRADING_HOUSE, EndTurn],
        &[Pass],
        // Round 4
        &[place(Port), keep("order-20"), keep("order-24"), EndTurn],
        &[place(TeaPlantation), complete("order-26"), EndTurn],
        &[boost(CopperMine), complete("order-20"), SHOP, EndTurn],
        &[place(Customs), EndTurn],
        &[boost(Church), church_card("church-7", &[Silk, Fish]), SHOP],
        &[agent(TeaPlantation), complete("order-16"), EndTurn],
        &[place(Bank), EndTurn],
        &[place(Fishery), Pass, EndTurn],
    ];
    turns.concat()
}

pub fn new_game() -> History {
    let set = CardSet::built_in("meiji").expect("it ships");
    // A line for each draw, or for each round's row.
    let orders = "order-05 order-13 order-28
        order-22 order-17 order-30
        order-18 order-16 order-12 order-32
        order-14 order-23
        order-25 order-06 order-29
        order-11 order-26 order-27
        order-20 order-24 order-19";
    let technologies = "fish-market the-bund cannery mail-steamer rickshaw
        ice-cream fire-brigade telephone dictionary iron-pier
        sankeien comprador dry-dock ironworks reed-organ
        marine-insurance railway postal-savings united-club foreign-mail";
    let deal = Deal {
        first: LEARNER,
        orders: deck(&set, orders),
        technologies: deck(&set, technologies),
        church_cards: deck(&set, "church-3 church-1 church-5 church-7 church-8 church-9"),
        bonuses: deck(&set, "bonus-06 bonus-05 bonus-03 bonus-01"),
    };
    History::new(set, Arc::new(deal))
}

/// A whole deck, with the cards of these ids on top.
fn deck<T: CardKind, Deck: FromIterator<Card<T>>>(set: &CardSet, top: &str) -> Deck {
    let top: Vec<Card<T>> = top.split_whitespace().flat_map(|id| set.find(id)).collect();
    top.iter().copied().chain(set.cards().filter(|card| !top.contains(card))).collect()
}

pub fn place(area: Area) -> NamedAction {
    NamedAction::Place { area, boost: false }
}

pub fn boost(area: Area) -> NamedAction {
    NamedAction::Place { area, boost: true }
}

fn agent(area: Area) -> NamedAction {
    NamedAction::UseAgent { area, boost: false }
}

fn keep(card: &str) -> NamedAction {
    NamedAction::KeepOrder { card: card.into() }
}

fn complete(card: &str) -> NamedAction {
    NamedAction::CompleteOrder { card: card.into() }
}

pub fn technology(card: &str) -> NamedAction {
    NamedAction::TakeTechnology { card: card.into() }
}

fn church_card(card: &str, offer: &[Resource]) -> NamedAction {
    NamedAction::TakeChurchCard { card: card.into(), offer: offer.into() }
}

fn bonus(card: &str) -> NamedAction {
    NamedAction::TakeBonus { card: card.into() }
}
