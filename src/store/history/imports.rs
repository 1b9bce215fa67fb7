//! Replays from files in the history: each game once, and which of them are the player's own.

use flagstone_engine::formats::is_same_game;
use flagstone_engine::play::Record;
use flate2::Compression;
use rayon::prelude::*;
use rusqlite::Connection;

use super::History;
use super::client::Client;
use super::columns::{Categories, NEVER_OWN};
use super::entry::{COLUMNS, Entry};
use super::games::{is_whole, limited_record, pack, packed_record, restore_replay};
use crate::store::added::Added;
use crate::store::error::Result;
use crate::store::name::clean_name;

/// A name that imported games carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub name: String,
    pub games: usize,
    /// How many of them count as the player's.
    pub own: usize,
}

/// Whether an earlier import of a game misread its file.
fn is_misread(old: &Entry, new: &Entry) -> bool {
    old.is_imported()
        && (old.outcome != new.outcome
            || (new.known_board && !old.known_board && !old.assisted)
            || (new.assisted && !old.assisted))
}

impl History {
    /// Stores replays in one transaction, except those whose games are here already from whatever
    /// format. An earlier import that misread its file gives way, and its id stays.
    pub fn add_imported(&mut self, games: &[(Entry, Record)]) -> Result<Added> {
        let db = self.connection()?;
        let mut is_new = Vec::with_capacity(games.len());
        for (entry, record) in games {
            is_new.push(find_twin(db, entry, record)?.is_none());
        }
        // The new games are packed on every core, before the write lock is taken.
        let packed: Vec<_> = games
            .par_iter()
            .zip(is_new)
            .map(|((_, record), is_new)| is_new.then(|| pack_quickly(record)))
            .collect();
        self.write(|db| {
            let mut added = Added::default();
            for ((entry, record), packed) in games.iter().zip(packed) {
                match find_twin(db, entry, record)? {
                    None => {
                        let packed = packed.unwrap_or_else(|| pack_quickly(record))?;
                        entry.insert(db, Some(&packed))?;
                        added.games += 1;
                    }
                    Some(old) if is_misread(&old, entry) => {
                        db.execute("DELETE FROM games WHERE id = ?", [old.id.to_string()])?;
                        let mut record = record.clone();
                        record.id = old.id;
                        let entry = Entry { id: old.id, ..entry.clone() };
                        let entry = if old.practice { entry } else { entry.claimed() };
                        entry.insert(db, Some(&pack(&record, Compression::default())?))?;
                        added.games += 1;
                    }
                    Some(old) => {
                        let is_mended = mend_replay(db, &old, entry, record)?;
                        let is_claimed = update_import(db, &old, entry)?;
                        added.replays += usize::from(is_mended);
                        added.claimed += usize::from(is_claimed);
                        added.known += usize::from(!is_mended && !is_claimed);
                    }
                }
            }
            Ok(added)
        })
    }

    /// The names that imported games carry, from the commonest.
    pub fn signatures(&mut self) -> Result<Vec<Signature>> {
        let mut query = self.connection()?.prepare(
            "SELECT name, count(*), sum(NOT practice) FROM games WHERE origin = 'imported'
             GROUP BY name ORDER BY 2 DESC, name",
        )?;
        let read = |row: &rusqlite::Row| {
            Ok(Signature {
                name: clean_name(row.get_ref(0)?.as_str()?),
                games: row.get(1)?,
                own: row.get(2)?,
            })
        };
        query.query_and_then([], read)?.collect()
    }

    /// Says whether the imported games under these names are the player's.
    pub fn claim(&mut self, names: &[String], is_own: bool) -> Result<()> {
        self.write(|db| {
            let mut update = db.prepare(
                "UPDATE games SET practice = ?
                 WHERE origin = 'imported' AND name = ? AND marks & ? = 0",
            )?;
            for name in names {
                update.execute((!is_own, name, NEVER_OWN))?;
            }
            Ok(())
        })
    }
}

/// An archive is large, and to pack it tightly would take five times as long.
fn pack_quickly(record: &Record) -> Result<Vec<u8>> {
    pack(record, Compression::new(2))
}

/// Gives a game that has lost its replay the one from a file, and tells whether it did.
fn mend_replay(db: &Connection, old: &Entry, new: &Entry, record: &Record) -> Result<bool> {
    if !has_same_result(old, new)
        || packed_record(db, old.id)?.is_some_and(|packed| is_whole(&packed))
    {
        return Ok(false);
    }
    let mut record = record.clone();
    record.id = old.id;
    record.origin = old.origin;
    restore_replay(db, old.id, &pack(&record, Compression::default())?)?;
    Ok(true)
}

/// Compares all that can be compared where a replay is missing. The starts may differ by less than
/// a second, since some formats keep only whole seconds.
fn has_same_result(a: &Entry, b: &Entry) -> bool {
    let result =
        |game: &Entry| (game.setup.grid(), game.outcome, game.figures.ms, game.figures.bbbv);
    result(a) == result(b) && a.started.abs_diff(b.started) < 1000
}

/// Gives an imported game what a second import of it adds: its client, and that it is the player's
/// own. Tells whether it has become so.
pub(super) fn update_import(db: &Connection, old: &Entry, new: &Entry) -> Result<bool> {
    let mut merged = if new.practice { old.clone() } else { old.clone().claimed() };
    if old.client == Client::Other {
        merged.client = new.client;
        merged.marks.classic = new.marks.classic;
    }
    if old.is_imported() && merged != *old {
        let mut update =
            db.prepare_cached("UPDATE games SET practice = ?, marks = ? WHERE id = ?")?;
        update.execute((merged.practice, merged.bits(), old.id.to_string()))?;
    }
    Ok(old.is_imported() && merged.practice != old.practice)
}

/// The stored game that has a replay's id, or else its figures and its moves.
fn find_twin(db: &Connection, entry: &Entry, record: &Record) -> Result<Option<Entry>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT {COLUMNS} FROM games WHERE id = ?1 OR (ms = ?2 AND bbbv = ?3) ORDER BY id <> ?1"
    ))?;
    let mut rows = query.query((entry.id.to_string(), entry.figures.ms, entry.figures.bbbv))?;
    while let Some(row) = rows.next()? {
        let Some(old) = Entry::read(row, &mut Categories::default()) else { continue };
        if old.id == entry.id || is_replay_of(db, &old, entry, record)? {
            return Ok(Some(old));
        }
    }
    Ok(None)
}

/// Whether `record`, whose figures are `entry`, is of a game that is stored under another id.
pub(super) fn is_replay_of(
    db: &Connection,
    stored: &Entry,
    entry: &Entry,
    record: &Record,
) -> Result<bool> {
    if stored.setup.grid() != entry.setup.grid() {
        return Ok(false);
    }
    Ok(match packed_record(db, stored.id)?.and_then(|packed| limited_record(&packed)) {
        Some(stored) => is_same_game(&stored, record),
        None => has_same_result(stored, entry),
    })
}
