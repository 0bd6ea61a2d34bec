use crate::{room_id::RoomId, time::Millis};

/// One entry of a room's log, as it is stored. Entry 0 brings the room into being.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub room: RoomId,
    pub number: u32,
    pub at: Millis,
    /// Whether it changes the game, and so restarts the retention period.
    pub is_move: bool,
    pub body: String,
}
