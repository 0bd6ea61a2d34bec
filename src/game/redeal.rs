//! Taking a game up again from the middle, with a new order for the cards that are still to come.

use rand::{Rng, seq::SliceRandom};

use super::{
    action::Action,
    card::{Card, Order},
    deal::Deal,
    history::History,
    seat::Seat,
    state::Game,
};

/// The cards that keep their places in a new deal.
struct Kept {
    orders: Vec<Card<Order>>,
    /// How many at the bottom of each of these decks do not.
    other_technologies: usize,
    other_bonuses: usize,
}

impl History {
    /// The game after its first `count` actions, unless it has fewer.
    pub fn game_after(&self, count: usize) -> Option<Game> {
        let mut game = self.opening();
        self.played().get(..count)?.iter().for_each(|&action| game.play(action, &mut ()));
        Some(game)
    }

    /// A deal in which the first `count` actions go just as they did for this seat, and every card
    /// that it has not seen by then is shuffled.
    pub fn redeal(&self, count: usize, seat: Seat, rng: &mut impl Rng) -> Deal {
        self.seen_after(count, seat).0.shuffle_the_rest(self.deal(), rng)
    }

    /// As [`Self::redeal`], but the turn that begins there has the cards that it had: those that
    /// these `ways` of playing it turn up, and any other way's bonus cards and first draw.
    pub fn redeal_after_turn(
        &self,
        count: usize,
        ways: &[&[Action]],
        seat: Seat,
        rng: &mut impl Rng,
    ) -> Deal {
        let (mut kept, game) = self.seen_after(count, seat);
        for way in ways {
            kept.follow(&mut game.clone(), way, seat);
        }
        if game.step.is_in_turn() {
            let largest_draw = game.set.areas.port.draw.most() as usize;
            kept.orders.extend(game.order_deck.iter().take(largest_draw));
            // Any area may turn up one of these, and knowing the later ones is worth next to nothing.
            kept.other_bonuses = 0;
        }
        kept.shuffle_the_rest(self.deal(), rng)
    }

    fn seen_after(&self, count: usize, seat: Seat) -> (Kept, Game) {
        let mut game = self.opening();
        let mut seen = Kept {
            orders: game.drawn(seat).to_vec(),
            other_technologies: game.technology_deck.len(),
            other_bonuses: game.unseen_bonuses,
        };
        seen.follow(&mut game, &self.played()[..count.min(self.played().len())], seat);
        (seen, game)
    }
}

impl Kept {
    /// Plays these actions, and keeps all that the seat sees on the way.
    fn follow(&mut self, game: &mut Game, actions: &[Action], seat: Seat) {
        for &action in actions {
            game.play(action, &mut ());
            self.orders.extend(game.drawn(seat));
        }
        for player in Seat::BOTH.map(|seat| &game.players[seat]) {
            self.orders.extend(player.orders.iter().chain(&player.completed));
        }
        self.other_technologies = self.other_technologies.min(game.technology_deck.len());
        self.other_bonuses = self.other_bonuses.min(game.unseen_bonuses);
    }

    fn shuffle_the_rest(&self, deal: &Deal, rng: &mut impl Rng) -> Deal {
        let (mut deal, is_free) = (deal.clone(), |card: &Card<Order>| !self.orders.contains(card));
        // What the rival drew and put back is among these: a draw goes by places, not by cards.
        let mut free: Vec<_> = deal.orders.iter().copied().filter(is_free).collect();
        free.shuffle(rng);
        let places = deal.orders.iter_mut().filter(|card| is_free(card));
        places.zip(free).for_each(|(place, card)| *place = card);
        shuffle_last(&mut deal.technologies, self.other_technologies, rng);
        shuffle_last(&mut deal.bonuses, self.other_bonuses, rng);
        deal
    }
}

fn shuffle_last<T>(deck: &mut [T], count: usize, rng: &mut impl Rng) {
    let first = deck.len() - count;
    deck[first..].shuffle(rng);
}
