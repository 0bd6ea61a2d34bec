//! What an action would bring, found by taking it in a copy of the game, so that no rule is
//! written twice.

use serde::Serialize;

use super::{
    action::Action,
    area::Area,
    bundle::{Bundle, Resource},
    event::{Event, Witness},
    player::is_default,
    refusal::Refusal,
    rules::RULES,
    seat::Seat,
    state::Game,
    step::Step,
};

/// Bounds the search for a run of trades: a set may allow 99 trades at any of 32 rates.
const MOST_TRADES_TRIED: u32 = 128;

/// What starting an area action would bring. It counts on no free action and no later choice.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Outlook {
    power: u32,
    #[serde(flatten)]
    gains: Gains,
    /// The yen that the rival's trading house would bring the rival.
    #[serde(default, skip_serializing_if = "is_default")]
    rent: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    draw: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    keep: u32,
    /// As many as the player could pay for, one after another.
    #[serde(default, skip_serializing_if = "is_default")]
    trades: u32,
    /// Technologies or church cards within reach.
    #[serde(default, skip_serializing_if = "is_default")]
    cards: usize,
    /// Why there is no trade or card within reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub no_choice: Option<Refusal>,
    #[serde(default, skip_serializing_if = "is_default")]
    bonus: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    build: bool,
    /// Why nothing could be built, though the power allows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    no_build: Option<Refusal>,
}

/// What comes to the player with no further choice.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Gains {
    #[serde(default, skip_serializing_if = "is_default")]
    gain: Bundle,
    #[serde(default, skip_serializing_if = "is_default")]
    points: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    agents: u32,
}

/// Adds up a trial's events, as they concern this seat.
struct Tally(Seat, Outlook);

impl Witness for Tally {
    fn sees(&mut self, event: impl FnOnce() -> Event) {
        let Self(me, outlook) = self;
        match event() {
            Event::Placed { power, gain, .. } => {
                outlook.power = power;
                outlook.gains.gain += gain;
            }
            Event::Rent { seat, gain, .. } if seat != *me => outlook.rent += gain[Resource::Yen],
            Event::Rent { gain, .. } => outlook.gains.gain += gain,
            Event::Rewarded { gain, points, agents, .. } => {
                outlook.gains.gain += gain;
                outlook.gains.points += points;
                outlook.gains.agents += agents;
            }
            Event::EarnedAgent { .. } => outlook.gains.agents += 1,
            Event::Drew { count, .. } => outlook.draw = count,
            _ => {}
        }
    }
}

impl Game {
    /// For an action that starts an area action on `area`, if it is legal.
    pub(super) fn outlook(&self, area: Area, action: Action) -> Option<Outlook> {
        self.check(action).ok()?;
        let mut trial = self.clone();
        let mut outlook = trial.tally(action);
        match trial.step {
            Step::Port { keep, .. } => outlook.keep = keep,
            Step::Chinatown { .. } | Step::Laboratory { .. } | Step::Church { .. } => {
                match (trial.within_reach(), area) {
                    (Ok(_), Area::Chinatown) => {
                        let mut tries = MOST_TRADES_TRIED;
                        outlook.trades = trial.longest_run_of_trades(&mut tries);
                    }
                    (Ok(cards), _) => outlook.cards = cards,
                    (Err(refusal), _) => outlook.no_choice = Some(refusal),
                }
            }
            _ => {}
        }
        outlook.bonus = RULES.bonus_lines(outlook.power);
        trial.after_bonus(area, outlook.power);
        if let Step::Build { .. } = trial.step {
            outlook.no_build = trial.within_reach().err();
            outlook.build = outlook.no_build.is_none();
        }
        Some(outlook)
    }

    /// What a legal choice would bring besides what it shows itself: the rewards of technologies,
    /// and the agent of a goal that it reaches.
    pub(super) fn extras(&self, action: Action) -> Gains {
        self.clone().tally(action).gains
    }

    /// Takes a legal action, but stays at the step that follows even if it holds no choice.
    fn tally(&mut self, action: Action) -> Outlook {
        let mut tally = Tally(self.mover, Outlook::default());
        self.perform(action, &mut tally);
        self.grant_agents(&mut tally);
        tally.1
    }

    /// When the tries run out, the longest found so far: never more than can be made.
    fn longest_run_of_trades(&self, tries: &mut u32) -> u32 {
        let Step::Chinatown { trades: allowed, .. } = self.step else { return 0 };
        let mut longest = 0;
        self.each_offered(|trade| {
            if longest < allowed && *tries > 0 && self.check(trade).is_ok() {
                *tries -= 1;
                let mut next = self.clone();
                next.perform(trade, &mut ());
                longest = longest.max(1 + next.longest_run_of_trades(tries));
            }
        });
        longest
    }
}
