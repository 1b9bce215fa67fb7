//! The probability overlay of a game or a replay, worked out again for each position.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use flagstone_engine::rules::Position;
use flagstone_engine::solver::{self, Analysis};

use crate::jobs::Task;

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
    /// 0 and 100 stand for proof.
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
        let network = (source == OddsSource::Network)
            .then(|| flagstone_neural::NeuralPlayer::new(position.grid(), Default::default()));
        let beliefs = network.map(|mut network| network.believe(position).risks);
        Some(Self { analysis: solver::analyse(position).ok()?, beliefs })
    }
}

#[derive(Default)]
pub struct Overlay {
    source: Cell<Option<OddsSource>>,
    shown: RefCell<Option<Arc<Odds>>>,
    working: Task,
    grace: Task,
}

impl Overlay {
    /// `None` while it is off.
    pub fn source(&self) -> Option<OddsSource> {
        self.source.get()
    }

    pub fn odds(&self) -> Option<Arc<Odds>> {
        self.shown.borrow().clone()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.working.is_running()
    }

    pub(super) fn hide(&self) {
        self.source.take();
        self.clear();
    }

    fn clear(&self) {
        self.working.cancel();
        self.grace.cancel();
        self.shown.take();
    }
}

/// Only its owner has it in an `Rc`, so no view can switch it on unrecorded.
impl Overlay {
    /// Tells whether it is now on. It shows nothing until [`Self::update`].
    pub fn toggle(self: &Rc<Self>, source: OddsSource) -> bool {
        self.source.set(Some(source).filter(|_| self.source() != Some(source)));
        self.source().is_some()
    }

    /// Follows a game to a position, or to none. `changed` is called for each later change.
    pub fn update(
        self: &Rc<Self>,
        position: Option<&Position>,
        changed: impl Fn() + Clone + 'static,
    ) {
        let Some((source, position)) = self.source().zip(position) else { return self.clear() };
        let (position, this) = (position.clone(), Rc::downgrade(self));
        let show = move |odds: Option<Odds>| {
            if let Some(overlay) = this.upgrade() {
                overlay.grace.cancel();
                overlay.shown.replace(odds.map(Arc::new));
                changed();
            }
        };
        self.working.run(move || Odds::of(&position, source), show.clone());
        if !self.grace.is_running() {
            self.grace.after(GRACE, move || show(None));
        }
    }
}
