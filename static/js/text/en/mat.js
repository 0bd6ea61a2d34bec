export default {
  // Cards on the table
  "read.order": "Pay {pay} at any point of your turn to gain {reward}.",
  "read.lacks": "Still lacking: {lacks}.",
  "read.ready": "The goods are all there.",
  "read.industry":
    "Industry {count}: free at the laboratory with that much power, and counted towards the industry majority.",
  "read.church":
    "Faith {faith}: won at the church with that much power, or with one offering for each point short. It brings {reward}.",
  "read.bonus":
    "After an action with power {power} or more, take one bonus card and gain every line that your power reaches.",
  "read.offerings": "{count} offering|{count} offerings, each of a different kind",
  "read.cost": "Price now: ",
  aboutCard: "About: {card}",
  "entry.freeAt": "Free at power {power}",
  "entry.fromPower": "Power {power}+",
  "tag.complete": "Complete",
  "tag.use": "Use",
  "tag.used": "Used",
  "tag.offer": "offer {count}",

  // Players
  "strip.title": "Stock and orders: {name} ({seat})",
  "tab.title": "Parts of the table",
  "tab.tray": "Choose",
  "tab.areas": "Areas",
  "tab.tracks": "Details",
  "tab.market": "Market",
  "tab.rival": "Rival",
  "tab.mine": "You",
  "recap.more": "More",
  "mat.orders": "No orders",
  "mat.technologies": "No technologies",
  "mat.hand": "Power cards in hand",
  "mat.agent": "Foreign agents ready",
  "mat.shop": "Shops left",
  "mat.trading_house": "Trading houses left",
  "mat.ready": "{count} ready",
  "mat.left": "{count} left",
  "presence.you": "you",
  "presence.cut": "offline",
  "presence.here": "online",
  "presence.away": "away",
};
