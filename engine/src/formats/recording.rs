//! Another program's game, gathered event by event and made into a [`Record`].

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use siphasher::sip128::SipHasher13;

use super::FileError;
use super::stroke::{HeldButtons, PLAIN_OPTIONS, Stroke};
use crate::generate::{Rule, allowed};
use crate::notation::Given;
use crate::play::{
    Button, Device, Event, GameId, Input, MAX_EVENTS, Options, Origin, Point, Record, Round,
};
use crate::rules::{Action, Board, Cell, Logic, Luck, Setup, State};

/// Clocks step back a little, and disagree a little with the stated time. More is damage.
const SLACK_MS: u32 = 1000;

/// A game that is being read. A reader sets what its file states, adds each event, and then calls
/// [`Self::finish`].
pub(super) struct Recording {
    pub player: String,
    pub country: String,
    pub program: String,
    pub known_board: bool,
    pub assisted: bool,
    pub paused: bool,
    pub aided: bool,
    pub luck: Luck,
    pub logic: Option<Logic>,
    /// What the first click spared, if the file says.
    pub rule: Option<Rule>,
    /// The game's date, in Unix milliseconds.
    pub started: Option<i64>,
    /// The game's time, where the file states it more exactly than its events do.
    pub stated_ms: Option<u32>,
    /// Whether the file is wrong, or beyond our rules, unless its moves win.
    pub must_win: bool,
    pub buttons: HeldButtons,
    board: Board,
    cell_pixels: i64,
    /// The options at the first event.
    first_options: Options,
    /// The options at the latest event.
    options: Options,
    /// Whether the left button has been down yet.
    left_used: bool,
    /// The file's clock at the first event.
    first_ms: Option<i64>,
    events: Vec<Event>,
}

/// The move that began a game.
struct FirstReveal {
    /// Its place among the events.
    index: usize,
    cell: Option<Cell>,
}

impl Recording {
    /// A game on these mines, whose cells have a side of so many pixels.
    pub fn new(board: Board, cell_pixels: u8) -> Result<Self, FileError> {
        if cell_pixels == 0 {
            return Err(FileError::Damaged);
        }
        Ok(Self {
            player: String::new(),
            country: String::new(),
            program: String::new(),
            known_board: false,
            assisted: false,
            paused: false,
            aided: false,
            luck: Luck::Random,
            logic: None,
            rule: None,
            started: None,
            stated_ms: None,
            must_win: false,
            buttons: HeldButtons::default(),
            board,
            cell_pixels: cell_pixels.into(),
            first_options: PLAIN_OPTIONS,
            options: PLAIN_OPTIONS,
            left_used: false,
            first_ms: None,
            events: Vec::new(),
        })
    }

    /// Takes the game mode of EVF and RMV.
    pub fn set_mode(&mut self, mode: u16) {
        match mode {
            1 => self.known_board = true,
            2 => self.assisted = true,
            4 => self.rule = Some(Rule::Opening),
            5 | 6 => self.luck = Luck::NoGuess,
            7 => self.luck = Luck::Strict,
            // The last two forgive any guess, and Forgiving is the nearest that we have.
            8..=10 => self.luck = Luck::Forgiving,
            // Chords and flags spread by themselves. Only a win shows that none did.
            11..=16 => self.must_win = true,
            _ => {}
        }
    }

    /// Sets the options that the game begins with, before any event is added.
    pub fn set_options(&mut self, options: Options) {
        self.first_options = options;
        self.options = options;
    }

    /// The place of a pixel.
    pub fn point(&self, x: i32, y: i32) -> Point {
        let scale = |pixels: i32| {
            let scaled = (i64::from(pixels) * i64::from(Point::UNIT)).div_euclid(self.cell_pixels);
            scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let point = Point(scale(x), scale(y));
        let grid = self.board.grid();
        // Files say “somewhere off the board” with its far corner.
        let corner = Point(grid.width() as i32 * Point::UNIT, grid.height() as i32 * Point::UNIT);
        if point == corner { Point::OUTSIDE } else { point }
    }

    /// Adds a mouse event, at a time on the file's clock.
    pub fn stroke(&mut self, ms: i64, stroke: Stroke, at: Point) -> Result<(), FileError> {
        let unrecorded_press = match stroke {
            Stroke::Move if self.events.is_empty() => return Ok(()),
            // Some programs begin to record at the release that starts the clock.
            Stroke::Up(Button::Left) if !self.left_used && !self.buttons.is_down(Button::Right) => {
                Some(Button::Left)
            }
            Stroke::Up(Button::Middle) if !self.buttons.is_down(Button::Middle) => {
                Some(Button::Middle)
            }
            _ => None,
        };
        if let Some(button) = unrecorded_press {
            self.stroke(ms, Stroke::Down(button), at)?;
        }
        self.buttons.follow(stroke);
        self.left_used |= self.buttons.is_down(Button::Left);
        self.push(ms, stroke.at(at))
    }

    /// Adds a flag from before the start, whose clicks were not recorded.
    pub fn flag(&mut self, ms: i64, cell: Cell) -> Result<(), FileError> {
        self.push(ms, Input::Act(Device::Keyboard, Action::Flag, cell))
    }

    /// Switches question marks on or off in mid-game.
    pub fn toggle_question_marks(&mut self, ms: i64) -> Result<(), FileError> {
        self.options.question_marks = !self.options.question_marks;
        self.push(ms, Input::Options(self.options))
    }

    fn push(&mut self, ms: i64, input: Input) -> Result<(), FileError> {
        if self.events.len() >= MAX_EVENTS {
            return Err(FileError::TooLong);
        }
        let time = ms - *self.first_ms.get_or_insert(ms);
        let last = i64::from(self.events.last().map_or(0, |event| event.0));
        if last - time > SLACK_MS.into() {
            return Err(FileError::Damaged);
        }
        let time = u32::try_from(time.max(last)).map_err(|_| FileError::Damaged)?;
        self.events.push(Event(time, input));
        Ok(())
    }

    /// Plays the game to its end.
    pub fn finish(self) -> Result<Round, FileError> {
        let Self { rule, stated_ms, must_win, .. } = self;
        let (round, first_reveal) = play(self.into_record()?)?;
        if must_win && round.state() != State::Won {
            return Err(FileError::Diverges);
        }

        let mut record = round.record().clone();
        if let Some(first_reveal) = first_reveal {
            record.start = first_reveal.cell.filter(|&cell| round.position()[cell].is_open());
            if let Some(stated_ms) = stated_ms
                && stated_ms.abs_diff(round.duration()) <= SLACK_MS
            {
                let shift = stated_ms.wrapping_sub(round.duration()).cast_signed();
                shift_after(&mut record.events, first_reveal.index, shift);
            }
        }
        if record.is_from_another_program() {
            record.promised_opening = rule == Some(Rule::Opening);
        } else {
            record.board_options.rule = rule.unwrap_or_else(|| rule_shown_by_board(&record));
        }
        record.id = identify(&record);
        Ok(Round::new(record)?)
    }

    fn into_record(self) -> Result<Record, FileError> {
        if self.events.is_empty() {
            return Err(FileError::NoMoves);
        }
        let mut setup = Setup::new(self.board.grid(), self.board.mine_count(), self.luck)?;
        if self.luck == Luck::NoGuess {
            setup = setup.with_logic(self.logic);
        }
        let mut record = Record::new(GameId(0), setup, Origin::IMPORTED, 0);
        record.board = Some(self.board);
        record.events = self.events;
        record.options = self.first_options;
        record.started = self.started;
        record.player = Some(self.player);
        record.country = Some(self.country);
        record.program = Some(self.program);
        record.known_board = self.known_board;
        record.assisted = self.assisted;
        record.paused = self.paused;
        record.aided = self.aided;
        Ok(record)
    }
}

/// Plays a record, with its clicks counted as other programs count them.
fn play(record: Record) -> Result<(Round, Option<FirstReveal>), FileError> {
    let (mut round, events) = Round::rewound(record)?;
    let mut first_reveal = None;
    for event in events {
        // Where a left click chords, other programs count it as a chord on a zero too.
        if let Event(ms, Input::Release(Button::Left, at)) = event
            && round.options().left_chord
            && let Some((Action::Reveal, cell)) = round.intent(event.1)
            && round.position()[cell].is_open()
        {
            round.replay(Event(ms, Input::Press(Button::ShiftLeft, at)));
        }
        let was_ready = round.state() == State::Ready;
        let changed = round.replay(event);
        if was_ready && round.state() != State::Ready {
            let index = round.record().events.len() - 1;
            first_reveal = Some(FirstReveal { index, cell: changed.first().copied() });
        }
    }
    Ok((round, first_reveal))
}

/// Moves the events after one of them in time, but not to before that one.
fn shift_after(events: &mut [Event], index: usize, shift_ms: i32) {
    let earliest = events[index].0;
    for event in &mut events[index + 1..] {
        event.0 = event.0.saturating_add_signed(shift_ms).max(earliest);
    }
}

/// Earlier releases wrote no rule into their files. A mine where an opening would have allowed none
/// shows that it was the classic one.
fn rule_shown_by_board(record: &Record) -> Rule {
    let (Some(board), Some(start)) = (&record.board, record.start) else {
        return Rule::Opening;
    };
    let places = allowed(board.grid(), board.mine_count(), start, Rule::Opening);
    let fits_opening = board.mines().all(|mine| places.binary_search(&(mine as u32)).is_ok());
    if fits_opening || record.known_board { Rule::Opening } else { Rule::Classic }
}

/// A hash of the mines and the clicks. Histories hold these ids, so it must not change. A game
/// whose clicks a converter has respelt is known by [`is_same_game`](super::is_same_game).
fn identify(record: &Record) -> GameId {
    let clicks: Vec<&Event> =
        record.events.iter().filter(|event| !matches!(event.1, Input::Move(_))).collect();
    let json = serde_json::to_vec(&(&record.board, clicks)).expect("events are plain data");
    GameId(SipHasher13::new().hash(&json).as_u128())
}

/// The Unix milliseconds of a date that names no time zone.
pub(super) fn local_time(date: DateTime, given: &Given) -> Option<i64> {
    let zone = given.time_zone.clone().unwrap_or(TimeZone::UTC);
    Some(zone.to_timestamp(date).ok()?.as_millisecond())
}
