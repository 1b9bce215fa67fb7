//! Making a sound database of whatever a damaged one still holds.
//!
//! With no schema to go by, a row is known by its shape.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use flagstone_engine::formats::Figures;
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::work::checkpoint;
use rusqlite::types::Value::{self, Blob, Integer, Text};
use rusqlite::{Connection, params_from_iter};

use super::contents::read_table;
use super::damage::Damage;
use super::pages::{Cell, Pages};
use crate::store::history::entry::{COLUMNS, Categories, clean_name};
use crate::store::history::games::{limited_record, read_score};
use crate::store::history::upgrade;
use crate::store::{Entry, Program, Tables};

/// How many pages to try at the start of a file with no header, and again over its whole length.
const SAMPLE: usize = 256;

/// Whether a file that has no database's header may be the remains of one of ours. It reads only a
/// sample, so that a disc image or a film is turned away at once.
pub fn has_our_rows(mut pages: Pages) -> bool {
    let is_ours = |cell: &Cell| match cell {
        Cell::Row(row) => matches!(table_of(row), Some("games" | "records")),
        Cell::Key(_) => false,
    };
    pages.sample(SAMPLE).any(|page| pages.cells(page).iter().any(is_ours))
}

/// What the indexes say that there was.
#[derive(Default)]
struct Indexed {
    games: HashSet<GameId>,
    replays: HashSet<GameId>,
    other_scores: usize,
    answers: usize,
}

impl Indexed {
    fn note(&mut self, key: &[Value]) {
        match key {
            [Integer(_), Text(_), Integer(_)] => self.answers += 1,
            [first, ..] if is_program(first) => self.other_scores += 1,
            [first, ..] => {
                // Games and replays each have an index of ids, so one that is met twice had a replay.
                if let Some(game) = id(first)
                    && !self.games.insert(game)
                {
                    self.replays.insert(game);
                }
            }
            [] => {}
        }
    }

    /// How many games there were besides those that have been recovered.
    fn count_lost(&self, games: &HashSet<GameId>, replays: &HashSet<GameId>) -> usize {
        // The damage may be in an index, and have changed one digit of a recovered game's key.
        let is_misspelt = |id: GameId| {
            let mut spellings = (0..32).flat_map(|digit| {
                (1..16_u128).map(move |change| GameId(id.0 ^ (change << (4 * digit))))
            });
            let is_in_one_index = !self.replays.contains(&id) && !replays.contains(&id);
            is_in_one_index && spellings.any(|other| replays.contains(&other))
        };
        self.games.union(replays).filter(|&&id| !games.contains(&id) && !is_misspelt(id)).count()
    }
}

/// A nameless database with every row whose bytes are whole. `high_scores` are the player's, which
/// may still know names that the file has lost.
pub fn salvage(mut pages: Pages, high_scores: &Tables) -> Result<(Connection, Damage)> {
    let mut db = Connection::open("")?;
    db.pragma_update(None, "foreign_keys", false)?;
    upgrade(&mut db)?;
    let (fill, mut indexed) = (db.transaction()?, Indexed::default());
    for page in pages.numbers() {
        checkpoint();
        for cell in pages.cells(page) {
            match cell {
                Cell::Row(row) => insert(&fill, &row)?,
                Cell::Key(key) => indexed.note(&key),
            }
        }
    }
    for game in unreadable_games(&fill)? {
        fill.execute("DELETE FROM games WHERE id = ?", [&game])?;
        indexed.games.extend(id(&game));
    }
    let lost_names = rebuild(&fill, high_scores)?;
    let count =
        |table| fill.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
    let games = ids(&fill, "SELECT id FROM games")?;
    let replays = ids(&fill, "SELECT game FROM records")?;
    let damage = Damage {
        recovered: games.len(),
        lost_games: indexed.count_lost(&games, &replays),
        lost_names,
        lost_replays: games.difference(&replays).count(),
        lost_scores: indexed.other_scores.saturating_sub(count("other_scores")?),
        lost_answers: indexed.answers.saturating_sub(count("drills")?),
        is_cut_short: pages.is_cut_short(),
        has_damaged_log: pages.has_damaged_log(),
    };
    fill.commit()?;
    Ok((db, damage))
}

/// The ids of the games whose rows hold what no release can have written.
pub fn unreadable_games(db: &Connection) -> Result<Vec<Value>> {
    let mut query = db.prepare(&format!("SELECT {COLUMNS} FROM games"))?;
    let (mut rows, mut categories) = (query.query([])?, Categories::default());
    let mut unreadable = Vec::new();
    while let Some(row) = rows.next()? {
        if Entry::read(row, &mut categories).is_none() {
            let text = row.get_ref(0)?.as_str().unwrap_or_default();
            unreadable.push(Text(text.to_owned()));
        }
    }
    Ok(unreadable)
}

fn ids(db: &Connection, sql: &str) -> Result<HashSet<GameId>> {
    db.prepare(sql)?.query_and_then([], |row| Ok(row.get_ref(0)?.as_str()?.parse()?))?.collect()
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

fn table_of(row: &[Value]) -> Option<&'static str> {
    match row {
        [game, ..] if row.len() == 20 && id(game).is_some() => Some("games"),
        [game, Blob(_)] if id(game).is_some() => Some("records"),
        [program, _, _, _, _, _] if is_program(program) => Some("other_scores"),
        [_, game, _, _, _, _] if id(game).is_some() => Some("high_scores"),
        [Integer(_), Text(_), Text(_), _, _, _, _] => Some("drills"),
        _ => None,
    }
}

fn insert(db: &Connection, row: &[Value]) -> Result<()> {
    let Some(table) = table_of(row) else { return Ok(()) };
    let sql = format!("INSERT OR IGNORE INTO {table} VALUES ({})", vec!["?"; row.len()].join(","));
    db.prepare_cached(&sql)?.execute(params_from_iter(row))?;
    Ok(())
}

/// Works out the rows of the games that have only a replay. A replay of the player's own holds no
/// name, so this returns how many of those have found none in a high score either.
fn rebuild(db: &Connection, high_scores: &Tables) -> Result<usize> {
    let mut names = HashMap::new();
    let in_file = read_table(db, "high_scores", read_score)?;
    let in_settings = high_scores.iter().flat_map(|(_, scores)| scores);
    for score in in_file.iter().map(|(_, score)| score).chain(in_settings) {
        if !score.name.is_empty() {
            names.insert(score.game, clean_name(&score.name));
        }
    }
    let mut query =
        db.prepare("SELECT game, record FROM records WHERE game NOT IN (SELECT id FROM games)")?;
    let (mut rows, mut entries) = (query.query([])?, Vec::new());
    while let Some(row) = rows.next()? {
        checkpoint();
        if let Some(id) = id(&row.get(0)?)
            && let Some(record) = limited_record(row.get_ref(1)?.as_blob()?)
            && let Ok(round) = Round::new(record)
        {
            let name = names.remove(&id).or_else(|| round.record().player.clone());
            let entry = Entry { id, ..Entry::new(&round, None, name.unwrap_or_default()) };
            entries.push((entry, round.record().id));
        }
    }
    let mut lost_names = 0;
    for (entry, true_id) in entries {
        if !reunite(db, &entry, true_id)? {
            entry.insert(db, None)?;
            lost_names += usize::from(!entry.is_imported() && entry.name.is_empty());
        }
    }
    Ok(lost_names)
}

/// Joins a replay to its game's row if only a damaged id has parted them, and tells whether it did.
/// `true_id` is the one inside the replay, which has a checksum.
fn reunite(db: &Connection, replay: &Entry, true_id: GameId) -> Result<bool> {
    let (key, true_id) = (replay.id.to_string(), true_id.to_string());
    let mut correct_row = db.prepare_cached(
        "UPDATE OR IGNORE games SET id = ?1
         WHERE ms = ?3 AND bbbv = ?4 AND started = ?5 AND ?1 IN (id, ?2)
         AND id NOT IN (SELECT game FROM records)",
    )?;
    let Figures { ms, bbbv, .. } = replay.figures;
    if correct_row.execute((&true_id, &key, ms, bbbv, replay.started))? == 0 {
        return Ok(false);
    }
    db.execute("UPDATE records SET game = ? WHERE game = ?", [&true_id, &key])?;
    Ok(true)
}
