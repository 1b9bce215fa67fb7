//! Help for the player: hints, probabilities, the demo, and the remark on a board or a loss.

use std::time::Duration;

use flagstone_engine::coach;
use flagstone_engine::play::Round;
use flagstone_engine::rules::State;
use flagstone_engine::solver::{self, Analysis};
use gtk::glib;

use super::demo::Demo;
use super::later::Later;
use crate::text::hints::{self, Page};

/// How long a frame may wait for its odds, to spare a flicker.
const ODDS_GRACE: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Coach {
    pub demo: Option<Demo>,
    pages: Later<Vec<Page>>,
    /// How often this hint was asked for. Presses count even while it is being worked out.
    asked: usize,
    odds_on: bool,
    odds: Later<Option<Analysis>>,
    grace: Later<()>,
    remark: Later<Option<String>>,
}

impl Coach {
    pub fn next_hint(&mut self, round: &Round) {
        self.demo = None;
        self.asked += 1;
        if self.asked == 1 {
            let (position, start) = (round.position().clone(), round.start());
            self.pages.compute(move || {
                let hint = coach::hint(&position, start);
                hint.map(|hint| hints::pages(&hint, &position)).unwrap_or_default()
            });
        }
    }

    pub fn close_hint(&mut self) {
        self.asked = 0;
        self.pages.clear();
    }

    pub fn page(&self) -> Option<&Page> {
        let reason = self.demo.as_ref().map(|demo| &demo.page);
        reason.or_else(|| self.pages.get()?.iter().take(self.asked).next_back())
    }

    pub fn has_more_pages(&self) -> bool {
        self.pages.get().is_some_and(|pages| pages.len() > self.asked)
    }

    pub fn shows_odds(&self) -> bool {
        self.odds_on
    }

    pub fn show_odds(&mut self, on: bool, round: &Round) {
        self.odds_on = on;
        self.odds.clear();
        if on && round.state() == State::Playing {
            let position = round.position().clone();
            self.odds.compute(move || solver::analyse(&position).ok());
            self.grace.wait_for(glib::timeout_future(ODDS_GRACE));
        }
    }

    pub fn odds(&self) -> Option<&Analysis> {
        self.odds.get()?.as_ref()
    }

    /// Whether the odds are about to arrive, so that a frame without them would only flicker.
    pub fn odds_are_due(&self) -> bool {
        self.odds.is_pending() && self.grace.is_pending()
    }

    /// A no-guess board's grade, or the verdict on a loss.
    pub fn remark(&self) -> Option<String> {
        self.remark.get()?.clone()
    }

    pub fn update_remark(&mut self, round: &Round) {
        self.remark.clear();
        if let Some(work) = hints::remark(round) {
            self.remark.compute(work);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.pages.is_pending() || self.odds.is_pending() || self.remark.is_pending()
    }
}
