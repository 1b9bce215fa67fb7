//! The input that every front end submits, and that a record keeps.

use serde::{Deserialize, Serialize};

use crate::rules::{Action, Cell, Grid, Tile};

/// A place on or off the board, in hundredths of a cell: whole cells are column and row, with
/// layers stacked downwards, and the rest is the place within that cell's bounding box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub(crate) const UNIT: i32 = 100;
    pub const OUTSIDE: Self = Self(-Self::UNIT, -Self::UNIT);

    /// The place within a cell at fractions `x` and `y` of its bounding box.
    pub fn within(grid: Grid, cell: Cell, x: f64, y: f64) -> Self {
        let place = |whole: usize, part: f64| {
            let part = (part * f64::from(Self::UNIT)) as i32;
            whole as i32 * Self::UNIT + part.clamp(0, Self::UNIT - 1)
        };
        Self(place(cell % grid.width(), x), place(cell / grid.width(), y))
    }

    pub fn cell(self, grid: Grid) -> Option<Cell> {
        let whole = |at: i32| usize::try_from(at.div_euclid(Self::UNIT)).ok();
        let (column, line) = (whole(self.0)?, whole(self.1)?);
        grid.cell(column, line % grid.height(), line / grid.height())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    Left,
    /// Left, pressed with Shift held. It is released as [`Self::Left`].
    ShiftLeft,
    Middle,
    Right,
}

/// What, other than the mouse, acted on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Device {
    Keyboard,
    Touch,
    Computer,
}

/// Help that makes a game practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aid {
    Hint,
    Probabilities,
    Computer,
    /// The board's code, which holds its mines, was copied.
    Code,
}

/// The preferences that decide what input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub question_marks: bool,
    pub left_chord: bool,
    pub auto_flag: bool,
    /// Numbers show less their flagged neighbours. It changes no move, but it marks a score.
    pub minus_flags: bool,
    /// A right press on a number that has just so many covered neighbours flags them all.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flag_chord: bool,
    /// So does any click on such a number that would reveal or chord. It marks a score.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub click_flags: bool,
}

impl Options {
    /// The next step of covered → flag → question mark → covered.
    pub fn next_mark(self, tile: Tile) -> Action {
        match tile {
            Tile::Flag if self.question_marks => Action::Question,
            Tile::Flag | Tile::Question => Action::Unflag,
            _ => Action::Flag,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            question_marks: false,
            left_chord: true,
            auto_flag: false,
            minus_flags: false,
            flag_chord: false,
            click_flags: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    Move(Point),
    Press(Button, Point),
    Release(Button, Point),
    /// Lets go of every button, to no effect.
    Cancel,
    Act(Device, Action, Cell),
    Pause,
    Resume,
    Assist(Aid),
    /// The preferences changed in mid-game.
    Options(Options),
}

/// An input and its time: milliseconds of play since the record's first event, pauses left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event(pub u32, pub Input);
