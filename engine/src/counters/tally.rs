//! The counts that grow as a game goes on.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Figures, Progress};
use crate::play::{Event, Input, Point, Record, Round};
use crate::rules::{Cell, Grid, Setup, State, Tile};

/// A path is measured as if cells had so many pixels.
const CELL_PIXELS: f64 = 16.0;

/// A game's counts at one moment, from which [`Counter::of`](super::Counter::of) makes each
/// counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// The game's grid, count of mines and luck rule.
    pub setup: Setup,
    /// The time, the 3BV and the clicks.
    pub figures: Figures,
    /// Whether the game is won by now.
    pub won: bool,
    /// How many of the record's events have happened.
    pub events: usize,
    /// The clicks that opened a cell, or put the first flag on a mine.
    pub effective_clicks: u32,
    /// How far the pointer has moved, in pixels of cells that are 16 wide.
    pub path: f64,
}

impl Counts {
    /// The counts at a game's last event. It plays every move, and is `None` if that fails.
    pub fn of(record: &Record) -> Option<Self> {
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let mut tally = Tally::new(&round);
        for event in events {
            tally.play(&mut round, event);
        }
        Some(tally.counts(&round))
    }
}

/// Keeps a game's [`Counts`] up to date, event by event.
#[derive(Clone, Debug)]
pub struct Tally {
    progress: Progress,
    events: usize,
    effective_clicks: u32,
    /// The mines that have had a flag.
    flagged: FxHashSet<Cell>,
    path: f64,
    /// The pixel on the board where the pointer was last seen.
    pointer: Option<(f64, f64)>,
}

impl Tally {
    /// Takes a game that has had no event, and whose mines will not move.
    pub fn new(round: &Round) -> Self {
        Self {
            progress: Progress::new(round),
            events: 0,
            effective_clicks: 0,
            flagged: FxHashSet::default(),
            path: 0.0,
            pointer: None,
        }
    }

    /// Plays an event with [`Round::replay`] and counts it. Returns the cells that changed.
    pub fn play(&mut self, round: &mut Round, event: Event) -> Vec<Cell> {
        let was_over = round.state().is_over();
        let struck_before = round.struck().len();
        let changed = round.replay(event);
        self.progress.follow(round, &changed);
        self.events += 1;

        let has_opened = changed.iter().any(|&cell| round.position()[cell].is_open());
        let has_flagged = self.note_flags(round, &changed);
        // A mine that is hit and survived gets a flag too, and that is no gain.
        let has_struck = round.struck().len() > struck_before;
        if has_opened || (has_flagged && !has_struck) {
            self.effective_clicks += 1;
        }

        if let Input::Move(at) | Input::Press(_, at) | Input::Release(_, at) = event.1
            && round.state() != State::Ready
            && !was_over
            && let Some((x, y)) = pixel(round.setup().grid(), at)
        {
            if let Some((last_x, last_y)) = self.pointer {
                self.path += (x - last_x).hypot(y - last_y);
            }
            self.pointer = Some((x, y));
        }
        changed
    }

    /// Remembers the mines that have just been flagged. Returns whether one had never had a flag.
    fn note_flags(&mut self, round: &Round, changed: &[Cell]) -> bool {
        let Some(board) = &round.record().board else { return false };
        let mut is_any_new = false;
        for &cell in changed {
            if round.position()[cell] == Tile::Flag && board.is_mine(cell) {
                is_any_new |= self.flagged.insert(cell);
            }
        }
        is_any_new
    }

    /// The counts so far, of the round that it has followed.
    pub fn counts(&self, round: &Round) -> Counts {
        Counts {
            setup: round.setup(),
            figures: self.progress.figures(round),
            won: round.state() == State::Won,
            events: self.events,
            effective_clicks: self.effective_clicks,
            path: self.path,
        }
    }
}

/// A place in pixels, as it is drawn. `None` off the board.
fn pixel(grid: Grid, at: Point) -> Option<(f64, f64)> {
    let row = at.cell(grid)? / grid.width();
    let shift = if grid.is_staggered() && row % 2 == 1 { Point::UNIT / 2 } else { 0 };
    let scale = |hundredths: i32| f64::from(hundredths) * CELL_PIXELS / f64::from(Point::UNIT);
    Some((scale(at.0 + shift), scale(at.1)))
}
