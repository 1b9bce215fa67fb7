//! The table of answers to drills. Rows are only ever added, so two histories merge without conflict.

use std::collections::BTreeMap;

use anyhow::Result;
use flagstone_engine::drill::Subject;
use flagstone_engine::rules::Shape;
use rusqlite::{Connection, Row};

/// The answers that the schedule goes by: half a year of a set a day.
const LATEST: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Unix milliseconds.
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
    /// Tells whether it was new.
    pub(super) fn insert(self, db: &Connection) -> Result<bool> {
        let Self { answered, subject: Subject { shape, topic }, solved, ms, own, rush } = self;
        let mut insert =
            db.prepare_cached("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        Ok(insert.execute((
            answered,
            shape.to_string(),
            topic.to_string(),
            solved,
            ms,
            own,
            rush,
        ))? > 0)
    }

    fn read(row: &Row) -> Result<Self> {
        let subject = Subject {
            shape: row.get_ref(1)?.as_str()?.parse()?,
            topic: row.get_ref(2)?.as_str()?.parse()?,
        };
        anyhow::ensure!(subject.exists());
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

pub(super) fn latest(db: &Connection) -> Result<Vec<Answer>> {
    let mut query = db.prepare(
        "SELECT * FROM (SELECT * FROM drills ORDER BY answered DESC LIMIT ?) ORDER BY answered",
    )?;
    Ok(query.query_and_then([LATEST], Answer::read)?.flatten().collect())
}

pub(super) fn best_rushes(db: &Connection) -> Result<BTreeMap<Shape, usize>> {
    let mut query = db.prepare(
        "SELECT grid, max(score) FROM
         (SELECT grid, count(*) AS score FROM drills WHERE solved AND rush NOT NULL GROUP BY rush) GROUP BY grid",
    )?;
    query.query_and_then([], |row| Ok((row.get_ref(0)?.as_str()?.parse()?, row.get(1)?)))?.collect()
}

/// Returns how many were new.
pub(in crate::store) fn copy(from: &Connection, to: &Connection) -> Result<usize> {
    let mut query = from.prepare("SELECT * FROM drills")?;
    query
        .query_and_then([], Answer::read)?
        .flatten()
        .map(|answer| answer.insert(to).map(usize::from))
        .sum()
}
