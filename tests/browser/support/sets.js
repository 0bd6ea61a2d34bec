// A card set under which any deal soon brings every kind of action, and players end up holding many cards.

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

export const GENEROUS_SET = `
format = 1
name = { en = "Generous" }
open_areas = ["laboratory", "port"]
power_cards = [${times(4, () => "power = 5, upgraded = 6, cost = 0")}]
orders = [${times(40, order)}]
technologies = [${times(20, technology)}]
church_cards = [${times(9, (index) => `id = "c${index}", faith = 7, points = 5`)}]
bonuses = [${times(4, (index) => `id = "b${index}", gains = [{ yen = 3 }, { silk = 1 }, { imports = 1 }]`)}]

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
