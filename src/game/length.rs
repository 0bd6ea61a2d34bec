//! How long a game can be.
//!
//! Only an area action can be repeated within a turn, and each spends a power card or an agent.
//! Agents come from goals and from taking a technology, each of which happens once.

use super::{
    effect::Effect,
    flags::Named,
    rules::{Goal, RULES, TECHNOLOGIES_IN_PLAY},
    set::CardSet,
};

impl CardSet {
    /// No game of this set has more actions, if none is undone.
    pub(crate) fn most_actions(&self) -> usize {
        self.most_actions_with(self.most_agents())
    }

    /// The same, if the two players send only so many agents.
    pub(crate) fn most_actions_with(&self, agents: usize) -> usize {
        let (turns, rounds) = ((RULES.rounds * RULES.turns) as usize, RULES.rounds as usize);
        // Its start, its trades, a pass, a bonus card and a building.
        let area_action = self.areas.chinatown.trades.most() as usize + 4;
        // An order is kept and completed once, and a technology is used once a round.
        let cards = 2 * self.orders.len() + TECHNOLOGIES_IN_PLAY * rounds;
        let (turn_ends, upgrades) = (turns, 2 * rounds);
        (turns + agents) * area_action + cards + turn_ends + upgrades
    }

    fn most_agents(&self) -> usize {
        let agents = |effect: &Effect| match *effect {
            Effect::Reward { agents, .. } => agents as usize,
            _ => 0,
        };
        let effects = self.technologies.iter().flat_map(|technology| technology.effects.iter());
        2 * Goal::ALL.len() + effects.map(agents).sum::<usize>()
    }
}
