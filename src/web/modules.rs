//! Which of the client's modules need which. A browser learns of an import only when it has the
//! module that makes it, a round trip for each level, so the server names them all in advance.
//!
//! Imports are found by their spelling, which the formatter keeps regular. One that is missed is
//! fetched a little later, and nothing else goes wrong.

use std::collections::{BTreeMap, BTreeSet};

/// Modules by their path under `static/`.
pub struct Graph(BTreeMap<String, Module>);

#[derive(Default)]
struct Module {
    imports: Vec<String>,
    /// What it may `import()` later.
    deferred: Vec<String>,
    /// Those that it needs from the start.
    sprites: Vec<String>,
}

impl Graph {
    pub fn new<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let read = |(name, source): (&str, &str)| (name.to_owned(), Module::read(name, source));
        Self(sources.into_iter().map(read).collect())
    }

    /// The modules that must be there before these can run, themselves first.
    pub fn needed_by<'a>(&self, entries: impl IntoIterator<Item = &'a str>) -> Vec<&str> {
        let mut needed: Vec<_> = entries.into_iter().filter_map(|name| self.known(name)).collect();
        let mut next = 0;
        while let Some(&module) = needed.get(next) {
            for import in self.0[module].imports.iter().filter_map(|name| self.known(name)) {
                if !needed.contains(&import) {
                    needed.push(import);
                }
            }
            next += 1;
        }
        needed
    }

    /// What this module may `import()`.
    pub fn deferred_by(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.get(name).into_iter().flat_map(|module| &module.deferred).map(String::as_str)
    }

    /// The SVG sprites that these modules load.
    pub fn sprites_of(&self, names: &[&str]) -> BTreeSet<&str> {
        let modules = names.iter().filter_map(|&name| self.0.get(name));
        modules.flat_map(|module| &module.sprites).map(String::as_str).collect()
    }

    /// For a module that is fetched by `import()`, lines to follow its source that import what it
    /// needs indirectly. Its own imports have run all of those by then, so only the fetching changes.
    pub fn indirect_imports(&self, name: &str) -> Option<String> {
        let module = self.0.get(name)?;
        self.0.values().find(|other| other.deferred.iter().any(|deferred| deferred == name))?;
        let is_indirect = |&needed: &&str| !module.imports.iter().any(|import| import == needed);
        // Modules lie in `js/` or below, so this is never empty.
        let root = "../".repeat(name.matches('/').count());
        let indirect = self.needed_by([name]).into_iter().skip(1).filter(is_indirect);
        let lines: String = indirect.map(|path| format!("import \"{root}{path}\";\n")).collect();
        (!lines.is_empty())
            .then(|| format!("\n// Added by the server, to be fetched at once:\n{lines}"))
    }

    fn known(&self, name: &str) -> Option<&str> {
        self.0.get_key_value(name).map(|(name, _)| name.as_str())
    }
}

impl Module {
    fn read(name: &str, source: &str) -> Self {
        let mut module = Self::default();
        for line in source.lines() {
            if ["import ", "export {", "export *", "} from "]
                .iter()
                .any(|start| line.starts_with(start))
            {
                let paths = strings_after("from ", line).chain(strings_after("import ", line));
                module.imports.extend(paths.map(|path| resolve(name, path)));
            } else if !line.trim_start().starts_with(['/', '*']) {
                module
                    .deferred
                    .extend(strings_after("import(", line).map(|path| resolve(name, path)));
                // A sprite that is asked for along with a deferred module can wait as well.
                if !line.contains("import(") {
                    module.sprites.extend(strings_after("loadSprite(", line).map(str::to_owned));
                }
            }
        }
        module
    }
}

/// Each string literal that comes straight after `mark`.
fn strings_after<'a>(mark: &'a str, line: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(mark).skip(1).filter_map(|rest| Some(rest.strip_prefix('"')?.split_once('"')?.0))
}

/// The path under `static/` of what a file names by a relative one.
pub fn resolve(importer: &str, relative: &str) -> String {
    let mut path: Vec<_> = importer.split('/').collect();
    path.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph() -> Graph {
        Graph::new([
            (
                "js/main.js",
                "import { a } from \"./lib/a.js\";\n  await import(\"./room/room.js\");",
            ),
            ("js/lib/a.js", "/** @type {import(\"./b.js\").B} */\nloadSprite(\"art/icons.svg\");"),
            ("js/lib/d.js", "Promise.all([import(\"./e.js\"), loadSprite(\"art/scenes.svg\")]);"),
            ("js/lib/b.js", "export { c } from \"./c.js\";\nimport \"./a.js\";"),
            ("js/lib/c.js", "import { a } from \"./a.js\";\nimport \"./missing.js\";"),
            ("js/room/room.js", "import {\n  b,\n} from \"../lib/b.js\";"),
        ])
    }

    #[test]
    fn a_module_needs_its_static_imports_at_any_depth_each_once() {
        let graph = graph();
        assert_eq!(graph.needed_by(["js/main.js"]), ["js/main.js", "js/lib/a.js"]);
        let needed = graph.needed_by(["js/room/room.js"]);
        assert_eq!(needed, ["js/room/room.js", "js/lib/b.js", "js/lib/c.js", "js/lib/a.js"]);
        assert_eq!(graph.sprites_of(&needed), BTreeSet::from(["art/icons.svg"]));
        assert_eq!(graph.sprites_of(&["js/lib/d.js"]), BTreeSet::new());
    }

    #[test]
    fn only_a_deferred_module_is_given_its_indirect_imports() {
        let graph = graph();
        let lines = graph.indirect_imports("js/room/room.js").unwrap();
        assert_eq!(
            lines.lines().skip(2).collect::<Vec<_>>(),
            [r#"import "../../js/lib/c.js";"#, r#"import "../../js/lib/a.js";"#]
        );
        assert_eq!(graph.deferred_by("js/lib/a.js").count(), 0, "a comment imports nothing");
        assert_eq!(graph.indirect_imports("js/main.js"), None);
    }
}
