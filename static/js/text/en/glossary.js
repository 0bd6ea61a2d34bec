// What each thing is, and what it is good for, in one sentence. Its name is `thing.…`, here or in common.js.
export default {
  // A stock
  "term.copper": "A good that orders ask for: the Copper mine gives {range}, and any 3 goods left over score 1 point.",
  "term.silk": "A good that orders ask for: the Silk mill gives {range}, and any 3 goods left over score 1 point.",
  "term.tea": "A good that orders ask for: the Tea plantation gives {range}, and any 3 goods left over score 1 point.",
  "term.fish": "A good that orders ask for: the Fishery gives {range}, and any 3 goods left over score 1 point.",
  "term.yen":
    "Money for buildings, upgrades, technologies and trades: the Bank gives ¥{range}, and every ¥2 left over scores 1 point.",
  "term.imports":
    "Foreign wares that come as rewards: each scores 1 point, or 4 once cleared at Customs, which clears {range} a visit.",
  "term.cleared":
    "Imports that have been through Customs: each scores 4 points for good, and counts towards a foreign agent.",
  "term.boosts": "Switch Boost on before you choose an area to spend one for +1 power there.",

  // A mat
  "term.power_card":
    "Each turn you place the lowest one left on a free area: its number is your power there, and it blocks the area for the round.",
  "term.agent":
    "A whole extra action in your turn, at power {agent_power} on any area, even an occupied one, earned by reaching a goal.",
  "term.shop":
    "Built for ¥{shop_price} where you act with power {build_power} or more: it scores 1 point, and gives its owner +1 power there.",
  "term.trading_house":
    "Built for ¥{house_prices} where you act with power {build_power} or more: it scores 1 point, gives its owner +1 power there, and pays them ¥1 whenever anyone acts there.",
  "term.station": "Comes with a technology, and gives its owner +1 power on the area where they put it.",
  "term.goal":
    "Reaching {count} earns a foreign agent, once: a whole extra action at power {agent_power} on any area, even an occupied one.",
  "term.order_majority": "Whoever has completed more orders when the game ends scores {majority_points} points.",
  "term.industry_majority":
    "Whoever’s technologies add up to more industry, the number in the gear, scores {majority_points} points when the game ends.",

  // A prompt
  "term.area": "One of the ten places on the board: act there to take what it offers, the more the higher your power.",
  "term.power":
    "How strong an action is, from your card, a boost, your pieces there and technologies: more brings more, {build_power} lets you build, and {bonus_power} earns a bonus card.",
  "term.order":
    "Pay the goods that it asks for, at any point of your turn, to score its {range} points and take its reward; the Port has more.",
  "term.technology":
    "A card from the Laboratory that helps or scores for the rest of the game, and whose industry counts towards a majority of {majority_points} points.",
  "term.industry":
    "The number in a technology’s gear: each point above your power costs ¥{yen}, and the higher sum scores {majority_points} points at the end.",
  "term.church_card":
    "Scores {range} points, and is won at the Church with power up to its faith, or with offerings for the rest.",
  "term.faith":
    "The number in a church card’s window: the power that wins it free, with one offering due for each point that you fall short.",
  "term.offering":
    "One good, ¥1 or one import, each of a different kind, given up for each point by which a church card’s faith is above your power.",
  "term.bonus":
    "A free reward after any action with power {bonus_power} or more: choose one card, and gain every line that your power reaches.",
  "term.build":
    "After an action with power {build_power} or more you may buy a shop or a trading house there, for 1 point and +1 power on later visits.",
  "term.trade": "One exchange at any of Chinatown’s rates, to turn what you can spare into what you lack.",
  "term.upgrade": "Between rounds, ¥{range} makes one of your power cards stronger for the rest of the game.",
  "term.lock":
    "Marks a choice that Undo cannot take back, nor anything before it, since it shows a hidden card or hands the move over.",
  "term.turn":
    "You place one card, may also complete orders and use agents and technologies, and can undo it all until you press something with a padlock, such as End turn.",
  "term.round":
    "The game has {rounds} rounds, with a dot for each turn in its player’s colour; after each, the cards come back and every area is free again.",
  "thing.power_card": "Power card",
  "thing.area": "Area",
  "thing.technology": "Technology",
  "thing.industry": "Industry",
  "thing.faith": "Faith",
  "thing.offering": "Offering",
  "thing.build": "Building",
  "thing.trade": "Trade",
  "thing.upgrade": "Upgrade",
  "thing.lock": "Padlock",
  "thing.turn": "Turn",
  "thing.round": "Round",
  "term.keys": "← → for the others, Esc to close",

  // The words by which a prompt names a term
  "words.agent": "foreign agents|foreign agent|agents|agent",
  "words.area": "areas|area",
  "words.bonus": "bonus cards|bonus card",
  "words.boosts": "boosts|boost",
  "words.build": "building|build",
  "words.church_card": "church cards|church card",
  "words.imports": "imports|import",
  "words.offering": "things to offer|thing to offer|offerings|offering",
  "words.order": "orders|order",
  "words.power_card": "power cards|power card",
  "words.power": "power",
  "words.station": "station",
  "words.technology": "technologies|technology",
  "words.trade": "trades|trade|trading",
  "words.turn": "End it|turn",
  "words.upgrade": "upgrade",

  // An area's marks
  "mark.title": "What its marks mean",
  "mark.port": "How many new orders you would keep, of how many drawn.",
  "mark.chinatown": "How many exchanges your power allows and your stock can pay for.",
  "mark.laboratory":
    "How many of the technologies on offer you could take, with your power and your yen; each round brings new ones.",
  "mark.church": "How many of the church cards on offer you could take, with your power and your offerings.",
  "mark.rent": "What your rival’s trading house earns them if you act here.",
  "mark.uses": "Only {card} lets your card go here, and it can do that once a round.",
  "mark.card": "{name} placed this card, which blocks the area for the round, except to agents and some technologies.",
  "mark.openCard": "{name} placed this card, which blocks nobody here.",
  "mark.lastMove": "{name} has just acted here.",
  "mark.points": "What your technologies would score for acting here.",
};
