//! The client's files, embedded in the binary. They go out as written, but for two economies that
//! keep a first load under 100 KB with no build step: the style sheets are joined, and comments that
//! begin a line are left out.

use std::sync::LazyLock;

use rust_embed::Embed;

use crate::store::{ClientFile, sha256_hex};

const STYLES: &str = "css/all.css";

#[derive(Embed)]
#[folder = "static"]
#[exclude = "*.d.ts"]
struct Files;

/// A hash of them all.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let mut names: Vec<_> = Files::iter().collect();
        names.sort();
        let mut listing = Vec::from(env!("CARGO_PKG_VERSION"));
        for name in names {
            listing.extend(name.as_bytes());
            listing.extend(Files::get(&name).iter().flat_map(|file| file.metadata.sha256_hash()));
        }
        sha256_hex(&listing)[..12].to_owned()
    });
    &VERSION
}

pub fn all() -> impl Iterator<Item = (String, ClientFile)> {
    Files::iter().filter_map(|name| Some((name.to_string(), get(&name)?)))
}

pub fn get(name: &str) -> Option<ClientFile> {
    let file = Files::get(name)?;
    let body = match name {
        STYLES => without_comments(&joined_styles()?).into_bytes().into(),
        _ if name.ends_with(".js") => without_comments(&text(name)?).into_bytes().into(),
        _ => file.data,
    };
    Some(ClientFile { kind: file.metadata.mimetype().to_owned(), body })
}

pub fn text(name: &str) -> Option<String> {
    String::from_utf8(Files::get(name)?.data.into_owned()).ok()
}

/// The sheets that [`STYLES`] imports, in its order.
fn joined_styles() -> Option<String> {
    let imports = text(STYLES)?;
    let names =
        imports.lines().filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"));
    names.map(|name| text(&format!("css/{name}"))).collect()
}

/// Lines keep their numbers, so that an error in the browser points at the source.
fn without_comments(source: &str) -> String {
    let (mut code, mut is_in_comment) = (String::new(), false);
    for line in source.lines() {
        if is_in_comment || line.trim_start().starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest);
            is_in_comment = rest.is_none();
            code += rest.unwrap_or_default();
        } else if !line.trim_start().starts_with("//") {
            code += line;
        }
        code.push('\n');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_that_begin_a_line_are_left_out() {
        let source = "// Why.\n/**\n * @param {A} a\n */\nf('//', '/*'); // Kept.\n  /** @type {B} */ (b).c();\n";
        assert_eq!(without_comments(source), "\n\n\n\nf('//', '/*'); // Kept.\n (b).c();\n");
    }

    #[test]
    fn every_style_sheet_is_among_those_joined() {
        let joined = joined_styles().unwrap();
        for name in Files::iter().filter(|name| name.ends_with(".css") && name != STYLES) {
            assert!(joined.contains(&text(&name).unwrap()), "{name} is not in {STYLES}");
        }
    }
}
