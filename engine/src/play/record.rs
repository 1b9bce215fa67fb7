//! A game as data: a board plus timed input.

use std::{fmt, num::ParseIntError, str::FromStr};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{BoardOptions, Event, Input, Options, Origin, Stakes};
use crate::Error;
use crate::generate::Rule;
use crate::rules::{Board, Cell, Luck, Setup, serde_as_text};

/// The newest record format that this release reads, and the one that it writes.
const VERSION: u32 = 1;

/// This program's name in the files that it writes.
pub(crate) const PROGRAM: &str = "Flagstone";

/// The most events in a record from a file or a backup: over four hours of a moving mouse. A game
/// that is played here stops keeping the pointer's path half way, so it stays within this.
pub const MAX_EVENTS: usize = 2_000_000;

/// The largest replay in any format, which leaves room for so many events.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

/// Names one game everywhere. Written as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub u128);

impl GameId {
    /// Its first eight digits, which are enough for a person to tell games apart.
    pub fn short(self) -> String {
        format!("{:08x}", self.0 >> 96)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

serde_as_text!(GameId);

/// What opening a mine does. The record format stores it as whether it is [`Self::Freeze`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub enum OnMine {
    /// The game is lost.
    #[default]
    Lose,
    /// The mine gets a flag, and the player can do nothing for five seconds. In such a game the
    /// first event opens the record's `start` for the player.
    Freeze,
}

impl OnMine {
    fn is_usual(&self) -> bool {
        *self == Self::Lose
    }
}

impl From<bool> for OnMine {
    fn from(freezes: bool) -> Self {
        if freezes { Self::Freeze } else { Self::Lose }
    }
}

impl From<OnMine> for bool {
    fn from(on_mine: OnMine) -> Self {
        on_mine == OnMine::Freeze
    }
}

/// Why a [`Record`] cannot be read or played.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// Its format is newer than this release knows.
    #[error("it was written by a newer release of Flagstone")]
    Newer,
    /// Its board, its cells or the order of its events do not fit the rest of it.
    #[error("its mines or moves do not fit its board")]
    Inconsistent,
    /// It is not the JSON of a record.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        Self::unreadable(error)
    }
}

/// A game as data: a board plus timed input. It is the save, the replay and the source of every
/// figure. [`Round::new`](super::Round::new) checks it and plays it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Record {
    /// The version of the record format.
    version: u32,
    /// The game's name, wherever it is stored.
    pub id: GameId,
    /// The kind of game.
    pub setup: Setup,
    /// How the game began, and what it counts for.
    pub origin: Origin,
    /// Decides whatever is left to chance.
    pub seed: u64,
    /// What else was asked of the board.
    #[serde(rename = "deal", default, skip_serializing_if = "BoardOptions::is_usual")]
    pub board_options: BoardOptions,
    /// The preferences at the first event.
    pub options: Options,
    /// Unix time of the first reveal, in milliseconds.
    pub started: Option<i64>,
    /// The cell that the board was made to be opened from.
    pub start: Option<Cell>,
    /// The mines. They are absent until they are laid.
    #[serde(rename = "layout")]
    pub board: Option<Board>,
    /// The day that the board was set for. Everybody gets such a board alike, so it must be begun
    /// at `start`.
    #[serde(rename = "daily", default, skip_serializing_if = "Option::is_none")]
    pub set_for: Option<Date>,
    /// What opening a mine does.
    #[serde(rename = "race", default, skip_serializing_if = "OnMine::is_usual")]
    pub on_mine: OnMine,
    /// Who played, if the game came from a file that says so. It is untrusted text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// The player's country, if a file names it. It is untrusted text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub country: Option<String>,
    /// The program that the game was played in, if a file names it. It is untrusted text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// Whether an imported game's file says that its board was known. For a game that was played
    /// here the origin tells, and [`Self::is_board_known`] covers both.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known_board: bool,
    /// Whether an imported game's file says that it had help. For a game that was played here the
    /// events tell, and [`Round::is_assisted`](super::Round::is_assisted) covers both.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
    /// Whether an imported game's file says that it was paused. Its events do not show that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    /// Whether an imported game's file says that an aid such as auto-flag was on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aided: bool,
    /// Whether another program's file says that the first click was promised an opening.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub promised_opening: bool,
    /// All the input, in order of time.
    pub events: Vec<Event>,
}

impl Record {
    /// A game that has not begun, with its mines still to be laid.
    pub fn new(id: GameId, setup: Setup, origin: Origin, seed: u64) -> Self {
        Self {
            version: VERSION,
            id,
            setup,
            origin,
            seed,
            board_options: BoardOptions::default(),
            options: Options::default(),
            started: None,
            start: None,
            board: None,
            set_for: None,
            on_mine: OnMine::Lose,
            player: None,
            country: None,
            program: None,
            known_board: false,
            assisted: false,
            paused: false,
            aided: false,
            promised_opening: false,
            events: Vec::new(),
        }
    }

    /// A new game on the same mines.
    pub fn retry(&self, id: GameId) -> Self {
        Self {
            start: self.start,
            set_for: self.set_for,
            board_options: self.board_options,
            board: self.board.clone(),
            ..Self::new(id, self.setup, Origin::RETRY, self.seed)
        }
    }

    /// Whether the player could have seen the mines before.
    pub fn is_board_known(&self) -> bool {
        self.known_board || matches!(self.origin.stakes(), Stakes::Practice | Stakes::Prepared)
    }

    /// Whether it was imported, and not played in Flagstone.
    pub fn is_from_another_program(&self) -> bool {
        let is_ours = self.program.as_ref().is_some_and(|name| name.starts_with(PROGRAM));
        self.origin == Origin::IMPORTED && !is_ours
    }

    /// What the first click spared. Other programs spare only the cell, unless the board needs no
    /// guess or their file says otherwise.
    pub fn first_click_rule(&self) -> Rule {
        let has_opening = self.promised_opening || self.setup.luck() == Luck::NoGuess;
        if self.is_from_another_program() && !has_opening {
            Rule::Classic
        } else {
            self.board_options.rule
        }
    }

    /// The record as it is stored: one line of JSON.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a record is plain data")
    }

    /// Reads what [`Self::to_json`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// [`RecordError::Newer`] or [`RecordError::Json`].
    pub fn from_json(json: &[u8]) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        if serde_json::from_slice::<Head>(json)?.version > VERSION {
            return Err(RecordError::Newer);
        }
        Ok(serde_json::from_slice(json)?)
    }

    /// Checks all that playing the record relies on.
    pub(super) fn check(&self) -> Result<(), RecordError> {
        let grid = self.setup.grid();
        let board_fits = self
            .board
            .as_ref()
            .is_none_or(|board| board.grid() == grid && board.mine_count() == self.setup.mines());
        let start_fits = self.start.is_none_or(|cell| cell < grid.cells());
        let moves_fit = self.events.iter().all(|&Event(_, input)| match input {
            Input::Act(_, _, cell) => cell < grid.cells(),
            _ => true,
        });
        let is_in_order = self.events.is_sorted_by_key(|&Event(time, _)| time);
        if board_fits && start_fits && moves_fit && is_in_order {
            Ok(())
        } else {
            Err(RecordError::Inconsistent)
        }
    }
}
