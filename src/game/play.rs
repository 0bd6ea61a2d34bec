//! Taking an action, and the flow of turns and rounds.

use super::{
    action::Action,
    area::Area,
    bundle::{Bundle, Resource},
    card::{Card, Order, Pile, Technology},
    effect::{Deed, Occasions, Terms},
    event::{Event, Witness},
    flags::Named,
    outcome::{Ending, Outcome},
    refusal::Refusal,
    rules::{Goal, OPENING_DRAW, OPENING_KEEP, RULES},
    seat::Seat,
    state::Game,
    step::Step,
};

impl Game {
    /// Takes an action for the active player.
    ///
    /// # Errors
    ///
    /// If the rules do not allow it, with the game unchanged.
    pub fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action)?;
        self.play(action, &mut ());
        Ok(())
    }

    /// Takes an action that is known to be legal, and whatever follows with no decision.
    pub(crate) fn play(&mut self, action: Action, witness: &mut impl Witness) {
        debug_assert_eq!(self.check(action), Ok(()), "{action:?}");
        self.can_undo = !self.is_irreversible(action);
        self.perform(action, witness);
        self.grant_agents(witness);
        while self.step.is_optional() && !self.has_choice() {
            witness.sees(|| {
                let why = self.within_reach().err().unwrap_or(Refusal::NotAvailable);
                Event::Skipped { seat: self.mover, step: self.step, why }
            });
            self.leave_step(witness);
        }
    }

    /// Ends the game early, with this seat losing whatever the score.
    pub(super) fn forfeit(&mut self, loser: Seat, reason: Ending) {
        self.forfeited = Some(Outcome { winner: Some(loser.rival()), reason });
        self.step = Step::Over;
        self.can_undo = false;
    }

    pub(super) fn perform(&mut self, action: Action, witness: &mut impl Witness) {
        match (action, self.step) {
            (Action::KeepOrder(card), Step::Opening { keep }) => {
                self.keep_order(card, witness);
                self.continue_opening(keep - 1, witness);
            }
            (Action::KeepOrder(card), Step::Port { power, keep, drawn }) => {
                self.keep_order(card, witness);
                self.offer_orders(power, drawn - 1, keep - 1);
            }
            (Action::Place { area, boost }, _) => self.place(area, boost, witness),
            (Action::UseAgent { area, boost }, _) => self.use_agent(area, boost, witness),
            (Action::Trade { rate }, Step::Chinatown { power, trades }) => {
                self.trade(rate, power, trades, witness);
            }
            (Action::TakeTechnology(card), Step::Laboratory { power }) => {
                self.take_technology(card, power, witness);
            }
            (Action::PlaceStation(area), Step::Station { power }) => {
                self.place_station(area, power, witness);
            }
            (Action::TakeChurchCard { card, offer }, Step::Church { power }) => {
                self.take_church_card(card, offer, power, witness);
            }
            (Action::TakeBonus(card), Step::Bonus { area, power, lines }) => {
                self.take_bonus(card, lines, witness);
                self.after_bonus(area, power);
            }
            (Action::Build(building), Step::Build { area, .. }) => {
                self.build(area, building, witness);
            }
            (Action::CompleteOrder(card), _) => self.complete_order(card, witness),
            (Action::UseTechnology(card), _) => self.use_technology(card, None, witness),
            (Action::UseOption { card, option }, _) => {
                self.use_technology(card, Some(option), witness)
            }
            (Action::Upgrade { slot }, _) => self.upgrade(slot, witness),
            (Action::Pass, _) => {
                witness.sees(|| Event::Passed { seat: self.mover, step: self.step });
                self.leave_step(witness);
            }
            (Action::EndTurn, _) => self.end_turn(witness),
            // `check` refuses every other pairing.
            _ => {}
        }
    }

    /// Moves on from an optional step.
    fn leave_step(&mut self, witness: &mut impl Witness) {
        match self.step {
            Step::Chinatown { power, .. } => self.after_effect(Area::Chinatown, power),
            Step::Laboratory { power } => self.after_effect(Area::Laboratory, power),
            Step::Church { power } => self.after_effect(Area::Church, power),
            Step::Bonus { area, power, .. } => self.after_bonus(area, power),
            Step::Build { .. } => self.end_action(),
            Step::Upgrade if self.mover == self.first => self.mover = self.first.rival(),
            Step::Upgrade => self.next_round(witness),
            _ => {}
        }
    }

    pub(super) fn exchange(&mut self, pay: Bundle, gain: Bundle) {
        let stock = &mut self.me_mut().stock;
        *stock -= pay;
        *stock += gain;
    }

    fn keep_order(&mut self, card: Card<Order>, witness: &mut impl Witness) {
        remove(&mut self.order_deck, card);
        self.me_mut().orders.push(card);
        witness.sees(|| Event::Kept { seat: self.mover, card: self.set.id(card) });
    }

    fn continue_opening(&mut self, keep: u32, witness: &mut impl Witness) {
        if keep > 0 {
            self.step = Step::Opening { keep };
            return;
        }
        self.order_deck.rotate_left(OPENING_DRAW - OPENING_KEEP as usize);
        if self.mover == self.first {
            self.mover = self.first.rival();
            self.step = Step::Opening { keep: OPENING_KEEP };
        } else {
            self.begin_round(witness);
        }
    }

    fn complete_order(&mut self, card: Card<Order>, witness: &mut impl Witness) {
        self.exchange(self.set[card].pay, self.set[card].gain);
        remove(&mut self.me_mut().orders, card);
        self.me_mut().completed.push(card);
        witness.sees(|| Event::Completed { seat: self.mover, card: self.set.id(card) });
        self.pay_extras(self.set[card].gain, witness);
        self.pay_rewards(Occasions::of([Deed::Order]), witness);
    }

    /// Turns a technology sideways, making its exchange if it has one rather than a `share`.
    pub(super) fn use_technology(
        &mut self,
        card: Card<Technology>,
        option: Option<u8>,
        witness: &mut impl Witness,
    ) {
        let terms = self.set[card].effects.exchange().and_then(|exchange| exchange.terms(option));
        let Terms { pay, gain, points } = terms.copied().unwrap_or_default();
        self.exchange(pay, gain);
        self.me_mut().kept_points += points;
        self.me_mut().sideways.push(card);
        witness.sees(|| Event::UsedTechnology {
            seat: self.mover,
            card: self.set.id(card),
            option,
            points,
        });
    }

    pub(super) fn grant_agents(&mut self, witness: &mut impl Witness) {
        let seat = self.mover;
        let me = self.me_mut();
        for &goal in Goal::ALL {
            if me.progress(goal) >= goal.needs() && me.goals.insert(goal) {
                me.agents += 1;
                witness.sees(|| Event::EarnedAgent { seat, goal });
            }
        }
    }

    fn end_turn(&mut self, witness: &mut impl Witness) {
        witness.sees(|| Event::EndedTurn { seat: self.mover });
        if self.turn < RULES.turns {
            self.turn += 1;
            self.begin_turn(self.mover.rival(), witness);
        } else if self.round < RULES.rounds {
            self.return_power_cards();
            self.mover = self.first;
            self.step = Step::Upgrade;
        } else {
            self.step = Step::Over;
            witness.sees(|| Event::GameEnded);
        }
    }

    pub(super) fn return_power_cards(&mut self) {
        for seat in Seat::BOTH {
            self.players[seat].power_cards.iter_mut().for_each(|card| card.area = None);
        }
    }

    fn upgrade(&mut self, slot: u8, witness: &mut impl Witness) {
        let (seat, power) = (self.mover, self.set.power_cards[usize::from(slot)].upgraded);
        let yen = self.me().upgrade_price(&self.set, slot.into());
        let me = self.me_mut();
        me.stock[Resource::Yen] -= yen;
        let card = &mut me.power_cards[usize::from(slot)];
        (card.power, card.upgraded) = (power, true);
        witness.sees(|| Event::Upgraded { seat, slot, power, yen });
        self.leave_step(witness);
    }

    pub(super) fn next_round(&mut self, witness: &mut impl Witness) {
        for seat in Seat::BOTH {
            self.players[seat].sideways.clear();
        }
        self.turn_up_technologies();
        self.first = self.first.rival();
        self.round += 1;
        self.begin_round(witness);
    }

    fn begin_round(&mut self, witness: &mut impl Witness) {
        self.turn = 1;
        witness.sees(|| Event::RoundBegan { round: self.round, first: self.first });
        self.begin_turn(self.first, witness);
    }

    pub(super) fn begin_turn(&mut self, seat: Seat, witness: &mut impl Witness) {
        self.mover = seat;
        self.step = Step::Place;
        self.top_up(witness);
    }
}

fn remove(pile: &mut Pile<Order>, card: Card<Order>) {
    if let Some(place) = pile.iter().position(|&other| other == card) {
        pile.copy_within(place + 1.., place);
        pile.pop();
    }
}
