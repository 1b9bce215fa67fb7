//! The probability overlay, worked out again after every move.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use flagstone_engine::rules::Position;
use flagstone_engine::solver::{self, Analysis};
use gtk::{glib, prelude::*, subclass::prelude::*};

use super::Board;
use crate::live::game::GameState;
use crate::live::lane::Lane;
use crate::text::names;

/// How long the last move's odds may stay up while the next are worked out, to spare a flicker.
const GRACE: Duration = Duration::from_millis(80);

pub struct Odds {
    pub analysis: Analysis,
    /// The network's chances, if they are the ones to show.
    pub beliefs: Option<Vec<f32>>,
}

impl Odds {
    /// 0 and 100 stand for proof.
    pub fn exact_percent(&self, cell: usize) -> u8 {
        let Analysis { safe, mines, probabilities, .. } = &self.analysis;
        match (safe.binary_search(&cell), mines.binary_search(&cell)) {
            (Ok(_), _) => 0,
            (_, Ok(_)) => 100,
            _ => names::unproven_percent(probabilities[cell]),
        }
    }

    pub fn shown_percent(&self, cell: usize) -> u8 {
        match &self.beliefs {
            Some(beliefs) => (beliefs[cell] * 100.0).round() as u8,
            None => self.exact_percent(cell),
        }
    }

    fn of(position: &Position, neural: bool, cancelled: &AtomicBool) -> Option<Self> {
        let network = flagstone_neural::Player::new(position.grid()).filter(|_| neural);
        let beliefs = network.map(|mut network| network.believe(position, cancelled).risks);
        Some(Self { analysis: solver::analyse(position).ok()?, beliefs })
    }
}

#[derive(Default)]
pub struct State {
    shown: RefCell<Option<Arc<Odds>>>,
    /// Whether they are those of the current position.
    fresh: Cell<bool>,
    lane: Lane,
}

impl Board {
    pub(super) fn odds(&self) -> Option<Arc<Odds>> {
        self.imp().odds.shown.borrow().clone()
    }

    pub(super) fn update_odds(&self) {
        let (state, game) = (&self.imp().odds, self.game());
        if !self.shows_odds() || game.state() != GameState::Playing {
            state.lane.cancel();
            return self.set_odds(None);
        }
        let (position, board) = (game.position().clone(), self.downgrade());
        let neural = self.neural();
        state.fresh.set(false);
        state.lane.run(
            move |cancelled| Odds::of(&position, neural, cancelled),
            move |odds| {
                if let Some(board) = board.upgrade() {
                    board.imp().odds.fresh.set(true);
                    board.set_odds(odds.map(Arc::new));
                }
            },
        );
        let board = self.downgrade();
        glib::timeout_add_local_once(GRACE, move || {
            if let Some(board) = board.upgrade().filter(|board| !board.imp().odds.fresh.get()) {
                board.set_odds(None);
            }
        });
    }

    fn set_odds(&self, odds: Option<Arc<Odds>>) {
        let (shown, estimated) =
            (odds.is_some(), odds.as_ref().is_some_and(|odds| !odds.analysis.exact));
        if self.imp().odds.shown.replace(odds).is_some() || shown {
            self.repaint_all();
        }
        if self.estimated() != estimated {
            self.set_estimated(estimated);
        }
    }
}
