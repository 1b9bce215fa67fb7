//! A game played again with nothing but a plain mouse, for formats that know nothing else.
//!
//! A copy of the game follows the original under the competitive programs' rules. An event that
//! does the same in both is kept. Any other, such as a key or a left-click chord, gives way to the
//! clicks that have its effect and count as it did.

use super::stroke::{CELL_PIXELS, HeldButtons, PLAIN_OPTIONS, Stroke};
use super::{FileError, Format};
use crate::play::{Button, Event, Input, MAX_EVENTS, Point, Record, Round};
use crate::rules::{Action, Cell, State, Tile};

/// A mouse event in pixels. Every place off the board is its far corner.
#[derive(Clone, Copy)]
pub(super) struct MouseEvent {
    pub ms: u32,
    pub stroke: Stroke,
    pub x: i16,
    pub y: i16,
}

/// Plays a game to its end, for a format in which every mine kills.
pub(super) fn play(record: &Record, format: Format) -> Result<Round, FileError> {
    let round = Round::new(record.clone())?;
    if !round.struck().is_empty() {
        return Err(FileError::Survived(format));
    }
    Ok(round)
}

/// A game's mouse events. There is at least one, and the first is a press of left or right.
pub(super) fn mouse_events(played: &Round) -> Result<Vec<MouseEvent>, FileError> {
    let (mut original, events) = Round::rewound(played.record().clone())?;
    let mut record = original.record().clone();
    record.options = PLAIN_OPTIONS;
    let mut copy = PlainCopy {
        round: Round::new(record)?,
        buttons: HeldButtons::default(),
        ms: 0,
        pointer: Point::OUTSIDE,
        events: Vec::new(),
    };
    for event in events {
        copy.follow(&mut original, event);
    }
    // An unfinished game's time runs to its last event, whatever that was.
    if copy.events.last().ok_or(FileError::NoMoves)?.ms < copy.ms {
        copy.push(Stroke::Move, copy.pointer);
    }
    if copy.events.len() > MAX_EVENTS {
        return Err(FileError::TooLong);
    }
    Ok(copy.events)
}

/// The stroke that an input is without Shift, and its place. `None` if it is not the mouse's.
fn plain_stroke(input: Input) -> Option<(Stroke, Point)> {
    match input {
        Input::Move(at) => Some((Stroke::Move, at)),
        Input::Press(Button::ShiftLeft, at) => Some((Stroke::Down(Button::Left), at)),
        Input::Release(Button::ShiftLeft, at) => Some((Stroke::Up(Button::Left), at)),
        Input::Press(button, at) => Some((Stroke::Down(button), at)),
        Input::Release(button, at) => Some((Stroke::Up(button), at)),
        _ => None,
    }
}

/// The copy of the game, and the events that it has had.
struct PlainCopy {
    round: Round,
    buttons: HeldButtons,
    /// The time of the original's latest event.
    ms: u32,
    /// Where the original's latest event happened.
    pointer: Point,
    events: Vec<MouseEvent>,
}

impl PlainCopy {
    /// Plays an event in the original, and its equivalent here.
    fn follow(&mut self, original: &mut Round, event: Event) {
        let Event(ms, input) = event;
        let before = original.clicks();
        let intent = original.intent(input);
        let changed = original.replay(event);
        let after = original.clicks();

        self.ms = ms;
        match input {
            Input::Move(at) | Input::Press(_, at) | Input::Release(_, at) => self.pointer = at,
            Input::Act(_, _, cell) => self.pointer = self.centre(cell),
            Input::Cancel | Input::Pause => self.let_go(),
            _ => {}
        }

        let stroke = plain_stroke(input);
        let was_counted = after != before;
        if let Some((stroke, at)) = stroke
            && self.can_keep(stroke, at, intent, was_counted)
        {
            self.push(stroke, at);
        } else if after.double > before.double {
            self.chord(self.pointer);
        } else if after.left > before.left {
            // Other readers lose track of the left button after an early click on a flag.
            let is_idle = changed.is_empty() && self.round.state() == State::Ready;
            self.click(Button::Left, if is_idle { Point::OUTSIDE } else { self.pointer });
        } else if after.right > before.right {
            let changes_flag = intent.is_some_and(|(_, cell)| self.flag_differs(original, cell));
            self.click(Button::Right, if changes_flag { self.pointer } else { Point::OUTSIDE });
        } else if stroke.is_some() {
            self.let_go();
        }
        // Later chords rely on the flags that auto-flag has placed.
        for cell in changed {
            if !original.state().is_over() && self.flag_differs(original, cell) {
                self.click(Button::Right, self.centre(cell));
            }
        }
    }

    /// Whether a stroke can stay as it is, given what it did and whether it counted as a click.
    fn can_keep(
        &self,
        stroke: Stroke,
        at: Point,
        intent: Option<(Action, Cell)>,
        was_counted: bool,
    ) -> bool {
        let left_would_count = self.round.is_armed() && !self.buttons.is_down(Button::Right);
        let is_possible = match stroke {
            Stroke::Move => return true,
            // ms_toollib fails on a middle release off the board.
            Stroke::Up(Button::Middle) if intent.is_none() => false,
            Stroke::Up(Button::Left) if left_would_count && !was_counted => false,
            Stroke::Down(button) => !self.buttons.is_down(button),
            Stroke::Up(button) => self.buttons.is_down(button),
        };
        // Readers differ on buttons that overlap before the start, so only whole clicks go there.
        let has_begun = self.round.state() != State::Ready;
        is_possible && has_begun && self.round.intent(stroke.at(at)) == intent
    }

    fn flag_differs(&self, original: &Round, cell: Cell) -> bool {
        (original.position()[cell] == Tile::Flag) != (self.round.position()[cell] == Tile::Flag)
    }

    fn centre(&self, cell: Cell) -> Point {
        Point::within(self.round.setup().grid(), cell, 0.5, 0.5)
    }

    fn click(&mut self, button: Button, at: Point) {
        self.let_go();
        self.push(Stroke::Down(button), at);
        self.push(Stroke::Up(button), at);
    }

    /// Releases every button, to no effect. Left alone would count as a click even off the board,
    /// but a chord there does not.
    fn let_go(&mut self) {
        if self.buttons.is_down(Button::Middle) {
            let press = Stroke::Down(Button::Middle);
            let event = self.events.iter_mut().rfind(|event| event.stroke == press);
            event.expect("a held button was pressed").stroke = Stroke::Move;
            self.buttons.follow(Stroke::Up(Button::Middle));
        }
        if self.buttons.is_down(Button::Left) {
            self.chord(Point::OUTSIDE);
        } else if self.buttons.is_down(Button::Right) {
            self.push(Stroke::Up(Button::Right), self.pointer);
        }
    }

    /// Clicks both buttons. Left goes down first, so that right places no flag.
    fn chord(&mut self, at: Point) {
        for button in [Button::Left, Button::Right] {
            if !self.buttons.is_down(button) {
                self.push(Stroke::Down(button), at);
            }
        }
        self.push(Stroke::Up(Button::Left), at);
        self.push(Stroke::Up(Button::Right), at);
    }

    fn push(&mut self, stroke: Stroke, at: Point) {
        if self.round.state().is_over() || (stroke == Stroke::Move && self.events.is_empty()) {
            return;
        }
        self.round.replay(Event(self.ms, stroke.at(at)));
        self.buttons.follow(stroke);
        let grid = self.round.setup().grid();
        let side = i32::from(CELL_PIXELS);
        // This is the last pixel that begins within a hundredth, so that a file's pixels come back.
        let pixel = |hundredths: i32| (hundredths * side + side - 1) / Point::UNIT;
        let (x, y) = match at.cell(grid) {
            Some(_) => (pixel(at.0), pixel(at.1)),
            None => (grid.width() as i32 * side, grid.height() as i32 * side),
        };
        self.events.push(MouseEvent { ms: self.ms, stroke, x: x as i16, y: y as i16 });
    }
}
