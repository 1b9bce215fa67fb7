//! The daily challenge and share codes.

use super::Window;
use crate::ui::footer::Message;

impl Window {
    pub(super) fn set_up_daily(&self) {}

    /// What the footer says of a daily challenge, given what it would say of any other game.
    pub(super) fn daily_message(&self, usual: Message) -> Message {
        usual
    }
}
