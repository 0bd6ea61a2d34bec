//! Handing the real binary a file, as people save them.

use std::{path::Path, process::Command};

pub const PLAIN_SET: &str = include_str!("../fixtures/sets/plain.toml");

/// What a subcommand prints for a file of these bytes: its output, or its complaint if it fails.
pub fn run(arguments: &[&str], bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my file"), bytes).unwrap();
    run_in(folder.path(), &[arguments, &["my file"]].concat())
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yokohama-duel"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    match (output.status.code(), &*out, &*error) {
        (Some(0), _, "") => Ok(out),
        (Some(1), "", _) => Err(error),
        other => panic!("neither a result nor a clean refusal: {other:?}"),
    }
}

/// The same text as various editors write it.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-8 with a byte-order mark", marked.clone().into()),
        ("two byte-order marks", format!("\u{FEFF}{marked}").into()),
        ("a closing Ctrl-Z", format!("{crlf}\u{1A}").into()),
        ("UTF-16LE", utf_16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf_16(&marked, u16::to_be_bytes)),
        ("UTF-16LE with no mark", utf_16(&crlf, u16::to_le_bytes)),
        ("UTF-16BE with no mark", utf_16(&crlf, u16::to_be_bytes)),
        ("Shift_JIS", encoding_rs::SHIFT_JIS.encode(&crlf).0.into()),
    ]
}
