//! Free play: what every other mode differs from.

use super::Rules;
use crate::session::Session;

pub struct Free;

impl Rules for Free {
    /// To know whether today's challenge is waiting.
    fn recheck(&self, session: &Session) {
        session.read_calendar();
    }
}
