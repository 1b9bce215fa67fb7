//! The mouse of the competitive programs: its strokes, its buttons and its rules.

use super::FileError;
use crate::play::{Button, Input, Options, Point};

/// The side of a cell in pixels, unless a file says otherwise.
pub(super) const CELL_PIXELS: u8 = 16;

/// The rules of the competitive programs.
pub(super) const PLAIN_OPTIONS: Options = Options {
    question_marks: false,
    left_chord: false,
    auto_flag: false,
    minus_flags: false,
    flag_chord: false,
    click_flags: false,
};

/// Something that the mouse does, wherever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Move,
    Down(Button),
    Up(Button),
}

/// The strokes with the codes 1 to 7 in EVF and RMV, and their names in RAWVF.
const SPELLINGS: [(Stroke, &str); 7] = [
    (Stroke::Move, "mv"),
    (Stroke::Down(Button::Left), "lc"),
    (Stroke::Up(Button::Left), "lr"),
    (Stroke::Down(Button::Right), "rc"),
    (Stroke::Up(Button::Right), "rr"),
    (Stroke::Down(Button::Middle), "mc"),
    (Stroke::Up(Button::Middle), "mr"),
];

impl Stroke {
    /// The stroke with this code in EVF and RMV.
    pub fn from_code(code: u8) -> Result<Self, FileError> {
        let index = usize::from(code).wrapping_sub(1);
        SPELLINGS.get(index).map(|&(stroke, _)| stroke).ok_or(FileError::Damaged)
    }

    /// The stroke with this name in RAWVF.
    pub fn from_name(name: &str) -> Option<Self> {
        SPELLINGS.iter().find(|&&(_, known)| known == name).map(|&(stroke, _)| stroke)
    }

    /// Its code in EVF and RMV. It must not be a stroke with Shift.
    pub fn code(self) -> u8 {
        self.index() as u8 + 1
    }

    /// Its name in RAWVF. It must not be a stroke with Shift.
    pub fn name(self) -> &'static str {
        SPELLINGS[self.index()].1
    }

    fn index(self) -> usize {
        let index = SPELLINGS.iter().position(|&(stroke, _)| stroke == self);
        index.expect("a plain mouse has no Shift")
    }

    /// The input that it is at a place.
    pub fn at(self, point: Point) -> Input {
        match self {
            Self::Move => Input::Move(point),
            Self::Down(button) => Input::Press(button, point),
            Self::Up(button) => Input::Release(button, point),
        }
    }
}

/// Which buttons are down. Left is the same button with Shift or without.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeldButtons([bool; 3]);

impl HeldButtons {
    pub fn is_down(self, button: Button) -> bool {
        self.0[Self::index(button)]
    }

    /// Takes note of a press or a release.
    pub fn follow(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Move => {}
            Stroke::Down(button) => self.0[Self::index(button)] = true,
            Stroke::Up(button) => self.0[Self::index(button)] = false,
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
