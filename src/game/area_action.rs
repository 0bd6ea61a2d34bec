//! An area action from its start to its last step: power, rent, rewards, effect, bonus, building.

use super::{
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Bonus, Card, ChurchCard, Technology},
    effect::{Deed, Effect, Occasions},
    event::{Event, Witness},
    flags::Flags,
    rules::{RENT, RULES},
    seat::Seat,
    state::Game,
    step::Step,
};

impl Game {
    /// The power of the card that the active player must place next.
    pub(crate) fn card_power(&self) -> u32 {
        self.me().next_card().map_or(0, |slot| self.me().power_cards[slot].power)
    }

    /// The active player's total power on an area, with an agent or with their next card.
    pub(crate) fn power(&self, area: Area, boost: bool, agent: bool) -> u32 {
        let base = if agent { RULES.agent_power } else { self.card_power() };
        base + u32::from(boost) + self.me().plus(&self.set, area, agent).total()
    }

    /// Whose trading house stands on the area.
    pub(crate) fn landlord(&self, area: Area) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat].trading_houses.contains(area))
    }

    pub(super) fn port_draw(&self, power: u32) -> usize {
        self.order_deck.len().min(self.set.areas.port.draw.at(power) as usize)
    }

    pub(super) fn place(&mut self, area: Area, boost: bool, witness: &mut impl Witness) {
        if self.is_blocked(area)
            && let Some(card) = self.me().ready_share()
        {
            self.use_technology(card, None, witness);
        }
        let power = self.power(area, boost, false);
        if let Some(slot) = self.me().next_card() {
            self.me_mut().power_cards[slot].area = Some(area);
        }
        self.start_action(area, power, boost, false, witness);
    }

    pub(super) fn use_agent(&mut self, area: Area, boost: bool, witness: &mut impl Witness) {
        self.me_mut().agents -= 1;
        self.start_action(area, self.power(area, boost, true), boost, true, witness);
    }

    fn start_action(
        &mut self,
        area: Area,
        power: u32,
        boost: bool,
        agent: bool,
        witness: &mut impl Witness,
    ) {
        let seat = self.mover;
        let happening = Occasions::action(area, agent);
        let gain = self.area_yield(area, power, happening);
        witness.sees(|| Event::Placed { seat, area, power, boost, agent, gain });
        self.me_mut().stock[Resource::Boosts] -= u32::from(boost);

        if let Some(seat) = self.landlord(area) {
            self.players[seat].stock[Resource::Yen] += RENT;
            witness.sees(|| Event::Rent { seat, area, gain: Bundle::yen(RENT) });
        }
        self.pay_rewards(happening, witness);

        let stock = &mut self.me_mut().stock;
        *stock += gain;
        stock[Resource::Imports] -= gain[Resource::Cleared];
        self.pay_extras(gain, witness);
        match area {
            Area::Port => self.draw_orders(power, witness),
            Area::Chinatown => self.offer_trades(power, self.set.areas.chinatown.trades.at(power)),
            Area::Laboratory => self.step = Step::Laboratory { power },
            Area::Church => self.step = Step::Church { power },
            _ => self.after_effect(area, power),
        }
    }

    /// What the area itself hands over, with no choice to make.
    fn area_yield(&self, area: Area, power: u32, happening: Occasions) -> Bundle {
        let areas = &self.set.areas;
        let (resource, amount) = match area {
            Area::Fishery => (Resource::Fish, areas.fishery.gain.at(power)),
            Area::TeaPlantation => (Resource::Tea, areas.tea_plantation.gain.at(power)),
            Area::SilkMill => (Resource::Silk, areas.silk_mill.gain.at(power)),
            Area::CopperMine => (Resource::Copper, areas.copper_mine.gain.at(power)),
            Area::Bank => (Resource::Yen, areas.bank.gain.at(power)),
            Area::Customs => {
                // Rewards come before the effect, so the imports that they bring are cleared too.
                let brought = self.rewards_in(Resource::Imports, happening);
                let imports = self.me().stock[Resource::Imports] + brought;
                (Resource::Cleared, imports.min(areas.customs.clear.at(power)))
            }
            Area::Chinatown | Area::Port | Area::Laboratory | Area::Church => {
                return Bundle::default();
            }
        };
        Bundle::of(resource, amount)
    }

    fn draw_orders(&mut self, power: u32, witness: &mut impl Witness) {
        let drawn = self.port_draw(power);
        witness.sees(|| Event::Drew { seat: self.mover, count: drawn });
        self.offer_orders(power, drawn, self.set.areas.port.keep.at(power).min(drawn as u32));
    }

    pub(super) fn offer_orders(&mut self, power: u32, drawn: usize, keep: u32) {
        if keep > 0 {
            self.step = Step::Port { power, keep, drawn };
        } else {
            self.order_deck.rotate_left(drawn);
            self.after_effect(Area::Port, power);
        }
    }

    fn offer_trades(&mut self, power: u32, trades: u32) {
        if trades > 0 {
            self.step = Step::Chinatown { power, trades };
        } else {
            self.after_effect(Area::Chinatown, power);
        }
    }

    pub(super) fn trade(&mut self, rate: u8, power: u32, trades: u32, witness: &mut impl Witness) {
        let terms = self.set.areas.chinatown.rates[usize::from(rate)];
        self.exchange(terms.pay, terms.gain);
        witness.sees(|| Event::Traded { seat: self.mover, rate });
        self.pay_extras(terms.gain, witness);
        self.offer_trades(power, trades - 1);
    }

    pub(super) fn take_technology(
        &mut self,
        card: Card<Technology>,
        power: u32,
        witness: &mut impl Witness,
    ) {
        let yen = self.technology_price(card, power);
        self.me_mut().stock[Resource::Yen] -= yen;
        self.players[self.mover].technologies.add(&self.set, card);
        take_from(&mut self.technology_row, card);
        witness.sees(|| Event::TookTechnology { seat: self.mover, card: self.set.id(card), yen });
        self.pay_rewards_for(card, witness);
        if self.set[card].effects.contains(&Effect::Station) {
            self.step = Step::Station { power };
        } else {
            self.after_effect(Area::Laboratory, power);
        }
    }

    pub(super) fn place_station(&mut self, area: Area, power: u32, witness: &mut impl Witness) {
        self.me_mut().station = Some(area);
        witness.sees(|| Event::PlacedStation { seat: self.mover, area });
        self.after_effect(Area::Laboratory, power);
    }

    pub(super) fn take_church_card(
        &mut self,
        card: Card<ChurchCard>,
        offer: Flags<Resource>,
        power: u32,
        witness: &mut impl Witness,
    ) {
        self.exchange(Bundle::one_of_each(offer), self.set[card].gain);
        self.me_mut().church_cards.push(card);
        take_from(&mut self.church_row, card);
        witness.sees(|| Event::TookChurchCard { seat: self.mover, card: self.set.id(card), offer });
        self.pay_extras(self.set[card].gain, witness);
        self.pay_rewards(Occasions::of([Deed::ChurchCard]), witness);
        self.after_effect(Area::Church, power);
    }

    pub(super) fn take_bonus(&mut self, card: Card<Bonus>, lines: u32, witness: &mut impl Witness) {
        let mut gain = Bundle::default();
        self.set[card].gains.iter().take(lines as usize).for_each(|&line| gain += line);
        self.me_mut().stock += gain;
        witness.sees(|| Event::TookBonus { seat: self.mover, card: self.set.id(card), gain });
        self.pay_extras(gain, witness);

        // A set has more bonus cards than the row holds, so the queue is never empty.
        if let Some(slot) = self.bonus_row.iter_mut().find(|slot| **slot == card) {
            std::mem::swap(slot, &mut self.bonus_deck[0]);
            self.bonus_deck.rotate_left(1);
            self.unseen_bonuses = self.unseen_bonuses.saturating_sub(1);
        }
    }

    pub(super) fn build(&mut self, area: Area, building: Building, witness: &mut impl Witness) {
        let yen = self.me().building_price(building).unwrap_or_default();
        let me = self.me_mut();
        me.stock[Resource::Yen] -= yen;
        let (sites, deed) = match building {
            Building::Shop => (&mut me.shops, Deed::Shop),
            Building::TradingHouse => (&mut me.trading_houses, Deed::TradingHouse),
        };
        sites.insert(area);
        witness.sees(|| Event::Built { seat: self.mover, area, building, yen });
        self.pay_rewards(Occasions::of([Deed::Build, deed]), witness);
        self.end_action();
    }

    pub(super) fn after_effect(&mut self, area: Area, power: u32) {
        match RULES.bonus_lines(power) {
            0 => self.after_bonus(area, power),
            lines => self.step = Step::Bonus { area, power, lines },
        }
    }

    pub(super) fn after_bonus(&mut self, area: Area, power: u32) {
        if power >= RULES.build_power {
            self.step = Step::Build { area, power };
        } else {
            self.end_action();
        }
    }

    pub(super) fn end_action(&mut self) {
        // The players alternate, so by the end of turn `n` the mover has placed ⌈n/2⌉ cards.
        let placed = self.me().power_cards.iter().filter(|card| card.area.is_some()).count();
        self.step = if placed as u32 == self.turn.div_ceil(2) { Step::Finish } else { Step::Place };
    }
}

fn take_from<T>(row: &mut [Option<Card<T>>], card: Card<T>) {
    row.iter_mut().filter(|slot| **slot == Some(card)).for_each(|slot| *slot = None);
}
