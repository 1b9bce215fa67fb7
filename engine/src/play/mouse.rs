//! The mouse rules and click counting of the competitive clients, as one state machine.

use super::{Button, Input, Options, Point};
use crate::rules::{Action, Cell, Position, Tile};

/// Clicks by kind. They count even when they change nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    pub left: u32,
    pub right: u32,
    /// Chords, however they were made.
    pub double: u32,
}

impl Clicks {
    pub fn total(self) -> u32 {
        self.left + self.right + self.double
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Held {
    left: bool,
    right: bool,
    middle: bool,
    shift: bool,
    /// Left is still down after a chord that releasing right has made.
    spent: bool,
    /// Right went down where there was nothing to flag, so it may be half of a chord.
    miss: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mouse {
    held: Held,
    over: Option<Cell>,
    pub clicks: Clicks,
}

impl Mouse {
    /// Takes one input, and returns what it asks of the board.
    pub fn feed(
        &mut self,
        input: Input,
        position: &Position,
        options: Options,
    ) -> Option<(Action, Cell)> {
        let mut go = |to: Point| self.over = to.cell(position.grid());
        let action = match input {
            Input::Move(to) => {
                go(to);
                None
            }
            Input::Press(button, at) => {
                go(at);
                self.press(button, self.tile(position), options)
            }
            Input::Release(button, at) => {
                go(at);
                self.release(button, self.tile(position), options)
            }
            Input::Act(_, action, cell) => {
                *match action {
                    Action::Reveal => &mut self.clicks.left,
                    Action::Chord => &mut self.clicks.double,
                    Action::Flag | Action::Question | Action::Unflag => &mut self.clicks.right,
                } += 1;
                return Some((action, cell));
            }
            Input::Cancel | Input::Pause => {
                self.held = Held::default();
                None
            }
            _ => None,
        };
        action.zip(self.over)
    }

    /// The cell whose neighbours the input that was just fed asks to flag.
    pub fn flag_chord(&self, input: Input, options: Options) -> Option<Cell> {
        let asked = matches!(input, Input::Press(Button::Right, _)) && !self.held.left;
        self.over.filter(|_| asked && options.flag_chord)
    }

    /// Whether a button is down whose release may reveal something.
    pub fn is_armed(&self) -> bool {
        let held = self.held;
        held.middle || (held.left && (held.right || !held.spent))
    }

    /// The cells that look pressed.
    pub fn pressed(&self, position: &Position, options: Options) -> Vec<Cell> {
        let Some(cell) = self.over.filter(|_| self.is_armed()) else {
            return Vec::new();
        };
        let mut cells = vec![cell];
        let held = self.held;
        if held.middle || held.right || held.shift || left_chords(self.tile(position), options) {
            cells.extend(position.grid().neighbours(cell));
        }
        cells.retain(|&cell| position[cell].can_open());
        cells
    }

    fn tile(&self, position: &Position) -> Option<Tile> {
        self.over.map(|cell| position[cell])
    }

    fn press(&mut self, button: Button, tile: Option<Tile>, options: Options) -> Option<Action> {
        let held = &mut self.held;
        match button {
            Button::Left | Button::ShiftLeft => {
                (held.left, held.spent, held.shift) = (true, false, button == Button::ShiftLeft);
            }
            Button::Middle => held.middle = true,
            Button::Right => {
                held.right = true;
                if !held.left {
                    self.clicks.right += 1;
                    let closed = tile.filter(|tile| !tile.is_open());
                    held.miss = closed.is_none();
                    return closed.map(|tile| options.next_mark(tile));
                }
            }
        }
        None
    }

    fn release(&mut self, button: Button, tile: Option<Tile>, options: Options) -> Option<Action> {
        let was = self.held;
        let both = was.left && was.right && button != Button::Middle;
        if both && std::mem::take(&mut self.held.miss) {
            self.clicks.right -= 1;
        }
        let held = &mut self.held;
        let chord = match button {
            Button::Left | Button::ShiftLeft => {
                (held.left, held.spent, held.shift) = (false, false, false);
                let alone = was.left && !was.right && !was.shift;
                if alone && !was.spent && !left_chords(tile, options) {
                    self.clicks.left += 1;
                    return Some(Action::Reveal);
                }
                was.left && !(alone && was.spent)
            }
            Button::Right => {
                (held.right, held.miss) = (false, false);
                held.spent |= both;
                both
            }
            Button::Middle => std::mem::take(&mut held.middle),
        };
        (chord && tile.is_some()).then(|| {
            self.clicks.double += 1;
            Action::Chord
        })
    }
}

fn left_chords(tile: Option<Tile>, options: Options) -> bool {
    options.left_chord && matches!(tile, Some(Tile::Open(1..)))
}
