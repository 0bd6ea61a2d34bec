//! The features of the races between the players: the two majorities, and the church cards.

use super::features::Features;
use crate::game::{Game, Goal, Player, RULES, Seat};

/// What an open order, and a technology that a goal still lacks, are expected to add to a lead.
const ORDERS_COMPLETED: f32 = 0.6;
const USUAL_INDUSTRY: f32 = 3.0;

/// The seat's points for majorities, less its rival's, once neither can change them.
pub(super) fn majorities(game: &Game, seat: Seat) -> f32 {
    let leads = [order_lead(game, seat), industry_lead(game, seat)];
    leads.map(|lead| up_to(lead, 1.0)).iter().sum::<f32>() * RULES.majority_points as f32
}

pub(super) fn survey(game: &Game, seat: Seat, features: &mut Features) {
    let orders = order_lead(game, seat);
    let open = lead(game, seat, |player| player.orders.len() as u32);
    let [by_one, by_two, by_four] = [1.0, 2.0, 4.0].map(|most| up_to(orders, most));
    let expected = tapered(orders + ORDERS_COMPLETED * open);
    features.order_lead = [by_one, by_two, by_four, up_to(open, 2.0), expected];

    let industry = industry_lead(game, seat);
    let to_come = lead(game, seat, |player| player.lacks(Goal::Technologies));
    let [by_one, by_four, by_ten] = [1.0, 4.0, 10.0].map(|most| up_to(industry, most));
    let expected = tapered(industry / USUAL_INDUSTRY + to_come);
    features.industry_lead = [by_one, by_four, by_ten, expected];

    let left = game.church_row.iter().flatten().count();
    features.church_race = [0, 1].map(|held| {
        // Whoever has none needs one card more for the agent.
        let chances = (left + held).saturating_sub(1).min(3) as f32;
        chances * lead(game, seat, |player| (player.church_cards.len() == held).into())
    });
    features.turn[game.turn.saturating_sub(1) as usize] = 1.0;
}

fn order_lead(game: &Game, seat: Seat) -> f32 {
    lead(game, seat, |player| player.completed.len() as u32)
}

fn industry_lead(game: &Game, seat: Seat) -> f32 {
    lead(game, seat, |player| player.technologies.industry())
}

fn lead(game: &Game, seat: Seat, count: impl Fn(&Player) -> u32) -> f32 {
    count(&game.players[seat]) as f32 - count(&game.players[seat.rival()]) as f32
}

fn up_to(lead: f32, most: f32) -> f32 {
    lead.clamp(-most, most)
}

/// Between -1 and 1, and steepest at a tie, as the chance of a majority is.
fn tapered(lead: f32) -> f32 {
    lead / (1.0 + lead.abs())
}
