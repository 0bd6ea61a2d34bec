//! A set as a TOML file for people: a line for each card, with its keys in reading order.

use serde_json::{Map, Value};

const DECKS: [&str; 5] = ["power_cards", "orders", "technologies", "church_cards", "bonuses"];
/// The order of the keys in any table. Those that are not here come last.
const KEYS: &str = "id name en ja power upgraded cost industry faith kind when on of per each \
    areas agent amount pay points gain agents options effect effects gains \
    copper silk tea fish yen imports boosts draw keep trades \
    fishery tea_plantation silk_mill copper_mine bank customs port laboratory";

/// `set` is the JSON of a valid set.
pub(super) fn toml(set: &Value) -> String {
    let pair = |table: &Value, key: &str| format!("{key} = {}\n", inline(&table[key]));
    let mut file = ["format", "name", "open_areas"].map(|key| pair(set, key)).concat();
    for deck in DECKS {
        file += &format!("\n{deck} = {}\n", lines(&set[deck], card));
    }

    file += "\n[areas]\n";
    let (areas, chinatown) = (&set["areas"], &set["areas"]["chinatown"]);
    for (area, _) in areas.as_object().into_iter().flat_map(in_order) {
        if area != "chinatown" {
            file += &pair(areas, area);
        }
    }
    let (trades, rates) = (pair(chinatown, "trades"), lines(&chinatown["rates"], inline));
    format!("{file}\n[areas.chinatown]\n{trades}rates = {rates}\n")
}

fn lines(list: &Value, line: fn(&Value) -> String) -> String {
    let items = list.as_array().into_iter().flatten();
    format!("[\n{}]", items.map(|item| format!("  {},\n", line(item))).collect::<String>())
}

/// A card, without the optional keys that say nothing.
fn card(card: &Value) -> String {
    let mut card = card.as_object().cloned().unwrap_or_default();
    card.retain(|key, value| key == "pay" || !value.as_object().is_some_and(Map::is_empty));
    inline(&card.into())
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(table) if table.is_empty() => "{}".to_owned(),
        Value::Object(name) if name.contains_key("en") && name.get("en") == name.get("ja") => {
            inline(&value["en"])
        }
        Value::Object(table) => {
            let pairs = in_order(table).map(|(key, value)| format!("{key} = {}", inline(value)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        // Numbers, booleans, and text with no control characters are the same in JSON and TOML.
        _ => value.to_string(),
    }
}

fn in_order(table: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    let mut members: Vec<_> = table.iter().collect();
    members.sort_by_cached_key(|(key, _)| KEYS.split(' ').take_while(|known| known != key).count());
    members.into_iter()
}
