//! Adding a backup's games and scores to the history.

use std::path::Path;

use anyhow::{Result, bail};
use rusqlite::Connection;

use super::has_table;
use super::source::Source;
use crate::i18n::ngettext_f;
use crate::store::history::entry::{COLUMNS, Categories, Entry};
use crate::store::history::games::{insert_score, is_within_limits, packed_record, read_score};
use crate::store::history::{History, not_added, version};
use crate::store::scores::other;
use crate::store::training::answers;
use crate::store::transfer::added::Added;
use crate::store::{Brief, OtherScore, Tables};

/// The most games, and bytes of replays, to restore in one transaction. Ids are random, so each
/// transaction rewrites nearly all of two indexes; but only between two does a game that has just
/// ended get its turn.
const BATCH: usize = 10_000;
const BATCH_BYTES: usize = 32 << 20;

type Game = (Entry, Option<Vec<u8>>);

/// Adds what the history lacks; `None` if the file is no backup. If games of it are lost, that is
/// an error, though all the others are added.
pub fn restore(history: &mut History, path: &Path) -> Result<Option<Added>> {
    let Some(Source { db, damage }) = Source::open(path)? else { return Ok(None) };
    let mut added = Added::default();
    let (unreadable, replays) = restore_games(history, &db, damage.is_some(), &mut added)?;
    added.scores +=
        history.insist(|history| history.write(|to| restore_scores(&db, to))).map_err(not_added)?;

    if has_table(&db, "main", "drills") {
        added.drills += history
            .insist(|history| history.write(|to| answers::copy(&db, to)))
            .map_err(not_added)?;
    }
    let damage =
        damage.or((unreadable > 0).then(Default::default)).map(|it| it.and_lost(unreadable));
    let mut notes = damage.iter().flat_map(|damage| damage.report(added.games)).collect::<Vec<_>>();
    notes.extend((replays > 0).then(|| {
        ngettext_f(
            "{n} replay is damaged or over the limits, and was left out",
            "{n} replays are damaged or over the limits, and were left out",
            replays,
            &[],
        )
    }));
    if damage.is_some_and(|damage| damage.has_lost_games()) {
        bail!(notes.join("; "));
    }
    added.notes.extend((!notes.is_empty()).then(|| notes.join("; ")));
    Ok(Some(added))
}

/// Returns how many games could not be read, and how many others have lost their replays.
fn restore_games(
    history: &mut History,
    backup: &Connection,
    salvaged: bool,
    added: &mut Added,
) -> Result<(usize, usize)> {
    let reviews_hold = !salvaged && version(backup)? > 1;
    let mut query = backup.prepare(&format!("SELECT {COLUMNS} FROM games"))?;
    let (mut rows, mut categories) = (query.query([])?, Categories::default());
    let (mut unreadable, mut replays) = (0, 0);
    loop {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < BATCH
            && bytes < BATCH_BYTES
            && let Some(row) = rows.next()?
        {
            let Some(mut entry) = Entry::read(row, &mut categories) else {
                unreadable += 1;
                continue;
            };
            // A game that has lost its replay is still worth having.
            let mut record = packed_record(backup, entry.id).unwrap_or(Some(Vec::new()));
            replays += usize::from(record.take_if(|packed| !is_within_limits(packed)).is_some());
            bytes += record.as_ref().map_or(0, Vec::len);
            // Release 0.1 ranked every win on 8×8.
            entry.ranked &= !entry.is_imported()
                && (entry.may_be_best()
                    || entry.setup.is_small_beginner() && Brief::from(&entry).win().is_some());
            if !reviews_hold && record.is_some() && entry.cause.take().is_some() {
                entry.guesses = None;
            }
            batch.push((entry, record));
        }
        if batch.is_empty() {
            return Ok((unreadable, replays));
        }
        *added += history.insist(|history| store(history, &batch)).map_err(not_added)?;
    }
}

/// A game that is here already may get its rank back, which counts as a score.
fn store(history: &mut History, games: &[Game]) -> Result<Added> {
    history.write(|db| {
        let mut rank = db.prepare("UPDATE games SET ranked = 1 WHERE id = ? AND NOT ranked")?;
        let mut added = Added::default();
        for (entry, record) in games {
            if entry.insert(db, record.as_deref())? {
                added.games += 1;
            } else if entry.ranked {
                added.scores += rank.execute([entry.id.to_string()])?;
            }
        }
        Ok(added)
    })
}

/// Other games' scores, and high scores whose games are gone. Returns how many were new.
fn restore_scores(backup: &Connection, history: &Connection) -> Result<usize> {
    let mut others = backup.prepare(&format!("SELECT {} FROM other_scores", other::COLUMNS))?;
    let others: Vec<_> = others.query_and_then([], OtherScore::read)?.flatten().collect();
    let mut new = other::insert(history, &others)?;
    let mut lone = Tables::default();
    if has_table(backup, "main", "high_scores") {
        let mut is_stored =
            history.prepare("SELECT 1 FROM games WHERE id = ? AND origin <> 'imported'")?;
        for (category, score) in
            backup.prepare("SELECT * FROM high_scores")?.query_and_then([], read_score)?.flatten()
        {
            if !is_stored.exists([score.game.to_string()])? {
                lone.insert(&category, score);
            }
        }
    }
    for (category, scores) in lone.iter() {
        for score in scores {
            new += usize::from(insert_score(history, category, score)?);
        }
    }
    Ok(new)
}
