//! Opening a file that claims to be a backup, without trusting it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::{Connection, OptionalExtension};

use super::TABLES;
use super::salvage::{Damage, salvage};
use crate::i18n::gettext;
use crate::store::history::{log_path, upgrade, uri, version};

const MAGIC: &[u8] = b"SQLite format 3\0";
/// As `schema-1.sql` sets it.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Flag");

/// A database whose tables are sound, and are ours to the letter.
pub struct Source {
    pub db: Connection,
    /// If the file is damaged, what it has lost. `db` is then a copy of the rest.
    pub damage: Option<Damage>,
}

impl Source {
    /// `None` if the file is no database, nor the remains of one of ours.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let (mut file, mut head) = (File::open(path)?, Vec::new());
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut head)?;
        if head == MAGIC {
            // A log beside it may hold its last games.
            let db = Connection::open(uri(path, !log_path(path).exists())?)?;
            match is_sound(&db) {
                Ok(true) => return Ok(Some(Self { db, damage: None })),
                Err(refusal) if !refusal.is::<rusqlite::Error>() => return Err(refusal),
                _ => {}
            }
        } else if file.metadata()?.len() % 512 != 0 {
            return Ok(None);
        }
        let (db, damage) = salvage(file)?;
        Ok((head == MAGIC || damage.recovered > 0).then_some(Self { db, damage: Some(damage) }))
    }
}

/// A view or a computed column could make a small file cost any time and memory, so nothing is
/// read from a table until its definition is known to be ours.
fn is_sound(db: &Connection) -> Result<bool> {
    db.pragma_update(None, "trusted_schema", false)?;
    let id: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let definition = |db: &Connection, table: &str| -> Result<Option<String>> {
        let sql = "SELECT group_concat(sql) FROM sqlite_master WHERE name = ? COLLATE NOCASE";
        let text: Option<Option<String>> =
            db.query_row(sql, [table], |row| row.get(0)).optional()?;
        Ok(text.flatten().map(|text| text.replace(|c: char| c.is_whitespace() || c == '"', "")))
    };
    let has_tables = definition(db, "games")?.is_some();
    let foreign = || gettext("this database is not a backup of Flagstone's");
    // A dump that was loaded again has no id.
    ensure!(has_tables && [APPLICATION_ID, 0].contains(&id), foreign());
    version(db)?;
    let mut ours = Connection::open_in_memory()?;
    upgrade(&mut ours)?;
    let mut tables = Vec::new();
    for table in TABLES {
        let theirs = definition(db, table)?;
        // The first schema lacks these.
        if theirs.is_some() || !["high_scores", "drills"].contains(&table) {
            ensure!(theirs == definition(&ours, table)?, foreign());
            tables.push(table);
        }
    }
    for table in tables {
        if db
            .query_row(&format!("PRAGMA quick_check({table})"), [], |row| row.get::<_, String>(0))?
            != "ok"
        {
            return Ok(false);
        }
    }
    Ok(true)
}
