//! Adding a backup's games and scores to the history.

use std::path::Path;

use anyhow::{Result, bail};
use rusqlite::Connection;

use super::contents::{Extras, Game, read_games};
use super::salvage::salvage;
use super::source::Source;
use crate::i18n::ngettext_f;
use crate::store::history::merge::Earlier;
use crate::store::history::{History, unavailable, version};
use crate::store::{Added, Tables};

/// Adds what the history lacks, and tells whether the file is a backup. If games of it are lost,
/// that is an error, though all the others are added. `added` is kept up to date, so it is right
/// after an error or a cancellation too. `high_scores` are those in the player's settings.
pub fn restore(
    history: &mut History,
    path: &Path,
    high_scores: &Tables,
    added: &mut Added,
) -> Result<bool> {
    let (backup, damage) = match Source::open(path)? {
        Source::NoDatabase => return Ok(false),
        Source::Sound(backup) => (backup, None),
        Source::Damaged(pages) => {
            let (remains, damage) = salvage(pages, high_scores)?;
            (remains, Some(damage))
        }
    };
    let reviews_hold = damage.is_none() && version(&backup)? > 1;
    let bad_replays = restore_games(history, &backup, reviews_hold, added)?;
    let extras = Extras::read(&backup)?;
    *added += write(history, |db| extras.merge_into(db))?;

    let mut notes = damage.map_or_else(Vec::new, |damage| damage.report());
    if bad_replays > 0 {
        notes.push(ngettext_f(
            "{n} replay is damaged or over the limits, and was left out",
            "{n} replays are damaged or over the limits, and were left out",
            bad_replays,
            &[],
        ));
    }
    if damage.is_some_and(|damage| damage.has_lost_games()) {
        bail!(notes.join("; "));
    }
    if !notes.is_empty() {
        added.notes.push(notes.join("; "));
    }
    Ok(true)
}

/// Returns how many replays were left out.
fn restore_games(
    history: &mut History,
    backup: &Connection,
    reviews_hold: bool,
    added: &mut Added,
) -> Result<usize> {
    let earlier = write(history, Earlier::of)?;
    let mut bad_replays = 0;
    read_games(backup, |mut games| {
        for game in &mut games {
            bad_replays += usize::from(game.drop_bad_replay());
            if !reviews_hold && game.replay.is_some() && game.entry.cause.is_some() {
                (game.entry.cause, game.entry.guesses) = (None, None);
            }
        }
        *added += write(history, |db| merge_all(db, earlier, &games))?;
        Ok(())
    })?;
    Ok(bad_replays)
}

fn merge_all(db: &Connection, earlier: Earlier, games: &[Game]) -> Result<Added> {
    let mut added = Added::default();
    for game in games {
        added += game.merge_into(db, earlier)?;
    }
    Ok(added)
}

fn write<T>(history: &mut History, job: impl Fn(&Connection) -> Result<T>) -> Result<T> {
    history.insist(|history| history.write(|db| job(db))).map_err(unavailable)
}
