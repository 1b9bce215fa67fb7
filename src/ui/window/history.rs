//! The way to the statistics, and the offer to import other games' scores.

use super::Window;

impl Window {
    pub(super) fn set_up_history(&self) {}
}
