//! A game played again with nothing but a plain mouse, for formats that know nothing else.
//!
//! A copy of the game follows the original under the competitive programs' rules. An event that
//! does the same in both is kept. Any other, such as a key or a left-click chord, gives way to the
//! clicks that have its effect and count as it did.

use super::FileError;
use super::recording::{Buttons, CELL, PLAIN, Stroke};
use crate::play::{Button, Event, Input, MAX_EVENTS, Point, Round};
use crate::rules::{Action, Cell, State, Tile};

/// A mouse event in pixels. Every place off the board is its far corner.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub ms: u32,
    stroke: Stroke,
    pub x: i16,
    pub y: i16,
}

impl Step {
    pub fn code(self) -> u8 {
        let index = Stroke::CODED.iter().position(|coded| coded.0 == self.stroke);
        index.expect("a plain mouse has no Shift") as u8 + 1
    }
}

/// The game's mouse events. The first is a press of left or right.
pub(super) fn steps(played: &Round) -> Result<Vec<Step>, FileError> {
    let (mut original, events) = Round::rewound(played.record().clone())?;
    let mut record = original.record().clone();
    record.options = PLAIN;
    let mut copy = PlainCopy {
        round: Round::new(record)?,
        buttons: Buttons::default(),
        ms: 0,
        at: Point::OUTSIDE,
        steps: Vec::new(),
    };
    for event in events {
        copy.follow(&mut original, event);
    }
    // An unfinished game's time runs to its last event, whatever that was.
    if copy.steps.last().ok_or(FileError::NoMoves)?.ms < copy.ms {
        copy.push(Stroke::Move, copy.at);
    }
    if copy.steps.len() > MAX_EVENTS { Err(FileError::TooLong) } else { Ok(copy.steps) }
}

/// The copy of the game, and the events that it has had.
struct PlainCopy {
    round: Round,
    buttons: Buttons,
    ms: u32,
    at: Point,
    steps: Vec<Step>,
}

impl PlainCopy {
    /// Plays an event in the original, and its equivalent here.
    fn follow(&mut self, original: &mut Round, event: Event) {
        let (before, intent) = (original.clicks(), original.intent(event.1));
        let changed = original.replay(event);
        let stroke = match event.1 {
            Input::Move(at) => Some((Stroke::Move, at)),
            Input::Press(Button::ShiftLeft, at) => Some((Stroke::Down(Button::Left), at)),
            Input::Release(Button::ShiftLeft, at) => Some((Stroke::Up(Button::Left), at)),
            Input::Press(button, at) => Some((Stroke::Down(button), at)),
            Input::Release(button, at) => Some((Stroke::Up(button), at)),
            _ => None,
        };
        self.ms = event.0;
        match (stroke, event.1) {
            (Some((_, at)), _) => self.at = at,
            (_, Input::Act(_, _, cell)) => self.at = self.centre(cell),
            (_, Input::Cancel | Input::Pause) => self.let_go(),
            _ => {}
        }

        let after = original.clicks();
        let fits = |&(stroke, at): &_| self.fits(stroke, at, intent, after != before);
        if let Some((stroke, at)) = stroke.filter(fits) {
            self.push(stroke, at);
        } else if after.double > before.double {
            self.chord(self.at);
        } else if after.left > before.left {
            // Other readers lose track of the left button after an early click on a flag.
            let idle = changed.is_empty() && self.round.state() == State::Ready;
            self.click(Button::Left, if idle { Point::OUTSIDE } else { self.at });
        } else if after.right > before.right {
            let flags = intent.is_some_and(|(_, cell)| self.flag_differs(original, cell));
            self.click(Button::Right, if flags { self.at } else { Point::OUTSIDE });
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
    fn fits(
        &self,
        stroke: Stroke,
        at: Point,
        intent: Option<(Action, Cell)>,
        counted: bool,
    ) -> bool {
        let left_would_count = self.round.is_armed() && !self.buttons.is_down(Button::Right);
        let possible = match stroke {
            Stroke::Move => return true,
            // ms_toollib fails on a middle release off the board.
            Stroke::Up(Button::Middle) if intent.is_none() => false,
            Stroke::Up(Button::Left) if left_would_count && !counted => false,
            Stroke::Down(button) => !self.buttons.is_down(button),
            Stroke::Up(button) => self.buttons.is_down(button),
        };
        // Readers differ on buttons that overlap before the start, so only whole clicks go there.
        possible && self.round.state() != State::Ready && self.round.intent(stroke.at(at)) == intent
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

    /// Releases every button, to no effect. Left alone would count as a click even off the
    /// board, but a chord there does not.
    fn let_go(&mut self) {
        if self.buttons.is_down(Button::Middle) {
            let press = Stroke::Down(Button::Middle);
            let step = self.steps.iter_mut().rfind(|step| step.stroke == press);
            step.expect("a held button was pressed").stroke = Stroke::Move;
            self.buttons.follow(Stroke::Up(Button::Middle));
        }
        if self.buttons.is_down(Button::Left) {
            self.chord(Point::OUTSIDE);
        } else if self.buttons.is_down(Button::Right) {
            self.push(Stroke::Up(Button::Right), self.at);
        }
    }

    /// Left goes down first, so that right places no flag.
    fn chord(&mut self, at: Point) {
        let both = [Button::Left, Button::Right];
        for button in both {
            if !self.buttons.is_down(button) {
                self.push(Stroke::Down(button), at);
            }
        }
        both.into_iter().for_each(|button| self.push(Stroke::Up(button), at));
    }

    fn push(&mut self, stroke: Stroke, at: Point) {
        if self.round.state().is_over() || (stroke == Stroke::Move && self.steps.is_empty()) {
            return;
        }
        self.round.replay(Event(self.ms, stroke.at(at)));
        self.buttons.follow(stroke);
        let (grid, cell) = (self.round.setup().grid(), i32::from(CELL));
        // The last pixel that begins within this hundredth, so that a file's pixels come back.
        let pixel = |at: i32| (at * cell + cell - 1) / Point::UNIT;
        let (x, y) = match at.cell(grid) {
            Some(_) => (pixel(at.0), pixel(at.1)),
            None => (grid.width() as i32 * cell, grid.height() as i32 * cell),
        };
        self.steps.push(Step { ms: self.ms, stroke, x: x as i16, y: y as i16 });
    }
}
