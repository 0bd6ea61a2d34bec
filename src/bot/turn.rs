//! The best ways to play one turn: a beam search over its actions.
//!
//! Every area is tried, with and without a boost. The decisions that follow there (which card,
//! which trades, what to build) are made by keeping the best few lines after each. Free actions
//! are no branch of the search: they are taken as soon as the judge likes them.

use super::{breadth::Breadth, judge::Judge, shortlist::shortlist, trials::Trials};
use crate::game::{Action, Area, Exchange, Game, Named, RULES, Resource, Seat, Step, Technology};

/// How many of the orders and exchanges that are open are compared at a time.
const FREE_ACTIONS: usize = 4;

/// Some actions of one seat, and where they lead.
#[derive(Clone)]
pub struct Line {
    pub actions: Vec<Action>,
    pub game: Box<Game>,
    /// The judge's margin for that seat.
    pub value: f32,
    /// Which of the search's baselines it is judged against.
    baseline: usize,
}

impl Line {
    /// A clone that uses the memory of another line of the same search.
    fn copied_to(&self, Self { mut actions, mut game, .. }: Self) -> Self {
        actions.clone_from(&self.actions);
        *game = Game { set: game.set, ..*self.game };
        Self { actions, game, ..*self }
    }

    /// Whether it is as good as the same line, such as two trades made in the other order.
    fn repeats(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.game.me(), other.game.me());
        self.value == other.value
            && self.game.step == other.game.step
            && (mine.stock, mine.power_cards) == (theirs.stock, theirs.power_cards)
    }
}

/// Finds turns, and counts the positions that it judges on the way.
pub struct Turns<'a, J: Judge> {
    judge: &'a J,
    baselines: Vec<J::Baseline>,
    seat: Seat,
    breadth: Breadth,
    /// By turn of the round, what acting on each area last gained, without and with a boost.
    /// Trying the best first lets [`Self::best_until`] stop early.
    gains: [[[f32; 2]; Area::ALL.len()]; RULES.turns as usize + 1],
    /// Lines that were turned down, whose memory serves again.
    spare: Vec<Line>,
    pub work: u32,
}

impl<'a, J: Judge> Turns<'a, J> {
    pub fn new(judge: &'a J) -> Self {
        Self {
            judge,
            baselines: Vec::new(),
            seat: Seat::Red,
            breadth: Breadth::NARROW,
            gains: Default::default(),
            spare: Vec::new(),
            work: 0,
        }
    }

    /// Ways for the mover to play on until it hands over, best first: at least one, unless the
    /// game is over. A turn stops short of its `end_turn`, which is where the judge is at home.
    pub fn best(&mut self, game: &Game, breadth: Breadth) -> Vec<Line> {
        self.best_until(game, breadth, f32::INFINITY)
    }

    /// As [`Self::best`], but content with the first turn that is worth `enough`.
    fn best_until(&mut self, game: &Game, breadth: Breadth, enough: f32) -> Vec<Line> {
        (self.seat, self.breadth) = (game.mover, breadth);
        self.baselines.clear();
        let baseline = self.add_baseline(game);
        let value = self.judge.margin_against(&self.baselines[baseline], game, self.seat);
        let start = Line { actions: Vec::new(), game: Box::new(game.clone()), value, baseline };
        let mut turns = if game.step.is_in_turn() {
            let start = self.take_free_actions(start);
            self.whole_turns(start, enough)
        } else {
            self.decisions_between_turns(&start)
        };
        self.keep_best(&mut turns, usize::MAX);
        turns
    }

    /// What the best turn is worth at a glance, or any that is worth `enough`.
    pub fn glance(&mut self, game: &Game, enough: f32) -> Option<f32> {
        let lines = self.best_until(game, Breadth::GLANCE, enough);
        let value = lines.first().map(|line| line.value);
        self.spare.extend(lines);
        value
    }

    /// The opening choice of orders or an upgrade, which have few enough ways to try them all.
    fn decisions_between_turns(&mut self, line: &Line) -> Vec<Line> {
        let mut decisions = Vec::new();
        for action in line.game.legal_actions() {
            let next = self.after(line, action);
            if line.game.is_irreversible(action) {
                decisions.push(next);
            } else {
                decisions.extend(self.decisions_between_turns(&next));
            }
        }
        decisions
    }

    fn whole_turns(&mut self, start: Line, enough: f32) -> Vec<Line> {
        let limit = self.work + self.breadth.turn_work;
        // An agent that is left after the last turn is worth nothing.
        let is_last = start.game.round == RULES.rounds && start.game.turn + 1 >= RULES.turns;
        let chains = self.breadth.chains.max(is_last.into());
        let mut turns = Vec::new();
        let mut reached = self.finish_action(start, &mut Trials::new(self.breadth.areas));
        while !reached.is_empty() {
            self.keep_best(&mut reached, usize::MAX);
            // With its card still in hand a line looks better than any that has placed it, so the
            // two kinds are ranked apart.
            let (placed, mut open): (Vec<_>, Vec<_>) = reached.drain(..).partition(is_placed);
            open.truncate(chains.max(1));
            let with_agent = placed.iter().filter(|line| line.game.me().agents > 0);
            open.extend(with_agent.take(chains).cloned());
            turns.extend(placed);

            for line in &open {
                let mut trials = Trials::new(self.breadth.areas);
                for (action, area, boost) in self.area_actions(&line.game) {
                    let has_turn = || !turns.is_empty() || reached.iter().any(is_placed);
                    if self.work > limit && has_turn() {
                        break;
                    }
                    if trials.rules_out_area(area) {
                        continue;
                    }
                    let started = self.start_action(line, action);
                    let finished = self.finish_action(started, &mut trials);
                    if let Some(best) = finished.first().filter(|best| is_placed(best)) {
                        *self.gain(&line.game, area, boost) = best.value - line.value;
                        trials.note_area(area, best.value);
                        if best.value >= enough {
                            self.spare.extend(reached);
                            return finished;
                        }
                    }
                    reached.extend(finished);
                }
            }
        }
        turns
    }

    /// The ways to start an area action, the most promising first.
    fn area_actions(&mut self, game: &Game) -> Vec<(Action, Area, bool)> {
        let agents_too = game.step == Step::Finish || self.breadth.is_thorough;
        let starts = game.legal_actions().into_iter().filter_map(|action| match action {
            Action::Place { area, boost } => Some((action, area, boost)),
            Action::UseAgent { area, boost } if agents_too => Some((action, area, boost)),
            _ => None,
        });
        let mut starts: Vec<_> = starts.collect();
        starts.sort_by(|&(_, a, boost_a), &(_, b, boost_b)| {
            let (a, b) = (*self.gain(game, a, boost_a), *self.gain(game, b, boost_b));
            b.total_cmp(&a)
        });
        starts
    }

    fn gain(&mut self, game: &Game, area: Area, boost: bool) -> &mut f32 {
        &mut self.gains[game.turn as usize][area.index()][usize::from(boost)]
    }

    /// The start of an area action is judged only if something will be compared with it.
    fn start_action(&mut self, line: &Line, action: Action) -> Line {
        let next = self.play(line, action);
        let can_trade = matches!(next.game.step, Step::Chinatown { .. });
        if is_finished(&next) || can_trade || next.game.has_free_action() {
            return self.take_free_actions(self.judged(next));
        }
        next
    }

    /// The best ways to end the area action that is under way, if there is one.
    fn finish_action(&mut self, line: Line, trials: &mut Trials) -> Vec<Line> {
        if is_finished(&line) {
            return vec![line];
        }
        let limit = self.work + self.breadth.action_work;
        let (mut beam, mut finished) = (vec![line], Vec::new());
        let mut choices = Vec::with_capacity(32);
        while !beam.is_empty() {
            for line in std::mem::take(&mut beam) {
                line.game.list_legal(&mut choices);
                choices.retain(|&action| !is_free(action) && !trials.rules_out_trade(action));
                if !self.breadth.is_thorough {
                    shortlist(&line.game, &mut choices);
                }
                // `pass` is listed last.
                let skipped = if self.work > limit { choices.len().saturating_sub(1) } else { 0 };
                for &action in &choices[skipped..] {
                    let next = self.settled_after(&line, action);
                    if is_finished(&next) {
                        finished.push(next);
                    } else if self.breadth.is_thorough || may_go_on(&line, action, &next, trials) {
                        beam.push(next);
                    } else {
                        self.spare.push(next);
                    }
                }
                self.spare.push(line);
            }
            self.keep_best(&mut beam, self.breadth.lines);
        }
        self.keep_best(&mut finished, self.breadth.endings);
        finished
    }

    fn settled_after(&mut self, line: &Line, action: Action) -> Line {
        let next = self.after(line, action);
        self.take_free_actions(next)
    }

    fn take_free_actions(&mut self, mut line: Line) -> Line {
        while let Some(better) = self.best_free_action(&line) {
            self.spare.push(std::mem::replace(&mut line, better));
        }
        line
    }

    fn best_free_action(&mut self, line: &Line) -> Option<Line> {
        let (game, me) = (&line.game, line.game.me());
        let orders = me.orders.iter().copied().map(Action::CompleteOrder);
        let orders = orders.filter(|&action| game.check(action).is_ok()).take(FREE_ACTIONS);
        let (mut best, mut compared): (Option<Line>, _) = (None, 0);
        let mut consider = |next: Line| {
            if next.value > best.as_ref().unwrap_or(line).value {
                best = Some(next);
            }
        };
        for action in orders {
            consider(self.after(line, action));
            compared += 1;
        }
        for &card in me.technologies.iter() {
            if compared == FREE_ACTIONS {
                break;
            }
            let uses = game.options(card).map(|option| Action::exchange(card, option));
            let tried = uses.filter(|&it| game.check(it).is_ok()).map(|it| self.after(line, it));
            let Some(next) = tried.max_by(|a, b| a.value.total_cmp(&b.value)) else { continue };
            if is_gift(&game.set[card]) {
                return Some(next);
            }
            consider(next);
            compared += 1;
        }
        best
    }

    fn after(&mut self, line: &Line, action: Action) -> Line {
        let next = self.play(line, action);
        self.judged(next)
    }

    /// The line after an action, still with the value that it had before.
    fn play(&mut self, line: &Line, action: Action) -> Line {
        self.work += 1;
        let mut next = self.spare.pop().map_or_else(|| line.clone(), |spare| line.copied_to(spare));
        next.actions.push(action);
        next.game.play(action, &mut ());
        // Within a turn only rent changes what the rival holds.
        let rival_yen = |game: &Game| game.players[self.seat.rival()].stock[Resource::Yen];
        if !next.game.step.is_in_turn() || rival_yen(&next.game) != rival_yen(&line.game) {
            next.baseline = self.add_baseline(&next.game);
        }
        next
    }

    fn judged(&self, line: Line) -> Line {
        let baseline = &self.baselines[line.baseline];
        Line { value: self.judge.margin_against(baseline, &line.game, self.seat), ..line }
    }

    fn keep_best(&mut self, lines: &mut Vec<Line>, most: usize) {
        lines.sort_by(|a, b| b.value.total_cmp(&a.value));
        lines.dedup_by(|a, b| a.repeats(b));
        self.spare.extend(lines.drain(most.min(lines.len())..));
    }

    fn add_baseline(&mut self, game: &Game) -> usize {
        self.baselines.push(self.judge.baseline(game, self.seat));
        self.baselines.len() - 1
    }
}

/// Whether a line is worth following past a decision. Only a trade can fail to be.
fn may_go_on(line: &Line, action: Action, next: &Line, trials: &mut Trials) -> bool {
    let Action::Trade { .. } = action else { return true };
    let gain = next.value - line.value;
    trials.note_trade(action, gain);
    gain >= 0.0 && !trials.rules_out_trading_on(next.game.step, next.value, gain)
}

/// Whether no area action is under way.
fn is_finished(line: &Line) -> bool {
    matches!(line.game.step, Step::Place | Step::Finish)
}

fn is_placed(line: &Line) -> bool {
    line.game.step == Step::Finish
}

pub fn is_free(action: Action) -> bool {
    matches!(action, Action::CompleteOrder(_) | Action::UseTechnology(_) | Action::UseOption { .. })
}

/// Whether it is an exchange that costs nothing, which is never worth putting off.
fn is_gift(card: &Technology) -> bool {
    card.effects.exchange().is_some_and(Exchange::is_free)
}
