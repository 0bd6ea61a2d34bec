//! The tables that `selfplay` prints.

use std::{fmt, sync::Arc, time::Duration};

use super::{
    contestant::Contestant,
    duel::{DeckUse, Duel, Side},
    opening::Opening,
    statistics::{Rate, percent, spread},
    table::Table,
};
use crate::game::{Area, BySeat, CardKind, CardSet, Named, RULES, Score, Seat};

const WIDEST_WINS: usize = 5;

pub struct Report {
    pub set: Arc<CardSet>,
    pub contestants: BySeat<Contestant>,
    pub duels: Vec<Duel>,
    pub openings: Vec<Opening>,
}

impl Report {
    fn wins(&self) -> Table {
        let mut table = Table::new(&["Wins", "rate (95% interval)"]);
        let rate = |result: &dyn Fn(&Duel) -> f64| {
            [self.duels.iter().map(result).collect::<Rate>().to_string()]
        };
        for seat in Seat::BOTH {
            table.row(self.name(seat), rate(&|duel| duel.result(seat)));
        }
        table.row("first player", rate(&|duel| duel.result(duel.first)));
        table.row("draws", rate(&|duel| f64::from(duel.margin(Seat::Red) == 0.0)));
        table
    }

    fn scores(&self) -> Table {
        let mut table =
            Table::new(&["Scores", "mean", "deviation", "least", "10%", "median", "90%", "most"]);
        let cells = |value: &dyn Fn(&Duel) -> f64| {
            spread(self.duels.iter().map(value)).map(|figure| format!("{figure:.1}"))
        };
        for seat in Seat::BOTH {
            table.row(self.name(seat), cells(&|duel| duel.sides[seat].score.total as f64));
        }
        table.row("first player's lead", cells(&|duel| duel.margin(duel.first)));
        table.row("winning margin", cells(&|duel| duel.margin(Seat::Red).abs()));
        table
    }

    /// A pair of technologies that runs away shows here.
    fn widest_wins(&self) -> Table {
        let sides = self.duels.iter().flat_map(|duel| Seat::BOTH.map(|seat| (duel, seat)));
        let mut wins: Vec<_> = sides.filter(|(duel, seat)| duel.margin(*seat) > 0.0).collect();
        wins.sort_by(|(a, a_seat), (b, b_seat)| b.margin(*b_seat).total_cmp(&a.margin(*a_seat)));

        let mut table = Table::new(&["Widest wins, by technologies", "margin", "score"]);
        for (duel, seat) in wins.into_iter().take(WIDEST_WINS) {
            let cards = self.set.technologies.iter().enumerate();
            let taken = cards.filter(|&(index, _)| duel.technologies.taken[seat].contains(index));
            let ids: Vec<_> = taken.map(|(_, card)| card.id().to_string()).collect();
            let cells = [duel.margin(seat).to_string(), duel.sides[seat].score.total.to_string()];
            table.row(if ids.is_empty() { "none".to_owned() } else { ids.join(" ") }, cells);
        }
        table
    }

    fn openings(&self) -> Table {
        let mut table = Table::new(&["Best first area", "deals", "share", "lead over the next"]);
        let mut row = |label: &str, is_counted: &dyn Fn(Area) -> bool| {
            let openings = self.openings.iter().filter(|opening| is_counted(opening.best));
            let leads: Vec<f32> = openings.map(|opening| opening.lead).collect();
            if !leads.is_empty() {
                let share = percent(leads.len() as f64, self.openings.len() as f64);
                let mean = leads.iter().sum::<f32>() / leads.len() as f32;
                table.row(label, [leads.len().to_string(), share, format!("{mean:.1}")]);
            }
        };
        for &area in Area::ALL {
            row(area.name(), &|best| best == area);
        }
        row("any", &|_| true);
        table
    }

    fn thinking(&self) -> Table {
        let mut table = Table::new(&["Thinking, ms a turn", "mean", "longest"]);
        let turns = self.duels.len() as u32 * RULES.rounds * RULES.turns / 2;
        for seat in Seat::BOTH {
            let mean = self.sides(seat).map(|side| side.thinking).sum::<Duration>() / turns;
            let longest = self.sides(seat).map(|side| side.longest_turn).max().unwrap_or_default();
            let cells = [mean, longest].map(|time| format!("{:.1}", time.as_secs_f64() * 1e3));
            table.row(self.name(seat), cells);
        }
        table
    }

    fn points(&self) -> Table {
        let names = Score::default().lines().map(|(name, _)| name);
        self.shares("Points a game", &names, |side, line| side.score.lines()[line].1)
    }

    /// Groups the winners by the scoring line in which they most exceed the mean of all players.
    fn ways_to_win(&self) -> Table {
        let names = Score::default().lines().map(|(name, _)| name);
        let points = |side: &Side, line: usize| side.score.lines()[line].1 as f64;
        let mean = |line| {
            let sides = Seat::BOTH.into_iter().flat_map(|seat| self.sides(seat));
            sides.map(|side| points(side, line)).sum::<f64>() / (2 * self.duels.len()) as f64
        };
        let means: Vec<_> = (0..names.len()).map(mean).collect();
        let mut winners = vec![0_u32; names.len()];
        for duel in &self.duels {
            for seat in Seat::BOTH.into_iter().filter(|&seat| duel.margin(seat) > 0.0) {
                let excess = |&line: &usize| points(&duel.sides[seat], line) - means[line];
                let way = (0..names.len()).max_by(|a, b| excess(a).total_cmp(&excess(b)));
                winners[way.unwrap_or_default()] += 1;
            }
        }

        let mut table = Table::new(&["Ways to win", "winners", "share"]);
        let all = winners.iter().sum::<u32>().into();
        for (name, count) in names.into_iter().zip(winners) {
            table.row(name, [count.to_string(), percent(count.into(), all)]);
        }
        table
    }

    fn areas(&self) -> Table {
        let names: Vec<_> = Area::ALL.iter().map(|area| area.name()).collect();
        self.shares("Area actions a game", &names, |side, area| side.visits[area].into())
    }

    /// For each part of some whole: each player's mean, and the part's share over both players.
    fn shares(&self, title: &str, parts: &[&str], amount: impl Fn(&Side, usize) -> u64) -> Table {
        let mut table =
            Table::new(&[title, &self.name(Seat::Red), &self.name(Seat::Blue), "share"]);
        let mean = |seat, part| {
            let amounts = self.sides(seat).map(|side| amount(side, part) as f64);
            amounts.sum::<f64>() / self.duels.len() as f64
        };
        let means: Vec<_> =
            (0..parts.len()).map(|part| Seat::BOTH.map(|seat| mean(seat, part))).collect();
        let whole = means.iter().flatten().sum();
        for (name, [red, blue]) in parts.iter().zip(means) {
            table
                .row(name, [format!("{red:.1}"), format!("{blue:.1}"), percent(red + blue, whole)]);
        }
        table
    }

    fn cards<T: CardKind>(&self, title: &str, cards: &[T], deck: fn(&Duel) -> &DeckUse) -> Table {
        let mut table = Table::new(&[title, "games offered", "taken", "taker wins"]);
        for (index, card) in cards.iter().enumerate() {
            let offers = || self.duels.iter().filter(|duel| deck(duel).offered.contains(index));
            let takers = |duel| {
                Seat::BOTH.into_iter().filter(move |&seat| deck(duel).taken[seat].contains(index))
            };
            let offered = offers().count();
            let taken = offers().filter(|duel| takers(duel).next().is_some()).count();
            let wins: Rate =
                offers().flat_map(|duel| takers(duel).map(|seat| duel.result(seat))).collect();
            let taken = percent(taken as f64, offered as f64);
            table.row(card.id(), [offered.to_string(), taken, wins.to_string()]);
        }
        table
    }

    fn sides(&self, seat: Seat) -> impl Iterator<Item = &Side> {
        self.duels.iter().map(move |duel| &duel.sides[seat])
    }

    fn name(&self, seat: Seat) -> String {
        let contestant = self.contestants[seat];
        if contestant == self.contestants[seat.rival()] {
            format!("{contestant} ({seat})")
        } else {
            contestant.to_string()
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (BySeat { red, blue }, set) = (self.contestants, &self.set);
        write!(
            f,
            "{red} against {blue}. Games: {}. A draw counts as half a win.",
            self.duels.len()
        )?;
        let tables = [
            self.wins(),
            self.scores(),
            self.widest_wins(),
            self.openings(),
            self.thinking(),
            self.points(),
            self.ways_to_win(),
            self.areas(),
            self.cards("Technologies", &set.technologies, |duel| &duel.technologies),
            self.cards("Orders", &set.orders, |duel| &duel.orders),
            self.cards("Church cards", &set.church_cards, |duel| &duel.church_cards),
            self.cards("Bonus cards", &set.bonuses, |duel| &duel.bonuses),
        ];
        tables.iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
