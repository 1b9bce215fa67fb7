//! Another program's game, gathered event by event and made into a [`Record`].

use jiff::{civil::DateTime, tz::TimeZone};
use siphasher::sip128::SipHasher13;

use super::FileError;
use crate::generate::{Rule, allowed};
use crate::notation::Given;
use crate::play::{
    Button, Device, Event, GameId, Input, MAX_EVENTS, Options, Origin, Point, Record, Round,
};
use crate::rules::{Action, Board, Cell, Logic, Luck, Setup, State};

/// The side of a cell in pixels, unless a file says otherwise.
pub(super) const CELL: u8 = 16;

/// Clocks step back a little, and disagree a little with the stated time. More is damage.
const SLACK_MS: u32 = 1000;

/// The rules of the competitive programs.
pub(super) const PLAIN: Options = Options {
    question_marks: false,
    left_chord: false,
    auto_flag: false,
    minus_flags: false,
    flag_chord: false,
    click_flags: false,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Move,
    Down(Button),
    Up(Button),
}

impl Stroke {
    /// Codes 1 to 7 of EVF and RMV, with their names in RAWVF.
    pub const CODED: [(Self, &str); 7] = [
        (Self::Move, "mv"),
        (Self::Down(Button::Left), "lc"),
        (Self::Up(Button::Left), "lr"),
        (Self::Down(Button::Right), "rc"),
        (Self::Up(Button::Right), "rr"),
        (Self::Down(Button::Middle), "mc"),
        (Self::Up(Button::Middle), "mr"),
    ];

    pub fn from_code(code: u8) -> Result<Self, FileError> {
        Ok(Self::CODED.get(usize::from(code).wrapping_sub(1)).ok_or(FileError::Damaged)?.0)
    }

    pub fn at(self, point: Point) -> Input {
        match self {
            Self::Move => Input::Move(point),
            Self::Down(button) => Input::Press(button, point),
            Self::Up(button) => Input::Release(button, point),
        }
    }
}

/// Which buttons are down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Buttons([bool; 3]);

impl Buttons {
    pub fn is_down(self, button: Button) -> bool {
        self.0[Self::index(button)]
    }

    pub fn follow(&mut self, stroke: Stroke) {
        if let Stroke::Down(button) | Stroke::Up(button) = stroke {
            self.0[Self::index(button)] = stroke == Stroke::Down(button);
        }
    }

    fn index(button: Button) -> usize {
        match button {
            Button::Left | Button::ShiftLeft => 0,
            Button::Middle => 1,
            Button::Right => 2,
        }
    }
}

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
    /// Unix milliseconds.
    pub started: Option<i64>,
    /// The game's time, where the file states it more exactly than its events do.
    pub stated_ms: Option<u32>,
    /// The file is wrong, or beyond our rules, unless its moves win.
    pub must_win: bool,
    pub buttons: Buttons,
    layout: Board,
    cell_size: i64,
    /// At the first event, and now.
    options: [Options; 2],
    left_used: bool,
    /// The file's clock at the first event.
    zero: Option<i64>,
    events: Vec<Event>,
}

impl Recording {
    pub fn new(layout: Board, cell_size: u8, question_marks: bool) -> Result<Self, FileError> {
        if cell_size == 0 {
            return Err(FileError::Damaged);
        }
        Ok(Self {
            player: String::new(),
            country: String::new(),
            program: String::new(),
            known_board: false,
            assisted: false,
            started: None,
            stated_ms: None,
            must_win: false,
            buttons: Buttons::default(),
            layout,
            paused: false,
            aided: false,
            luck: Luck::Random,
            logic: None,
            rule: None,
            cell_size: cell_size.into(),
            options: [Options { question_marks, ..PLAIN }; 2],
            left_used: false,
            zero: None,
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

    /// Lets a lone left click chord, or a right click flag a number's neighbours, all game long.
    pub fn set_chords(&mut self, left_chord: bool, flag_chord: bool) {
        self.options = self.options.map(|options| Options { left_chord, flag_chord, ..options });
    }

    /// The place of a pixel.
    pub fn point(&self, x: i32, y: i32) -> Point {
        let scale = |at: i32| {
            let scaled = (i64::from(at) * i64::from(Point::UNIT)).div_euclid(self.cell_size);
            scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let (point, grid) = (Point(scale(x), scale(y)), self.layout.grid());
        let corner = Point(grid.width() as i32 * Point::UNIT, grid.height() as i32 * Point::UNIT);
        // That is how files say “somewhere off the board”.
        if point == corner { Point::OUTSIDE } else { point }
    }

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

    /// A flag from before the start, whose clicks were not recorded.
    pub fn flag(&mut self, ms: i64, cell: Cell) -> Result<(), FileError> {
        self.push(ms, Input::Act(Device::Keyboard, Action::Flag, cell))
    }

    pub fn toggle_marks(&mut self, ms: i64) -> Result<(), FileError> {
        self.options[1].question_marks ^= true;
        self.push(ms, Input::Options(self.options[1]))
    }

    fn push(&mut self, ms: i64, input: Input) -> Result<(), FileError> {
        if self.events.len() >= MAX_EVENTS {
            return Err(FileError::TooLong);
        }
        let time = ms - *self.zero.get_or_insert(ms);
        let last = i64::from(self.events.last().map_or(0, |event| event.0));
        let clock = u32::try_from(time.max(last)).ok().filter(|_| last - time <= SLACK_MS.into());
        self.events.push(Event(clock.ok_or(FileError::Damaged)?, input));
        Ok(())
    }

    /// The game, played to its end.
    pub fn finish(self) -> Result<Round, FileError> {
        if self.events.is_empty() {
            return Err(FileError::NoMoves);
        }
        let mut setup = Setup::new(self.layout.grid(), self.layout.mine_count(), self.luck)?;
        if self.luck == Luck::NoGuess {
            setup = setup.with_logic(self.logic);
        }
        let mut record = Record::new(GameId(0), setup, Origin::IMPORTED, 0);
        (record.board, record.events) = (Some(self.layout), self.events);
        (record.options, record.started) = (self.options[0], self.started);
        (record.player, record.country) = (Some(self.player), Some(self.country));
        (record.known_board, record.assisted) = (self.known_board, self.assisted);
        (record.paused, record.aided) = (self.paused, self.aided);
        record.program = Some(self.program);

        let (mut round, events) = Round::rewound(record)?;
        // How many events there are up to the first reveal, and its cell.
        let (mut opening, mut start) = (0, None);
        for event in events {
            // Where a left click chords, other programs count it so on a zero too.
            if let Event(ms, release @ Input::Release(Button::Left, at)) = event
                && round.options().left_chord
                && matches!(round.intent(release), Some((Action::Reveal, cell)) if round.position()[cell].is_open())
            {
                round.replay(Event(ms, Input::Press(Button::ShiftLeft, at)));
            }
            let ready = round.state() == State::Ready;
            let changed = round.replay(event);
            if ready && round.state() != State::Ready {
                (opening, start) = (round.record().events.len(), changed.first().copied());
            }
        }
        if self.must_win && round.state() != State::Won {
            return Err(FileError::Diverges);
        }

        let mut record = round.record().clone();
        record.start = start.filter(|&cell| round.position()[cell].is_open());
        if record.is_from_another_program() {
            record.promised_opening = self.rule == Some(Rule::Opening);
        } else {
            record.board_options.rule = self.rule.unwrap_or_else(|| rule_shown_by_board(&record));
        }
        let stated = self.stated_ms.filter(|ms| ms.abs_diff(round.duration()) <= SLACK_MS);
        if let Some(stated) = stated.filter(|_| opening > 0) {
            let (first, shift) =
                (record.events[opening - 1].0, stated.wrapping_sub(round.duration()) as i32);
            for event in &mut record.events[opening..] {
                event.0 = event.0.saturating_add_signed(shift).max(first);
            }
        }
        record.id = identify(&record);
        Ok(Round::new(record)?)
    }
}

/// Earlier releases wrote no rule into their files. A mine where an opening would have allowed none
/// shows that it was the classic one.
fn rule_shown_by_board(record: &Record) -> Rule {
    let (Some(layout), Some(start)) = (&record.board, record.start) else {
        return Rule::Opening;
    };
    let places = allowed(layout.grid(), layout.mine_count(), start, Rule::Opening);
    let fits_opening = layout.mines().all(|mine| places.binary_search(&(mine as u32)).is_ok());
    if fits_opening || record.known_board { Rule::Opening } else { Rule::Classic }
}

/// A hash of the mines and the clicks. Histories hold these ids, so it must not change; a game
/// whose clicks a converter has respelt is known by [`super::is_same_game`].
fn identify(record: &Record) -> GameId {
    let clicks = record.events.iter().filter(|event| !matches!(event.1, Input::Move(_)));
    let json = serde_json::to_vec(&(&record.board, clicks.collect::<Vec<_>>()));
    GameId(SipHasher13::new().hash(&json.expect("events are plain data")).as_u128())
}

/// Unix milliseconds of a date with no time zone, which is most likely the player's own.
pub(super) fn local_time(date: DateTime, given: &Given) -> Option<i64> {
    let zone = given.time_zone.clone().unwrap_or(TimeZone::UTC);
    Some(zone.to_timestamp(date).ok()?.as_millisecond())
}
