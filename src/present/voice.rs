//! How exactly the game speaks: as people do, or in the figures and codes of Speed Play.

use gtk::gio;

use super::{gettext, gettext_f, history, names, ngettext_f};
use crate::session::Session;
use crate::store::settings::speed_play;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// Round numbers, and family names for patterns.
    Plain,
    /// Hundredths, 3BV, clicks and pattern codes, and no prompts for a newcomer.
    Expert,
}

impl Voice {
    pub fn of(session: &Session) -> Self {
        Self::from_settings(&session.store().settings)
    }

    pub fn from_settings(settings: &gio::Settings) -> Self {
        if speed_play::is_on(settings) { Self::Expert } else { Self::Plain }
    }

    /// “21%” or “20.6%”. Neither says 0% or 100% of what is not quite so.
    pub fn percent(self, fraction: f64) -> String {
        let whole = match self {
            Self::Expert => return names::percent(fraction),
            Self::Plain if fraction <= 0.0 => 0,
            Self::Plain if fraction >= 1.0 => 100,
            Self::Plain => names::unproven_percent(fraction),
        };
        gettext_f("{percent}%", &[("percent", &whole)])
    }

    /// A risk as a percentage, with “about” unless it is exact.
    pub fn risk(self, risk: f64, is_exact: bool) -> String {
        let percent = self.percent(risk);
        if is_exact { percent } else { gettext_f("about {percent}", &[("percent", &percent)]) }
    }

    /// The time of a game: “42.3 s” or “42.37 s”.
    pub fn time(self, ms: u32) -> String {
        match self {
            Self::Plain => names::duration(ms.max(100)),
            Self::Expert => history::seconds(hundredths(ms)),
        }
    }

    /// A pause or a lead: “13 seconds” or “13.28 s”.
    pub fn span(self, ms: u32) -> String {
        match (self, ms / 1000) {
            (Self::Plain, 0) => gettext("less than a second"),
            (Self::Plain, seconds @ ..60) => {
                ngettext_f("{n} second", "{n} seconds", seconds as usize, &[])
            }
            _ => self.time(ms),
        }
    }
}

/// Seconds with no unit: “65.44”. Like every clock of the game, it rounds down.
pub fn hundredths(ms: u32) -> String {
    names::decimal(f64::from(ms / 10) / 100.0, 2)
}

/// A small count as a word, so that a digit in a sentence is always a number on the board.
pub fn count(count: usize) -> String {
    // Translators: these count mines, cells or numbers, as in “two mines”.
    match count {
        1 => gettext("one"),
        2 => gettext("two"),
        3 => gettext("three"),
        4 => gettext("four"),
        5 => gettext("five"),
        6 => gettext("six"),
        7 => gettext("seven"),
        8 => gettext("eight"),
        _ => count.to_string(),
    }
}
