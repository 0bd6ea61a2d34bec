use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::{
    console::{print, read_set_with_warnings},
    game::Named,
};

#[derive(clap::Args)]
pub struct Options {
    /// The card set: a file of TOML or JSON, `meiji` or `standard`
    file: PathBuf,

    /// Print the set as tidy TOML, in place of its summary
    #[arg(long)]
    toml: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (set, warnings) = read_set_with_warnings(&options.file)?;
    let warnings: String = warnings.iter().map(|warning| format!("warning: {warning}\n")).collect();
    if options.toml {
        // The output is a file, and is still worth having if nobody reads the warnings.
        let _ = io::stderr().write_all(warnings.as_bytes());
        return print(set.to_toml().trim_end());
    }
    let names: Vec<_> = [&set.name.en, &set.name.ja].into_iter().flatten().cloned().collect();
    let powers = set
        .power_cards
        .each_ref()
        .map(|card| format!("{}→{} (¥{})", card.power, card.upgraded, card.cost));
    let open_areas: Vec<_> = set.open_areas.iter().map(Named::name).collect();
    let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
    let rows = [
        ("name", or_none(names.join(" / "))),
        ("power cards", powers.join(", ")),
        ("orders", set.orders.len().to_string()),
        ("technologies", set.technologies.len().to_string()),
        ("church cards", set.church_cards.len().to_string()),
        ("bonus cards", set.bonuses.len().to_string()),
        ("Chinatown rates", set.areas.chinatown.rates.len().to_string()),
        ("open areas", or_none(open_areas.join(", "))),
    ];
    let rows = rows.map(|(label, value)| format!("  {label:<17}{value}"));
    print(format!("The card set is valid.\n{}\n{warnings}", rows.join("\n")).trim_end())
}
