//! What kind of game is played: grid, mine count and luck rule.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{BoardError, Grid, Shape, serde_as_text};

/// How much a game leaves to chance.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Luck {
    /// The mines are laid at random, so a guess may be needed, and may kill.
    #[default]
    Random,
    /// Logic alone clears the board.
    NoGuess,
    /// Random, but a guess that logic could not have avoided never kills.
    Forgiving,
    /// Forgiving, but while logic shows a safe cell, any cell that could be a mine is one, unless
    /// it is in a 50/50 that nothing can ever decide.
    Strict,
}

impl Luck {
    /// Whether a move may change the mines that are still hidden.
    pub fn moves_mines(self) -> bool {
        matches!(self, Self::Forgiving | Self::Strict)
    }
}

/// How hard a board that needs no guess is. A *hard spot* is where single numbers and pairs of
/// numbers give nothing more.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Logic {
    /// Single numbers clear it.
    Easy,
    /// It needs pairs of numbers, and has no hard spot.
    Medium,
    /// It has one or two hard spots.
    Hard,
    /// It has three or more hard spots.
    Evil,
}

/// A preset size and mine count.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    /// On squares, 9×9 with 10 mines.
    #[default]
    Beginner,
    /// On squares, 16×16 with 40 mines.
    Intermediate,
    /// On squares, 30×16 with 99 mines.
    Expert,
}

/// A valid grid, mine count and luck rule, which is also a high score category.
///
/// It is written as `square-9x9-10-random`, or with a difficulty as `square-9x9-10-no-guess-hard`.
///
/// ```
/// use flagstone_engine::{Level, Luck, Setup, Shape};
///
/// let setup = Setup::preset(Shape::Square, Level::Expert, Luck::NoGuess);
/// assert_eq!("square-30x16-99-no-guess".parse(), Ok(setup));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setup {
    grid: Grid,
    mines: usize,
    luck: Luck,
    /// The chosen difficulty, which only [`Luck::NoGuess`] can have.
    logic: Option<Logic>,
}

impl Setup {
    /// A setup with no chosen difficulty.
    ///
    /// # Errors
    /// Unless the mines leave a cell free for the first click.
    pub fn new(grid: Grid, mines: usize, luck: Luck) -> Result<Self, BoardError> {
        let max = grid.cells() - 1;
        if mines > max {
            return Err(BoardError::Mines { max });
        }
        Ok(Self { grid, mines, luck, logic: None })
    }

    /// A level's size and mine count on a shape. In Flagstone's repository, `docs/presets.md` has
    /// the measurements that chose the hex and cube boards.
    pub fn preset(shape: Shape, level: Level, luck: Luck) -> Self {
        let (width, height, layers, mines) = match (shape, level) {
            (Shape::Square, Level::Beginner) => (9, 9, 1, 10),
            (Shape::Square, Level::Intermediate) => (16, 16, 1, 40),
            (Shape::Square, Level::Expert) => (30, 16, 1, 99),
            (Shape::Hex, Level::Beginner) => (9, 9, 1, 12),
            (Shape::Hex, Level::Intermediate) => (16, 18, 1, 48),
            (Shape::Hex, Level::Expert) => (30, 18, 1, 110),
            (Shape::Cube, Level::Beginner) => (4, 4, 4, 4),
            (Shape::Cube, Level::Intermediate) => (6, 6, 6, 14),
            (Shape::Cube, Level::Expert) => (7, 7, 7, 30),
        };
        let grid = Grid::new(shape, width, height, layers).expect("presets are valid");
        Self { grid, mines, luck, logic: None }
    }

    /// The preset past Expert, which exists only on squares and at one difficulty.
    pub fn evil() -> Self {
        let grid = Grid::new(Shape::Square, 30, 20, 1).expect("presets are valid");
        Self { grid, mines: 130, luck: Luck::NoGuess, logic: Some(Logic::Evil) }
    }

    /// The Beginner of the competitive programs: 8×8 with 10 mines.
    pub fn small_beginner() -> Self {
        Self {
            grid: Grid::new(Shape::Square, 8, 8, 1).expect("presets are valid"),
            ..Self::default()
        }
    }

    /// Whether it has the size and mine count of [`Self::small_beginner`].
    pub fn is_small_beginner(self) -> bool {
        Self::small_beginner().with_rules_of(self) == self
    }

    /// Its grid.
    pub fn grid(self) -> Grid {
        self.grid
    }

    /// How many mines it has.
    pub fn mines(self) -> usize {
        self.mines
    }

    /// How much it leaves to chance.
    pub fn luck(self) -> Luck {
        self.luck
    }

    /// Its difficulty, if one was chosen.
    pub fn logic(self) -> Option<Logic> {
        self.logic
    }

    /// This size and mine count, under a luck rule and with no chosen difficulty.
    pub fn with_luck(self, luck: Luck) -> Self {
        Self { luck, logic: None, ..self }
    }

    /// This size and mine count on a board that needs no guess, of this difficulty or of any.
    pub fn with_logic(self, logic: Option<Logic>) -> Self {
        Self { luck: Luck::NoGuess, logic, ..self }
    }

    /// This size and mine count, with another board's luck rule and difficulty.
    pub fn with_rules_of(self, other: Self) -> Self {
        Self { luck: other.luck, logic: other.logic, ..self }
    }

    /// Whether it is none of the presets.
    pub fn is_custom(self) -> bool {
        self.level().is_none() && self != Self::evil() && !self.is_small_beginner()
    }

    /// The preset that this is, however it was chosen.
    pub fn level(self) -> Option<Level> {
        let matches = |&level: &Level| {
            Self::preset(self.grid.shape(), level, self.luck).with_rules_of(self) == self
        };
        Level::VARIANTS.iter().copied().find(matches)
    }

    /// The lowest 3BV of a ranked win: competitive players' guard against lucky boards.
    pub fn min_ranked_bbbv(self) -> usize {
        match (self.grid.shape(), self.level()) {
            (Shape::Square, Some(Level::Beginner)) => 2,
            (Shape::Square, Some(Level::Intermediate)) => 30,
            (Shape::Square, Some(Level::Expert)) => 100,
            _ if self.is_small_beginner() => 2,
            _ => 0,
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::preset(Shape::default(), Level::default(), Luck::default())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.grid, self.mines, self.luck)?;
        if let Some(logic) = self.logic {
            write!(f, "-{logic}")?;
        }
        Ok(())
    }
}

impl FromStr for Setup {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let syntax = || BoardError::Syntax(text.to_owned());
        let [shape, size, mines, luck] = text.splitn(4, '-').collect::<Vec<_>>()[..] else {
            return Err(syntax());
        };
        let grid = format!("{shape}-{size}").parse()?;
        let mines = mines.parse().map_err(|_| syntax())?;
        if let Some(logic) = luck.strip_prefix("no-guess-") {
            let setup = Self::new(grid, mines, Luck::NoGuess)?;
            let logic = logic.parse().map_err(|_| syntax())?;
            return Ok(setup.with_logic(Some(logic)));
        }
        Self::new(grid, mines, luck.parse().map_err(|_| syntax())?)
    }
}

serde_as_text!(Setup);
