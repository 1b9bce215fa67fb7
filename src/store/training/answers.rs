//! The table of answers to drills. Rows are only ever added, so two histories merge without conflict.

use std::collections::BTreeMap;

use flagstone_coach::drill::Subject;
use flagstone_engine::rules::Shape;
use rusqlite::{Connection, Row};

use crate::store::error::{DatabaseError, Result};
use crate::store::history::columns::parse_column;
use crate::store::{clock, unix_now};

/// How many answers the schedule goes by: half a year's worth, at one set a day.
const MAX_ANSWERS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// When it was given, in Unix milliseconds.
    pub answered: i64,
    pub subject: Subject,
    pub solved: bool,
    pub ms: u32,
    /// Whether the drill was cut from one of the player's games.
    pub own: bool,
    /// When its rush began, if it was in one.
    pub rush: Option<i64>,
}

impl Answer {
    /// The columns, in the order in which [`Self::read`] takes them.
    pub(in crate::store) const COLUMNS: &str = "answered, grid, topic, solved, ms, own, rush";

    /// Whether it shows that its subject was missed, in the drill or in the game behind it.
    pub(super) fn is_miss(&self) -> bool {
        self.own || !self.solved
    }

    /// Stores the answer, and tells whether it was new.
    pub(in crate::store) fn insert(self, db: &Connection) -> Result<bool> {
        let Self { answered, subject, solved, ms, own, rush } = self;
        let grid = subject.shape.to_string();
        let topic = subject.topic.to_string();
        let sql = format!(
            "INSERT OR IGNORE INTO drills ({}) VALUES (?, ?, ?, ?, ?, ?, ?)",
            Self::COLUMNS
        );
        let added =
            db.prepare_cached(&sql)?.execute((answered, grid, topic, solved, ms, own, rush))?;
        Ok(added > 0)
    }

    pub(in crate::store) fn read(row: &Row) -> Result<Self> {
        let subject = Subject { shape: parse_column(row, 1)?, topic: parse_column(row, 2)? };
        if !subject.exists() {
            return Err(DatabaseError::bad_value(subject.topic));
        }
        Ok(Self {
            answered: row.get(0)?,
            subject,
            solved: row.get(3)?,
            ms: row.get(4)?,
            own: row.get(5)?,
            rush: row.get(6)?,
        })
    }
}

/// Takes answers in the order in which they were stored, and puts them in that of their times. One
/// whose time is impossible gets the time of the next.
pub(super) fn put_in_order(answers: &mut [Answer], now: i64) {
    let times = answers.iter_mut().map(|answer| &mut answer.answered);
    clock::correct(times, |time| clock::is_impossible(time, now));
    answers.sort_by_key(|answer| answer.answered);
}

/// The latest answers, from the oldest of them.
pub(super) fn latest(db: &Connection) -> Result<Vec<Answer>> {
    let mut query = db.prepare(&format!(
        "SELECT {} FROM drills
         WHERE rowid IN (SELECT rowid FROM drills ORDER BY answered DESC LIMIT ?) ORDER BY rowid",
        Answer::COLUMNS
    ))?;
    let mut answers: Vec<_> =
        query.query_and_then([MAX_ANSWERS], Answer::read)?.flatten().collect();
    put_in_order(&mut answers, unix_now());
    Ok(answers)
}

pub(super) fn best_rushes(db: &Connection) -> Result<BTreeMap<Shape, usize>> {
    let mut query = db.prepare(
        "SELECT grid, max(score) FROM
         (SELECT grid, count(*) AS score FROM drills WHERE solved AND rush NOT NULL GROUP BY rush)
         GROUP BY grid",
    )?;
    query.query_and_then([], |row| Ok((parse_column(row, 0)?, row.get(1)?)))?.collect()
}
