//! The input that every front end submits, and that a record keeps.

use serde::{Deserialize, Serialize};

use crate::rules::{Action, Cell, Grid, Tile};

/// A place on or off the board, as x and y in hundredths of a cell. The whole cells are the column
/// and the row, with layers stacked downwards. The rest is the place within the cell's bounding
/// box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

impl Point {
    /// The width and the height of a cell.
    pub(crate) const UNIT: i32 = 100;
    /// A place that is off every board.
    pub const OUTSIDE: Self = Self(-Self::UNIT, -Self::UNIT);

    /// The place within a cell at fractions `x` and `y` of its bounding box.
    pub fn within(grid: Grid, cell: Cell, x: f64, y: f64) -> Self {
        let place = |whole: usize, part: f64| {
            let part = (part * f64::from(Self::UNIT)) as i32;
            whole as i32 * Self::UNIT + part.clamp(0, Self::UNIT - 1)
        };
        Self(place(cell % grid.width(), x), place(cell / grid.width(), y))
    }

    /// The cell that it is in, if it is on the board.
    pub fn cell(self, grid: Grid) -> Option<Cell> {
        let whole = |at: i32| usize::try_from(at.div_euclid(Self::UNIT)).ok();
        let column = whole(self.0)?;
        let line = whole(self.1)?;
        grid.cell(column, line % grid.height(), line / grid.height())
    }
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    /// Its release reveals a cell.
    Left,
    /// Left, pressed with Shift held. It is released as [`Self::Left`].
    ShiftLeft,
    /// Its release chords.
    Middle,
    /// Its press marks a cell. Together with the left button it chords.
    Right,
}

/// What, other than the mouse, acted on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Device {
    /// A key, or a typed command.
    Keyboard,
    /// A finger on a touch screen.
    Touch,
    /// A computer player, which makes the game assisted.
    Computer,
}

/// Help that makes a game practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aid {
    /// A hint was shown.
    Hint,
    /// The cells' chances of a mine were shown.
    Probabilities,
    /// A computer player was asked to play.
    Computer,
    /// The board's code, which holds its mines, was copied.
    Code,
}

/// The preferences that decide what input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    /// A right click turns a flag into a question mark before it clears the cell.
    pub question_marks: bool,
    /// A left click on a number chords.
    pub left_chord: bool,
    /// After each move, the mines that a single number proves get flags. It marks a score.
    pub auto_flag: bool,
    /// Numbers show less their flagged neighbours. It changes no move, but it marks a score.
    pub minus_flags: bool,
    /// A right press on a number flags all its covered neighbours, if it has only as many as it
    /// shows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flag_chord: bool,
    /// A click that would reveal or chord a number flags all its covered neighbours, if it has only
    /// as many as it shows. It marks a score.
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

/// One thing that happens in a game. Each kind of player makes its moves with these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// The pointer moved here.
    Move(Point),
    /// A button went down here.
    Press(Button, Point),
    /// A button came up here.
    Release(Button, Point),
    /// Lets go of every button, to no effect.
    Cancel,
    /// A whole move, made without the mouse.
    Act(Device, Action, Cell),
    /// Stops the clock, and all moves.
    Pause,
    /// Ends a pause.
    Resume,
    /// The player was given help.
    Assist(Aid),
    /// The preferences changed in mid-game.
    Options(Options),
}

/// A time and the input at that time. The time is in milliseconds of play since the record's first
/// event, with pauses left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event(pub u32, pub Input);
