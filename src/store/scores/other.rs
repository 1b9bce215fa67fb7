//! Scores from other Minesweepers, which have tables of their own: their clocks and rules differ.

use std::collections::BTreeSet;

use flagstone_engine::rules::Setup;
use rusqlite::{Connection, Row, params};

use crate::store::error::Result;
use crate::store::history::columns::parse_column;
use crate::store::history::score::PLACES;
use crate::store::name::clean_name;

/// The columns, in the order in which [`OtherScore::read`] takes them.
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
    pub setup: Option<Setup>,
}

impl OtherTable {
    pub fn category(self) -> String {
        self.setup.map_or("custom".to_owned(), |setup| setup.to_string())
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
        let setup = if category == "custom" { None } else { Some(parse_column(row, 1)?) };
        Ok(Self {
            table: OtherTable { program: parse_column(row, 0)?, setup },
            seconds: row.get(2)?,
            date: row.get(3)?,
            name: clean_name(row.get_ref(4)?.as_str()?),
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
    for score in scores.iter().filter(|score| !known.contains(score)) {
        let OtherScore { table, seconds, date, name, twin } = score;
        let program = table.program.to_string();
        let category = table.category();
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
