// Card sets under which any deal brings what a test needs.

const times = (count, line) => Array.from({ length: count }, (_, index) => `{ ${line(index)} }`).join(",\n");

const EFFECTS = [
  'kind = "exchange", gain = { yen = 1 }',
  'kind = "power", areas = ["bank", "tea_plantation"]',
  'kind = "exchange", gain = { tea = 1 }',
  'kind = "points_per", per = "order", points = 1',
];
const technology = (index) =>
  `id = "t${index}", name = { en = "Invention ${index}" }, industry = 1, effect = { ${index ? EFFECTS[index % 4] : 'kind = "station"'} }`;

/** An order pays back what it costs, so that any can be completed. */
const order = (index) => `id = "o${index}", pay = { fish = 1 }, points = 2, gain = { fish = 1 }`;

const AREAS = `
[areas]
fishery = { gain = [3] }
tea_plantation = { gain = [3] }
silk_mill = { gain = [3] }
copper_mine = { gain = [1] }
bank = { gain = [3] }
customs = { clear = [2] }
port = { draw = [5], keep = [3] }
laboratory = { yen_per_industry = 1 }
chinatown = { trades = [2], rates = [{ pay = { tea = 1 }, gain = { yen = 2 } }, { pay = { yen = 1 }, gain = { fish = 1 } }] }
`;

/** Every kind of action comes soon, and players end up holding many cards. */
export const GENEROUS_SET = `
format = 1
name = { en = "Generous" }
open_areas = ["laboratory", "port"]
power_cards = [${times(4, () => "power = 5, upgraded = 6, cost = 0")}]
orders = [${times(40, order)}]
technologies = [${times(20, technology)}]
church_cards = [${times(9, (index) => `id = "c${index}", faith = 7, points = 5`)}]
bonuses = [${times(4, (index) => `id = "b${index}", gains = [{ yen = 3 }, { silk = 1 }, { imports = 1 }]`)}]
${AREAS}`;

const HEAP = "{ copper = 1, silk = 2, tea = 3, fish = 10, imports = 1 }";
const wordyTechnology = (index) =>
  `id = "t${index}", name = "Photolithography Works", industry = 1, effect = { kind = "reward", when = "laboratory", gain = ${HEAP} }`;

/** Every card gives more kinds of thing than its face has room for, and so does the laboratory. */
export const WORDY_SET = `
format = 1
name = { en = "Wordy" }
open_areas = ["laboratory"]
power_cards = [${times(4, () => "power = 5, upgraded = 6, cost = 0")}]
orders = [${times(40, (index) => `id = "o${index}", pay = { yen = 99 }, points = 12, gain = ${HEAP}`)}]
technologies = [${times(20, wordyTechnology)}]
church_cards = [${times(9, (index) => `id = "c${index}", faith = 20, points = 12, gain = ${HEAP}`)}]
bonuses = [${times(4, (index) => `id = "b${index}", gains = [${HEAP}, { silk = 1, tea = 1 }, { yen = 1 }]`)}]
${AREAS}`;

/**
 * Only the fishery pays, and no trade or upgrade can be afforded, so a technology's doing stands out. They are all
 * alike, and one has a building's name for its id.
 */
export const frugalSet = (format, effects, upgradeCost = 99) => `
format = ${format}
name = { en = "Frugal" }
open_areas = ["laboratory", "bank"]
power_cards = [${times(4, () => `power = 4, upgraded = 5, cost = ${upgradeCost}`)}]
orders = [${times(40, (index) => `id = "o${index}", pay = { fish = 2 }, points = 2, gain = { silk = 1 }`)}]
technologies = [${times(20, (index) => `id = "${index ? `t${index}` : "shop"}", name = { en = "Crane", ja = "起重機" }, industry = 1, ${effects}`)}]
church_cards = [${times(9, (index) => `id = "c${index}", faith = 20, points = 5`)}]
bonuses = [${times(4, (index) => `id = "b${index}", gains = [{}, {}, {}]`)}]

[areas]
fishery = { gain = [1] }
tea_plantation = { gain = [0] }
silk_mill = { gain = [0] }
copper_mine = { gain = [0] }
bank = { gain = [0] }
customs = { clear = [0] }
port = { draw = [0], keep = [0] }
laboratory = { yen_per_industry = 1 }
chinatown = { trades = [4], rates = [{ pay = { copper = 9 }, gain = { yen = 1 } }] }
`;
