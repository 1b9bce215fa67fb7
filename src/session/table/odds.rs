//! The probability overlay of the board, worked out again for each position.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use flagstone_engine::generate::Rule;
use flagstone_engine::rules::Position;
use flagstone_engine::solver::Analysis;

use flagstone_neural::NeuralPlayer;
use gtk::glib;

use crate::jobs::Task;
use crate::session::notice::Notifier;

/// How long the last position's odds may stay up while the next are worked out, to spare a flicker.
const GRACE: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddsSource {
    Solver,
    Network,
}

#[derive(Debug, PartialEq)]
pub struct Odds {
    pub analysis: Analysis,
    /// The network's chances, if they are the ones to show.
    pub beliefs: Option<Vec<f32>>,
}

impl Odds {
    /// The solver's chance of a mine in percent. Only a proven cell has 0 or 100.
    pub fn exact_percent(&self, cell: usize) -> u8 {
        match self.analysis.probabilities[cell] {
            0.0 => 0,
            1.0 => 100,
            chance => ((chance * 100.0).round() as u8).clamp(1, 99),
        }
    }

    pub fn shown_percent(&self, cell: usize) -> u8 {
        match &self.beliefs {
            Some(beliefs) => (beliefs[cell] * 100.0).round() as u8,
            None => self.exact_percent(cell),
        }
    }

    fn of(position: &Position, source: OddsSource) -> Option<Self> {
        let beliefs = match source {
            OddsSource::Solver => None,
            OddsSource::Network => {
                Some(NeuralPlayer::new(position.grid(), Rule::default()).believe(position).risks)
            }
        };
        Some(Self { analysis: position.analyse().ok()?, beliefs })
    }
}

/// Only the table can switch it on, so no view can show odds that the record does not tell of.
pub struct Overlay {
    notifier: Notifier,
    source: Cell<Option<OddsSource>>,
    shown: RefCell<Option<Arc<Odds>>>,
    task: Task,
    grace_timer: Task,
}

impl Overlay {
    pub(super) fn new(notifier: Notifier) -> Rc<Self> {
        Rc::new(Self {
            notifier,
            source: Cell::default(),
            shown: RefCell::default(),
            task: Task::default(),
            grace_timer: Task::default(),
        })
    }

    /// `None` while it is off.
    pub fn source(&self) -> Option<OddsSource> {
        self.source.get()
    }

    pub fn odds(&self) -> Option<Arc<Odds>> {
        self.shown.borrow().clone()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.task.is_running()
    }

    /// Switches it on or, with `None`, off. New odds show only after [`Self::update`].
    pub(super) fn set_source(&self, source: Option<OddsSource>) {
        self.source.set(source);
        if source.is_none() {
            self.clear();
        }
    }

    /// Takes the odds off the board, and stays switched on or off.
    pub(super) fn clear(&self) {
        self.task.cancel();
        self.grace_timer.cancel();
        self.shown.take();
    }

    /// Works out the odds of a new position, if it is on.
    pub(super) fn update(self: &Rc<Self>, position: &Position) {
        let Some(source) = self.source() else { return };
        let show = glib::clone!(
            #[weak(rename_to = overlay)]
            self,
            move |odds: Option<Odds>| {
                overlay.grace_timer.cancel();
                overlay.shown.replace(odds.map(Arc::new));
                overlay.notifier.changed();
            }
        );
        let position = position.clone();
        self.task.run(move || Odds::of(&position, source), show.clone());
        if !self.grace_timer.is_running() {
            self.grace_timer.after(GRACE, move || show(None));
        }
    }
}
