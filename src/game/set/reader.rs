//! Typed reading of a [`Node`] tree. A mistake is noted and a stand-in returned, so that one run
//! reports them all.

use std::{cell::RefCell, ops::RangeInclusive};

use super::{
    mistake::{MOST_LISTED, Mistake, quoted},
    node::{Node, Value},
    typography::look_alike_in,
};

/// A value under its key, in its card or area. It may be absent.
#[derive(Clone)]
pub(super) struct Field<'a> {
    node: Option<&'a Node>,
    key: String,
    /// Which entry of the key's list this is, from 1.
    entry: Option<usize>,
    place: String,
    mistakes: &'a RefCell<Vec<Mistake>>,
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
    pub fn root(node: &'a Node, mistakes: &'a RefCell<Vec<Mistake>>) -> Self {
        Self { node: Some(node), key: String::new(), entry: None, place: String::new(), mistakes }
    }

    pub fn is_absent(&self) -> bool {
        self.node.is_none()
    }

    pub fn line(&self) -> Option<usize> {
        self.node?.line
    }

    /// Notes a mistake here. An absent field has none: its table reports it, if it is required.
    pub fn blame(&self, cause: impl Into<String>) {
        if let Some(node) = self.node {
            let (place, cause) = (self.place.clone(), cause.into());
            self.mistakes.borrow_mut().push(Mistake { line: node.line, place, cause });
        }
    }

    /// What a message calls this, unless it is the card or area itself.
    fn subject(&self) -> Option<String> {
        let entry = self.entry.map(|number| format!("entry {number} of ")).unwrap_or_default();
        (!self.key.is_empty()).then(|| format!("{entry}`{}`", self.key))
    }

    fn expected(&self, what: &str) {
        let Some(node) = self.node else { return };
        let subject = self.subject().unwrap_or_else(|| "this".to_owned());
        let advice = self.as_text().and_then(look_alike_in);
        let advice = advice.map(|advice| format!(" ({advice})")).unwrap_or_default();
        self.blame(format!("{subject} must be {what}, not {}{advice}", node.describe()));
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
        let key = if self.key.is_empty() { key.to_owned() } else { format!("{}.{key}", self.key) };
        Self { node: node.map(|(_, node)| node), key, entry: None, ..self.clone() }
    }

    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let number = self.as_integer().and_then(|number| number.try_into().ok());
        let number = number.filter(|number| range.contains(number));
        match (number, range.into_inner()) {
            (Some(_), _) => {}
            (None, (least, most)) if least == most => self.expected(&least.to_string()),
            (None, (least, most)) => {
                self.expected(&format!("a whole number from {least} to {most}"))
            }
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
            let subject = self.subject().unwrap_or_default();
            let advice = advise(word, nearest(word, &names), &names);
            self.blame(format!("{subject} cannot be {}: {advice}", quoted(word)));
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
            let (key, count) = (&self.key, items.len());
            let entries = if count == 1 { "entry" } else { "entries" };
            self.blame(format!("`{key}` has {count} {entries}, and must have {wanted}"));
        }
        let item = |(number, item)| Self { node: Some(item), entry: Some(number), ..self.clone() };
        (1..=most).zip(items).map(item).collect()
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

    /// Stops checking keys, when a mistake leaves it unclear which belong.
    pub fn give_up(&mut self) {
        self.members = &[];
    }

    /// Reports these keys with their own explanation, if they are here.
    pub fn forbid(&mut self, keys: &[&'static str], why: &str) {
        for &key in keys {
            self.forbidden.push(key);
            self.table.peek(key).blame(format!("`{key}` {why}"));
        }
    }

    fn report(mut self) {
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
            let field = Field { node: Some(node), ..self.table.clone() };
            field.blame(format!("unknown key {}{within}: {advice}", quoted(key)));
        }
        for key in self.missing {
            self.table.blame(format!("`{key}` is missing{within}"));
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
    let word = word.chars().take(48).collect::<String>().to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&word, name);
    let is_close = |name: &&str| {
        strsim::osa_distance(&word, name) <= name.len().div_ceil(3) || likeness(name) >= 0.8
    };
    names.iter().copied().filter(is_close).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
