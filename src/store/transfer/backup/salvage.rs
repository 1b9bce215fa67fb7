//! Making a sound database of whatever a damaged one still holds.
//!
//! With no schema to go by, a row is known by its shape.

use std::collections::HashSet;
use std::fs::File;

use anyhow::Result;
use flagstone_engine::play::{GameId, Round};
use rusqlite::types::Value::{self, Blob, Integer, Text};
use rusqlite::{Connection, params_from_iter};

use super::pages::{Cell, Pages};
use crate::i18n::{gettext, ngettext_f};
use crate::store::history::games::limited_record;
use crate::store::history::upgrade;
use crate::store::{Entry, Program};

#[derive(Clone, Copy, Debug, Default)]
pub struct Damage {
    pub recovered: usize,
    /// Games of which only the id is left, in an index.
    lost: usize,
    /// Games of which only the replay was left.
    rebuilt: usize,
    lost_replays: usize,
    lost_scores: usize,
    /// So it may have lost more than anything left can tell.
    cut_short: bool,
}

impl Damage {
    pub fn and_lost(self, more: usize) -> Self {
        Self { lost: self.lost + more, recovered: self.recovered.saturating_sub(more), ..self }
    }

    pub fn has_lost_games(self) -> bool {
        self.lost > 0 || self.cut_short || self.recovered == 0
    }

    /// What to tell the player, of whose games so many were `new` to the history.
    pub fn report(self, new: usize) -> Vec<String> {
        let Self { lost, rebuilt, lost_replays, lost_scores, .. } = self;
        let recovered = self.recovered.max(new);
        let parts = [
            (
                1,
                ngettext_f(
                    "it is damaged; {n} game was recovered from it",
                    "it is damaged; {n} games were recovered from it",
                    recovered,
                    &[],
                ),
            ),
            (lost, ngettext_f("{n} game was lost", "{n} games were lost", lost, &[])),
            (self.cut_short.into(), gettext("its end is missing, with any games that were there")),
            (
                rebuilt,
                ngettext_f(
                    "{n} game has lost the player’s name",
                    "{n} games have lost the player’s name",
                    rebuilt,
                    &[],
                ),
            ),
            (
                lost_replays,
                ngettext_f(
                    "{n} game has lost its replay",
                    "{n} games have lost their replays",
                    lost_replays,
                    &[],
                ),
            ),
            (
                lost_scores,
                ngettext_f(
                    "{n} imported score was lost",
                    "{n} imported scores were lost",
                    lost_scores,
                    &[],
                ),
            ),
        ];
        parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1).collect()
    }
}

/// A nameless database with every row whose bytes are whole.
pub fn salvage(file: File) -> Result<(Connection, Damage)> {
    let mut db = Connection::open("")?;
    db.pragma_update(None, "foreign_keys", false)?;
    upgrade(&mut db)?;
    let (fill, mut pages) = (db.transaction()?, Pages::new(file)?);
    // Both tables of games have an index of ids, so an id that is met twice had a replay.
    let (mut ids, mut with_replays, mut other_scores) = (HashSet::new(), HashSet::new(), 0_usize);
    for page in 1..=pages.count() {
        for cell in pages.cells(page) {
            match cell {
                Cell::Row(row) => insert(&fill, &row)?,
                Cell::Key(key) => match key.first() {
                    Some(first) if is_program(first) => other_scores += 1,
                    Some(first) => with_replays.extend(id(first).filter(|&id| !ids.insert(id))),
                    None => {}
                },
            }
        }
    }
    let rebuilt = rebuild(&fill)?;
    let count =
        |table| fill.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
    let found = |sql: &str| -> Result<HashSet<GameId>> {
        Ok(fill
            .prepare(sql)?
            .query_and_then([], |row| row.get(0))?
            .flatten()
            .filter_map(|it| id(&it))
            .collect())
    };
    let (games, records) = (found("SELECT id FROM games")?, found("SELECT game FROM records")?);
    let damage = Damage {
        recovered: games.len(),
        lost: ids.union(&records).filter(|id| !games.contains(id)).count(),
        rebuilt,
        lost_replays: with_replays.difference(&records).filter(|id| games.contains(id)).count(),
        lost_scores: other_scores.saturating_sub(count("other_scores")?),
        cut_short: pages.is_cut_short(),
    };
    fill.commit()?;
    Ok((db, damage))
}

fn id(value: &Value) -> Option<GameId> {
    if let Text(text) = value
        && text.len() == 32
    {
        text.parse().ok()
    } else {
        None
    }
}

fn is_program(value: &Value) -> bool {
    matches!(value, Text(text) if text.parse::<Program>().is_ok())
}

fn insert(db: &Connection, row: &[Value]) -> Result<()> {
    let table = match row {
        [game, ..] if row.len() == 20 && id(game).is_some() => "games",
        [game, Blob(_)] if id(game).is_some() => "records",
        [program, _, _, _, _, _] if is_program(program) => "other_scores",
        [_, game, _, _, _, _] if id(game).is_some() => "high_scores",
        [Integer(_), Text(_), Text(_), _, _, _, _] => "drills",
        _ => return Ok(()),
    };
    let sql = format!("INSERT OR IGNORE INTO {table} VALUES ({})", vec!["?"; row.len()].join(","));
    db.prepare_cached(&sql)?.execute(params_from_iter(row))?;
    Ok(())
}

/// Works out the figures of the games that have only a replay, and returns how many there were.
fn rebuild(db: &Connection) -> Result<usize> {
    let mut query =
        db.prepare("SELECT game, record FROM records WHERE game NOT IN (SELECT id FROM games)")?;
    let (mut rows, mut entries) = (query.query([])?, Vec::new());
    while let Some(row) = rows.next()? {
        let record = limited_record(row.get_ref(1)?.as_blob()?);
        if let Some((round, id)) = record.and_then(|it| Round::new(it).ok()).zip(id(&row.get(0)?)) {
            let name = round.record().player.clone().unwrap_or_default();
            entries.push(Entry { id, ..Entry::new(&round, None, name) });
        }
    }
    for entry in &entries {
        entry.insert(db, None)?;
    }
    Ok(entries.iter().filter(|entry| !entry.is_imported()).count())
}
