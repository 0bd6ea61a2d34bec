//! Each habit and finding, worked out again from the record in another way than the product's.

use super::Reviewed;
use crate::{
    analysis::{Turn, sign},
    bot::{area_of, played},
    game::{Action, CardSet, Player, Resource, Seat, Step},
    protocol::{Asset, Finding, Habit, Majority, Takeaway, Wanted},
};

impl Reviewed {
    fn own_turns(&self, seat: Seat) -> impl Iterator<Item = (&Turn, &[Action])> {
        let turns = self.record.iter().zip(self.better.iter().map(Vec::as_slice));
        turns.filter(move |(turn, _)| turn.seat() == seat && turn.from >= self.resumed_at)
    }

    /// How many of a seat's turns, each with its better line, are such.
    fn count(&self, seat: Seat, is_such: impl Fn(&Turn, &[Action]) -> bool) -> u32 {
        self.own_turns(seat).filter(|(turn, better)| is_such(turn, better)).count() as u32
    }

    fn loser(&self) -> Seat {
        self.end.outcome().unwrap().winner.unwrap().rival()
    }

    fn check_habit(&self, seat: Seat, habit: &Habit) {
        let (me, set) = (&self.end.players[seat], &self.end.set);
        let score_with = |changes: &[(Resource, u32)]| {
            let mut end = self.end.clone();
            changes.iter().for_each(|&(kind, amount)| end.players[seat].stock[kind] = amount);
            end.score(seat).total as i64
        };
        let expected = match habit.clone() {
            Habit::Uncleared { .. } => {
                let (imports, cleared) = (me.stock[Resource::Imports], me.stock[Resource::Cleared]);
                let all =
                    score_with(&[(Resource::Imports, 0), (Resource::Cleared, imports + cleared)]);
                Habit::Uncleared { imports, cleared, points: (all - self.total(seat)) as u64 }
            }
            Habit::OpenOrders { .. } => Habit::OpenOrders {
                count: me.orders.len() as u32,
                points: me.orders.iter().map(|&card| u64::from(set[card].points)).sum(),
            },
            Habit::NoOrders { .. } => Habit::NoOrders {
                turns: self.count(seat, |Turn { before, .. }, _| {
                    before.step == Step::Place && before.players[seat].orders.is_empty()
                }),
            },
            Habit::IdleAgents { .. } => Habit::IdleAgents { count: me.agents },
            Habit::IdleBoosts { .. } => Habit::IdleBoosts { count: me.stock[Resource::Boosts] },
            Habit::SpareGoods { .. } => Habit::SpareGoods {
                count: Resource::GOODS.iter().map(|&good| me.stock[good]).sum(),
                points: (self.total(seat) - score_with(&Resource::GOODS.map(|it| (it, 0)))) as u64,
            },
            Habit::SpareYen { .. } => Habit::SpareYen {
                count: me.stock[Resource::Yen],
                points: (self.total(seat) - score_with(&[(Resource::Yen, 0)])) as u64,
            },
            Habit::EmptyVisits { .. } => {
                Habit::EmptyVisits { turns: self.count(seat, |turn, _| is_in_vain(turn)) }
            }
            Habit::PassedOver { card, .. } => {
                let takes = |plan: &[Action]| plan.iter().any(|&it| is_for(it, &card, set));
                let is_kept = !matches!(card, Wanted::Exchange(_));
                let taker = self.record.iter().find(|turn| is_kept && takes(&turn.actions));
                let turns = self.count(seat, |turn, better| takes(better) && !takes(&turn.actions));
                assert!(turns > 1, "a card that was missed once is a question's answer");
                Habit::PassedOver { card: card.clone(), turns, taken_by: taker.map(Turn::seat) }
            }
            Habit::Neglected { asset, .. } => {
                let turns = self.count(seat, |turn, better| {
                    let [before, after, best] = [&[][..], &turn.actions, better]
                        .map(|plan| played(&turn.before, plan).players[seat]);
                    let is_one_more = match asset {
                        Asset::Orders => best.completed.iter().any(|it| !me.completed.contains(it)),
                        Asset::Technologies => {
                            best.technologies.iter().any(|it| !me.technologies.contains(it))
                        }
                        Asset::ChurchCards => {
                            best.church_cards.iter().any(|it| !me.church_cards.contains(it))
                        }
                        _ => owned(&best, asset) > owned(&before, asset),
                    };
                    is_one_more && owned(&after, asset) == owned(&before, asset)
                });
                Habit::Neglected { asset, count: owned(me, asset), turns }
            }
            Habit::Overused { area, .. } => Habit::Overused {
                area,
                visits: self.count(seat, |turn, _| area_of(&turn.actions) == Some(area)),
                turns: self.count(seat, |turn, better| {
                    area_of(&turn.actions) == Some(area)
                        && area_of(better).is_some_and(|it| it != area)
                }),
            },
            Habit::Avoided { area, .. } => Habit::Avoided {
                area,
                turns: self.count(seat, |turn, better| {
                    area_of(better) == Some(area) && area_of(&turn.actions) != Some(area)
                }),
            },
            Habit::Details { .. } => Habit::Details {
                turns: self.count(seat, |turn, better| {
                    area_of(better).is_some() && area_of(better) == area_of(&turn.actions)
                }),
            },
            Habit::GaveUp { .. } => {
                assert_eq!(seat, Seat::Red);
                let last = self.record.last().unwrap().after();
                let chance = crate::analysis::win_chance(self.review.cut_short.unwrap(), &last);
                Habit::GaveUp { chance: (100.0 * chance).round().min(99.0) as u32 }
            }
        };
        assert_eq!(*habit, expected);
    }

    pub fn check_finding(&self, seat: Seat, finding: &Finding) {
        let margin = (self.total(seat) - self.total(seat.rival())).unsigned_abs();
        let leads: Vec<f32> = self.review.turns.iter().map(|it| sign(seat) * it.expected).collect();
        match *finding {
            Finding::Line { line, winner, loser } => {
                let [won, lost] = [self.loser().rival(), self.loser()]
                    .map(|seat| serde_json::to_value(self.end.score(seat)).unwrap());
                assert_eq!((won[line].as_u64(), lost[line].as_u64()), (Some(winner), Some(loser)));
                let gap = |key: &str| won[key].as_i64().unwrap() - lost[key].as_i64().unwrap();
                let mut others = won.as_object().unwrap().keys().filter(|key| *key != "total");
                assert!(gap(line) > 0 && others.all(|key| gap(key) <= gap(line)));
            }
            Finding::Majority { of, winner, loser } => {
                let held = [self.loser().rival(), self.loser()].map(|seat| {
                    let player = &self.end.players[seat];
                    let industry = player.technologies.iter().map(|&it| self.end.set[it].industry);
                    if of == Majority::Orders {
                        player.completed.len() as u32
                    } else {
                        industry.sum()
                    }
                });
                assert_eq!([winner, loser], held);
                assert!(margin <= 6 && (of == Majority::Industry || winner == loser + 1));
            }
            Finding::Luck { points } => {
                let draws: f32 = self.review.turns.iter().map(|turn| turn.luck).sum();
                assert_eq!(points as f32, (-sign(seat) * (self.review.start + draws)).round());
                assert!(seat == self.loser() && u64::from(points) >= margin);
            }
            Finding::Slip { from, loss } => {
                let at = self.record.iter().position(|turn| turn.from == from).unwrap();
                assert_eq!((self.record[at].seat(), self.loser()), (seat, seat));
                assert_eq!(loss as f32, self.review.turns[at].loss.round());
                assert!(leads[at - 1] > 0.0 && leads[at..].iter().all(|&lead| lead <= 0.0));
                assert!(u64::from(loss) >= margin);
            }
            Finding::Comeback { round, points } => {
                let at = (0..leads.len()).min_by(|&a, &b| leads[a].total_cmp(&leads[b])).unwrap();
                assert_eq!(
                    (round, points as f32),
                    (self.record[at].before.round, -leads[at].round())
                );
                assert_ne!(seat, self.loser());
            }
            Finding::Level { points } => assert_eq!((points as i64, margin), (self.total(seat), 0)),
            Finding::Resumed { lead } => {
                let at = self.record.iter().position(|turn| turn.from == self.resumed_at).unwrap();
                assert_eq!(lead as f32, leads[at - 1].round());
            }
            Finding::Stopped { round, lead } => {
                assert_eq!((round, lead as f32), (self.end.round, leads.last().unwrap().round()));
            }
            Finding::Short => assert!(self.record.len() < 8),
            Finding::Sound { turns, of } => {
                let places = |turn: &Turn| area_of(&turn.actions).is_some();
                assert_eq!(of, self.count(seat, |turn, _| places(turn)));
                assert_eq!(
                    turns,
                    self.count(seat, |turn, better| places(turn) && better.is_empty())
                );
            }
        }
    }

    /// Checks all that might be said to either player, and returns the kinds of it.
    pub fn check(&self) -> Vec<String> {
        let mut said = Vec::new();
        for seat in Seat::BOTH {
            let Takeaway { findings, habit } = self.takeaway(seat);
            assert!(!findings.is_empty() && findings.len() + usize::from(habit.is_some()) <= 2);
            for finding in &findings {
                self.check_finding(seat, finding);
                said.push(serde_json::to_value(finding).unwrap());
            }
            for (habit, _) in self.side(seat).habits() {
                self.check_habit(seat, &habit);
                said.push(serde_json::to_value(habit).unwrap());
            }
        }
        said.iter().map(|it| it["type"].as_str().unwrap().to_owned()).collect()
    }
}

fn is_for(action: Action, wanted: &Wanted, set: &CardSet) -> bool {
    *wanted
        == match action {
            Action::CompleteOrder(card) => Wanted::Order(set.id(card)),
            Action::TakeTechnology(card) => Wanted::Technology(set.id(card)),
            Action::TakeChurchCard { card, .. } => Wanted::ChurchCard(set.id(card)),
            Action::UseTechnology(card) | Action::UseOption { card, .. } => {
                Wanted::Exchange(set.id(card))
            }
            _ => return false,
        }
}

fn owned(player: &Player, asset: Asset) -> u32 {
    match asset {
        Asset::Orders => player.completed.len() as u32,
        Asset::Technologies => player.technologies.len() as u32,
        Asset::ChurchCards => player.church_cards.len() as u32,
        Asset::Buildings => player.shops.count() + player.trading_houses.count(),
        Asset::Upgrades => player.power_cards.iter().filter(|card| card.upgraded).count() as u32,
        Asset::Agents => player.goals.count(),
    }
}

/// By the stock and the actions, where the product reads the events.
fn is_in_vain(turn: &Turn) -> bool {
    let Some(at) = turn.actions.iter().position(|it| matches!(it, Action::Place { .. })) else {
        return false;
    };
    let [before, after] = [at, at + 1].map(|count| played(&turn.before, &turn.actions[..count]));
    let [had, has] = [&before, &after].map(|game| &game.players[turn.seat()]);
    let mut rest =
        turn.actions[at + 1..].iter().take_while(|it| !matches!(it, Action::UseAgent { .. }));
    let mut stock = has.stock;
    stock[Resource::Boosts] +=
        u32::from(matches!(turn.actions[at], Action::Place { boost: true, .. }));
    had.stock.covers(&stock)
        && had.kept_points == has.kept_points
        && rest.all(|action| {
            use Action::*;
            matches!(
                action,
                Pass | EndTurn | CompleteOrder(_) | UseTechnology(_) | UseOption { .. }
            )
        })
}
