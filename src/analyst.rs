//! The analysis board, with no display: a position that is edited, and the solver's word on it.

use std::cell::{Cell as Slot, Ref, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use flagstone_coach::analysis::{self, RankedGuess};
use flagstone_coach::draft::Draft;
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::rules::{Cell, Position};
use flagstone_engine::solver::{self, Conflict};

use crate::jobs::Task;
use crate::session::{Odds, Walk};

/// How long the last answer may stay up while the next is worked out, to spare a flicker.
const GRACE: Duration = Duration::from_millis(80);
const GUESSES: usize = 3;

/// What is `None` in it takes longer, and is still being worked out.
#[derive(Clone, Debug)]
pub enum Verdict {
    Impossible(Option<Conflict>),
    Possible {
        odds: Arc<Odds>,
        /// Of the cell that was asked about, or else of the easiest safe one.
        proof: Option<Proof>,
        /// Sought only where no cell is safe.
        guesses: Option<Vec<RankedGuess>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Edited,
    /// There is another verdict, or none any more.
    Answered,
}

pub struct Analyst {
    this: Weak<Self>,
    draft: RefCell<Draft>,
    verdict: RefCell<Option<Verdict>>,
    asked: Slot<Option<Cell>>,
    walk: Slot<Walk>,
    listener: Box<dyn Fn(News)>,
    working: Task,
    grace: Task,
    drawing: Task,
}

impl Analyst {
    /// The listener is first called from the main loop.
    pub fn new(position: &Position, listener: impl Fn(News) + 'static) -> Rc<Self> {
        let analyst = Rc::new_cyclic(|this| Self {
            this: this.clone(),
            draft: RefCell::new(Draft::new(position)),
            verdict: RefCell::default(),
            asked: Slot::default(),
            walk: Slot::default(),
            listener: Box::new(listener),
            working: Task::default(),
            grace: Task::default(),
            drawing: Task::default(),
        });
        analyst.analyse();
        analyst
    }

    pub fn draft(&self) -> Ref<'_, Draft> {
        self.draft.borrow()
    }

    pub fn position(&self) -> Ref<'_, Position> {
        Ref::map(self.draft(), Draft::position)
    }

    /// Always of the position as it stands.
    pub fn verdict(&self) -> Ref<'_, Option<Verdict>> {
        self.verdict.borrow()
    }

    pub fn asked(&self) -> Option<Cell> {
        self.asked.get()
    }

    pub fn walk(&self) -> Walk {
        self.walk.get()
    }

    pub fn is_busy(&self) -> bool {
        self.working.is_running() || self.drawing.is_running()
    }

    /// `change` tells whether it changed anything. If so, all work on the old position is cancelled.
    pub fn edit(&self, change: impl FnOnce(&mut Draft) -> bool) {
        if change(&mut self.draft.borrow_mut()) {
            self.asked.take();
            self.drawing.cancel();
            self.analyse();
            (self.listener)(News::Edited);
        }
    }

    /// Turns to one covered cell. Any other cell, or the same again, turns back to the whole.
    pub fn ask(&self, cell: Option<Cell>) {
        let cell =
            cell.filter(|&cell| !self.position()[cell].is_open() && Some(cell) != self.asked());
        if self.asked.replace(cell) != cell {
            self.analyse();
        }
    }

    pub fn step(&self, forward: bool) {
        if let Some(Verdict::Possible { proof: Some(proof), .. }) = &*self.verdict() {
            self.walk.set(if forward { self.walk().next(proof) } else { self.walk().back() });
        }
        (self.listener)(News::Answered);
    }

    /// `done` gets no game if nothing is left to play, or the layouts cannot be counted.
    pub fn play(&self, done: impl FnOnce(Option<Round>) + 'static) {
        if let Some(Verdict::Possible { odds, .. }) = self.verdict().clone() {
            let position = self.position().clone();
            self.drawing.run(
                move || {
                    analysis::play_from(
                        &position,
                        &odds.analysis,
                        GameId(rand::random()),
                        rand::random(),
                    )
                },
                done,
            );
        }
    }

    fn analyse(&self) {
        let (position, asked, this) = (self.position().clone(), self.asked(), self.this.clone());
        self.verdict.take();
        self.walk.take();
        let glance = move || {
            let Ok(analysis) = solver::analyse(&position) else {
                return Some(Verdict::Impossible(None));
            };
            let goal = asked.map_or(Target::Safe { near: None }, Target::Cell);
            let proof = Proof::after(&position, &analysis, goal);
            Some(Verdict::Possible {
                odds: Arc::new(Odds { analysis, beliefs: None }),
                proof,
                guesses: None,
            })
        };
        self.working.run(glance, self.then(Self::look_closer));
        if !self.grace.is_running() {
            self.grace.after(GRACE, move || {
                drop(this.upgrade().inspect(|it| (it.listener)(News::Answered)))
            });
        }
    }

    fn look_closer(&self) {
        let (position, verdict) = (self.position().clone(), self.verdict().clone());
        let closer = move || match verdict? {
            Verdict::Impossible(_) => Some(Verdict::Impossible(Conflict::of(&position))),
            Verdict::Possible { odds, proof, .. } => {
                let guesses = odds
                    .analysis
                    .safe
                    .is_empty()
                    .then(|| analysis::guesses(&position, &odds.analysis, GUESSES))?;
                Some(Verdict::Possible { odds, proof, guesses: Some(guesses) })
            }
        };
        self.working.run(closer, self.then(|_| {}));
    }

    fn then(&self, next: fn(&Self)) -> impl FnOnce(Option<Verdict>) + use<> {
        let this = self.this.clone();
        move |verdict| {
            if let Some((analyst, verdict)) = this.upgrade().zip(verdict) {
                analyst.grace.cancel();
                analyst.verdict.replace(Some(verdict));
                next(&analyst);
                (analyst.listener)(News::Answered);
            }
        }
    }
}
