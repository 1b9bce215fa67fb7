//! One high score, and its row in the table `high_scores`.

use flagstone_engine::play::{GameId, Marks};
use flagstone_engine::rules::Setup;
use rusqlite::{Connection, Row, params};

use super::columns::{marks_from_bits, marks_to_bits, parse_column};
use crate::store::error::Result;
use crate::store::name::clean_name;

/// How many scores a high score table holds.
pub const PLACES: usize = 10;

/// The columns, in the order in which [`read_score`] takes them.
pub const COLUMNS: &str = "category, game, ms, date, name, marks";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    pub game: GameId,
    pub ms: u32,
    /// When the game ended, in Unix milliseconds.
    pub date: i64,
    pub name: String,
    pub marks: Marks,
}

/// Reads a score with its category.
pub fn read_score(row: &Row) -> Result<(String, HighScore)> {
    let score = HighScore {
        game: parse_column(row, 1)?,
        ms: row.get(2)?,
        date: row.get(3)?,
        name: clean_name(row.get_ref(4)?.as_str()?),
        marks: marks_from_bits(row.get(5)?),
    };
    Ok((row.get(0)?, score))
}

/// Adds a row to `high_scores` unless that game has one, and tells whether it did.
pub fn insert_score(db: &Connection, category: Setup, score: &HighScore) -> Result<bool> {
    let mut insert = db.prepare_cached(&format!(
        "INSERT INTO main.high_scores ({COLUMNS}) SELECT ?1, ?2, ?3, ?4, ?5, ?6
         WHERE ?2 NOT IN (SELECT game FROM main.high_scores)"
    ))?;
    let added = insert.execute(params![
        category.to_string(),
        score.game.to_string(),
        score.ms,
        score.date,
        score.name,
        marks_to_bits(score.marks),
    ])?;
    Ok(added > 0)
}
