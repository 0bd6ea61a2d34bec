//! What commands read and print: the files that people name, however their editor saved them, and
//! the standard output.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{anyhow, bail};

use crate::game::{CardSet, decode};

const LARGEST_SET_MIB: u64 = CardSet::LARGEST_FILE as u64 >> 20;

/// The card set in a file, or else the built-in set of that name, or with neither, the standard set.
pub fn read_set(path: Option<&Path>) -> anyhow::Result<Arc<CardSet>> {
    let Some(path) = path else { return Ok(CardSet::standard()) };
    if let Some(set) = path.to_str().filter(|_| !path.is_file()).and_then(CardSet::built_in) {
        return Ok(set);
    }
    let set = CardSet::from_text(&read_text(path, LARGEST_SET_MIB)?)
        .map_err(|mistakes| anyhow!("{} is not a valid card set:\n{mistakes}", path.display()))?;
    Ok(Arc::new(set))
}

/// A text file of at most `largest_mib`, with `\n` for its line ends.
pub fn read_text(path: &Path, largest_mib: u64) -> anyhow::Result<String> {
    let (name, largest) = (path.display(), largest_mib << 20);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(largest + 1).read_to_end(&mut bytes))
        .map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 > largest {
        bail!("{name} is too large: the limit is {largest_mib} MiB. Is it the right file?");
    }
    decode(&bytes).map_err(|cause| anyhow!("{name} {cause}"))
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
