//! One game in progress: input goes in, and the board, the clock and the record follow.

use super::mouse::Mouse;
use super::{Clicks, Event, Input, Options, Origin, Record, RecordError};
use crate::generate::{Spare, uniform};
use crate::random::Rng;
use crate::rules::{Action, Board, Cell, Position, Setup, State};

/// What a score is marked with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The game was paused, or resumed from a save.
    pub paused: bool,
    /// An aid such as auto-flag was on.
    pub aided: bool,
    /// The player placed no flag.
    pub no_flags: bool,
}

/// A game. Every `now` is in milliseconds on any one steady clock of the caller's.
#[derive(Clone, Debug)]
pub struct Round {
    record: Record,
    board: Board,
    mouse: Mouse,
    options: Options,
    /// The caller's clock minus the record's; unknown while the record's clock stands still.
    offset: Option<i64>,
    first_reveal: Option<u32>,
    paused: bool,
    moves: u32,
    marks: Marks,
}

impl Round {
    /// Plays a record up to its last event. It goes on from there with [`Self::submit`].
    pub fn new(mut record: Record) -> Result<Self, RecordError> {
        record.check()?;
        let events = std::mem::take(&mut record.events);
        let mut board = Board::new(record.setup.grid(), record.setup.mines());
        if let Some(layout) = &record.layout {
            board.lay(layout.clone());
        }
        let mut round = Self {
            board,
            mouse: Mouse::default(),
            options: record.options,
            offset: None,
            first_reveal: None,
            paused: false,
            moves: 0,
            marks: Marks { no_flags: true, ..Marks::default() },
            record,
        };
        for event in events {
            if round.accepts(event.1) {
                round.apply(event);
            }
        }
        Ok(round)
    }

    /// Takes one input and returns the cells that it changed.
    pub fn submit(&mut self, now: i64, input: Input) -> Vec<Cell> {
        if !self.accepts(input) {
            return Vec::new();
        }
        if self.record.events.is_empty() {
            // A record begins with its first press, not with all the hovering before it.
            match input {
                Input::Press(..) | Input::Act(..) => {}
                Input::Options(options) => {
                    (self.record.options, self.options) = (options, options);
                    return Vec::new();
                }
                _ => return Vec::new(),
            }
        }
        let time = self.time(now);
        let changed = self.apply(Event(time, input));
        self.offset = (!self.paused).then(|| self.offset.unwrap_or(now - i64::from(time)));
        changed
    }

    /// Dates the game, in Unix milliseconds, if it has begun and has no date yet.
    pub fn date(&mut self, unix_ms: i64) {
        if self.state() != State::Ready {
            self.record.started.get_or_insert(unix_ms);
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn setup(&self) -> Setup {
        self.record.setup
    }

    pub fn position(&self) -> &Position {
        self.board.position()
    }

    pub fn state(&self) -> State {
        self.board.state()
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn flags(&self) -> usize {
        self.board.flags()
    }

    /// Mines minus flags, which may be negative.
    pub fn mines_left(&self) -> i64 {
        self.setup().mines() as i64 - self.flags() as i64
    }

    /// How many safe cells are still covered.
    pub fn safe_left(&self) -> usize {
        self.board.safe_left()
    }

    /// How many inputs have changed the board.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn clicks(&self) -> Clicks {
        self.mouse.clicks
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the game is kept out of the high scores.
    pub fn is_practice(&self) -> bool {
        self.record.origin != Origin::Fresh
    }

    /// Before the first reveal on mines that are laid already: the cell to begin with.
    pub fn marked_start(&self) -> Option<Cell> {
        self.record.start.filter(|_| self.state() == State::Ready)
    }

    /// Whether a button is down whose release may reveal something.
    pub fn is_armed(&self) -> bool {
        !self.state().is_over() && self.mouse.is_armed()
    }

    /// The cells that look pressed.
    pub fn pressed(&self) -> Vec<Cell> {
        if self.is_armed() { self.mouse.pressed(self.position(), self.options) } else { Vec::new() }
    }

    /// The record's clock.
    pub fn time(&self, now: i64) -> u32 {
        let last = self.last_time();
        match self.offset.filter(|_| !self.state().is_over()) {
            Some(offset) => (now - offset).clamp(last.into(), u32::MAX.into()) as u32,
            None => last,
        }
    }

    /// Milliseconds of play since the first reveal.
    pub fn elapsed(&self, now: i64) -> u32 {
        self.first_reveal.map_or(0, |start| self.time(now) - start)
    }

    /// Milliseconds from the first reveal to the last event: a finished game's time.
    pub fn duration(&self) -> u32 {
        self.first_reveal.map_or(0, |start| self.last_time() - start)
    }

    fn last_time(&self) -> u32 {
        self.record.events.last().map_or(0, |event| event.0)
    }

    fn accepts(&self, input: Input) -> bool {
        !self.state().is_over()
            && match input {
                Input::Pause => self.state() == State::Playing && !self.paused,
                Input::Resume => self.paused,
                Input::Options(options) => options != self.options,
                Input::Act(_, _, cell) => !self.paused && cell < self.setup().grid().cells(),
                _ => !self.paused,
            }
    }

    fn apply(&mut self, event: Event) -> Vec<Cell> {
        let Event(time, input) = event;
        self.record.events.push(event);
        match input {
            Input::Pause => (self.paused, self.marks.paused) = (true, true),
            Input::Resume => self.paused = false,
            Input::Options(options) => self.options = options,
            _ => {}
        }
        let Some((action, cell)) = self.mouse.feed(input, self.board.position(), self.options)
        else {
            return Vec::new();
        };
        if action == Action::Reveal && self.position()[cell].can_open() {
            self.lay_mines(cell);
            self.first_reveal.get_or_insert(time);
        }
        let mut changed = self.board.apply(action, cell);
        if !changed.is_empty() {
            self.moves += 1;
            self.marks.no_flags &= action != Action::Flag;
            if self.options.auto_flag {
                self.marks.aided = true;
                let flagged = self.board.auto_flag(&changed);
                changed.extend(flagged);
            }
        }
        changed
    }

    fn lay_mines(&mut self, start: Cell) {
        if self.record.layout.is_none() {
            let (setup, rng) = (self.setup(), &mut Rng::new(self.record.seed));
            let layout = uniform(setup.grid(), setup.mines(), start, Spare::Opening, rng);
            self.board.lay(layout.clone());
            (self.record.layout, self.record.start) = (Some(layout), Some(start));
        }
    }
}
