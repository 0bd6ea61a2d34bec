//! What a backup's name says. The names are the only record of them: no state is kept beside.

use std::{
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use crate::time::Millis;

const BEFORE: &str = "-before-";
const TIME_LENGTH: usize = "2026-12-29T17-15-00Z".len();
pub const TAG_LENGTH: usize = 8;

/// A file named `STEM-TAG-TIME.db`, or `STEM-TAG-TIME-before-VERSION.db`.
#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    pub path: PathBuf,
    /// The database's file name, without its extension.
    pub stem: String,
    /// Tells databases of the same name apart.
    pub tag: String,
    pub made_at: Millis,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Daily,
    BeforeUpgrade,
}

impl Backup {
    pub fn new(folder: &Path, stem: &str, tag: &str, made_at: Millis, kind: Kind) -> Self {
        let time = time_in_name(made_at);
        let name = match kind {
            Kind::Daily => format!("{stem}-{tag}-{time}.db"),
            Kind::BeforeUpgrade => format!("{stem}-{tag}-{time}{BEFORE}{}.db", crate::VERSION),
        };
        Self { path: folder.join(name), stem: stem.into(), tag: tag.into(), made_at, kind }
    }

    /// None for any other file. One that a server has locked has become a database with games of
    /// its own, whatever it is called.
    pub fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(".db")?;
        let is_version = |text: &str| text.split('.').all(|part| part.parse::<u32>().is_ok());
        let (name, kind) = match name.rsplit_once(BEFORE) {
            Some((name, version)) if is_version(version) => (name, Kind::BeforeUpgrade),
            _ => (name, Kind::Daily),
        };
        let (name, time) = name.split_at_checked(name.len().checked_sub(TIME_LENGTH)?)?;
        let (stem, tag) = name.strip_suffix('-')?.rsplit_once('-')?;
        let is_tag = tag.len() == TAG_LENGTH && tag.bytes().all(|byte| byte.is_ascii_hexdigit());
        let made_at = parse_time(time)?;
        (is_tag && !path.with_added_extension("lock").exists()).then(|| Self {
            path: path.into(),
            stem: stem.into(),
            tag: tag.into(),
            made_at,
            kind,
        })
    }
}

/// In UTC, and without the colons that Windows and `scp` would not take.
pub fn time_in_name(time: Millis) -> String {
    let time = UNIX_EPOCH + Duration::from_millis(time.unsigned_abs());
    humantime::format_rfc3339_seconds(time).to_string().replace(':', "-")
}

fn parse_time(text: &str) -> Option<Millis> {
    let (day, time) = text.split_once('T')?;
    let time = humantime::parse_rfc3339(&format!("{day}T{}", time.replace('-', ":"))).ok()?;
    time.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok()
}
