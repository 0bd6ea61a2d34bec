//! Typed reading of a [`Node`] tree. A mistake is noted and a stand-in returned, so that one run
//! reports them all.

use std::{cell::RefCell, ops::RangeInclusive};

use super::{
    mistake::Mistake,
    node::{Node, Value, quoted},
    typography::look_alike_in,
};

/// A value under its key, in its card or area. It may be absent.
#[derive(Clone)]
pub(super) struct Field<'a> {
    node: Option<&'a Node>,
    key: String,
    place: String,
    mistakes: &'a RefCell<Vec<Mistake>>,
}

/// The members of a table, which remembers the keys that it was asked for.
pub(super) struct Members<'a> {
    table: Field<'a>,
    members: &'a [(String, Node)],
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl<'a> Field<'a> {
    pub fn root(node: &'a Node, mistakes: &'a RefCell<Vec<Mistake>>) -> Self {
        Self { node: Some(node), key: String::new(), place: String::new(), mistakes }
    }

    pub fn is_absent(&self) -> bool {
        self.node.is_none()
    }

    /// Notes a mistake here. An absent field has none: its table reports it, if it is required.
    pub fn blame(&self, cause: impl Into<String>) {
        if let Some(node) = self.node {
            let (place, cause) = (self.place.clone(), cause.into());
            self.mistakes.borrow_mut().push(Mistake { line: node.line, place, cause });
        }
    }

    fn expected(&self, what: &str) {
        let Some(node) = self.node else { return };
        let subject = if self.key.is_empty() { "this".into() } else { format!("`{}`", self.key) };
        let advice = self.as_text().and_then(look_alike_in);
        let advice = advice.map(|advice| format!(" ({advice})")).unwrap_or_default();
        self.blame(format!("{subject} must be {what}, not {}{advice}", node.describe()));
    }

    /// Makes this the card or area that mistakes within it are reported under.
    pub fn called(self, place: String) -> Self {
        Self { place, key: String::new(), ..self }
    }

    pub fn as_text(&self) -> Option<&'a str> {
        match &self.node?.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A member of this table, unchecked.
    pub fn peek(&self, key: &str) -> Self {
        let node = self.node.and_then(|node| match &node.value {
            Value::Table(members) => members.iter().find(|(name, _)| name == key),
            _ => None,
        });
        let key = if self.key.is_empty() { key.to_owned() } else { format!("{}.{key}", self.key) };
        Self { node: node.map(|(_, node)| node), key, ..self.clone() }
    }

    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let number = match self.node?.value {
            Value::Integer(number) => u32::try_from(number).ok().filter(|n| range.contains(n)),
            _ => None,
        };
        if number.is_none() {
            self.expected(&format!("a whole number from {} to {}", range.start(), range.end()));
        }
        number
    }

    pub fn text(&self, most_characters: usize) -> Option<&'a str> {
        let fits = |text: &&str| {
            !text.trim().is_empty()
                && text.chars().count() <= most_characters
                && !text.chars().any(char::is_control)
        };
        let text = self.as_text().filter(fits);
        if text.is_none() {
            self.expected(&format!("one line of 1 to {most_characters} characters in quotes"));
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
            self.expected(&format!("one of {}, in quotes", names.join(", ")));
            return None;
        };
        let chosen = options.into_iter().find(|&option| name(option) == word);
        if chosen.is_none() {
            self.blame(format!(
                "`{}` cannot be {}{}",
                self.key,
                quoted(word),
                advise(word, &names)
            ));
        }
        chosen
    }

    /// The items of a list of the given length. Those past the most are not read.
    pub fn list(&self, length: RangeInclusive<usize>) -> Vec<Self> {
        let Some(Node { value: Value::List(items), .. }) = self.node else {
            self.expected("a list in [ ]");
            return Vec::new();
        };
        let (least, most) = (*length.start(), *length.end());
        if !length.contains(&items.len()) {
            let wanted = match items.len() {
                _ if least == most => format!("exactly {least}"),
                count if count < least => format!("at least {least}"),
                _ => format!("at most {most}"),
            };
            self.blame(format!(
                "`{}` has {} entries, and must have {wanted}",
                self.key,
                items.len()
            ));
        }
        items.iter().take(most).map(|item| Self { node: Some(item), ..self.clone() }).collect()
    }

    /// Reads a table, then reports the keys that `read` did not ask for and those that it missed.
    pub fn table<T>(&self, read: impl FnOnce(&mut Members<'a>) -> T) -> T {
        let (table, members) = match self.node {
            Some(Node { value: Value::Table(members), .. }) => (self.clone(), &members[..]),
            _ => {
                self.expected("a table in { }");
                (Self { node: None, ..self.clone() }, &[][..])
            }
        };
        let mut members = Members { table, members, known: Vec::new(), missing: Vec::new() };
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

    /// Stops checking keys, when a mistake leaves it unclear which belong.
    pub fn give_up(&mut self) {
        self.members = &[];
    }

    fn report(mut self) {
        let within = match &*self.table.key {
            "" => String::new(),
            key => format!(" in `{key}`"),
        };
        for (key, node) in self.members.iter().filter(|(key, _)| !self.known.contains(&&**key)) {
            // A misspelt key is one mistake, not an unknown key and a missing one.
            self.missing.retain(|&missing| Some(missing) != nearest(key, &self.known));
            let field = Field { node: Some(node), ..self.table.clone() };
            field.blame(format!("unknown key {}{within}{}", quoted(key), advise(key, &self.known)));
        }
        for key in self.missing {
            self.table.blame(format!("`{key}` is missing{within}"));
        }
    }
}

fn advise(word: &str, known: &[&'static str]) -> String {
    match (look_alike_in(word), nearest(word, known)) {
        (Some(advice), _) => format!(": {advice}"),
        (None, Some(nearest)) => format!(": did you mean `{nearest}`?"),
        (None, None) => format!(": the choices are {}", known.join(", ")),
    }
}

fn nearest(word: &str, known: &[&'static str]) -> Option<&'static str> {
    let word: String = word.to_lowercase().chars().take(48).collect();
    let distances = known.iter().map(|&name| (strsim::damerau_levenshtein(&word, name), name));
    let close = distances.filter(|&(distance, name)| distance <= name.len().div_ceil(3));
    close.min().map(|(_, name)| name)
}
