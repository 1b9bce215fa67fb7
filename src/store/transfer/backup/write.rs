//! Writing a backup, without losing what an earlier one of the same name holds.

use std::fs::{self, File};
use std::path::Path;
use std::{fmt, io};

use anyhow::{Result, ensure};
use rusqlite::{Connection, ErrorCode};

use super::contents::{Extras, read_games};
use super::log::Log;
use super::source::Source;
use super::{LATER_TABLES, TABLES, has_table};
use crate::i18n::gettext;
use crate::store::Tables;
use crate::store::history::games::{insert_score, packed_record};
use crate::store::history::merge::Earlier;
use crate::store::history::{Damaged, History, file, unavailable, upgrade};

/// What to do about an earlier backup that holds what the new one would not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnDataLoss {
    Keep,
    Replace,
}

/// Why a file was kept, and not replaced by a new backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WouldLose {
    /// It holds something that importing it would add to the history.
    More,
    /// It cannot be read in full, so it may hold anything.
    Damaged,
    /// It is a file of another kind, or a newer release's backup.
    Unknown,
}

impl fmt::Display for WouldLose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::More => gettext(
                "the old backup holds games, replays, names, scores or drills that the history does not",
            ),
            Self::Damaged => {
                gettext("the old backup is damaged, and may hold games that the history does not")
            }
            Self::Unknown => gettext("it is not a backup that this release of Flagstone can read"),
        })
    }
}

/// Fills `out`, which is to take the place of `target`.
pub fn write(
    history: &mut History,
    tables: &Tables,
    target: &Path,
    fuller: OnDataLoss,
    out: &mut File,
) -> Result<()> {
    // SQLite opens files only by name. Without one from here on, a kill leaves nothing behind.
    let scratch = tempfile::NamedTempFile::new_in(std::path::absolute(target)?.with_file_name(""))?;
    let mut db = Connection::open(scratch.path())?;
    db.execute_batch(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536",
    )?;
    let mut scratch = scratch.into_file();
    upgrade(&mut db)?;
    history.attempt(|history| history.connection().map(drop)).map_err(unavailable)?;
    let copied = history.attempt(|history| {
        history.attach_to(&db)?;
        let copied = copy_history(&db, tables);
        // SQLite lets only the last connection tidy the log away, and this one may not write.
        let detached = db.execute_batch("DETACH history");
        copied.and(detached.map_err(Into::into))
    });
    // Any other failure of the copy is most likely that of the disk that it goes to.
    copied.map_err(|error| if error.is::<Damaged>() { unavailable(error) } else { error })?;
    io::copy(&mut scratch, out)?;
    if fuller == OnDataLoss::Keep && target.exists() {
        check_replaceable(target, &mut db)?;
    }
    // SQLite would apply the old file's log to the new one.
    if Log::beside(target)?.is_some_and(|log| log.page_size.is_some()) {
        fs::remove_file(file::log_path(target))?;
    }
    Ok(())
}

fn copy_history(db: &Connection, tables: &Tables) -> Result<()> {
    db.execute_batch("PRAGMA history.cache_size = -65536")?;
    let copy = db.unchecked_transaction()?;
    for table in TABLES {
        if has_table(&copy, "history", table)? {
            copy_table(&copy, table)?;
        } else {
            ensure!(LATER_TABLES.contains(&table), Damaged);
        }
    }
    for (category, scores) in tables.iter() {
        for score in scores {
            insert_score(&copy, category, score)?;
        }
    }
    // On a read-only disk the history may be of an older schema, whose reviews are to be redone.
    let version: u32 = copy.query_row("PRAGMA history.user_version", [], |row| row.get(0))?;
    copy.execute("UPDATE main.games SET guesses = NULL, cause = NULL WHERE ? < 2", [version])?;
    Ok(copy.commit()?)
}

fn copy_table(db: &Connection, table: &str) -> Result<()> {
    // Much damage raises no error, and would leave games or replays out in silence.
    let check = format!("PRAGMA history.integrity_check({table})");
    ensure!(db.query_row(&check, [], |row| row.get::<_, String>(0))? == "ok", Damaged);
    match db.execute(&format!("INSERT INTO main.{table} SELECT * FROM history.{table}"), []) {
        Ok(_) => Ok(()),
        // The check of a read-only database leaves its constraints out.
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => {
            Err(Damaged.into())
        }
        Err(error) => Err(error.into()),
    }
}

/// Restores the old backup into the new one, to see whether that adds anything. So whatever an
/// import can bring back is also guarded here. `new` is of no further use afterwards.
fn check_replaceable(old: &Path, new: &mut Connection) -> Result<()> {
    let old = match Source::open(old) {
        Ok(Source::NoDatabase) if old.metadata()?.len() == 0 => return Ok(()),
        Ok(Source::NoDatabase) => return Err(WouldLose::Unknown.into()),
        Ok(Source::Sound(old)) => old,
        Ok(Source::Damaged(_)) => return Err(WouldLose::Damaged.into()),
        Err(error) if error.is::<io::Error>() => return Err(error),
        Err(_) => return Err(WouldLose::Unknown.into()),
    };
    let new = new.transaction()?;
    let earlier = Earlier::of(&new)?;
    read_games(&old, |games| {
        for mut game in games {
            // To unpack every replay would take far longer than all the rest.
            if game.replay != packed_record(&new, game.entry.id)? {
                game.drop_bad_replay();
            }
            ensure!(!game.merge_into(&new, earlier)?.has_new_data(), WouldLose::More);
        }
        Ok(())
    })?;
    ensure!(!Extras::read(&old)?.merge_into(&new)?.has_new_data(), WouldLose::More);
    Ok(())
}
