//! The end of a room's chat: as much as a snapshot carries. The log keeps all of it.

use std::collections::{HashSet, VecDeque};

use smol_str::SmolStr;

use crate::{
    game::{BySeat, Seat},
    protocol::ChatLine,
    time::Millis,
};

const LINES: usize = 100;
/// Of JSON. A socket's buffer keeps the size of its snapshot, so this bounds that too.
const BYTES: usize = 32 << 10;

#[derive(Clone, Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
    /// How many messages each seat has sent in all.
    pub sent: BySeat<u32>,
    ids: HashSet<(Seat, SmolStr)>,
}

impl Chat {
    pub fn push(&mut self, line: ChatLine) {
        self.sent[line.seat] += 1;
        self.ids.extend(line.id.clone().map(|id| (line.seat, id)));
        if self.lines.len() == LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn last(&self) -> Option<&ChatLine> {
        self.lines.back()
    }

    pub fn last_from(&self, seat: Seat) -> Option<&ChatLine> {
        self.lines.iter().rfind(|line| line.seat == seat)
    }

    /// The latest lines that fit a snapshot, oldest first.
    pub fn recent(&self) -> Vec<&ChatLine> {
        let mut bytes = 0;
        let fits = |line: &&ChatLine| {
            bytes += serde_json::to_string(&line.text).map_or(0, |json| json.len());
            bytes <= BYTES
        };
        let count = self.lines.iter().rev().take_while(fits).count();
        self.lines.range(self.lines.len() - count..).collect()
    }

    /// Lets go of the lines that no snapshot will carry.
    pub fn shrink(&mut self) {
        let surplus = self.lines.len() - self.recent().len();
        self.lines.drain(..surplus);
    }

    pub fn has(&self, seat: Seat, id: &SmolStr) -> bool {
        self.ids.contains(&(seat, id.clone()))
    }

    pub fn find(&self, seat: Seat, id: &SmolStr) -> Option<&ChatLine> {
        self.lines.iter().find(|line| line.seat == seat && line.id.as_ref() == Some(id))
    }

    /// How many of this seat's messages were sent at or before a time.
    pub fn sent_by(&self, seat: Seat, time: Millis) -> u32 {
        let later = self.lines.iter().filter(|line| line.seat == seat && line.at > time);
        self.sent[seat] - later.count() as u32
    }
}
