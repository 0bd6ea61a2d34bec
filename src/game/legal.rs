//! What the active player may do. [`Game::check`] is the only judge: the list of legal actions is
//! the candidates that pass it.

use std::ops::ControlFlow;

use super::{
    action::Action,
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Card, ChurchCard, Technology},
    effect::{Exchange, Purchase},
    flags::{Flags, Named},
    refusal::{Refusal, require},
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
    pub fn list_legal(&self, actions: &mut Vec<Action>) {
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

    pub(crate) fn has_free_action(&self) -> bool {
        self.each_free_action(&mut ControlFlow::Break).is_break()
    }

    /// Visits the legal actions other than `pass`.
    fn each_choice<B>(&self, mut visit: impl FnMut(Action) -> ControlFlow<B>) -> ControlFlow<B> {
        let (me, visit) = (self.me(), &mut visit);
        match self.step {
            Step::Opening { .. } | Step::Port { .. } => {
                self.sift(self.drawn(self.mover), |&card| Action::KeepOrder(card), visit)
            }
            Step::Place => Area::ALL.iter().try_for_each(|&area| {
                self.sift([false, true], |boost| Action::Place { area, boost }, visit)
            }),
            Step::Chinatown { .. } => {
                let rates = 0..self.set.areas.chinatown.rates.len() as u8;
                self.sift(rates, |rate| Action::Trade { rate }, visit)
            }
            Step::Laboratory { .. } => {
                let row = self.technology_row.iter().flatten();
                self.sift(row, |&card| Action::TakeTechnology(card), visit)
            }
            Step::Station { .. } => self.sift(Area::ALL, |&area| Action::PlaceStation(area), visit),
            Step::Church { power } => self.church_row.iter().flatten().try_for_each(|&card| {
                let offers = me.offerable().subsets(self.offerings_needed(card, power));
                self.sift(offers, |offer| Action::TakeChurchCard { card, offer }, visit)
            }),
            Step::Bonus { .. } => self.sift(self.bonus_row, Action::TakeBonus, visit),
            Step::Build { .. } => self.sift(Building::ALL, |&kind| Action::Build(kind), visit),
            Step::Finish => visit(Action::EndTurn),
            Step::Upgrade => {
                self.sift(0..me.power_cards.len() as u8, |slot| Action::Upgrade { slot }, visit)
            }
            Step::Over => ControlFlow::Continue(()),
        }?;

        if me.agents > 0 {
            for &area in Area::ALL {
                self.sift([false, true], |boost| Action::UseAgent { area, boost }, visit)?;
            }
        }
        self.each_free_action(visit)
    }

    /// Visits the orders that can be completed and the exchanges that can be made.
    fn each_free_action<B>(
        &self,
        visit: &mut impl FnMut(Action) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let me = self.me();
        self.sift(&me.orders, |&card| Action::CompleteOrder(card), visit)?;
        me.technologies.iter().try_for_each(|&card| {
            self.sift(self.options(card), |option| Action::exchange(card, option), visit)
        })
    }

    /// The ways to use a technology, as [`Action::exchange`] takes them: none if it is no exchange.
    pub(crate) fn options(
        &self,
        card: Card<Technology>,
    ) -> impl Iterator<Item = Option<u8>> + use<> {
        let (count, is_choice) = match self.set[card].effects.exchange() {
            None => (0, false),
            Some(Exchange::Fixed(_)) => (1, false),
            Some(Exchange::Choice { options }) => (options.len() as u8, true),
        };
        (0..count).map(move |option| is_choice.then_some(option))
    }

    /// Visits those candidates for one kind of action that are legal.
    fn sift<T, B>(
        &self,
        candidates: impl IntoIterator<Item = T>,
        action: impl Fn(T) -> Action,
        visit: &mut impl FnMut(Action) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for action in candidates.into_iter().map(action) {
            if self.check(action).is_ok() {
                visit(action)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether the active player may take this action, and if not, why.
    // Inlined so that each copy of `sift`, whose kind of action is fixed, keeps one arm of the match.
    #[inline(always)]
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        let me = self.me();
        match (self.step, action) {
            (Step::Opening { .. } | Step::Port { .. }, Action::KeepOrder(card)) => {
                require(self.drawn(self.mover).contains(&card), Refusal::NotAvailable)
            }
            (Step::Place, Action::Place { area, boost }) => {
                let has_room = !self.is_blocked(area) || me.ready_share().is_some();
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
                self.check_price(&Bundle::yen(me.upgrade_price(&self.set, slot)))
            }
            (step, Action::CompleteOrder(card)) if step.is_in_turn() => {
                require(me.orders.contains(&card), Refusal::NotAvailable)?;
                self.check_price(&self.set[card].pay)
            }
            (step, Action::UseTechnology(card)) if step.is_in_turn() => {
                self.check_exchange(card, None)
            }
            (step, Action::UseOption { card, option }) if step.is_in_turn() => {
                self.check_exchange(card, Some(option))
            }
            (step, Action::Pass) if step.is_optional() => Ok(()),
            (Step::Station { .. }, Action::PlaceStation(_)) | (Step::Finish, Action::EndTurn) => {
                Ok(())
            }
            _ => Err(Refusal::WrongStep),
        }
    }

    /// Whether a legal action would show a hidden card or hand over, so that it cannot be undone.
    pub(crate) fn is_irreversible(&self, action: Action) -> bool {
        match action {
            Action::Place { area: Area::Port, boost } => {
                self.port_draw(self.power(Area::Port, boost, false)) > 0
            }
            Action::UseAgent { area: Area::Port, boost } => {
                self.port_draw(self.power(Area::Port, boost, true)) > 0
            }
            Action::KeepOrder(_) => matches!(self.step, Step::Opening { keep: 1 }),
            Action::TakeBonus(_) | Action::EndTurn => true,
            _ => matches!(self.step, Step::Upgrade),
        }
    }

    /// The yen that a technology costs at this power.
    pub(crate) fn technology_price(&self, card: Card<Technology>, power: u32) -> u32 {
        let shortfall = self.set[card].industry.saturating_sub(power);
        let yen = shortfall * self.set.areas.laboratory.yen_per_industry;
        yen.saturating_sub(self.me().technologies.discount(Purchase::Technology))
    }

    /// How many things a church card costs at this power.
    pub(crate) fn offerings_needed(&self, card: Card<ChurchCard>, power: u32) -> u32 {
        self.set[card].faith.saturating_sub(power)
    }

    fn check_exchange(&self, card: Card<Technology>, option: Option<u8>) -> Result<(), Refusal> {
        require(self.me().technologies.contains(&card), Refusal::NotAvailable)?;
        let exchange = self.set[card].effects.exchange().ok_or(Refusal::NotAnExchange)?;
        let terms = exchange.terms(option).ok_or(Refusal::UnknownOption)?;
        require(!self.me().sideways.contains(&card), Refusal::Sideways)?;
        self.check_price(&terms.pay)
    }

    fn check_boost(&self, boost: bool) -> Result<(), Refusal> {
        require(!boost || self.me().stock[Resource::Boosts] > 0, Refusal::NoBoost)
    }

    #[inline]
    fn check_price(&self, price: &Bundle) -> Result<(), Refusal> {
        let stock = &self.me().stock;
        if stock.covers(price) {
            Ok(())
        } else {
            Err(Refusal::CannotPay { lacks: stock.lacks(price) })
        }
    }

    fn check_offer(&self, offer: Flags<Resource>, needed: u32) -> Result<(), Refusal> {
        require(needed <= self.me().offerable().count(), Refusal::TooFewKinds { needed })?;
        let is_acceptable = offer.is_within(Resource::OFFERINGS.into_iter().collect());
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
