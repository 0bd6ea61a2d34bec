//! A set as it was written, before any check: the same tree for TOML and for JSON.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    mistake::{Mistakes, quoted},
    syntax,
};

#[derive(Debug)]
pub(super) struct Node {
    pub line: Option<usize>,
    pub value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Integer(i64),
    Boolean(bool),
    Text(String),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
    /// Something that no key takes, as an error should call it.
    Other(&'static str),
}

impl Node {
    /// Reads TOML or JSON. No TOML begins with a brace.
    pub fn from_text(text: &str) -> Result<Self, Mistakes> {
        syntax::check_size(text)?;
        if text.trim_start().starts_with('{') {
            Self::from_json_text(text)
        } else {
            Self::from_toml(text)
        }
    }

    pub fn from_toml(text: &str) -> Result<Self, Mistakes> {
        let table = DeTable::parse(text).map_err(|error| syntax::mistakes(text, &error))?;
        Ok(Self { line: None, value: Lines::of(text).table(table.get_ref()) })
    }

    fn from_json_text(text: &str) -> Result<Self, Mistakes> {
        let json: serde_json::Value =
            serde_json::from_str(text).map_err(|error| syntax::json_mistake(text, &error))?;
        if json.get("deal").is_some() && json.get("set").is_some() {
            return Err(syntax::record_mistake());
        }
        Ok(Self::from_json(&json))
    }

    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        let value = match json {
            Json::Number(number) => {
                let whole = number.as_i64().or_else(|| whole(number.as_f64()?));
                whole.map_or(Value::Other("a decimal or a huge number"), Value::Integer)
            }
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(items) => Value::List(items.iter().map(Self::from_json).collect()),
            Json::Object(members) => {
                let present = members.iter().filter(|(_, value)| !value.is_null());
                Value::Table(
                    present.map(|(key, value)| (key.clone(), Self::from_json(value))).collect(),
                )
            }
            Json::Bool(value) => Value::Boolean(*value),
            Json::Null => Value::Other("null"),
        };
        Self { line: None, value }
    }

    pub fn into_json(self) -> serde_json::Value {
        match self.value {
            Value::Integer(number) => number.into(),
            Value::Boolean(value) => value.into(),
            Value::Text(text) => text.into(),
            Value::List(items) => items.into_iter().map(Self::into_json).collect(),
            Value::Table(members) => {
                members.into_iter().map(|(key, node)| (key, node.into_json())).collect()
            }
            Value::Other(_) => serde_json::Value::Null,
        }
    }

    /// What this is, for "expected …, found …".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Integer(number) => number.to_string(),
            Value::Text(text) => format!("the text {}", quoted(text)),
            Value::Boolean(_) => "true or false".to_owned(),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
            Value::Other(what) => (*what).to_owned(),
        }
    }
}

/// Programs that keep every number as a float write 2 as `2.0`.
fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= u32::MAX.into()).then_some(number as i64)
}

/// Where each line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    fn table(&self, table: &DeTable<'_>) -> Value {
        let members =
            table.iter().map(|(key, value)| (key.get_ref().to_string(), self.node(value)));
        Value::Table(members.collect())
    }

    fn node(&self, spanned: &Spanned<DeValue<'_>>) -> Node {
        let value = match spanned.get_ref() {
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Other("a huge number"), Value::Integer),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item)).collect())
            }
            DeValue::Table(table) => self.table(table),
            DeValue::Float(number) => (number.as_str().parse().ok().and_then(whole))
                .map_or(Value::Other("a number with a decimal point"), Value::Integer),
            DeValue::Boolean(value) => Value::Boolean(*value),
            DeValue::Datetime(_) => Value::Other("a date"),
        };
        Node { line: Some(self.at(spanned.span().start)), value }
    }
}
