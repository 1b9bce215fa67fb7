//! Storing, listing and ranking the history's games.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use flagstone_engine::play::{GameId, MAX_EVENTS, MAX_RECORD_BYTES, Record};

use flagstone_engine::rules::Setup;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension};

use super::brief::{self, GameSummary};
use super::entry::{COLUMNS, Categories, Entry, clean_name};
use crate::i18n::gettext;
use crate::store::history::History;
use crate::store::saves::MAX_BYTES;
use crate::store::scores::tables::{PLACES, Score, marks_from_bits, marks_to_bits};
use crate::store::{clock, unix_now};

impl History {
    /// Stores a game, and tells whether it was new.
    pub fn add(&mut self, entry: &Entry, record: &Record) -> Result<bool> {
        let packed = pack(record, Compression::default())?;
        self.write(|db| entry.insert(db, Some(&packed)))
    }

    /// Whether the player's own game is stored.
    pub fn contains(&mut self, game: GameId) -> Result<bool> {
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
        let mut briefs = self.read_all(brief::COLUMNS, GameSummary::read)?;
        let (times, now) = (briefs.iter_mut().map(|brief| &mut brief.started), unix_now());
        clock::correct(times, |time| clock::is_in_future(time, now));
        briefs.sort_by_key(|brief| brief.started);
        Ok(briefs)
    }

    /// One pass over the table is quicker than any index.
    fn read_all<T: Send>(&mut self, columns: &str, read: ReadRow<T>) -> Result<Vec<T>> {
        let (mut second, db) = (self.another(), self.connection()?);
        let last: Option<i64> =
            db.query_row("SELECT max(rowid) FROM games", [], |row| row.get(0))?;
        let middle = last.unwrap_or(0) / 2;
        // Reading is all computation, so a second connection takes the later half.
        let (earlier, later) = std::thread::scope(|scope| {
            let later = scope.spawn(move || {
                read_rows(second.connection()?, columns, read, middle + 1..=i64::MAX)
            });
            (
                read_rows(db, columns, read, i64::MIN..=middle),
                later.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        });
        let mut entries = earlier?;
        entries.extend(later?);
        Ok(entries)
    }

    /// Returns the games that are gone: all but first attempts at today's challenge, and at
    /// tomorrow's, which a flight west may have left. Any later one was played under a wrong clock.
    pub fn delete(&mut self, games: Vec<GameId>, today: Date) -> Result<Vec<GameId>> {
        let open_days = [today, today.tomorrow()?].map(|day| day.to_string());
        self.write(|db| {
            let mut kept =
                db.prepare("SELECT id FROM games WHERE daily IN (?, ?) AND origin = 'daily'")?;
            let kept = kept.query_map(open_days, |row| row.get(0))?;
            let kept: Vec<String> = kept.collect::<Result<_, _>>()?;
            let mut delete = db.prepare("DELETE FROM games WHERE id = ?")?;
            let gone = games.into_iter().filter(|game| !kept.contains(&game.to_string()));
            let gone = gone.map(|game| Ok(delete.execute([game.to_string()]).map(|_| game)?));
            // Or else a score would outlive its game.
            db.execute("DELETE FROM high_scores WHERE game IN (SELECT id FROM games)", [])?;
            gone.collect()
        })
    }

    /// Each category's best ranked wins, and the scores that a backup brought without their games.
    pub fn best(&mut self) -> Result<Vec<(String, Score)>> {
        let mut query = self.connection()?.prepare(
            "SELECT best.category, id, ms, ended, name, marks
             FROM (SELECT DISTINCT category FROM games WHERE ranked) AS known
             JOIN games AS best ON best.rowid IN (
                 SELECT rowid FROM games WHERE ranked AND category = known.category
                 ORDER BY ms, ended LIMIT ?)
             UNION ALL SELECT * FROM high_scores
             WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = game AND origin <> 'imported')",
        )?;
        query.query_and_then([PLACES], read_score)?.collect()
    }

    /// Those of these games that are stored but have lost their rank.
    pub fn unranked(&mut self, games: &[GameId]) -> Result<Vec<GameId>> {
        let sql = "SELECT 1 FROM games WHERE id = ? AND NOT ranked AND origin <> 'imported'";
        let mut query = self.connection()?.prepare(sql)?;
        let mut found = Vec::new();
        for &game in games {
            found.extend(query.exists([game.to_string()])?.then_some(game));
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
            Ok(db
                .execute("UPDATE games SET name = ? WHERE id = ?", [name, &game.to_string()])
                .map(drop)?)
        })
    }
}

/// A row of category, game, time, date, name and marks.
pub fn read_score(row: &rusqlite::Row) -> Result<(String, Score)> {
    let (game, marks) = (row.get_ref(1)?.as_str()?.parse()?, marks_from_bits(row.get(5)?));
    let name = clean_name(row.get_ref(4)?.as_str()?);
    Ok((row.get(0)?, Score { game, ms: row.get(2)?, date: row.get(3)?, name, marks }))
}

/// Adds a row to `high_scores` unless that game has one, and tells whether it did.
pub fn insert_score(db: &Connection, category: Setup, score: &Score) -> Result<bool> {
    let Score { game, ms, date, name, marks } = score;
    let mut insert = db.prepare_cached(
        "INSERT INTO main.high_scores SELECT ?1, ?2, ?3, ?4, ?5, ?6
         WHERE ?2 NOT IN (SELECT game FROM main.high_scores)",
    )?;
    Ok(insert.execute((
        category.to_string(),
        game.to_string(),
        ms,
        date,
        name,
        marks_to_bits(*marks),
    ))? > 0)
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
    let (mut categories, mut games) = (Categories::default(), Vec::new());
    while let Some(row) = rows.next()? {
        games.extend(read(row, &mut categories));
    }
    Ok(games)
}

/// Every game of a database that is not the history.
pub fn read_entries(db: &Connection) -> Result<Vec<Entry>> {
    read_rows(db, COLUMNS, Entry::read, i64::MIN..=i64::MAX)
}

pub fn read_record(db: &Connection, game: GameId) -> Result<Option<Record>> {
    let Some(packed) = packed_record(db, game)? else { return Ok(None) };
    let record = unpack(&packed, MAX_BYTES as usize).and_then(|json| Record::from_json(&json).ok());
    record.map(Some).with_context(|| gettext("this game's replay is damaged"))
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

/// As [`limited_record`], but a text that is too short for so many events is not parsed.
pub fn is_within_limits(packed: &[u8]) -> bool {
    unpack(packed, MAX_EVENTS * "[0,\"pause\"]".len()).is_some() || limited_record(packed).is_some()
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
        let errors = futures_channel::mpsc::unbounded().0;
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
        let left: Vec<_> = history.entries().unwrap().iter().map(|it| it.id).collect();
        assert_eq!((gone, left), (vec![GameId(1), GameId(3), GameId(4)], vec![GameId(2)]));
    }
}
