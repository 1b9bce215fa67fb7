//! The counts that grow as a game goes on.

use rustc_hash::FxHashSet;

use super::figures::{Figures, Progress};
use crate::play::{Event, Input, Point, Record, Round};
use crate::rules::{Cell, Grid, Setup, State, Tile};

/// A path is measured as if cells had so many pixels.
const CELL_PIXELS: f64 = 16.0;

/// A game's counts at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub setup: Setup,
    pub figures: Figures,
    pub won: bool,
    /// How many of the record's events have happened.
    pub events: usize,
    pub effective_clicks: u32,
    pub path: f64,
}

/// Follows a game event by event.
#[derive(Clone, Debug)]
pub struct Tally {
    progress: Progress,
    events: usize,
    effective: u32,
    /// The mines that have had a flag.
    flagged: FxHashSet<Cell>,
    path: f64,
    pointer: Option<(f64, f64)>,
}

impl Counts {
    /// At a game's last event. It plays every move.
    pub fn of(record: &Record) -> Option<Self> {
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let mut tally = Tally::new(&round);
        events.into_iter().for_each(|event| drop(tally.play(&mut round, event)));
        Some(tally.reading(&round))
    }
}

impl Tally {
    /// Takes a game that has had no event, and whose mines will not move.
    pub fn new(round: &Round) -> Self {
        let (progress, flagged) = (Progress::new(round), FxHashSet::default());
        Self { progress, events: 0, effective: 0, flagged, path: 0.0, pointer: None }
    }

    /// [`Round::replay`], counted.
    pub fn play(&mut self, round: &mut Round, event: Event) -> Vec<Cell> {
        let (was_over, struck) = (round.state().is_over(), round.struck().len());
        let changed = round.replay(event);
        self.progress.follow(round, &changed);
        self.events += 1;
        let (position, layout) = (round.position(), round.record().board.as_ref());
        let is_flagged = |&&cell: &&Cell| {
            position[cell] == Tile::Flag && layout.is_some_and(|it| it.is_mine(cell))
        };
        let flags =
            changed.iter().filter(is_flagged).filter(|&&cell| self.flagged.insert(cell)).count();
        let opened = changed.iter().any(|&cell| position[cell].is_open());
        self.effective += u32::from(opened || (flags > 0 && round.struck().len() == struck));

        if let Input::Move(at) | Input::Press(_, at) | Input::Release(_, at) = event.1
            && round.state() != State::Ready
            && !was_over
            && let Some(to) = pixel(position.grid(), at)
        {
            self.path +=
                self.pointer.replace(to).map_or(0.0, |from| (to.0 - from.0).hypot(to.1 - from.1));
        }
        changed
    }

    pub fn reading(&self, round: &Round) -> Counts {
        Counts {
            setup: round.setup(),
            figures: self.progress.figures(round),
            won: round.state() == State::Won,
            events: self.events,
            effective_clicks: self.effective,
            path: self.path,
        }
    }
}

/// `None` off the board.
fn pixel(grid: Grid, at: Point) -> Option<(f64, f64)> {
    let is_shifted = grid.is_staggered() && grid.coordinates(at.cell(grid)?).1 % 2 == 1;
    let scale = |at: i32| f64::from(at) * CELL_PIXELS / f64::from(Point::UNIT);
    at.cell(grid).map(|_| (scale(at.0 + i32::from(is_shifted) * Point::UNIT / 2), scale(at.1)))
}
