//! What the active player may do. [`Game::check`] is the only judge: the list of legal actions is
//! the candidates that pass it.

use std::ops::ControlFlow;

use super::{
    action::Action,
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Card, ChurchCard, Effect, Technology},
    flags::{Flags, Named},
    refusal::{Refusal, require},
    rules::RULES,
    state::Game,
    step::Step,
};

impl Game {
    /// Every action that the active player may take, each once. Empty only when the game is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(32);
        self.list_legal(&mut actions);
        actions
    }

    /// [`Game::legal_actions`] into a buffer that a search can reuse.
    pub(crate) fn list_legal(&self, actions: &mut Vec<Action>) {
        actions.clear();
        let _ = self.each_choice::<()>(|action| {
            actions.push(action);
            ControlFlow::Continue(())
        });
        if self.step.is_optional() {
            actions.push(Action::Pass);
        }
    }

    /// Whether anything but `pass` is legal.
    pub(super) fn has_choice(&self) -> bool {
        self.each_choice(ControlFlow::Break).is_break()
    }

    /// Visits the legal actions other than `pass`.
    fn each_choice<B>(&self, mut visit: impl FnMut(Action) -> ControlFlow<B>) -> ControlFlow<B> {
        let me = self.me();
        let mut consider = |action| match self.check(action) {
            Ok(()) => visit(action),
            Err(_) => ControlFlow::Continue(()),
        };
        let areas = || Area::ALL.iter().copied();
        let targets = || areas().flat_map(|area| [(area, false), (area, true)]);

        match self.step {
            Step::Opening { .. } | Step::Port { .. } => self
                .drawn(self.mover)
                .iter()
                .copied()
                .map(Action::KeepOrder)
                .try_for_each(&mut consider),
            Step::Place => {
                targets().try_for_each(|(area, boost)| consider(Action::Place { area, boost }))
            }
            Step::Chinatown { .. } => (0..self.set.areas.chinatown.rates.len() as u8)
                .try_for_each(|rate| consider(Action::Trade { rate })),
            Step::Laboratory { .. } => self
                .technology_row
                .into_iter()
                .flatten()
                .map(Action::TakeTechnology)
                .try_for_each(&mut consider),
            Step::Station { .. } => areas().map(Action::PlaceStation).try_for_each(&mut consider),
            Step::Church { power } => self.church_row.into_iter().flatten().try_for_each(|card| {
                let mut offers = me.offerable().subsets(self.offerings_needed(card, power));
                offers.try_for_each(|offer| consider(Action::TakeChurchCard { card, offer }))
            }),
            Step::Bonus { .. } => {
                self.bonus_row.into_iter().map(Action::TakeBonus).try_for_each(&mut consider)
            }
            Step::Build { .. } => {
                Building::ALL.iter().copied().map(Action::Build).try_for_each(&mut consider)
            }
            Step::Finish => consider(Action::EndTurn),
            Step::Upgrade => (0..me.power_cards.len() as u8)
                .try_for_each(|slot| consider(Action::Upgrade { slot })),
            Step::Over => ControlFlow::Continue(()),
        }?;

        if me.agents > 0 {
            targets().try_for_each(|(area, boost)| consider(Action::UseAgent { area, boost }))?;
        }
        me.orders.iter().copied().map(Action::CompleteOrder).try_for_each(&mut consider)?;
        me.technologies.iter().copied().map(Action::UseTechnology).try_for_each(&mut consider)
    }

    /// Whether the active player may take this action, and if not, why.
    // Inlined so that each caller above, whose kind of action is fixed, keeps one arm of the match.
    #[inline(always)]
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        let me = self.me();
        match (self.step, action) {
            (Step::Opening { .. } | Step::Port { .. }, Action::KeepOrder(card)) => {
                require(self.drawn(self.mover).contains(&card), Refusal::NotAvailable)
            }
            (Step::Place, Action::Place { area, boost }) => {
                let has_room = !self.is_blocked(area) || me.ready_share(&self.set).is_some();
                require(has_room, Refusal::Occupied)?;
                self.check_boost(boost)
            }
            (Step::Place | Step::Finish, Action::UseAgent { boost, .. }) => {
                require(me.agents > 0, Refusal::NoAgent)?;
                self.check_boost(boost)
            }
            (Step::Chinatown { .. }, Action::Trade { rate }) => {
                let rate = self.set.areas.chinatown.rates.get(usize::from(rate));
                self.check_price(&rate.ok_or(Refusal::UnknownRate)?.pay)
            }
            (Step::Laboratory { power }, Action::TakeTechnology(card)) => {
                require(self.technology_row.contains(&Some(card)), Refusal::NotAvailable)?;
                self.check_price(&Bundle::yen(self.technology_price(card, power)))
            }
            (Step::Church { power }, Action::TakeChurchCard { card, offer }) => {
                require(self.church_row.contains(&Some(card)), Refusal::NotAvailable)?;
                self.check_offer(offer, self.offerings_needed(card, power))
            }
            (Step::Bonus { .. }, Action::TakeBonus(card)) => {
                require(self.bonus_row.contains(&card), Refusal::NotAvailable)
            }
            (Step::Build { area, .. }, Action::Build(building)) => self.check_site(area, building),
            (Step::Upgrade, Action::Upgrade { slot }) => {
                let slot = usize::from(slot);
                let card = me.power_cards.get(slot).ok_or(Refusal::UnknownSlot)?;
                require(!card.upgraded, Refusal::AlreadyUpgraded)?;
                self.check_price(&Bundle::yen(self.set.power_cards[slot].cost))
            }
            (step, Action::CompleteOrder(card)) if step.is_in_turn() => {
                require(me.orders.contains(&card), Refusal::NotAvailable)?;
                self.check_price(&self.set[card].pay)
            }
            (step, Action::UseTechnology(card)) if step.is_in_turn() => {
                require(me.technologies.contains(&card), Refusal::NotAvailable)?;
                let Effect::Exchange { pay, .. } = &self.set[card].effect else {
                    return Err(Refusal::NotAnExchange);
                };
                require(!me.sideways.contains(&card), Refusal::Sideways)?;
                self.check_price(pay)
            }
            (step, Action::Pass) if step.is_optional() => Ok(()),
            (Step::Station { .. }, Action::PlaceStation(_)) | (Step::Finish, Action::EndTurn) => {
                Ok(())
            }
            _ => Err(Refusal::WrongStep),
        }
    }

    /// Whether a legal action would show a hidden card or hand over, so that it cannot be undone.
    pub(crate) fn is_final(&self, action: Action) -> bool {
        match action {
            Action::Place { area: Area::Port, boost } => {
                self.port_draw(self.power(self.card_power(), Area::Port, boost)) > 0
            }
            Action::UseAgent { area: Area::Port, boost } => {
                self.port_draw(self.power(RULES.agent_power, Area::Port, boost)) > 0
            }
            Action::KeepOrder(_) => self.step == Step::Opening { keep: 1 },
            Action::TakeBonus(_) | Action::EndTurn => true,
            _ => self.step == Step::Upgrade,
        }
    }

    /// The yen that a technology costs at this power.
    pub(crate) fn technology_price(&self, card: Card<Technology>, power: u32) -> u32 {
        self.set[card].industry.saturating_sub(power) * self.set.areas.laboratory.yen_per_industry
    }

    /// How many things a church card costs at this power.
    pub(crate) fn offerings_needed(&self, card: Card<ChurchCard>, power: u32) -> u32 {
        self.set[card].faith.saturating_sub(power)
    }

    fn check_boost(&self, boost: bool) -> Result<(), Refusal> {
        require(!boost || self.me().stock[Resource::Boosts] > 0, Refusal::NoBoost)
    }

    fn check_price(&self, price: &Bundle) -> Result<(), Refusal> {
        let lacks = self.me().stock.lacks(price);
        require(lacks.is_empty(), Refusal::CannotPay { lacks })
    }

    fn check_offer(&self, offer: Flags<Resource>, needed: u32) -> Result<(), Refusal> {
        require(needed <= self.me().offerable().count(), Refusal::TooFewKinds { needed })?;
        let is_acceptable = offer.iter().all(|kind| Resource::OFFERINGS.contains(&kind));
        require(is_acceptable && offer.count() == needed, Refusal::WrongOffer { needed })?;
        self.check_price(&Bundle::one_of_each(offer))
    }

    fn check_site(&self, area: Area, building: Building) -> Result<(), Refusal> {
        let is_taken = match building {
            Building::Shop => self.me().shops.contains(area),
            Building::TradingHouse => self.landlord(area).is_some(),
        };
        require(!is_taken, Refusal::AlreadyBuilt)?;
        let price = self.me().building_price(building).ok_or(Refusal::NoneLeft)?;
        self.check_price(&Bundle::yen(price))
    }
}
