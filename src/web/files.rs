//! The client's files, embedded in the binary and made ready once. No line of a source is changed:
//! the style sheets are joined, and a deferred module is followed by its indirect imports.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::Read,
    sync::{Arc, LazyLock, OnceLock},
    time::SystemTime,
};

use axum::body::Bytes;
use flate2::{Compression, bufread::GzEncoder};
use parking_lot::Mutex;
use rust_embed::Embed;

use super::modules::{Graph, resolve};
use crate::{hash::sha256_hex, store::ClientFile};

/// The style sheets that list others, and are served as those, joined.
const STYLES: [&str; 3] = ["css/all.css", "css/table/all.css", "css/editor/all.css"];

#[derive(Embed)]
#[folder = "static"]
struct Sources;

/// Every file, by its path under `static/`.
pub struct Files {
    /// Hash of them all.
    pub version: String,
    pub modules: Graph,
    files: BTreeMap<String, File>,
    edited: Option<SystemTime>,
}

pub struct File {
    /// The `Content-Type`.
    pub kind: String,
    pub body: Bytes,
    gzipped: OnceLock<Option<Bytes>>,
}

static CURRENT: LazyLock<Mutex<Arc<Files>>> = LazyLock::new(|| Mutex::new(Arc::new(Files::read())));

/// Hash of the client's files as they were when the server started.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| Files::current().version.clone());
    &VERSION
}

impl Files {
    pub fn current() -> Arc<Self> {
        CURRENT.lock().clone()
    }

    /// A debug build has its files on disk, and reads them again after an edit.
    pub fn refreshed() -> Arc<Self> {
        let mut current = CURRENT.lock();
        if current.edited != last_edit() {
            *current = Arc::new(Self::read());
        }
        current.clone()
    }

    fn read() -> Self {
        let edited = last_edit();
        let (mut files, mut hashes) = (BTreeMap::new(), BTreeMap::new());
        // Not the macro's `exclude`, which would compile a regex engine twice.
        for name in Sources::iter().filter(|name| !name.ends_with(".d.ts")) {
            let Some(source) = Sources::get(&name) else { continue };
            let body = match source.data {
                Cow::Borrowed(embedded) => Bytes::from_static(embedded),
                Cow::Owned(read) => read.into(),
            };
            let kind = source.metadata.mimetype().to_owned();
            hashes.insert(name.to_string(), source.metadata.sha256_hash());
            files.insert(name.to_string(), File { kind, body, gzipped: OnceLock::new() });
        }
        let mut listing = Vec::from(env!("CARGO_PKG_VERSION"));
        listing.extend(
            hashes.into_iter().flat_map(|(name, hash)| name.into_bytes().into_iter().chain(hash)),
        );

        let scripts = files.iter().filter(|(name, _)| name.ends_with(".js"));
        let modules = Graph::new(scripts.map(|(name, file)| (name.as_str(), file.text())));
        let mut styles = BTreeMap::from(STYLES.map(|list| (list, joined_styles(&files, list))));
        for (name, file) in &mut files {
            if let Some(joined) = styles.remove(name.as_str()) {
                file.body = joined;
            } else if let Some(imports) = modules.indirect_imports(name) {
                file.body = [&file.body, imports.as_bytes()].concat().into();
            }
        }
        Self { version: sha256_hex(&listing)[..12].to_owned(), modules, files, edited }
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.files.get(name)
    }

    /// Copies, for the nodes of other versions.
    pub fn shared(&self) -> impl Iterator<Item = (String, ClientFile)> {
        self.files.iter().map(|(name, File { kind, body, .. })| {
            (name.clone(), ClientFile { kind: kind.clone(), body: body.to_vec().into() })
        })
    }
}

impl File {
    /// Empty, for a file that is not text.
    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap_or_default()
    }

    /// Compressed when first asked for. A picture that is compressed already has no such form.
    pub fn gzipped(&self) -> Option<Bytes> {
        let compress = || {
            let (text, mut gzipped) = (str::from_utf8(&self.body).ok()?, Vec::new());
            GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut gzipped).ok()?;
            Some(gzipped.into_boxed_slice().into())
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

/// The sheets that `list` imports, in its order.
fn joined_styles(files: &BTreeMap<String, File>, list: &str) -> Bytes {
    let imports = files.get(list).map_or("", File::text).lines();
    let names = imports.filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"));
    let sheets = names.filter_map(|name| files.get(&resolve(list, name)));
    sheets.map(File::text).collect::<String>().into()
}

#[cfg(debug_assertions)]
fn last_edit() -> Option<SystemTime> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("static");
    Sources::iter().filter_map(|name| folder.join(&*name).metadata().ok()?.modified().ok()).max()
}

#[cfg(not(debug_assertions))]
fn last_edit() -> Option<SystemTime> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_is_served_as_it_is_written() {
        let files = Files::read();
        for name in Sources::iter().filter(|name| name.ends_with(".js")) {
            let (source, served) = (Sources::get(&name).unwrap().data, &files.files[&*name].body);
            assert!(served.starts_with(&source), "{name}");
        }
    }

    #[test]
    fn every_style_sheet_is_joined_into_one_list() {
        let Files { files, .. } = Files::read();
        for (name, sheet) in files.iter().filter(|(name, _)| name.ends_with(".css")) {
            let lists = STYLES.iter().filter(|&&list| files[list].text().contains(sheet.text()));
            assert_eq!(lists.count(), 1, "{name}");
        }
    }

    #[test]
    fn a_file_is_compressed_once_and_a_picture_never() {
        let files = Files::read();
        let styles = &files.files[STYLES[0]];
        let (first, second) = (styles.gzipped().unwrap(), styles.gzipped().unwrap());
        assert_eq!(first.as_ptr(), second.as_ptr());
        let mut unzipped = Vec::new();
        flate2::bufread::GzDecoder::new(&*first).read_to_end(&mut unzipped).unwrap();
        assert_eq!(unzipped, styles.body);
        assert_eq!(files.files["preview.png"].gzipped(), None);
    }
}
