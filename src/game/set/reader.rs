//! Typed reading of a [`Node`] tree. A mistake is noted and a stand-in returned, so that one run
//! reports them all.

use std::{
    cell::{Cell, RefCell},
    ops::RangeInclusive,
};

use super::{
    mistake::{MOST_FOUND, MOST_LISTED, Mistake, Problem, quoted, shortened},
    node::{Node, Value},
    typography::look_alike_in,
};
use crate::game::card::MOST_CARDS;

/// What the fields of one file share.
#[derive(Default)]
pub(super) struct Reading {
    pub mistakes: RefCell<Vec<Mistake>>,
    /// Set once the file has said so. It turns the keys and words of format 2 into mistakes.
    pub is_format_1: Cell<bool>,
}

/// A value under its key, in its card or area. It may be absent.
#[derive(Clone)]
pub(super) struct Field<'a> {
    node: Option<&'a Node>,
    /// The way here from the root, for programs.
    path: String,
    /// The way here from the card or area, for people.
    key: String,
    /// Which entry of the key's list this is, from 1.
    entry: Option<usize>,
    place: String,
    reading: &'a Reading,
}

/// The members of a table, which remembers the keys that it was asked for.
pub(super) struct Members<'a> {
    table: Field<'a>,
    members: &'a [(String, Node)],
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
    forbidden: Vec<&'static str>,
}

impl<'a> Field<'a> {
    pub fn root(node: &'a Node, reading: &'a Reading) -> Self {
        let [path, key, place] = Default::default();
        Self { node: Some(node), path, key, entry: None, place, reading }
    }

    pub fn is_absent(&self) -> bool {
        self.node.is_none()
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn line(&self) -> Option<usize> {
        self.node?.line
    }

    /// Notes a mistake here. An absent field has none: its table reports it, if it is required.
    pub fn blame(&self, problem: Problem, cause: impl AsRef<str>) {
        let Some(node) = self.node else { return };
        let (path, message) = (self.path.clone(), self.message(cause.as_ref()));
        let mistake = Mistake { problem, cause: None, path, line: node.line, message };
        self.reading.mistakes.borrow_mut().push(mistake);
    }

    /// The words, after the name of the card or area.
    pub fn message(&self, words: &str) -> String {
        let separator = if self.place.is_empty() { "" } else { ": " };
        [&self.place, separator, words].concat()
    }

    fn blame_format(&self, what: &str) {
        self.blame(
            Problem::NeedsFormat2,
            format!("{what} needs `format = 2` at the top of the set"),
        );
    }

    /// What a message calls this, unless it is the card or area itself.
    fn subject(&self) -> Option<String> {
        let entry = self.entry.map(|number| format!("entry {number} of ")).unwrap_or_default();
        (!self.key.is_empty()).then(|| format!("{entry}`{}`", self.key))
    }

    fn expected(&self, problem: Problem, what: &str) {
        let Some(node) = self.node else { return };
        let subject = self.subject().unwrap_or_else(|| "this".to_owned());
        let advice = self.as_text().and_then(look_alike_in);
        let advice = advice.map(|advice| format!(" ({advice})")).unwrap_or_default();
        self.blame(problem, format!("{subject} must be {what}, not {}{advice}", node.describe()));
    }

    /// Makes this the card or area that mistakes within it are reported under.
    pub fn called(self, place: String) -> Self {
        Self { place, key: String::new(), entry: None, ..self }
    }

    pub fn as_text(&self) -> Option<&'a str> {
        match &self.node?.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self.node?.value {
            Value::Integer(number) => Some(number),
            _ => None,
        }
    }

    /// A member of this table, unchecked.
    pub fn peek(&self, key: &str) -> Self {
        let node = self.node.and_then(|node| match &node.value {
            Value::Table(members) => members.iter().find(|(name, _)| name == key),
            _ => None,
        });
        self.member(key, node.map(|(_, node)| node))
    }

    /// The items of this list, unchecked, and no more than any list may have.
    pub fn peek_items(&self) -> Vec<Self> {
        let Some(Node { value: Value::List(items), .. }) = self.node else { return Vec::new() };
        let item = |(index, item)| Self {
            key: format!("{}[{index}]", self.key),
            ..self.item(index, item)
        };
        (0..MOST_CARDS).zip(items).map(item).collect()
    }

    fn item(&self, index: usize, node: &'a Node) -> Self {
        let path = format!("{}[{index}]", self.path);
        Self { node: Some(node), path, entry: Some(index + 1), ..self.clone() }
    }

    fn member(&self, key: &str, node: Option<&'a Node>) -> Self {
        let join = |way: &str| if way.is_empty() { key.to_owned() } else { format!("{way}.{key}") };
        let (path, key, place) = (join(&self.path), join(&self.key), self.place.clone());
        Self { node, path, key, entry: None, place, reading: self.reading }
    }

    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let number = self.as_integer().and_then(|number| number.try_into().ok());
        let number = number.filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        let problem = Problem::BadNumber { least, most };
        match number {
            Some(_) => {}
            None if least == most => self.expected(problem, &least.to_string()),
            None => self.expected(problem, &format!("a whole number from {least} to {most}")),
        }
        number
    }

    pub fn boolean(&self) -> Option<bool> {
        let Value::Boolean(value) = self.node?.value else {
            self.expected(Problem::NotABoolean, "true or false");
            return None;
        };
        Some(value)
    }

    pub fn text(&self, most_characters: usize) -> Option<&'a str> {
        let fits = |text: &&str| {
            !text.trim().is_empty()
                && text.chars().count() <= most_characters
                && !text.chars().any(char::is_control)
        };
        let text = self.as_text().filter(fits);
        if text.is_none() {
            let what = format!("one line of 1 to {most_characters} characters in quotes");
            self.expected(Problem::BadText { most: most_characters }, &what);
        }
        text
    }

    /// The option that this text names.
    pub fn one_of<T: Copy>(
        &self,
        options: impl IntoIterator<Item = T>,
        name: impl Fn(T) -> &'static str,
    ) -> Option<T> {
        let options: Vec<T> = options.into_iter().collect();
        let names: Vec<_> = options.iter().map(|&option| name(option)).collect();
        let Some(word) = self.as_text() else {
            let what = format!("one of {}, in quotes", names.join(", "));
            self.expected(Problem::BadChoice { meant: None }, &what);
            return None;
        };
        let chosen = options.into_iter().find(|&option| name(option) == word);
        if chosen.is_none() {
            let subject = self.subject().unwrap_or_default();
            let meant = nearest(word, &names);
            let cause =
                format!("{subject} cannot be {}: {}", quoted(word), advise(word, meant, &names));
            self.blame(Problem::BadChoice { meant }, cause);
        }
        chosen
    }

    /// [`Self::one_of`], where some options are new in format 2.
    pub fn one_in_format<T: Copy>(
        &self,
        options: impl Iterator<Item = T>,
        name: impl Fn(T) -> &'static str,
        is_new: impl Fn(T) -> bool,
    ) -> Option<T> {
        let (barred, allowed): (Vec<_>, Vec<_>) =
            options.partition(|&option| self.reading.is_format_1.get() && is_new(option));
        match self.as_text().filter(|&word| barred.iter().any(|&option| name(option) == word)) {
            Some(word) => self.blame_format(&quoted(word)),
            None => return self.one_of(allowed, name),
        }
        None
    }

    /// The items of a list of up to `most`, where one alone may stand without brackets.
    pub fn one_or_list(&self, most: usize) -> Vec<Self> {
        if !matches!(self.node, Some(Node { value: Value::List(_), .. })) {
            return vec![self.clone()];
        }
        if self.reading.is_format_1.get() {
            self.blame_format(&format!("a list in `{}`", self.key));
        }
        self.list(1..=most)
    }

    /// The items of a list of the given length. Those past the most are not read.
    pub fn list(&self, length: RangeInclusive<usize>) -> Vec<Self> {
        let Some(Node { value: Value::List(items), .. }) = self.node else {
            self.expected(Problem::NotAList, "a list in [ ]");
            return Vec::new();
        };
        let (least, most) = (*length.start(), *length.end());
        if !length.contains(&items.len()) {
            let wanted = match items.len() {
                _ if least == most => format!("exactly {least}"),
                count if count < least => format!("at least {least}"),
                _ => format!("at most {most}"),
            };
            let (key, count) = (&self.key, items.len());
            let entries = if count == 1 { "entry" } else { "entries" };
            let cause = format!("`{key}` has {count} {entries}, and must have {wanted}");
            self.blame(Problem::WrongCount { least, most, count }, cause);
        }
        (0..most).zip(items).map(|(index, item)| self.item(index, item)).collect()
    }

    /// Reads a table, then reports the keys that `read` did not ask for and those that it missed.
    pub fn table<T>(&self, read: impl FnOnce(&mut Members<'a>) -> T) -> T {
        let (table, members) = match self.node {
            Some(Node { value: Value::Table(members), .. }) => (self.clone(), &members[..]),
            _ => {
                self.expected(Problem::NotATable, "a table in { }");
                (Self { node: None, ..self.clone() }, &[][..])
            }
        };
        let [known, missing, forbidden] = Default::default();
        let mut members = Members { table, members, known, missing, forbidden };
        let value = read(&mut members);
        members.report();
        value
    }
}

impl<'a> Members<'a> {
    pub fn optional(&mut self, key: &'static str) -> Field<'a> {
        self.known.push(key);
        self.table.peek(key)
    }

    pub fn required(&mut self, key: &'static str) -> Field<'a> {
        let field = self.optional(key);
        if field.is_absent() {
            self.missing.push(key);
        }
        field
    }

    pub fn required_unless(&mut self, is_optional: bool, key: &'static str) -> Field<'a> {
        if is_optional { self.optional(key) } else { self.required(key) }
    }

    /// An optional key that format 1 does not have.
    pub fn since_format_2(&mut self, key: &'static str) -> Field<'a> {
        if self.is_format_2() {
            return self.optional(key);
        }
        self.forbidden.push(key);
        let field = self.table.peek(key);
        field.blame_format(&format!("`{key}`"));
        field
    }

    pub fn is_format_2(&self) -> bool {
        !self.table.reading.is_format_1.get()
    }

    pub fn has(&self, key: &str) -> bool {
        self.members.iter().any(|(name, _)| name == key)
    }

    /// Stops checking keys, when a mistake leaves it unclear which belong.
    pub fn give_up(&mut self) {
        self.members = &[];
    }

    /// Reports these keys with their own explanation, if they are here.
    pub fn forbid(&mut self, keys: &[&'static str], why: &str) {
        for &key in keys {
            self.forbidden.push(key);
            self.table.peek(key).blame(Problem::MisplacedKey, format!("`{key}` {why}"));
        }
    }

    fn report(mut self) {
        // Guessing what was meant is the slow part of reading, and anyone may upload a set.
        if self.table.reading.mistakes.borrow().len() >= MOST_FOUND {
            return;
        }
        let within = self.table.subject().map(|it| format!(" in {it}")).unwrap_or_default();
        let is_unknown = |key: &str| !self.known.contains(&key) && !self.forbidden.contains(&key);
        // One more than is listed, so that the list says that it is cut short.
        let unknown = self.members.iter().filter(|(key, _)| is_unknown(key)).take(MOST_LISTED + 1);
        for (key, node) in unknown {
            let is_unused = |key: &&str| self.table.peek(key).is_absent();
            let unused: Vec<_> = self.known.iter().copied().filter(is_unused).collect();
            let meant = nearest(key, &unused).or_else(|| nearest(key, &self.known));
            // A misspelt key is one mistake, not an unknown key and a missing one.
            self.missing.retain(|&missing| Some(missing) != meant);
            let advice = advise(key, meant, &self.known);
            let cause = format!("unknown key {}{within}: {advice}", quoted(key));
            let field = self.table.member(&shortened(key), Some(node));
            field.blame(Problem::UnknownKey { meant }, cause);
        }
        for key in self.missing {
            // It has no line of its own, and takes its table's.
            let field = self.table.member(key, self.table.node);
            field.blame(Problem::Missing, format!("`{key}` is missing{within}"));
        }
    }
}

fn advise(word: &str, meant: Option<&str>, choices: &[&str]) -> String {
    match (look_alike_in(word), meant, choices) {
        (Some(advice), ..) => advice,
        (None, Some(meant), _) => format!("did you mean `{meant}`?"),
        (None, None, [only]) => format!("only `{only}` belongs here"),
        (None, None, _) => format!("the choices are {}", choices.join(", ")),
    }
}

/// The name that a word is a few slips of the finger from, or another form of.
fn nearest(word: &str, names: &[&'static str]) -> Option<&'static str> {
    let word = shortened(word).to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&word, name);
    let is_close = |name: &&str| {
        strsim::osa_distance(&word, name) <= name.len().div_ceil(3) || likeness(name) >= 0.8
    };
    names.iter().copied().filter(is_close).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
