//! One game as the history lists it, and its row in the table `games`.

use std::sync::LazyLock;

use anyhow::Result;
use flagstone_engine::play::{Clicks, GameId, MAX_NAME, Marks, Origin, Round, tidy_name};
use flagstone_engine::replay::Figures;
use flagstone_engine::review::Cause;
use flagstone_engine::rules::{Setup, State};
use jiff::civil::Date;
use rusqlite::{Connection, Row, params};
use serde::Deserialize;
use serde::de::value::{Error as NameError, StrDeserializer};

use super::Score;
use super::scores::{marks_from_bits, marks_to_bits};

/// The bits of the column `marks` that a score's marks leave free.
const KNOWN_BOARD: u32 = 8;
const ASSISTED: u32 = 16;

/// How much of each game to read. The time that a long history takes is in its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// What summaries and plots need, which is an id and figures only for a win, and an origin only
    /// for practice. The rest is left empty.
    #[default]
    Brief,
    Full,
}

impl Detail {
    /// In the order in which [`Reader::read`] and [`Entry::insert`] take them.
    pub(super) fn columns(self) -> String {
        let brief =
            "id, category, started, outcome, ms, bbbv, bbbv_solved, practice, origin, cause";
        let rest = "ended, openings, left_clicks, right_clicks, double_clicks, ranked, marks, name,
                    daily, guesses";
        if self == Self::Brief { brief.to_owned() } else { format!("{brief}, {rest}") }
    }
}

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
    pub practice: bool,
    pub ranked: bool,
    pub marks: Marks,
    /// What an imported game's file says of it. The player's own are just practice.
    pub known_board: bool,
    pub assisted: bool,
    pub name: String,
    pub origin: Origin,
    pub daily: Option<Date>,
    /// Unknown until the game has been reviewed, like a loss's `cause`.
    pub guesses: Option<u32>,
    pub cause: Option<Cause>,
}

impl Entry {
    /// With no `ended`, the game is taken to have ended as soon as its time allows.
    pub fn new(round: &Round, ended: Option<i64>, name: String) -> Self {
        let (record, figures) = (round.record(), Figures::of(round));
        let ms = i64::from(figures.ms);
        let ended = ended
            .or(record.started.map(|started| started.saturating_add(ms)))
            .unwrap_or_else(super::unix_now);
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
            known_board: record.known_board,
            assisted: record.origin == Origin::Imported && round.is_assisted(),
            name,
            origin: record.origin,
            daily: record.daily,
            guesses: None,
            cause: None,
        };
        entry.ranked = round.may_rank() && entry.may_be_best();
        entry
    }

    pub fn is_imported(&self) -> bool {
        self.origin == Origin::Imported
    }

    /// A win with no help, on a board that was not too easy.
    pub fn may_be_best(&self) -> bool {
        self.outcome == Outcome::Won
            && !self.practice
            && self.figures.bbbv >= self.setup.least_ranked_bbbv()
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

    /// Stores the game with its packed record, and tells whether it was new. The player's own
    /// game takes the place of an imported replay of it.
    pub(super) fn insert(&self, db: &Connection, record: Option<&[u8]>) -> Result<bool> {
        let (id, figures) = (self.id.to_string(), self.figures);
        if !self.is_imported() {
            db.prepare_cached("DELETE FROM games WHERE id = ? AND origin = 'imported'")?
                .execute([&id])?;
        }
        static INSERT: LazyLock<String> = LazyLock::new(|| {
            let (columns, values) = (Detail::Full.columns(), ["?"; 20].join(", "));
            format!("INSERT INTO games ({columns}) VALUES ({values}) ON CONFLICT DO NOTHING")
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
            marks_to_bits(self.marks)
                | (u32::from(self.known_board) * KNOWN_BOARD)
                | (u32::from(self.assisted) * ASSISTED),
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

/// A name from a file or a database, as it may be shown and kept.
pub fn clean_name(name: &str) -> String {
    tidy_name(name, MAX_NAME).unwrap_or_default()
}

/// Turns rows into entries. Most games have the category of the one before, which is parsed once.
#[derive(Default)]
pub struct Reader {
    category: String,
    setup: Option<Setup>,
}

impl Reader {
    /// `None` for a row that this release cannot have written.
    pub fn read(&mut self, row: &Row, detail: Detail) -> Option<Entry> {
        let value = |column: usize| row.get_ref(column).ok();
        let text = |column| value(column)?.as_str().ok();
        let number = |column| value(column)?.as_i64().ok();
        let count = |column| u32::try_from(number(column)?).ok();
        // A record holds far fewer clicks; the bound keeps their sum from overflowing.
        let clicks = |column| count(column).filter(|&clicks| clicks < 1 << 30);
        let category = text(1)?;
        if self.category != category {
            (self.category, self.setup) = (category.to_owned(), category.parse().ok());
        }
        let (outcome, practice) = (text(3)?.parse().ok()?, number(7)? != 0);
        let full = detail == Detail::Full;
        let plotted = full || outcome == Outcome::Won;
        let cause = (full || outcome == Outcome::Lost).then(|| text(9)).flatten();
        let mut entry = Entry {
            id: if plotted { text(0)?.parse().ok()? } else { GameId(0) },
            setup: self.setup?,
            started: number(2)?,
            outcome,
            figures: match plotted {
                true => Figures {
                    ms: count(4)?,
                    bbbv: count(5)? as usize,
                    bbbv_solved: count(6)? as usize,
                    ..Figures::default()
                },
                false => Figures::default(),
            },
            practice,
            origin: match full || practice {
                true => Origin::deserialize(StrDeserializer::<NameError>::new(text(8)?)).ok()?,
                false => Origin::Fresh,
            },
            cause: cause.and_then(|name| name.parse().ok()),
            known_board: false,
            assisted: false,
            ended: 0,
            ranked: false,
            marks: Marks::default(),
            name: String::new(),
            daily: None,
            guesses: None,
        };
        if full {
            entry.ended = number(10)?;
            entry.figures.openings = count(11)? as usize;
            entry.figures.clicks =
                Clicks { left: clicks(12)?, right: clicks(13)?, double: clicks(14)? };
            entry.ranked = number(15)? != 0;
            let marks = count(16)?;
            entry.marks = marks_from_bits(marks);
            (entry.known_board, entry.assisted) = (marks & KNOWN_BOARD != 0, marks & ASSISTED != 0);
            entry.name = clean_name(text(17)?);
            entry.daily = text(18).and_then(|date| date.parse().ok());
            entry.guesses = count(19);
        }
        Some(entry)
    }
}

#[cfg(test)]
impl Entry {
    /// A Beginner game with no help, begun at second `n`.
    pub fn example(n: u32, outcome: Outcome, ms: u32) -> Self {
        let round = super::Deal::Fresh(Setup::default()).round();
        Self {
            id: GameId(n.into()),
            started: i64::from(n) * 1000,
            outcome,
            figures: Figures { ms, bbbv: 20, bbbv_solved: 20, ..Figures::default() },
            ..Self::new(&round, None, String::new())
        }
    }
}
