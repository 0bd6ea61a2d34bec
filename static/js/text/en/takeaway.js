// The lesson that a review opens with. {who}, {rival} and {winner} are a name or "you", so verbs are in the past.
export default {
  "takeaway.title": "What decided it",
  "takeaway.you": "you",
  "takeaway.none": "no",
  "takeaway.nextTime": "Next time",

  "found.line":
    "{winner} won by {margin}, above all by {deed}, which brought {count} point against {lost}.|{winner} won by {margin}, above all by {deed}, which brought {count} points against {lost}.",
  "found.lineToo":
    "{winner} gained most by {deed}, which brought {count} point against {lost}.|{winner} gained most by {deed}, which brought {count} points against {lost}.",
  "found.majority.orders":
    "One order decided it: {winner} completed {won} against {lost}, took the {points} for the most, and won by {margin}.",
  "found.majority.industry":
    "Industry decided it: {winner} had {won} against {lost}, took the {points} for the most, and won by {margin}.",
  "found.luck":
    "It was bad luck: {who} played about as well as {rival} and lost by {margin}, with cards that were about {count} points worse.",
  "found.slip":
    "One turn decided it ({when}): {who} looked set to win before it, gave away about {count} points, and lost by {margin}.",
  "found.comeback": "In round {round} {who} looked set to lose by about {count}, but came back to win by {margin}.",
  "found.level": "It ended level at {count}, so one more point anywhere would have won it.",
  "found.resumed": "When the game was taken up, {forecast}; in the end {outcome}.",
  "found.resignation": "{loser} resigned in round {round}, when {forecast}.",
  "found.time": "{loser} ran out of time in round {round}, when {forecast}.",
  "found.short": "The game ended too soon to draw a lesson from.",
  "found.sound": "On {count} turns of {of}, the review found nothing clearly better than what {who} played.",
  "found.flawless": "On all {count} turns, the review found nothing clearly better than what {who} played.",
  "forecast.win": "{who} looked set to win by about {count}",
  "forecast.lose": "{who} looked set to lose by about {count}",
  "forecast.level": "it looked level",
  "outcome.win": "{who} won by {count}",
  "outcome.lose": "{who} lost by {count}",
  "outcome.level": "it was a draw",
  "deed.orders": "completing orders",
  "deed.order_majority": "completing the most orders",
  "deed.technologies": "scoring with technologies",
  "deed.industry_majority": "having the most industry",
  "deed.church": "taking church cards",
  "deed.trading_houses": "building trading houses",
  "deed.shops": "building shops",
  "deed.cleared": "clearing imports",
  "deed.imports": "gathering imports",
  "deed.yen": "saving yen",
  "deed.goods": "stocking goods",

  "habit.uncleared":
    "{who} ended with {count} imports still to clear; at customs they would have been worth {points} more.",
  "habit.neverCleared":
    "{who} ended with {count} imports and cleared none; at customs they would have been worth {points} more.",
  "habit.open_orders": "{who} left {count} orders unfinished, worth {points} between them.",
  "habit.no_orders": "{who} began {count} turns with no order to work on.",
  "habit.idle_agents": "{who} ended with a foreign agent unused.|{who} ended with {count} foreign agents unused.",
  "habit.idle_boosts": "{who} ended with {count} boosts unused.",
  "habit.spare_goods": "{who} ended with {count} goods left over, which scored only {points}.",
  "habit.spare_yen": "{who} ended with ¥{count} left over, which scored only {points}.",
  "habit.empty_visits": "On {count} turns {who} placed a power card that brought nothing.",
  "habit.order": "On {count} turns {who} missed a better move that would have completed {card}{fate}.",
  "habit.card": "On {count} turns {who} missed a better move that would have taken {card}{fate}.",
  "habit.exchange": "On {count} turns {who} missed a better move that would have used {card}.",
  "fate.rival": ", and in the end {rival} took it",
  "fate.late": ", and came to it only later",
  "habit.neglected": "{who} {had}, and on {count} turns missed a better move that would have added one.",
  "had.orders": "completed {count} order|completed {count} orders",
  "had.technologies": "took {count} technology|took {count} technologies",
  "had.church_cards": "took {count} church card|took {count} church cards",
  "had.buildings": "put up {count} building|put up {count} buildings",
  "had.upgrades": "made {count} upgrade|made {count} upgrades",
  "had.agents": "earned {count} foreign agent|earned {count} foreign agents",
  "habit.overused":
    "{who} placed a card on {area} {visits} times, and on {count} of those turns another area was better.",
  "habit.avoided": "On {count} turns {area} would have been a better place for the card than the one {who} chose.",
  "habit.details": "On {count} turns {who} chose a good area, but did not get the most out of the turn.",
  "habit.gave_up": "The forecast still gave {who} a chance of {count}%.",

  "advice.uncleared": "Go to customs as soon as imports pile up, with the power to clear several at once.",
  "advice.open_orders": "Keep only orders that you can finish, and gather for one of them at a time.",
  "advice.no_orders": "Go to the port before your last order is done, so that your goods always have a use.",
  "advice.idle_agents": "Send every agent before the end: each is a whole extra action, even on an occupied area.",
  "advice.idle_boosts": "Spend a boost whenever it lifts an action to a building, a bonus card or a better yield.",
  "advice.spare_goods": "Late in the game, gather only what an order or a card can still turn into points.",
  "advice.spare_yen": "Put your money to work early, on upgrades, buildings and technologies.",
  "advice.empty_visits":
    "Before you place a card, read what the area will bring you, and go elsewhere if that is nothing.",
  "advice.orders": "Begin each turn by asking which of your orders it could complete.",
  "advice.technologies":
    "Read the new technologies as each round begins, and take the one that suits you before it goes.",
  "advice.church_cards": "Look at the church on every turn: offerings can make up for the power that you lack.",
  "advice.exchange": "Before you end a turn, look for a technology of yours that is still unused this round.",
  "advice.buildings": "Build where you will come again: a building adds to your power there for the rest of the game.",
  "advice.upgrades":
    "Keep some yen for the end of each round: an upgraded card is stronger in every round that follows.",
  "advice.agents": "See which foreign agent you are nearest to earning, and go for it: each is a whole extra action.",
  "advice.overused": "Go to {area} only when you know what you will do with what it brings.",
  "advice.avoided": "Before you place a card, see what {area} would bring, and what you could do with that.",
  "advice.details":
    "Once the area is chosen, go through the rest: the boost, the cards on offer, a building, an agent.",
  "advice.resignation": "Play on while the game is open: one good turn can swing it.",
  "advice.time": "Watch the clock: a fair move in time beats a perfect one too late.",
  "advice.short": "Play a whole game, and the review will have more to say.",
  "advice.turns": "Keep playing this way, and sharpen it on the turns below.",
  "advice.keepOn": "Keep playing this way.",
  "advice.slips": "Weigh a second area before you place each card, starting with the turns below.",

  "luck.favoured":
    "Luck: the deal and the draws favoured {who} by about {count} point.|Luck: the deal and the draws favoured {who} by about {count} points.",
  "luck.favouredSince":
    "Luck: once the game was taken up, the draws favoured {who} by about {count} point.|Luck: once the game was taken up, the draws favoured {who} by about {count} points.",
  "luck.even": "Luck: the cards favoured neither player.",
  "missed.often": "(a chance missed on {count} turns)",
  "missed.again": "(the same chance as on another turn)",
};
