//! Storing, listing and ranking the history's games.

use std::io::{Read, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use flagstone_engine::play::{GameId, Record};
use flagstone_engine::rules::Setup;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension};

use super::entry::{Detail, Entry, Reader};
use super::history::History;
use super::saves::MAX_BYTES;
use super::scores::{PLACES, Score, marks_from_bits};
use crate::i18n::gettext;

impl History {
    /// Stores a game, and tells whether it was new.
    pub fn add(&mut self, entry: &Entry, record: &Record) -> Result<bool> {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&record.to_json())?;
        let packed = packed.finish()?;
        self.write(|db| entry.insert(db, Some(&packed)))
    }

    /// Whether the player's own game is stored.
    pub fn contains(&mut self, game: GameId) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE id = ? AND origin <> 'imported'";
        Ok(self.connection()?.prepare(sql)?.exists([game.to_string()])?)
    }

    pub fn record(&mut self, game: GameId) -> Result<Option<Record>> {
        let packed = packed_record(self.connection()?, game)?;
        packed.map(|packed| Ok(Record::from_json(&unpack(&packed)?)?)).transpose()
    }

    /// Every game, from the first begun. One pass over the table is quicker than any index.
    pub fn entries(&mut self, detail: Detail) -> Result<Vec<Entry>> {
        let (mut second, db) = (self.another(), self.connection()?);
        let last: Option<i64> =
            db.query_row("SELECT max(rowid) FROM games", [], |row| row.get(0))?;
        let middle = last.unwrap_or(0) / 2;
        // Reading is all computation, so a second connection takes the later half.
        let (earlier, later) = std::thread::scope(|scope| {
            let later = scope
                .spawn(move || read_entries(second.connection()?, detail, middle + 1..=i64::MAX));
            (
                read_entries(db, detail, i64::MIN..=middle),
                later.join().expect("reading does not panic"),
            )
        });
        let mut entries = earlier?;
        entries.extend(later?);
        entries.sort_by_key(|entry| entry.started);
        Ok(entries)
    }

    /// Returns the games that are gone: all but first attempts at challenges from `today` on.
    pub fn delete(&mut self, games: Vec<GameId>, today: Date) -> Result<Vec<GameId>> {
        self.write(|db| {
            let mut kept =
                db.prepare("SELECT id FROM games WHERE daily >= ? AND origin = 'daily'")?;
            let kept = kept.query_map([today.to_string()], |row| row.get(0))?;
            let kept: Vec<String> = kept.collect::<Result<_, _>>()?;
            let mut delete = db.prepare("DELETE FROM games WHERE id = ?")?;
            let gone = games.into_iter().filter(|game| !kept.contains(&game.to_string()));
            gone.map(|game| Ok(delete.execute([game.to_string()]).map(|_| game)?)).collect()
        })
    }

    /// Each category's best ranked wins.
    pub fn best(&mut self) -> Result<Vec<(String, Score)>> {
        let mut query = self.connection()?.prepare(
            "SELECT best.category, id, ms, ended, name, marks
             FROM (SELECT DISTINCT category FROM games WHERE ranked) AS known
             JOIN games AS best ON best.rowid IN (
                 SELECT rowid FROM games WHERE ranked AND category = known.category
                 ORDER BY ms, ended LIMIT ?)",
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
        let sql = "UPDATE games SET ranked = 0 WHERE ranked AND category = ?";
        self.connection()?.execute(sql, [category.to_string()])?;
        Ok(())
    }

    pub fn rename(&mut self, game: GameId, name: &str) -> Result<()> {
        self.connection()?
            .execute("UPDATE games SET name = ? WHERE id = ?", [name, &game.to_string()])?;
        Ok(())
    }
}

/// A row of category, game, time, date, name and marks.
pub fn read_score(row: &rusqlite::Row) -> Result<(String, Score)> {
    let (game, marks) = (row.get::<_, String>(1)?.parse()?, marks_from_bits(row.get(5)?));
    Ok((row.get(0)?, Score { game, ms: row.get(2)?, date: row.get(3)?, name: row.get(4)?, marks }))
}

fn read_entries(db: &Connection, detail: Detail, rows: RangeInclusive<i64>) -> Result<Vec<Entry>> {
    let mut query =
        db.prepare(&format!("SELECT {} FROM games WHERE rowid BETWEEN ? AND ?", detail.columns()))?;
    let mut rows = query.query([rows.start(), rows.end()])?;
    let (mut reader, mut entries) = (Reader::default(), Vec::new());
    while let Some(row) = rows.next()? {
        entries.extend(reader.read(row, detail));
    }
    Ok(entries)
}

pub fn packed_record(db: &Connection, game: GameId) -> Result<Option<Vec<u8>>> {
    let mut query = db.prepare_cached("SELECT record FROM records WHERE game = ?")?;
    Ok(query.query_row([game.to_string()], |row| row.get(0)).optional()?)
}

/// A stored record's JSON. Gzip's checksum finds damage that SQLite does not.
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    match GzDecoder::new(packed).take(MAX_BYTES).read_to_end(&mut json) {
        Ok(_) => Ok(json),
        Err(_) => bail!(gettext("this game's replay is damaged")),
    }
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
        let troubles = futures_channel::mpsc::unbounded().0;
        let mut history = History::new(folder.path().join("history"), troubles);
        for (n, origin, day) in
            [(1, Origin::Daily, 9), (2, Origin::Daily, 10), (3, Origin::Retry, 10)]
        {
            let daily = Some(date(2027, 3, day));
            let entry = Entry { origin, daily, ..Entry::example(n, Outcome::Lost, 1) };
            history.write(|db| entry.insert(db, None)).unwrap();
        }
        let gone = history.delete([1, 2, 3].map(GameId).into(), date(2027, 3, 10)).unwrap();
        let left: Vec<_> = history.entries(Detail::Full).unwrap().iter().map(|it| it.id).collect();
        assert_eq!((gone, left), (vec![GameId(1), GameId(3)], vec![GameId(2)]));
    }
}
