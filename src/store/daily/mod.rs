//! Which attempt at a daily challenge counts.
//!
//! Nothing is stored for it: first attempts are the games of origin `daily`, which are in the
//! history or, while unfinished, among the saves.

mod calendar;

use std::collections::BTreeSet;

use flagstone_engine::play::Round;
use jiff::civil::Date;

pub use self::calendar::{Attempt, AttemptState, Calendar};
use crate::store::archiver::Archiver;
use crate::store::claim::Claimed;
use crate::store::error::Result;
use crate::store::history::History;
use crate::store::history::columns::parse_column;

/// The player's local date.
pub fn today() -> Date {
    jiff::Zoned::now().date()
}

/// A date's first attempt.
pub enum First {
    NotBegun,
    /// Paused, and now this copy's to play.
    Unfinished(Box<Round>),
    /// It is over, or another copy is playing it.
    Taken,
}

impl Claimed for First {
    fn round(&self) -> Option<&Round> {
        match self {
            Self::Unfinished(round) => Some(round),
            Self::NotBegun | Self::Taken => None,
        }
    }
}

pub(super) fn first(archiver: &mut Archiver, date: Date) -> First {
    let Some(first) = calendar(archiver).get(date) else { return First::NotBegun };
    if first.outcome == AttemptState::Unfinished
        && let Some(round) = archiver.saves.claim_game(first.game)
    {
        return First::Unfinished(Box::new(round));
    }
    First::Taken
}

pub(super) fn calendar(archiver: &mut Archiver) -> Calendar {
    // A game enters the history before it leaves the saves, so this order misses none.
    let saved =
        archiver.saves.peek(|record| record.origin == flagstone_coach::daily::FIRST_ATTEMPT);
    let stored = archiver.read_history(attempts).unwrap_or_default();
    let saved = saved.iter().filter_map(|(_, saved)| Attempt::of(saved));
    let mut calendar: Calendar = stored.into_iter().chain(saved).collect();
    calendar.cleared_later = archiver.read_history(cleared_late).unwrap_or_default();
    calendar
}

fn cleared_late(history: &mut History) -> Result<BTreeSet<Date>> {
    let mut query = history.connection()?.prepare(
        "SELECT daily FROM games
         WHERE daily IS NOT NULL AND outcome = 'won' AND origin IN ('retry', 'continued')",
    )?;
    query.query_and_then([], |row| parse_column(row, 0))?.collect()
}

fn attempts(history: &mut History) -> Result<Vec<Attempt>> {
    let mut query = history.connection()?.prepare(
        "SELECT id, daily, started, ms, outcome, practice FROM games
         WHERE daily IS NOT NULL AND origin = 'daily'",
    )?;
    let rows = query.query_and_then([], |row| {
        Ok(Attempt {
            game: parse_column(row, 0)?,
            date: parse_column(row, 1)?,
            started: row.get(2)?,
            ms: row.get(3)?,
            outcome: match row.get_ref(4)?.as_str()? {
                "won" => AttemptState::of_win(row.get(5)?),
                "lost" => AttemptState::Lost,
                _ => AttemptState::GivenUp,
            },
        })
    })?;
    rows.collect()
}
