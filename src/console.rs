//! What commands read and print: the files that people name, however their editor saved them, and
//! the standard output.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{anyhow, ensure};

use crate::game::{CardSet, FileKind, Warning, decode};

const LARGEST_SET_MIB: u64 = CardSet::LARGEST_FILE as u64 >> 20;

/// The card set in a file, or else the built-in set of that name, or with neither, the standard set.
pub fn read_set(path: Option<&Path>) -> anyhow::Result<Arc<CardSet>> {
    path.map_or_else(|| Ok(CardSet::standard()), |path| Ok(read_set_with_warnings(path)?.0))
}

pub fn read_set_with_warnings(path: &Path) -> anyhow::Result<(Arc<CardSet>, Vec<Warning>)> {
    if let Some(set) = path.to_str().filter(|_| !path.is_file()).and_then(CardSet::built_in) {
        return Ok((set, Vec::new()));
    }
    let (name, bytes) = (path.display(), read_start(path, LARGEST_SET_MIB)?);
    if let Err(error) = check_size(path, &bytes, LARGEST_SET_MIB) {
        return Err(FileKind::of(&bytes).map_or(error, |kind| anyhow!("{name} {}", kind.advice())));
    }
    let (set, warnings) = CardSet::check(&bytes);
    let set = set.map_err(|mistakes| match mistakes.why_not_text() {
        Some(cause) => anyhow!("{name} {cause}"),
        None => anyhow!("{name} is not a valid card set:\n{mistakes}"),
    })?;
    Ok((Arc::new(set), warnings))
}

/// A text file of at most `largest_mib`, with `\n` for its line ends.
pub fn read_text(path: &Path, largest_mib: u64) -> anyhow::Result<String> {
    let bytes = read_start(path, largest_mib)?;
    check_size(path, &bytes, largest_mib)?;
    decode(&bytes).map_err(|cause| anyhow!("{} {cause}", path.display()))
}

/// Up to one byte more than `largest_mib`.
fn read_start(path: &Path, largest_mib: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((largest_mib << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
    Ok(bytes)
}

fn check_size(path: &Path, bytes: &[u8], largest_mib: u64) -> anyhow::Result<()> {
    let (name, fits) = (path.display(), bytes.len() as u64 <= largest_mib << 20);
    ensure!(fits, "{name} is too large: the limit is {largest_mib} MiB. Is it the right file?");
    Ok(())
}

/// Prints a result. Unlike `println!`, it does not panic when the reader has gone, as `head` does.
pub fn print(text: &str) -> anyhow::Result<()> {
    print_if_read(text).map(drop)
}

/// The same, and whether the reader is still there.
pub fn print_if_read(text: &str) -> anyhow::Result<bool> {
    match writeln!(io::stdout(), "{text}") {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(anyhow!("cannot write the output: {error}")),
    }
}
