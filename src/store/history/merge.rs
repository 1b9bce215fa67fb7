//! Merging a backup's game into a database, which may have all of it, a part of it or none.

use flagstone_engine::play::GameId;
use rusqlite::Connection;

use super::columns::Categories;
use super::entry::{COLUMNS, Entry};
use super::games::{is_whole, limited_record, packed_record, restore_replay};
use super::imports::{is_replay_of, update_import};
use crate::store::added::Added;
use crate::store::error::Result;

/// The games that a database held before a backup was merged into it.
#[derive(Clone, Copy)]
pub struct Earlier {
    last_row: i64,
}

impl Earlier {
    pub fn of(db: &Connection) -> Result<Self> {
        let sql = "SELECT coalesce(max(rowid), 0) FROM games";
        Ok(Self { last_row: db.query_row(sql, [], |row| row.get(0))? })
    }
}

/// Adds the game, or whatever its stored copy lacks. `packed` is its replay, which must be whole.
pub fn merge_game(
    db: &Connection,
    earlier: Earlier,
    game: &Entry,
    packed: Option<&[u8]>,
) -> Result<Added> {
    let stored = match (find_by_id(db, game.id)?, packed) {
        (None, Some(packed)) => find_by_moves(db, earlier, game, packed)?,
        (stored, _) => stored,
    };
    match stored {
        // The player's own game takes the place of an imported replay of it.
        Some(stored) if stored.is_imported() && !game.is_imported() => {
            replace(db, stored.id, game, packed)
        }
        Some(stored) => mend(db, &stored, game, packed),
        // There may still be a row with this id, which is too damaged to be read.
        None => replace(db, game.id, game, packed),
    }
}

fn find_by_id(db: &Connection, game: GameId) -> Result<Option<Entry>> {
    let mut query = db.prepare_cached(&format!("SELECT {COLUMNS} FROM games WHERE id = ?"))?;
    let mut rows = query.query([game.to_string()])?;
    Ok(rows.next()?.and_then(|row| Entry::read(row, &mut Categories::default())))
}

/// Finds a game that went through another program's format, and so came back with another id.
fn find_by_moves(
    db: &Connection,
    earlier: Earlier,
    game: &Entry,
    packed: &[u8],
) -> Result<Option<Entry>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT {COLUMNS} FROM games
         WHERE ms = ? AND bbbv = ? AND rowid <= ? AND (? OR origin = 'imported')"
    ))?;
    let mut rows =
        query.query((game.figures.ms, game.figures.bbbv, earlier.last_row, game.is_imported()))?;
    while let Some(row) = rows.next()? {
        if let Some(stored) = Entry::read(row, &mut Categories::default())
            && let Some(record) = limited_record(packed)
            && is_replay_of(db, &stored, game, &record)?
        {
            return Ok(Some(stored));
        }
    }
    Ok(None)
}

fn replace(db: &Connection, old: GameId, game: &Entry, packed: Option<&[u8]>) -> Result<Added> {
    // Deleting a game deletes its replay, which may be the only one.
    let old_replay = if packed.is_none() { packed_record(db, old)? } else { None };
    db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([old.to_string()])?;
    game.insert(db, packed.or(old_replay.as_deref()))?;
    Ok(Added { games: 1, ..Added::default() })
}

/// Gives a stored game whatever it lacks and the backup's copy has.
fn mend(db: &Connection, stored: &Entry, game: &Entry, packed: Option<&[u8]>) -> Result<Added> {
    let id = stored.id.to_string();
    let mut added = Added::default();
    if let Some(packed) = packed
        && packed_record(db, stored.id)?.is_none_or(|old| old != packed && !is_whole(&old))
    {
        restore_replay(db, stored.id, packed)?;
        added.replays = 1;
    }
    if stored.is_imported() != game.is_imported() {
        // What a file said of the player's own game is no better than what is stored.
        return Ok(added);
    }
    if stored.name.is_empty() && !game.name.is_empty() {
        db.prepare_cached("UPDATE games SET name = ? WHERE id = ?")?.execute((&game.name, &id))?;
        added.names = 1;
    }
    if stored.is_imported() {
        added.claimed = update_import(db, stored, game)?.into();
        return Ok(added);
    }
    // A game that was salvaged from its replay alone does not know how long its pauses were.
    if game.ended > stored.ended {
        db.prepare_cached("UPDATE games SET ended = ? WHERE id = ?")?.execute((game.ended, &id))?;
    }
    if game.ranked && !stored.ranked {
        db.prepare_cached("UPDATE games SET ranked = 1 WHERE id = ?")?.execute([&id])?;
        added.ranks = 1;
    }
    Ok(added)
}
