//! Keeps the layout of docs/architecture.md true: no two of the crate's modules import each other.

use std::{fs, path::Path};

/// A module imports only those that come after it. Files of tests may import any.
const ORDER: &str = "cli lab console web live players reviews push expiry room sets lesson analysis \
    bot store cost protocol workers metrics throttle statistics level room_id random hash time game";

/// The first name of each path that begins with `crate::`.
fn imports(source: &str) -> Vec<&str> {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_';
    let mut paths = Vec::new();
    for rest in source.split("crate::").skip(1) {
        match rest.strip_prefix('{').and_then(|list| list.split(';').next()) {
            None => paths.push(rest),
            Some(list) => {
                let mut depth = 0;
                paths.extend(list.split(|it| {
                    depth += i32::from(it == '{') - i32::from(it == '}');
                    it == ',' && depth == 0
                }));
            }
        }
    }
    paths
        .into_iter()
        .filter_map(|path| path.trim_start().split(|it| !is_in_name(it)).next())
        .collect()
}

fn check(path: &Path, forbidden: &[&str]) {
    if path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("tests")) {
        return;
    }
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), forbidden));
    } else if path.extension().is_some_and(|it| it == "rs") {
        let source = fs::read_to_string(path).unwrap();
        let code: Vec<_> = source.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
        for module in imports(&code.join("\n")) {
            assert!(!forbidden.contains(&module), "{} imports `{module}`", path.display());
        }
    }
}

#[test]
fn imports_run_one_way() {
    assert_eq!(imports("use crate::{a::{b, c}, d}; crate::e::f()"), ["a", "d", "e"]);
    let order: Vec<_> = ORDER.split(' ').collect();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !(["build", "layering", "lib", "main"].contains(&name) || name.starts_with('.')) {
            let rank = order.iter().position(|&it| it == name);
            check(&path, &order[..rank.unwrap_or_else(|| panic!("add `{name}` to ORDER"))]);
        }
    }
}
