export default {
  goal: {
    title: "The goal",
    text: [
      "You and your rival are merchants in Yokohama, newly opened to the world. Over four rounds of four turns each you gather goods, fill orders, take up technologies and give to the church. Whoever has more points at the end wins.",
      "Each of you starts with one of every good, and keeps two of three orders drawn. The first player has ¥3 and one boost; the second, ¥4 and two.",
    ],
  },
  turn: {
    title: "Your turn",
    text: [
      "Place the lowest power card in your hand on an area that holds no card of either player, and do what the area offers. Then end your turn. Some technologies, and areas that the card set calls open, let a card join another.",
      "The more power, the more you get. Your power is the card’s number, +1 if you spend a boost (one at most), +1 each for your shop, trading house and station there, and whatever your technologies add.",
    ],
  },
  areas: {
    title: "The ten areas",
    text: [
      "The upper row of a track is your power; the lower row is what it brings. More power than a track shows brings its last figure.",
    ],
  },
  strength: {
    title: "Bonus cards and buildings",
    text: [
      "At power 5 or more you may then take one of the three bonus cards: its first line at 5, the first two at 6, all three at 7 or more. A new card takes its place.",
      "At power 4 or more you may then build once on that area. A shop costs ¥1; you have eight, and may have one at most on each area. Your four trading houses cost ¥4, ¥5, ¥6 and ¥7, and an area has room for only one, whoever owns it. Its owner gains ¥1 whenever either player acts there.",
    ],
  },
  free: {
    title: "Free actions",
    text: [
      "At any point of your own turn, as often as you can: complete an order by paying its goods; use a technology that says “once a round”; use a foreign agent.",
      "An agent is a whole extra action on any area, occupied or not. It counts as a card of power 3, and a boost, your pieces there and technologies add to that. You earn one, once, for each of these: three technologies, three completed orders, two cleared imports, two church cards.",
    ],
  },
  technologies: {
    title: "Technologies",
    text: [
      "Five technologies are on offer in each round, and an action at the laboratory takes one. The number in its gear is its industry. With that much power it is free; each point that you fall short costs ¥{yen}.",
      "A technology is yours for the rest of the game. Whoever’s industry adds up to more scores 6 points at the end, and your third technology earns a foreign agent.",
      "A card has one to three effects, of {count} kinds. Only an exchange needs a press; the others work by themselves.",
    ],
    kinds: {
      points: ["Points", "Scores at the end."],
      points_per: ["Points for what you have", "Scores at the end by how many of something you have."],
      power: ["Power", "Adds to your power at some areas, or with an agent."],
      reward: ["Reward", "Pays each time that you do something, or once as you take the card."],
      exchange: ["Exchange", "A free action, once a round: pay what it asks, if anything, and gain what it gives."],
      station: ["Station", "Put it on any area as you take the card, for +1 power there."],
      share: ["Sharing", "Once a round, your card may go on an occupied area."],
      discount: ["Discount", "Buildings, later technologies or upgrades cost less. Discounts add up, down to ¥0."],
      extra: [
        "Extra",
        "Adds to what an area, an order, a church card, a bonus card or a trade brings you, but not to rent or to what a technology brings.",
      ],
      top_up: ["Top-up", "Raises your yen to its figure as each of your turns begins."],
    },
  },
  rounds: {
    title: "Between rounds",
    text: [
      "After each of the first three rounds the power cards come back, and each player may pay to upgrade, for good, one that is not yet upgraded. Used technologies are ready again, five new ones replace those on offer, and the other player begins.",
    ],
  },
  scoring: {
    title: "Scoring",
    text: [
      "After the fourth round, add up these eleven lines. The score shown during a game is what you would have if it ended at once: a majority passes to whoever overtakes you, and yen, goods and imports stop scoring when they are spent.",
    ],
  },
  controls: {
    title: "At this table",
    text: [
      "Whatever you can choose is edged in gold. Press a token, a counter or a word with a dotted line under it to have it explained, and a score to see its parts. To read a card or an area that you could choose, press its i. By touch a card opens before it is played, and a phone has the areas under Details.",
      "You can undo your actions one by one, back to the last that showed a hidden card or handed the move over. A padlock warns you of those.",
      "By keyboard, the arrow keys go round your choices and Enter takes one.",
    ],
  },
  rulings: {
    title: "House rulings",
    text: [
      "Where our sources for the published game are silent, this table rules as follows.",
      "The supply never runs out.",
      "In the opening, the first player draws the top three orders and chooses first.",
      "A turn ends when its player says so, with the card placed and no area action under way. When passing is all that you could do, the game passes for you.",
      "The detailed workings of the ten areas, and of every kind of technology, are as this page gives them.",
      "There is no limit on orders held, and an unfinished order costs nothing. Orders not kept go under the deck in the order drawn.",
      "Technologies on offer are not refilled during a round, and church cards never are. Cleared imports cannot be spent.",
      "An offering is exactly the shortfall, from copper, silk, tea, fish, yen and imports.",
      "When the bonus deck is empty, the discards are turned over to form it, oldest on top.",
      "An action allows one building at most.",
      "Free actions are not open in the opening choice of orders, nor between rounds.",
      "Each player can earn each of the four agents, and gets it automatically. An agent does not block its area, and cannot start while another area action is under way.",
      "Between rounds, the player who was first in the round just ended decides first.",
      "A tied majority gives nobody its points, and equal totals are a draw.",
      "The order of the decks, the three unused church cards and orders drawn but not kept are secret. All else is public, and undo works as above.",
    ],
  },
  cards: { title: "Every card in play", text: ["Card set: {name}"] },
};
