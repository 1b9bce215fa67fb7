//! Scores from other Minesweepers, which have tables of their own: their clocks and rules differ.

use std::collections::BTreeSet;

use anyhow::Result;
use flagstone_engine::rules::Setup;
use rusqlite::{Connection, Row, params};

use crate::store::scores::tables::PLACES;

pub const COLUMNS: &str = "program, category, seconds, date, name, twin";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
pub enum Program {
    #[strum(serialize = "gnome-mines")]
    GnomeMines,
    #[strum(serialize = "kmines")]
    KMines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OtherTable {
    pub program: Program,
    /// Unknown for KMines' custom boards, which share a table.
    pub board: Option<Setup>,
}

impl OtherTable {
    pub fn category(self) -> String {
        self.board.map_or("custom".to_owned(), |board| board.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OtherScore {
    pub table: OtherTable,
    pub seconds: u32,
    /// In Unix milliseconds. KMines keeps none.
    pub date: Option<i64>,
    pub name: String,
    /// Tells apart scores that are otherwise the same, counting from 0.
    pub twin: u32,
}

impl OtherScore {
    pub(in crate::store) fn read(row: &Row) -> Result<Self> {
        let category: String = row.get(1)?;
        let board = (category != "custom").then(|| category.parse()).transpose()?;
        Ok(Self {
            table: OtherTable { program: row.get::<_, String>(0)?.parse()?, board },
            seconds: row.get(2)?,
            date: row.get(3)?,
            name: crate::store::history::entry::clean_name(row.get_ref(4)?.as_str()?),
            twin: row.get(5)?,
        })
    }
}

/// Stores scores, and tells how many were new.
pub fn insert(db: &Connection, scores: &[OtherScore]) -> Result<usize> {
    let count = || db.query_row("SELECT count(*) FROM other_scores", [], |row| row.get(0));
    let before: usize = count()?;
    let mut insert = db.prepare(&format!(
        "INSERT INTO other_scores ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET name = excluded.name WHERE name = ''"
    ))?;
    // A score with no date is known by its name, which an earlier release did not clean.
    let undated = format!("SELECT {COLUMNS} FROM other_scores WHERE date IS NULL");
    let known: BTreeSet<_> =
        db.prepare(&undated)?.query_and_then([], OtherScore::read)?.flatten().collect();
    for OtherScore { table, seconds, date, name, twin } in
        scores.iter().filter(|it| !known.contains(it))
    {
        let (program, category) = (table.program.to_string(), table.category());
        insert.execute(params![program, category, seconds, date, name, twin])?;
    }
    Ok(count()? - before)
}

/// Each table's best, fastest first.
pub fn best(db: &Connection) -> Result<Vec<OtherScore>> {
    let mut query = db.prepare(&format!(
        "SELECT {COLUMNS} FROM (
            SELECT *, row_number() OVER (
                PARTITION BY program, category ORDER BY seconds, date, rowid) AS place
            FROM other_scores)
         WHERE place <= ? ORDER BY place"
    ))?;
    query.query_and_then([PLACES], OtherScore::read)?.collect()
}

pub fn clear(db: &Connection, table: OtherTable) -> Result<usize> {
    let sql = "DELETE FROM other_scores WHERE program = ? AND category = ?";
    Ok(db.execute(sql, [table.program.to_string(), table.category()])?)
}
