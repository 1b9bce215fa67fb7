//! One game as the history lists it, and its row in the table `games`.

use std::sync::LazyLock;

use anyhow::Result;
use flagstone_coach::review::Cause;
use flagstone_engine::formats::Figures;
use flagstone_engine::play::{Clicks, GameId, MAX_NAME, Marks, OnMine, Origin, Round, tidy_name};
use flagstone_engine::rules::{Luck, Setup, State};
use jiff::civil::Date;
use rusqlite::{Connection, Row, params};
use serde::Deserialize;
use serde::de::value::{Error as NameError, StrDeserializer};

use super::client::Client;
use crate::store::Score;
use crate::store::scores::tables::{marks_from_bits, marks_to_bits};

/// The bits of the column `marks` that a score's marks leave free.
const KNOWN_BOARD: u32 = 8;
const ASSISTED: u32 = 16;
/// Those of an imported game that can never count as the player's own.
pub(super) const NEVER_OWN: u32 = KNOWN_BOARD | ASSISTED;
/// Its client is in the bits from this one up.
const CLIENT_SHIFT: u32 = 8;

/// In the order in which [`Entry::read`] and [`Entry::insert`] take them.
pub const COLUMNS: &str = "id, category, started, outcome, ms, bbbv, bbbv_solved, practice, origin, \
    cause, ended, openings, left_clicks, right_clicks, double_clicks, ranked, marks, name, daily, guesses";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: GameId,
    pub setup: Setup,
    /// In Unix milliseconds, like `ended`.
    pub started: i64,
    pub ended: i64,
    pub outcome: Outcome,
    pub figures: Figures,
    /// An imported game is practice unless it is the player's own.
    pub practice: bool,
    pub ranked: bool,
    pub marks: Marks,
    /// What an imported game's file says of it. The player's own are just practice.
    pub known_board: bool,
    pub assisted: bool,
    pub name: String,
    pub origin: Origin,
    pub client: Client,
    pub daily: Option<Date>,
    /// Unknown until the game has been reviewed, like a loss's `cause`.
    pub guesses: Option<u32>,
    pub cause: Option<Cause>,
}

impl Entry {
    /// With no `ended`, the game is taken to have ended as soon as its time allows.
    pub fn new(round: &Round, ended: Option<i64>, name: String) -> Self {
        let (record, figures) = (round.record(), Figures::of(round));
        let (ms, client) = (i64::from(figures.ms), Client::of(record));
        let ended = ended
            .or(record.started.map(|started| started.saturating_add(ms)))
            .unwrap_or_else(crate::store::unix_now);
        let mut entry = Self {
            id: record.id,
            setup: record.setup,
            started: record.started.unwrap_or(ended - ms),
            ended,
            outcome: match round.state() {
                State::Won => Outcome::Won,
                State::Lost => Outcome::Lost,
                State::Ready | State::Playing => Outcome::Abandoned,
            },
            figures,
            practice: round.is_practice(),
            ranked: false,
            marks: round.marks(),
            known_board: record.known_board
                || (record.origin == Origin::IMPORTED && (record.on_mine == OnMine::Freeze)),
            client,
            assisted: record.origin == Origin::IMPORTED && round.is_assisted(),
            name,
            origin: record.origin,
            daily: record.set_for,
            guesses: None,
            cause: None,
        };
        entry.ranked = round.may_rank() && entry.may_be_best();
        entry
    }

    /// Enough of its id to name it.
    pub fn short_id(&self) -> String {
        self.id.to_string()[..8].to_owned()
    }

    pub fn is_imported(&self) -> bool {
        self.origin == Origin::IMPORTED
    }

    /// An imported game as the player's own, if it can be.
    pub fn claimed(self) -> Self {
        Self { practice: self.known_board || self.assisted, ..self }
    }

    /// Whether it was given up in its first moments, which is how experts pick a board.
    pub fn is_restart(&self) -> bool {
        super::brief::GameSummary::from(self).ending == super::brief::Ending::Restarted
    }

    /// A win with no help, on a board that was not too easy.
    pub fn may_be_best(&self) -> bool {
        super::brief::GameSummary::from(self).may_be_best()
    }

    /// The game's entry for the high scores, if it has a rank.
    pub fn score(&self) -> Option<Score> {
        self.ranked.then(|| Score {
            game: self.id,
            ms: self.figures.ms,
            date: self.ended,
            name: self.name.clone(),
            marks: self.marks,
        })
    }

    /// The column `marks`.
    pub(super) fn bits(&self) -> u32 {
        marks_to_bits(self.marks)
            | (u32::from(self.known_board) * KNOWN_BOARD)
            | (u32::from(self.assisted) * ASSISTED)
            | (u32::from(self.is_imported()) * self.client as u32) << CLIENT_SHIFT
    }

    /// Stores the game with its packed record, and tells whether it was new. The player's own
    /// game takes the place of an imported replay of it.
    pub(in crate::store) fn insert(&self, db: &Connection, record: Option<&[u8]>) -> Result<bool> {
        let (id, figures) = (self.id.to_string(), self.figures);
        if !self.is_imported() {
            db.prepare_cached("DELETE FROM games WHERE id = ? AND origin = 'imported'")?
                .execute([&id])?;
        }
        static INSERT: LazyLock<String> = LazyLock::new(|| {
            let values = ["?"; 20].join(", ");
            format!("INSERT INTO games ({COLUMNS}) VALUES ({values}) ON CONFLICT DO NOTHING")
        });
        let added = db.prepare_cached(&INSERT)?.execute(params![
            id,
            self.setup.to_string(),
            self.started,
            <&str>::from(self.outcome),
            figures.ms,
            figures.bbbv,
            figures.bbbv_solved,
            self.practice,
            serde_json::to_value(self.origin)?.as_str(),
            self.cause.map(<&str>::from),
            self.ended,
            figures.openings,
            figures.clicks.left,
            figures.clicks.right,
            figures.clicks.double,
            self.ranked,
            self.bits(),
            self.name,
            self.daily.map(|date| date.to_string()),
            self.guesses,
        ])?;
        if let Some(record) = record {
            db.prepare_cached("INSERT INTO records VALUES (?, ?) ON CONFLICT DO NOTHING")?
                .execute(params![id, record])?;
        }
        Ok(added > 0)
    }
}

/// The column `marks` of a game.
pub(super) fn read_bits(bits: u32, origin: Origin, setup: Setup) -> (Marks, Client) {
    let client = match origin {
        Origin::IMPORTED => {
            Client::from_repr((bits >> CLIENT_SHIFT) as usize).unwrap_or(Client::Other)
        }
        _ => Client::Flagstone,
    };
    let mut marks = marks_from_bits(bits);
    // The first schemas stored neither the client nor the rule, and other programs spare one cell.
    marks.classic |= client == Client::Other && setup.luck() != Luck::NoGuess;
    (marks, client)
}

/// A name from a file or a database, as it may be shown and kept.
pub fn clean_name(name: &str) -> String {
    tidy_name(name, MAX_NAME).unwrap_or_default()
}

/// Most games have the category of the one before, which is then not parsed again.
#[derive(Default)]
pub struct Categories(String, Option<Setup>);

impl Categories {
    pub fn parse(&mut self, text: &str) -> Option<Setup> {
        if self.0 != text {
            *self = Self(text.to_owned(), text.parse().ok());
        }
        self.1
    }
}

pub fn read_origin(text: &str) -> Option<Origin> {
    Origin::deserialize(StrDeserializer::<NameError>::new(text)).ok()
}

impl Entry {
    /// `None` for a row that this release cannot have written.
    pub(in crate::store) fn read(row: &Row, categories: &mut Categories) -> Option<Self> {
        let text = |column: usize| row.get_ref(column).ok()?.as_str().ok();
        let number = |column: usize| row.get_ref(column).ok()?.as_i64().ok();
        let count = |column| u32::try_from(number(column)?).ok();
        // A record holds far fewer clicks; the bound keeps their sum from overflowing.
        let clicks = |column| count(column).filter(|&clicks| clicks < 1 << 30);
        let (bits, origin, setup) =
            (count(16)?, read_origin(text(8)?)?, categories.parse(text(1)?)?);
        let (marks, client) = read_bits(bits, origin, setup);
        Some(Self {
            id: text(0)?.parse().ok()?,
            setup,
            started: number(2)?,
            outcome: text(3)?.parse().ok()?,
            figures: Figures {
                ms: count(4)?,
                bbbv: count(5)? as usize,
                bbbv_solved: count(6)? as usize,
                openings: count(11)? as usize,
                clicks: Clicks { left: clicks(12)?, right: clicks(13)?, double: clicks(14)? },
            },
            practice: number(7)? != 0,
            origin,
            client,
            cause: text(9).and_then(|name| name.parse().ok()),
            ended: number(10)?,
            ranked: number(15)? != 0,
            marks,
            known_board: bits & KNOWN_BOARD != 0,
            assisted: bits & ASSISTED != 0,
            name: clean_name(text(17)?),
            daily: text(18).and_then(|date| date.parse().ok()),
            guesses: count(19),
        })
    }
}

#[cfg(test)]
impl Entry {
    /// A Beginner game with no help, begun at second `n`.
    pub fn example(n: u32, outcome: Outcome, ms: u32) -> Self {
        let round = Round::new(flagstone_engine::play::Record::new(
            GameId(0),
            Setup::default(),
            Origin::FRESH,
            0,
        ))
        .unwrap();
        Self {
            id: GameId(n.into()),
            started: i64::from(n) * 1000,
            outcome,
            figures: Figures { ms, bbbv: 20, bbbv_solved: 20, ..Figures::default() },
            ..Self::new(&round, None, String::new())
        }
    }
}
