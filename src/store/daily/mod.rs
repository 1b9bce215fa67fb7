//! Which attempt at a daily challenge counts.
//!
//! Nothing is stored for it: first attempts are the games of origin `daily`, which are in the
//! history or, while unfinished, among the saves.

mod calendar;

use anyhow::Result;
use flagstone_engine::play::{Origin, Round};
use futures_channel::oneshot;
use jiff::civil::Date;

pub use self::calendar::{Attempt, Calendar, Outcome};
use super::history::History;
use super::keeper::Keeper;
use super::{Deal, Library};

/// The player's local date.
pub fn today() -> Date {
    jiff::Zoned::now().date()
}

/// The date of a round that was dealt as a first attempt.
pub fn dealt_as_first(round: &Round) -> Option<Date> {
    round.record().daily.filter(|_| round.record().origin == Origin::Daily)
}

/// The date of a first attempt that is dealt but not begun. It counts only if it begins on that
/// date and before any other, so a front end that waits on it must be ready to deal again.
pub fn waiting(round: &Round) -> Option<Date> {
    dealt_as_first(round).filter(|_| round.marked_start().is_some())
}

impl Library {
    /// Starts a game. Front ends deal through this, because only the library knows whether an
    /// attempt at a daily challenge is the first. If the first is unfinished and no copy is
    /// playing it, that is the game, paused.
    pub fn deal(&self, deal: Deal) -> oneshot::Receiver<Round> {
        self.worker.run(|keeper| match deal {
            Deal::Daily(date) => keeper.deal_daily(date),
            other => other.round(),
        })
    }

    /// Every date's first attempt, including all that was saved or finished before this call.
    pub fn calendar(&self) -> oneshot::Receiver<Calendar> {
        self.worker.run(Keeper::calendar)
    }
}

impl Keeper {
    fn deal_daily(&mut self, date: Date) -> Round {
        let first = self.calendar().get(date);
        let unfinished = first.filter(|first| first.outcome == Outcome::Unfinished);
        if let Some(round) = unfinished.and_then(|first| self.saves.claim_game(first.game)) {
            return round;
        }
        let mut record = Deal::Daily(date).record();
        if first.is_none() && date == today() {
            record.origin = Origin::Daily;
        }
        Round::new(record).expect("a new record is sound")
    }

    fn calendar(&mut self) -> Calendar {
        // A game enters the history before it leaves the saves, so this order misses none.
        let saved = self.saves.peek(|record| record.origin == Origin::Daily);
        let stored = self.read_history(attempts);
        stored
            .into_iter()
            .flatten()
            .chain(saved.iter().filter_map(|(_, saved)| Attempt::of(saved)))
            .collect()
    }
}

fn attempts(history: &mut History) -> Result<Vec<Attempt>> {
    let mut query = history.connection()?.prepare(
        "SELECT id, daily, started, ms, outcome, practice FROM games
         WHERE daily IS NOT NULL AND origin = 'daily'",
    )?;
    let rows = query.query_and_then([], |row| {
        Ok(Attempt {
            game: row.get_ref(0)?.as_str()?.parse()?,
            date: row.get_ref(1)?.as_str()?.parse()?,
            started: row.get(2)?,
            ms: row.get(3)?,
            outcome: match row.get_ref(4)?.as_str()? {
                "won" => Outcome::of_win(row.get(5)?),
                "lost" => Outcome::Lost,
                _ => Outcome::GivenUp,
            },
        })
    })?;
    rows.collect()
}
