//! QR codes for invitations, made here so that the page needs no encoder.

use qrcode::Color;

use crate::protocol::{Error, ErrorCode, QrCode};

/// Far more than a link needs, and still quick to encode.
const LONGEST_TEXT: usize = 512;

pub fn encode(text: &str) -> Result<QrCode, Error> {
    let code = (text.len() <= LONGEST_TEXT).then(|| qrcode::QrCode::new(text).ok()).flatten();
    let code = code.ok_or(ErrorCode::TooLarge)?;
    let mut path = String::new();
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len();
            if run[0] == Color::Dark {
                path += &format!("M{x} {y}h{length}v1h-{length}z");
            }
            x += length;
        }
    }
    Ok(QrCode { size: code.width(), path })
}
