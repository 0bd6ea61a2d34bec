use rand::{SeedableRng, rngs::SmallRng};

use super::*;
use crate::{
    analysis::tests::{position, visit},
    game::{Area, Resource, Seat},
};

fn hint_for(game: &Game, plan: &[Action]) -> Hint {
    hint(&game.known_to(game.mover), plan, &mut SmallRng::seed_from_u64(0)).unwrap()
}

#[test]
fn an_agent_is_named_as_the_link_between_customs_and_a_church_card() {
    let mut game = position(false);
    game.players.red.stock = Bundle::one_of_each(Resource::OFFERINGS.into_iter().collect());
    game.players.red.stock[Resource::Cleared] = 1;
    game.players.red.stock[Resource::Imports] = 2;
    let mut plan =
        vec![visit(Area::Customs)[0], Action::UseAgent { area: Area::Church, boost: false }];
    let take = played(&game, &plan).legal_actions()[0];
    let Action::TakeChurchCard { card, .. } = take else { panic!("{take:?}") };
    plan.extend([take, Action::EndTurn]);

    let Hint { gets, aim, .. } = hint_for(&game, &plan);
    assert!(gets.gain[Resource::Cleared] > 0);
    assert_eq!(gets.feats, [Feat::Agents { count: 1 }]);
    let Some(Aim::Agent { area: Area::Church, gets }) = aim else { panic!("{aim:?}") };
    let feats = [Feat::ChurchCard { card: game.set.id(card) }];
    assert_eq!(gets.feats, feats);
    // The card itself is told by what it is, not by how it differs from another.
    assert_eq!(hint_for(&played(&game, &plan[..2]), &plan[2..]).gets.feats, feats);
}

#[test]
fn goods_are_for_the_order_that_they_pay_for_or_bring_nearer() {
    let mut game = position(false);
    let set = game.set.clone();
    let card =
        game.order_deck.iter().copied().find(|&it| set[it].pay[Resource::Fish] == 2).unwrap();
    game.order_deck.retain(|&other| other != card);
    game.players[Seat::Red].orders = [card].into_iter().collect();
    let [place, end] = visit(Area::Fishery);
    let (id, fish) = (set.id(card), Bundle::of(Resource::Fish, set.areas.fishery.gain.at(1)));
    let mut with = |stock, plan: &[Action]| {
        game.players.red.stock = stock;
        let Hint { gets, aim, .. } = hint_for(&game, plan);
        assert_eq!(gets, Haul { gain: fish, ..Haul::default() });
        aim
    };

    let lacks = fish.lacks(&set[card].pay);
    let completes = [place, Action::CompleteOrder(card), end];
    assert_eq!(
        with(Bundle::default(), &[place, end]),
        Some(Aim::Order { card: id.clone(), lacks })
    );
    assert_eq!(with(lacks, &completes), Some(Aim::Pays { feat: Feat::Completes { card: id } }));
    // An order that could be completed anyway is not what the fish is for.
    assert_eq!(with(set[card].pay, &completes), None);
}

#[test]
fn trades_get_only_what_is_left_of_them() {
    let mut game = position(false);
    game.players.red.stock = Bundle::of(Resource::Yen, 2);
    game.players.red.stock[Resource::Copper] = 1;
    // ¥2 for an import, and then the copper for ¥2.
    let plan = [visit(Area::Chinatown)[0], Action::Trade { rate: 8 }, Action::Trade { rate: 0 }];
    assert_eq!(hint_for(&game, &plan).gets.gain, Bundle::of(Resource::Imports, 1));
}

#[test]
fn the_reason_is_not_that_of_a_later_action_of_the_plan() {
    let mut game = position(false);
    let card = game.players.red.orders[0];
    game.players.red.stock = game.set[card].pay;
    let (plan, _) =
        bot::plans(&game.known_to(Seat::Red), &mut SmallRng::seed_from_u64(0)).remove(0);
    assert_eq!(plan[0], Action::CompleteOrder(card));
    // Every plan completes the order. They differ in the area, which the next hint tells.
    let Hint { reason, gets, .. } = hint_for(&game, &plan);
    assert_eq!((reason, gets.points), (None, game.set[card].points));
    assert!(hint_for(&played(&game, &plan[..1]), &plan[1..]).reason.is_some());
}
