//! One game in progress: input goes in, and the board, the clock and the record follow.

mod clock;
mod jobs;
mod standing;

use std::collections::VecDeque;

pub use self::standing::Marks;
use super::mouse::Mouse;
use super::{
    Clicks, Device, Event, Input, Job, MAX_EVENTS, OnMine, Options, Record, RecordError, Stakes,
};
use crate::generate::Rule;
use crate::rules::{Action, Cell, Minefield, Position, Setup, Start, State, Tile};

/// What each mine costs under a race's rules.
const FREEZE_MS: u32 = 5000;

/// An action that changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wasted {
    /// Its place in the record's events.
    pub event: usize,
    pub action: Action,
    pub cell: Cell,
}

/// A game. Every `now` is in milliseconds on any one steady clock of the caller's.
#[derive(Clone, Debug)]
pub struct Round {
    record: Record,
    board: Minefield,
    mouse: Mouse,
    options: Options,
    /// The caller's clock minus the record's; unknown while the record's clock stands still.
    offset: Option<i64>,
    first_reveal: Option<u32>,
    paused: bool,
    /// The record's clock when the latest freeze ends.
    thaw: u32,
    moves: u32,
    computer_moves: u32,
    last_move: Option<(Action, Cell)>,
    wasted: Option<Wasted>,
    marks: Marks,
    assisted: bool,
    /// Work that the first of the queued inputs needs. The others wait their turn.
    job: Option<Job>,
    queue: VecDeque<(i64, Input)>,
}

impl Round {
    /// Plays a record up to its last event. It goes on from there with [`Self::submit`].
    pub fn new(record: Record) -> Result<Self, RecordError> {
        let (mut round, events) = Self::rewound(record)?;
        for event in events {
            if round.record.board.is_none()
                && round.accepts(event)
                && round.reveals(event.1).is_some()
            {
                return Err(RecordError::Inconsistent);
            }
            round.replay(event);
        }
        Ok(round)
    }

    /// A record's game before its first event, and the events to give to [`Self::replay`].
    pub fn rewound(mut record: Record) -> Result<(Self, Vec<Event>), RecordError> {
        record.check()?;
        let events = std::mem::take(&mut record.events);
        let mut board = Minefield::new(record.setup.grid(), record.setup.mines());
        if let Some(layout) = &record.board {
            board.lay(layout.clone());
        }
        if record.on_mine == OnMine::Freeze {
            board.disarm();
        }
        let round = Self {
            board,
            mouse: Mouse::default(),
            options: record.options,
            offset: None,
            first_reveal: None,
            paused: false,
            thaw: 0,
            moves: 0,
            computer_moves: 0,
            last_move: None,
            wasted: None,
            marks: Marks {
                paused: record.paused,
                aided: record.aided,
                no_flags: true,
                classic: record.first_click_rule() == Rule::Classic,
            },
            assisted: false,
            job: None,
            queue: VecDeque::new(),
            record,
        };
        Ok((round, events))
    }

    /// Plays a recorded event on the record's mines, and returns the cells that it changed.
    pub fn replay(&mut self, event: Event) -> Vec<Cell> {
        crate::work::checkpoint();
        if self.accepts(event) { self.apply(event) } else { Vec::new() }
    }

    /// What an input would ask of the board.
    pub fn intent(&self, input: Input) -> Option<(Action, Cell)> {
        let mut mouse = self.mouse;
        mouse.feed(input, self.position(), self.options)
    }

    /// A lost game as it stood before its last move.
    pub fn before_loss(&self) -> Option<Self> {
        let mut record = (self.state() == State::Lost).then(|| self.record.clone())?;
        record.events.last_mut()?.1 = Input::Cancel;
        Self::new(record).ok()
    }

    /// See [`Board::scene`].
    pub fn scene(&self) -> Option<&Position> {
        self.board.scene()
    }

    /// The mines that lost the game.
    pub fn exploded(&self) -> impl Iterator<Item = Cell> + '_ {
        let tiles = self.position().tiles().iter().enumerate();
        tiles.filter_map(|(cell, &tile)| (tile == Tile::Exploded).then_some(cell))
    }

    /// The cell that an input would reveal, other than by a chord.
    fn reveals(&self, input: Input) -> Option<Cell> {
        let (action, cell) = self.intent(input)?;
        (action == Action::Reveal && self.position()[cell].can_open()).then_some(cell)
    }

    fn take(&mut self, now: i64, input: Input) -> Vec<Cell> {
        if self.record.events.is_empty() {
            // A record begins with its first press, not with all the hovering before it.
            match input {
                Input::Press(..) | Input::Act(..) | Input::Assist(_) => {}
                Input::Options(options) => {
                    (self.record.options, self.options) = (options, options);
                    return Vec::new();
                }
                _ => return Vec::new(),
            }
        }
        // Clicks carry their own places, so a marathon loses only the pointer's path by this.
        if matches!(input, Input::Move(_)) && self.record.events.len() >= MAX_EVENTS / 2 {
            self.mouse.feed(input, self.board.position(), self.options);
            return Vec::new();
        }
        let time = self.time(now);
        let changed = self.apply(Event(time, input));
        self.offset = (!self.paused).then(|| self.offset.unwrap_or(now - i64::from(time)));
        changed
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn into_record(self) -> Record {
        self.record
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

    /// The cell of the latest move, which is where the player is working.
    pub fn last_move(&self) -> Option<Cell> {
        self.last_move.map(|(_, cell)| cell)
    }

    /// What the latest move did.
    pub fn last_action(&self) -> Option<Action> {
        self.last_move.map(|(action, _)| action)
    }

    /// Whether an action on a number would flag its neighbours, and not open them.
    pub fn would_flag(&self, action: Action, cell: Cell) -> bool {
        let (position, clicked) =
            (self.position(), matches!(action, Action::Reveal | Action::Chord));
        let is_lacking = |number| {
            position.flags_around(cell) < number
                && position.count_around(cell, |it| !it.is_open()) == number
        };
        self.options.click_flags && clicked && position[cell].number().is_some_and(is_lacking)
    }

    /// The latest action, if it changed nothing.
    pub fn wasted(&self) -> Option<Wasted> {
        self.wasted
    }

    pub fn clicks(&self) -> Clicks {
        self.mouse.clicks
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether it is being played against others. A replay of a race has only the race's rules.
    pub fn is_competitive(&self) -> bool {
        self.record.origin.stakes() == Stakes::Competitive
    }

    /// The mines that were hit under a race's rules, in order.
    pub fn struck(&self) -> &[Cell] {
        self.board.struck()
    }

    /// Before the first reveal on mines that are laid already: the cell to begin with.
    pub fn marked_start(&self) -> Option<Cell> {
        match self.start() {
            Start::At(cell) if self.state() == State::Ready => Some(cell),
            _ => None,
        }
    }

    /// What is promised of the first reveal. A file may name a start that holds a mine.
    pub fn start(&self) -> Start {
        match (&self.record.board, self.record.start) {
            (None, _) => Start::Anywhere,
            (Some(layout), Some(cell)) if !layout.is_mine(cell) => Start::At(cell),
            (Some(_), _) => Start::Unprotected,
        }
    }

    /// Whether a button is down whose release may reveal something.
    pub fn is_armed(&self) -> bool {
        !self.state().is_over() && self.mouse.is_armed()
    }

    /// The cells that look pressed.
    pub fn pressed(&self) -> Vec<Cell> {
        if self.is_armed() { self.mouse.pressed(self.position(), self.options) } else { Vec::new() }
    }

    fn accepts(&self, Event(time, input): Event) -> bool {
        !self.state().is_over()
            && match input {
                Input::Pause | Input::Assist(_) if self.is_competitive() => false,
                // A race's mines arrive with its start.
                _ if self.is_competitive() && self.record.board.is_none() => false,
                Input::Press(..) | Input::Release(..) | Input::Act(..) if time < self.thaw => false,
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
            Input::Assist(_) | Input::Act(Device::Computer, ..) => self.assisted = true,
            Input::Options(options) => self.options = options,
            _ => {}
        }
        let Some((action, cell)) = self.mouse.feed(input, self.board.position(), self.options)
        else {
            let number = self.mouse.flag_chord(input, self.options);
            let flagged = number.map(|cell| self.board.flag_around(cell)).unwrap_or_default();
            self.moves += u32::from(!flagged.is_empty());
            self.marks.no_flags &= flagged.is_empty();
            return flagged;
        };
        if action == Action::Reveal && self.position()[cell].can_open() {
            self.first_reveal.get_or_insert(time);
        }
        let struck = self.struck().len();
        let (action, mut changed) = match self.would_flag(action, cell) {
            true => (Action::Flag, self.board.flag_around(cell)),
            false => (action, self.board.apply(action, cell)),
        };
        if let hit @ 1.. = (self.struck().len() - struck) as u32 {
            self.thaw = time.saturating_add(hit * FREEZE_MS);
            self.mouse.feed(Input::Cancel, self.board.position(), self.options);
        }
        let event = self.record.events.len() - 1;
        self.wasted = changed.is_empty().then_some(Wasted { event, action, cell });
        if !changed.is_empty() {
            self.moves += 1;
            self.computer_moves += u32::from(matches!(input, Input::Act(Device::Computer, ..)));
            self.last_move = Some((action, cell));
            self.marks.aided |= self.options.minus_flags || self.options.click_flags;
            self.marks.no_flags &= action != Action::Flag;
            if self.options.auto_flag {
                self.marks.aided = true;
                let flagged = self.board.auto_flag(&changed);
                changed.extend(flagged);
            }
        }
        changed
    }
}
