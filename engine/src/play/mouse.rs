//! The mouse rules and click counting of the competitive clients, as one state machine.

use serde::{Deserialize, Serialize};

use super::{Button, Input, Options};
use crate::rules::{Action, Cell, Position, Tile};

/// Clicks by kind. They count even when they change nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clicks {
    /// Clicks that reveal.
    pub left: u32,
    /// Clicks that put a mark on a cell or take one off.
    pub right: u32,
    /// Chords, however they were made.
    pub double: u32,
}

impl Clicks {
    /// The clicks of all three kinds.
    pub fn total(self) -> u32 {
        self.left.saturating_add(self.right).saturating_add(self.double)
    }
}

/// The buttons that are down, and what has happened since they went down.
#[derive(Clone, Copy, Debug, Default)]
struct Held {
    left: bool,
    right: bool,
    middle: bool,
    /// Shift was held when left went down.
    shift: bool,
    /// Left is still down after a chord that releasing right has made.
    left_spent: bool,
    /// Right went down where there was nothing to flag, so it may be half of a chord.
    right_missed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mouse {
    held: Held,
    /// The cell under the pointer.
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
        if let Input::Move(point) | Input::Press(_, point) | Input::Release(_, point) = input {
            self.over = point.cell(position.grid());
        }
        match input {
            Input::Press(button, _) => {
                let action = self.press(button, self.tile(position), options)?;
                Some((action, self.over?))
            }
            Input::Release(button, _) => {
                let action = self.release(button, self.tile(position), options)?;
                Some((action, self.over?))
            }
            Input::Act(_, action, cell) => {
                match action {
                    Action::Reveal => self.clicks.left += 1,
                    Action::Chord => self.clicks.double += 1,
                    Action::Flag | Action::Question | Action::Unflag => self.clicks.right += 1,
                }
                Some((action, cell))
            }
            Input::Cancel | Input::Pause => {
                self.held = Held::default();
                None
            }
            Input::Move(_) | Input::Resume | Input::Assist(_) | Input::Options(_) => None,
        }
    }

    /// The cell whose neighbours the input that was just fed asks to flag.
    pub fn flag_chord(&self, input: Input, options: Options) -> Option<Cell> {
        let is_right_alone = matches!(input, Input::Press(Button::Right, _)) && !self.held.left;
        if is_right_alone && options.flag_chord { self.over } else { None }
    }

    /// Whether a button is down whose release may reveal something.
    pub fn is_armed(&self) -> bool {
        let held = self.held;
        held.middle || (held.left && (held.right || !held.left_spent))
    }

    /// The cells that look pressed.
    pub fn pressed(&self, position: &Position, options: Options) -> Vec<Cell> {
        let mut cells = Vec::new();
        if self.is_armed()
            && let Some(cell) = self.over
        {
            cells.push(cell);
            let held = self.held;
            if held.middle || held.right || held.shift || left_chords(self.tile(position), options)
            {
                cells.extend(position.grid().neighbours(cell));
            }
        }
        cells.retain(|&cell| position[cell].can_open());
        cells
    }

    /// The tile under the pointer.
    fn tile(&self, position: &Position) -> Option<Tile> {
        self.over.map(|cell| position[cell])
    }

    fn press(&mut self, button: Button, tile: Option<Tile>, options: Options) -> Option<Action> {
        match button {
            Button::Left | Button::ShiftLeft => {
                self.held.left = true;
                self.held.left_spent = false;
                self.held.shift = button == Button::ShiftLeft;
            }
            Button::Middle => self.held.middle = true,
            Button::Right => {
                self.held.right = true;
                if !self.held.left {
                    self.clicks.right += 1;
                    let closed = tile.filter(|tile| !tile.is_open());
                    self.held.right_missed = closed.is_none();
                    return closed.map(|tile| options.next_mark(tile));
                }
            }
        }
        None
    }

    fn release(&mut self, button: Button, tile: Option<Tile>, options: Options) -> Option<Action> {
        let before = self.held;
        let ends_both = before.left && before.right && button != Button::Middle;
        if ends_both && before.right_missed {
            // That press was half of this chord, and no click of its own.
            self.held.right_missed = false;
            self.clicks.right -= 1;
        }
        let is_chord = match button {
            Button::Left | Button::ShiftLeft => {
                self.held.left = false;
                self.held.left_spent = false;
                self.held.shift = false;
                let was_alone = before.left && !before.right && !before.shift;
                if was_alone && before.left_spent {
                    return None;
                }
                if was_alone && !left_chords(tile, options) {
                    self.clicks.left += 1;
                    return Some(Action::Reveal);
                }
                before.left
            }
            Button::Right => {
                self.held.right = false;
                self.held.right_missed = false;
                self.held.left_spent |= ends_both;
                ends_both
            }
            Button::Middle => {
                self.held.middle = false;
                before.middle
            }
        };
        if !is_chord || tile.is_none() {
            return None;
        }
        self.clicks.double += 1;
        Some(Action::Chord)
    }
}

/// Whether a left click on a tile is a chord.
fn left_chords(tile: Option<Tile>, options: Options) -> bool {
    options.left_chord && matches!(tile, Some(Tile::Open(1..)))
}
