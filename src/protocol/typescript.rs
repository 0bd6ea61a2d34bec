//! Keeps the client's types in step with the server's.

use std::{collections::BTreeMap, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    Alert, ClientMessage, Error, Games, QrCode, Replay, Review, ReviewProgress, Rivals,
    ServerMessage, Summary, Ticket,
};
use crate::game::{CardSet, Cause, Deed, Mistakes, Purchase};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/static/protocol.d.ts");
const HEADER: &str = r#"// Generated from the server's types by `UPDATE=1 cargo test typescript`. docs/protocol.md explains them.

export type Operation = { op: "add" | "replace" | "remove", path: string, value?: unknown };
"#;

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        let is_named = T::output_path().is_some();
        if is_named && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_typescript_declarations_are_current() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found
        .visit::<(ClientMessage, ServerMessage, Error, Ticket, Summary, Replay, QrCode, CardSet)>();
    found.visit::<(crate::game::Preview, Games, Rivals, Alert)>();
    // An effect names the first two only in its hand-written types.
    found.visit::<(Review, ReviewProgress)>();
    found.visit::<(Deed, Purchase, Mistakes, Cause)>();
    found.visit::<(super::SetOffer, super::SetCheck, super::SetConversion)>();
    found
        .visit::<(super::LessonPlace, super::LessonStep, super::AttemptPlace, super::AttemptStep)>(
        );
    let declarations = found.1.values().map(|declaration| format!("\nexport {declaration}\n"));
    let text = HEADER.to_owned() + &declarations.collect::<String>();
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    if std::env::var_os("UPDATE").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap();
    assert!(
        committed == text,
        "protocol.d.ts is out of date: run `UPDATE=1 cargo test typescript`"
    );
}
