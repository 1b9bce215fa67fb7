//! Storing, listing and ranking the history's games.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use flagstone_engine::play::{GameId, MAX_EVENTS, MAX_RECORD_BYTES, Record};
use flagstone_engine::rules::Setup;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension};

use super::History;
use super::columns::Categories;
use super::entry::{COLUMNS, Entry};
use super::game_summary::{self, GameSummary};
use super::score::{self, HighScore, PLACES, read_score};
use crate::store::error::{DatabaseError, Result};
use crate::store::saves::MAX_BYTES;
use crate::store::{clock, unix_now};

impl History {
    /// Stores a game, and tells whether it was new.
    pub fn add(&mut self, entry: &Entry, record: &Record) -> Result<bool> {
        let packed = pack(record, Compression::default())?;
        self.write(|db| entry.insert(db, Some(&packed)))
    }

    pub fn has_game(&mut self, game: GameId) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE id = ?";
        Ok(self.connection()?.prepare(sql)?.exists([game.to_string()])?)
    }

    /// As [`Self::has_game`], but an imported game does not count.
    pub fn has_own_game(&mut self, game: GameId) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE id = ? AND origin <> 'imported'";
        Ok(self.connection()?.prepare(sql)?.exists([game.to_string()])?)
    }

    pub fn record(&mut self, game: GameId) -> Result<Option<Record>> {
        read_record(self.connection()?, game)
    }

    /// Every game, from the first begun.
    pub fn entries(&mut self) -> Result<Vec<Entry>> {
        let mut entries = self.read_all(COLUMNS, Entry::read)?;
        entries.sort_by_key(|entry| entry.started);
        Ok(entries)
    }

    /// Every game, from the first begun. One that is dated in the future has the date of the next
    /// that was stored, or it would stay the latest in every streak and average.
    pub fn summaries(&mut self) -> Result<Vec<GameSummary>> {
        let mut games = self.read_all(game_summary::COLUMNS, GameSummary::read)?;
        let now = unix_now();
        let times = games.iter_mut().map(|game| &mut game.started);
        clock::correct(times, |time| clock::is_in_future(time, now));
        games.sort_by_key(|game| game.started);
        Ok(games)
    }

    /// Reads every game in the order stored. One pass over the table is quicker than any index.
    fn read_all<T: Send>(&mut self, columns: &str, read: ReadRow<T>) -> Result<Vec<T>> {
        let mut second = self.another();
        let db = self.connection()?;
        let last: Option<i64> =
            db.query_row("SELECT max(rowid) FROM games", [], |row| row.get(0))?;
        let middle = last.unwrap_or(0) / 2;
        // Reading is all computation, so a second connection takes the later half.
        std::thread::scope(|scope| {
            let later = scope.spawn(move || {
                read_rows(second.connection()?, columns, read, middle + 1..=i64::MAX)
            });
            let earlier = read_rows(db, columns, read, i64::MIN..=middle);
            let later = later.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let mut games = earlier?;
            games.extend(later?);
            Ok(games)
        })
    }

    /// Deletes games, and returns those that are gone.
    ///
    /// A first attempt at one of today's boards stays. So does one at tomorrow's, which a flight west
    /// may have left. One at any later day's was played under a wrong clock, and may go.
    pub fn delete(&mut self, mut games: Vec<GameId>, today: Date) -> Result<Vec<GameId>> {
        let tomorrow = today.tomorrow().map_err(DatabaseError::bad_value)?;
        let open_days = [today.to_string(), tomorrow.to_string()];
        self.write(|db| {
            let mut query =
                db.prepare("SELECT id FROM games WHERE daily IN (?, ?) AND origin = 'daily'")?;
            let kept: Vec<String> =
                query.query_map(open_days, |row| row.get(0))?.collect::<Result<_, _>>()?;
            games.retain(|game| !kept.contains(&game.to_string()));
            // A score that a backup has brought would otherwise outlive its game.
            db.execute("DELETE FROM high_scores WHERE game IN (SELECT id FROM games)", [])?;
            let mut delete = db.prepare("DELETE FROM games WHERE id = ?")?;
            for game in &games {
                delete.execute([game.to_string()])?;
            }
            Ok(games)
        })
    }

    /// Each category's best ranked wins, and the scores that a backup brought without their games.
    pub fn best(&mut self) -> Result<Vec<(String, HighScore)>> {
        let mut query = self.connection()?.prepare(&format!(
            "SELECT best.category, id, ms, ended, name, marks
             FROM (SELECT DISTINCT category FROM games WHERE ranked) AS known
             JOIN games AS best ON best.rowid IN (
                 SELECT rowid FROM games WHERE ranked AND category = known.category
                 ORDER BY ms, ended LIMIT ?)
             UNION ALL SELECT {} FROM high_scores
             WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = game AND origin <> 'imported')",
            score::COLUMNS
        ))?;
        query.query_and_then([PLACES], read_score)?.collect()
    }

    /// Picks out the games that are stored but have lost their rank.
    pub fn unranked(&mut self, games: &[GameId]) -> Result<Vec<GameId>> {
        let sql = "SELECT 1 FROM games WHERE id = ? AND NOT ranked AND origin <> 'imported'";
        let mut query = self.connection()?.prepare(sql)?;
        let mut found = Vec::new();
        for &game in games {
            if query.exists([game.to_string()])? {
                found.push(game);
            }
        }
        Ok(found)
    }

    pub fn unrank(&mut self, category: Setup) -> Result<()> {
        self.write(|db| {
            db.execute(
                "UPDATE games SET ranked = 0 WHERE ranked AND category = ?",
                [category.to_string()],
            )?;
            db.execute("DELETE FROM high_scores WHERE category = ?", [category.to_string()])?;
            Ok(())
        })
    }

    pub fn rename(&mut self, game: GameId, name: &str) -> Result<()> {
        self.write(|db| {
            db.execute("UPDATE games SET name = ? WHERE id = ?", [name, &game.to_string()])?;
            Ok(())
        })
    }
}

type ReadRow<T> = fn(&rusqlite::Row, &mut Categories) -> Option<T>;

fn read_rows<T>(
    db: &Connection,
    columns: &str,
    read: ReadRow<T>,
    rows: RangeInclusive<i64>,
) -> Result<Vec<T>> {
    let mut query =
        db.prepare(&format!("SELECT {columns} FROM games WHERE rowid BETWEEN ? AND ?"))?;
    let mut rows = query.query([rows.start(), rows.end()])?;
    let mut categories = Categories::default();
    let mut games = Vec::new();
    while let Some(row) = rows.next()? {
        if let Some(game) = read(row, &mut categories) {
            games.push(game);
        }
    }
    Ok(games)
}

/// Every game of a database that is not the history.
pub fn read_entries(db: &Connection) -> Result<Vec<Entry>> {
    read_rows(db, COLUMNS, Entry::read, i64::MIN..=i64::MAX)
}

pub fn read_record(db: &Connection, game: GameId) -> Result<Option<Record>> {
    let Some(packed) = packed_record(db, game)? else { return Ok(None) };
    let json = unpack(&packed, MAX_BYTES as usize).ok_or(DatabaseError::DamagedReplay)?;
    let record = Record::from_json(&json).map_err(|_| DatabaseError::DamagedReplay)?;
    Ok(Some(record))
}

pub fn packed_record(db: &Connection, game: GameId) -> Result<Option<Vec<u8>>> {
    let mut query = db.prepare_cached("SELECT record FROM records WHERE game = ?")?;
    Ok(query.query_row([game.to_string()], |row| row.get(0)).optional()?)
}

pub(super) fn pack(record: &Record, effort: Compression) -> Result<Vec<u8>> {
    let mut packed = GzEncoder::new(Vec::new(), effort);
    packed.write_all(&record.to_json())?;
    Ok(packed.finish()?)
}

/// A stored record's JSON, unless it is too long. Gzip's checksum finds damage that SQLite does not.
fn unpack(packed: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut json = Vec::new();
    GzDecoder::new(packed).take(limit as u64 + 1).read_to_end(&mut json).ok()?;
    (json.len() <= limit).then_some(json)
}

/// Whether a stored record's checksum is right.
pub(super) fn is_whole(packed: &[u8]) -> bool {
    io::copy(&mut GzDecoder::new(packed), &mut io::sink()).is_ok_and(|length| length > 0)
}

/// A stored record that is whole, and within the limits of one in a file.
pub fn limited_record(packed: &[u8]) -> Option<Record> {
    let record = Record::from_json(&unpack(packed, MAX_RECORD_BYTES)?).ok()?;
    (record.events.len() <= MAX_EVENTS).then_some(record)
}

/// Whether [`limited_record`] would give a record. To save time, JSON that is too short to hold
/// too many events is not parsed.
pub fn is_within_limits(packed: &[u8]) -> bool {
    unpack(packed, MAX_EVENTS * "[0,\"pause\"]".len()).is_some() || limited_record(packed).is_some()
}

/// Gives a game its replay back, and lets it be reviewed if that was given up.
pub(super) fn restore_replay(db: &Connection, game: GameId, packed: &[u8]) -> Result<()> {
    let id = game.to_string();
    db.prepare_cached("INSERT OR REPLACE INTO records (game, record) VALUES (?, ?)")?
        .execute((&id, packed))?;
    db.prepare_cached("UPDATE games SET guesses = NULL WHERE id = ? AND guesses < 0")?
        .execute([&id])?;
    db.prepare_cached("DELETE FROM studies WHERE game = ?")?.execute([&id])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use flagstone_engine::play::Origin;
    use jiff::civil::date;

    use super::*;
    use crate::store::Outcome;

    #[test]
    fn the_first_attempt_at_a_challenge_cannot_be_deleted_on_its_day() {
        let folder = tempfile::tempdir().unwrap();
        let errors = futures::channel::mpsc::unbounded().0;
        let mut history = History::new(folder.path().join("history"), errors);
        // The last was played under a clock that was ahead.
        for (n, origin, day) in [
            (1, flagstone_coach::daily::FIRST_ATTEMPT, 9),
            (2, flagstone_coach::daily::FIRST_ATTEMPT, 10),
            (3, Origin::RETRY, 10),
            (4, flagstone_coach::daily::FIRST_ATTEMPT, 30),
        ] {
            let daily = Some(date(2027, 3, day));
            let entry = Entry { origin, daily, ..Entry::example(n, Outcome::Lost, 1) };
            history.write(|db| entry.insert(db, None)).unwrap();
        }
        let gone = history.delete([1, 2, 3, 4].map(GameId).into(), date(2027, 3, 10)).unwrap();
        let left: Vec<_> = history.entries().unwrap().iter().map(|game| game.id).collect();
        assert_eq!((gone, left), (vec![GameId(1), GameId(3), GameId(4)], vec![GameId(2)]));
    }
}
