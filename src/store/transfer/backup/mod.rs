//! A backup is a copy of the database, with every high score in its table `high_scores`.
//!
//! So a history that was set aside restores like one, as far as it can still be read.

mod contents;
mod damage;
mod log;
mod pages;
mod remains;
mod restore;
mod salvage;
mod source;
mod write;

use anyhow::Result;
use rusqlite::Connection;

pub use self::remains::Remains;
pub use self::restore::restore;
pub use self::source::has_our_header;
pub use self::write::{OnDataLoss, WouldLose, write};

const TABLES: [&str; 5] = ["games", "records", "other_scores", "high_scores", "drills"];
/// The tables that the first schema lacks.
const LATER_TABLES: [&str; 2] = ["high_scores", "drills"];

fn has_table(db: &Connection, schema: &str, table: &str) -> Result<bool> {
    let sql = format!("SELECT 1 FROM {schema}.sqlite_master WHERE name = ?");
    Ok(db.prepare(&sql)?.exists([table])?)
}
