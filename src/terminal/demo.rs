//! The solver plays: it shows a move's reason, waits, makes the move, and thinks again.

use flagstone_engine::play::Round;
use flagstone_engine::rules::{Action, Cell};
use gtk::glib;

use super::later::Later;
use crate::computer::{Mind, Move, READING_TIME, SPEEDS};
use crate::text::hints::Page;

#[derive(Default)]
pub struct Demo {
    speed: usize,
    /// The count of moves that the plan is for.
    planned_at: Option<u32>,
    plan: Later<Option<Move>>,
    /// The reason on show. Its words stay until the next is ready, to spare a flicker.
    pub page: Page,
    actions: Vec<(Action, Cell)>,
    reading: Later<()>,
}

impl Demo {
    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
        self.reading.clear();
    }

    /// The actions that are due now, which are mostly none. `None` ends the demo.
    pub fn advance(&mut self, round: &Round) -> Option<Vec<(Action, Cell)>> {
        // A player who moves has taken the board back.
        if round.state().is_over() || self.planned_at.is_some_and(|at| at != round.moves()) {
            return None;
        }
        if self.planned_at.replace(round.moves()).is_none() {
            let (position, start) = (round.position().clone(), round.start());
            self.plan.compute(move || Mind::Solver.think(&position, start));
        }
        if let Some(plan) = self.plan.take() {
            (self.page, self.actions) = plan?;
        }
        if round.is_paused() || self.actions.is_empty() {
            self.reading.clear();
        } else if self.reading.take().is_some() {
            self.planned_at = None;
            self.page.marks.clear();
            return Some(std::mem::take(&mut self.actions));
        } else if !self.reading.is_pending() {
            self.reading.wait_for(glib::timeout_future(READING_TIME / self.speed()));
        }
        Some(Vec::new())
    }
}
