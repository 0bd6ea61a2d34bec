//! What the active player's technologies pay by themselves: rewards, extras and top-ups.
//!
//! No payout is an occasion for another, so none can start a chain.

use super::{
    bundle::{Bundle, Resource},
    card::{Card, Technology},
    effect::{Deed, Effect, Occasions},
    event::{Event, Witness},
    state::Game,
};

/// What one effect pays once.
#[derive(Clone, Copy, Default, PartialEq)]
struct Payout {
    gain: Bundle,
    points: u32,
    agents: u32,
}

impl Payout {
    fn stock(resource: Resource, amount: u32) -> Option<Self> {
        (amount > 0).then(|| Self { gain: Bundle::of(resource, amount), ..Self::default() })
    }

    fn reward(effect: &Effect, happening: Occasions) -> Option<Self> {
        match *effect {
            Effect::Reward { when, gain, points, agents } if when.overlaps(happening) => {
                Some(Self { gain, points, agents })
            }
            _ => None,
        }
    }
}

impl Game {
    pub(super) fn pay_rewards(&mut self, happening: Occasions, witness: &mut impl Witness) {
        self.pay_out(witness, |_, effect, _| Payout::reward(effect, happening));
    }

    /// How much of a resource the rewards for this happening would bring.
    pub(super) fn rewards_in(&self, resource: Resource, happening: Occasions) -> u32 {
        let rewards = self.me().effects(&self.set).filter_map(|it| Payout::reward(it, happening));
        rewards.map(|reward| reward.gain[resource]).sum()
    }

    /// Taking a technology is `taken` to that card, and `technology` to the earlier ones.
    pub(super) fn pay_rewards_for(&mut self, taken: Card<Technology>, witness: &mut impl Witness) {
        self.pay_out(witness, |card, effect, _| {
            let deed = if card == taken { Deed::Taken } else { Deed::Technology };
            Payout::reward(effect, Occasions::of([deed]))
        });
    }

    /// Adds to what an area, a card other than a technology, or a trade has just brought.
    pub(super) fn pay_extras(&mut self, brought: Bundle, witness: &mut impl Witness) {
        self.pay_out(witness, |_, effect, _| match *effect {
            Effect::Extra { of, amount } if brought[of] > 0 => Payout::stock(of, amount),
            _ => None,
        });
    }

    pub(super) fn top_up(&mut self, witness: &mut impl Witness) {
        self.pay_out(witness, |_, effect, stock| match *effect {
            Effect::TopUp { yen } => {
                Payout::stock(Resource::Yen, yen.saturating_sub(stock[Resource::Yen]))
            }
            _ => None,
        });
    }

    /// Pays what is `due` from each effect in the order taken, given the stock by then.
    fn pay_out(
        &mut self,
        witness: &mut impl Witness,
        due: impl Fn(Card<Technology>, &Effect, &Bundle) -> Option<Payout>,
    ) {
        let (seat, set) = (self.mover, &*self.set);
        let me = &mut self.players[seat];
        for &card in me.technologies.iter() {
            for effect in set[card].effects.iter() {
                let Some(Payout { gain, points, agents }) = due(card, effect, &me.stock) else {
                    continue;
                };
                me.stock += gain;
                me.kept_points += points;
                me.agents += agents;
                witness.sees(|| Event::Rewarded { seat, card: set.id(card), gain, points, agents });
            }
        }
    }
}
