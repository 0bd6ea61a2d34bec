//! The end of a room's chat: as much as a snapshot carries. The log keeps all of it.

use crate::protocol::ChatLine;

const LINES: usize = 100;
/// Of JSON. A socket's buffer keeps the size of its snapshot, so this bounds that too.
const BYTES: usize = 32 << 10;

#[derive(Default)]
pub struct Chat {
    lines: Vec<ChatLine>,
    bytes: usize,
}

impl Chat {
    pub fn lines(&self) -> &[ChatLine] {
        &self.lines
    }

    pub fn push(&mut self, line: ChatLine) {
        self.bytes += size(&line);
        self.lines.push(line);
        while self.lines.len() > LINES || self.bytes > BYTES {
            self.bytes -= size(&self.lines.remove(0));
        }
    }
}

fn size(line: &ChatLine) -> usize {
    serde_json::to_string(&line.text).map_or(0, |json| json.len())
}
