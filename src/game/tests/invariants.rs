//! What must hold at every step of every game, whatever the set.

use rand::{
    RngExt,
    rngs::SmallRng,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::game::{
    Action, BySeat, CardSet, Deal, Event, Game, Named, Seat,
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::Card,
    effect::{Effect, Terms},
    set::CardKind,
    step::Step,
};

/// The mover has a real choice, with no action listed twice.
pub fn assert_sound_list(game: &Game, legal: &[Action]) {
    assert_eq!(legal.is_empty(), game.active().is_none(), "{game:?}");
    assert_ne!(legal, [Action::Pass], "the engine should have passed");
    for (index, action) in legal.iter().enumerate() {
        assert!(!legal[..index].contains(action), "{action:?} is listed twice");
    }
}

pub fn assert_accepted_exactly_if_listed(game: &Game, legal: &[Action], action: Action) {
    let mut trial = game.clone();
    let outcome = trial.apply(action);
    assert_eq!(outcome.is_ok(), legal.contains(&action), "{action:?}: {outcome:?} in {game:?}");
    assert!(outcome.is_ok() || trial == *game, "the refused {action:?} changed the game");
}

/// Any action of the set, of the same kind as `like` half of the time: those are the near misses.
pub fn arbitrary_action(set: &CardSet, like: Action, rng: &mut SmallRng) -> Action {
    fn card<T: CardKind>(set: &CardSet, rng: &mut SmallRng) -> Card<T> {
        set.cards().choose(rng).unwrap()
    }
    let (area, boost) = (*Area::ALL.choose(rng).unwrap(), rng.random());
    let offer = Resource::ALL.iter().copied().filter(|_| rng.random_bool(0.25)).collect();
    let actions = [
        Action::KeepOrder(card(set, rng)),
        Action::Place { area, boost },
        Action::UseAgent { area, boost },
        Action::Trade { rate: rng.random_range(0..=set.areas.chinatown.rates.len() as u8) },
        Action::TakeTechnology(card(set, rng)),
        Action::PlaceStation(area),
        Action::TakeChurchCard { card: card(set, rng), offer },
        Action::TakeBonus(card(set, rng)),
        Action::Build(*Building::ALL.choose(rng).unwrap()),
        Action::CompleteOrder(card(set, rng)),
        Action::UseTechnology(card(set, rng)),
        Action::UseOption { card: card(set, rng), option: rng.random_range(0..=4) },
        Action::Upgrade { slot: rng.random_range(0..=4) },
        Action::Pass,
        Action::EndTurn,
    ];
    let is_alike =
        |action: &Action| std::mem::discriminant(action) == std::mem::discriminant(&like);
    let alike = actions.into_iter().find(is_alike).filter(|_| rng.random());
    alike.unwrap_or(*actions.choose(rng).unwrap())
}

pub fn assert_no_card_is_lost_or_doubled(game: &Game, deal: &Deal) {
    let BySeat { red, blue } = &game.players;
    let orders = [&game.order_deck, &red.orders, &red.completed, &blue.orders, &blue.completed];
    assert_eq!(once_each(&orders.map(|pile| &pile[..])), once_each(&[&deal.orders]));
    assert_eq!(once_each(&[&game.bonus_row, &game.bonus_deck]), once_each(&[&deal.bonuses]));

    let row: Vec<_> = game.church_row.into_iter().flatten().collect();
    assert_eq!(
        once_each(&[&row, &red.church_cards, &blue.church_cards]),
        once_each(&[&deal.church_cards[..6]])
    );

    // Of the rows of earlier rounds, only what was taken is left.
    let (discarded, in_play) = deal.technologies.split_at(5 * (game.round as usize - 1));
    let row: Vec<_> = game.technology_row.into_iter().flatten().collect();
    let present = once_each(&[&row, &game.technology_deck, &red.technologies, &blue.technologies]);
    assert_eq!(present & !once_each(&[discarded]), once_each(&[in_play]));
}

/// The cards as a bit set.
#[track_caller]
fn once_each<T>(piles: &[&[Card<T>]]) -> u128 {
    let mut bits = 0;
    for pile in piles {
        for card in *pile {
            assert_eq!(bits >> card.index() & 1, 0, "{card:?} is in two places");
            bits |= 1 << card.index();
        }
    }
    bits
}

pub fn assert_sound_board(game: &Game) {
    let BySeat { red, blue } = &game.players;
    assert!(red.trading_houses.iter().all(|area| !blue.trading_houses.contains(area)));
    assert!(red.station.is_none() || blue.station.is_none());
    for &area in Area::ALL {
        assert_eq!(game.is_blocked(area), game.blocked_areas().any(|blocked| blocked == area));
    }
    for player in [red, blue] {
        assert!(player.shops.count() <= 8 && player.trading_houses.count() <= 4);
        let plus = Area::ALL.iter().map(|&area| player.plus(&game.set, area, false).total());
        assert!(plus.eq(player.added_power()));
        let agents = |effect: &Effect| match *effect {
            Effect::Reward { agents, .. } => agents,
            _ => 0,
        };
        let given: u32 = player.effects(&game.set).map(agents).sum();
        assert!(player.agents <= player.goals.count() + given);
        assert!(player.sideways.iter().all(|card| player.technologies.contains(card)));
        let goals = [
            player.technologies.len() >= 3,
            player.completed.len() >= 3,
            player.stock[Resource::Cleared] >= 2,
            player.church_cards.len() >= 2,
        ];
        assert_eq!(player.goals.count() as usize, goals.into_iter().filter(|&met| met).count());
    }
    if matches!(game.step, Step::Finish) {
        let cards = [red, blue].into_iter().flat_map(|player| player.power_cards);
        assert_eq!(cards.filter(|card| card.area.is_some()).count() as u32, game.turn);
    }
}

/// Keeps the players' books from the events alone, as a reader of the log could.
pub fn post(stocks: &mut BySeat<Bundle>, set: &CardSet, event: &Event) {
    let nothing = Bundle::default();
    let (seat, pay, gain) = match *event {
        Event::Placed { seat, boost, gain, .. } => {
            let mut pay = Bundle::of(Resource::Boosts, boost.into());
            pay[Resource::Imports] = gain[Resource::Cleared];
            (seat, pay, gain)
        }
        Event::Rent { seat, gain, .. }
        | Event::Rewarded { seat, gain, .. }
        | Event::TookBonus { seat, gain, .. } => (seat, nothing, gain),
        Event::TookTechnology { seat, yen, .. }
        | Event::Built { seat, yen, .. }
        | Event::Upgraded { seat, yen, .. } => (seat, Bundle::yen(yen), nothing),
        Event::Traded { seat, rate } => {
            let rate = set.areas.chinatown.rates[usize::from(rate)];
            (seat, rate.pay, rate.gain)
        }
        Event::TookChurchCard { seat, ref card, offer } => {
            (seat, Bundle::one_of_each(offer), by_id(&set.church_cards, card).gain)
        }
        Event::Completed { seat, ref card } => {
            let order = by_id(&set.orders, card);
            (seat, order.pay, order.gain)
        }
        Event::UsedTechnology { seat, ref card, option, .. } => {
            let Some(exchange) = by_id(&set.technologies, card).effects.exchange() else { return };
            let Terms { pay, gain, .. } = *exchange.terms(option).unwrap();
            (seat, pay, gain)
        }
        _ => return,
    };
    // Customs is told of before the rewards whose imports it clears, so a balance may dip.
    for &resource in Resource::ALL {
        let amount = &mut stocks[seat][resource];
        *amount = amount.wrapping_sub(pay[resource]).wrapping_add(gain[resource]);
    }
}

/// The same for the points that a player keeps and the agents that they hold.
pub fn post_points_and_agents(books: &mut BySeat<(u32, u32)>, event: &Event) {
    match *event {
        Event::Rewarded { seat, points, agents, .. } => {
            books[seat].0 += points;
            books[seat].1 += agents;
        }
        Event::UsedTechnology { seat, points, .. } => books[seat].0 += points,
        Event::EarnedAgent { seat, .. } => books[seat].1 += 1,
        Event::Placed { seat, agent, .. } => books[seat].1 -= u32::from(agent),
        _ => {}
    }
}

pub fn points_and_agents(game: &Game) -> BySeat<(u32, u32)> {
    BySeat::from_fn(|seat| (game.players[seat].kept_points, game.players[seat].agents))
}

pub fn stocks(game: &Game) -> BySeat<Bundle> {
    BySeat::from_fn(|seat: Seat| game.players[seat].stock)
}

fn by_id<'a, T: CardKind>(cards: &'a [T], id: &str) -> &'a T {
    cards.iter().find(|card| card.id() == id).unwrap()
}
