//! The first attempt of each date, and the streaks that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use flagstone_engine::play::GameId;
use flagstone_engine::rules::State;
use jiff::civil::Date;

use crate::store::saves::Saved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptState {
    Won,
    /// Won after a hint or another aid, which is not enough for a streak.
    Helped,
    Lost,
    GivenUp,
    Unfinished,
}

impl AttemptState {
    pub(super) fn of_win(practice: bool) -> Self {
        if practice { Self::Helped } else { Self::Won }
    }

    fn is_cleared(self) -> bool {
        matches!(self, Self::Won | Self::Helped)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub game: GameId,
    pub date: Date,
    /// Unix time of the first reveal, in milliseconds.
    pub started: i64,
    pub ms: u32,
    pub outcome: AttemptState,
}

impl Attempt {
    pub(super) fn of(saved: &Saved) -> Option<Self> {
        let round = &saved.round;
        let record = round.record();
        let ms = round.duration();
        let outcome = match round.state() {
            State::Won => AttemptState::of_win(round.is_practice()),
            State::Lost => AttemptState::Lost,
            _ if saved.is_over() => AttemptState::GivenUp,
            State::Ready | State::Playing => AttemptState::Unfinished,
        };
        Some(Self { game: record.id, date: record.set_for?, started: record.started?, ms, outcome })
    }
}

/// What has become of each date's challenge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calendar {
    first_attempts: BTreeMap<Date, Attempt>,
    /// The dates whose board was cleared by an attempt other than the first.
    pub(super) cleared_later: BTreeSet<Date>,
}

/// Keeps each date's earliest attempt. If one game comes twice, the first of the two is kept.
impl FromIterator<Attempt> for Calendar {
    fn from_iter<I: IntoIterator<Item = Attempt>>(attempts: I) -> Self {
        let mut first_attempts = BTreeMap::new();
        for attempt in attempts {
            let first = first_attempts.entry(attempt.date).or_insert(attempt);
            if attempt.started < first.started {
                *first = attempt;
            }
        }
        Self { first_attempts, cleared_later: BTreeSet::new() }
    }
}

impl Calendar {
    pub fn get(&self, date: Date) -> Option<Attempt> {
        self.first_attempts.get(&date).copied()
    }

    /// Whether a date's board was cleared, but not by the attempt that counts.
    pub fn is_cleared_late(&self, date: Date) -> bool {
        self.cleared_later.contains(&date)
            && !self.get(date).is_some_and(|first| first.outcome.is_cleared())
    }

    /// How many days' boards have been cleared, with help or later too.
    pub fn days_cleared(&self) -> usize {
        let on_the_day =
            self.first_attempts.values().filter(|first| first.outcome.is_cleared()).count();
        on_the_day + self.cleared_later.iter().filter(|&&date| self.is_cleared_late(date)).count()
    }

    /// The days won in a row, up to and including a date.
    pub fn run_to(&self, date: Date) -> usize {
        successors(Some(date), |day| day.yesterday().ok())
            .take_while(|day| self.is_won(day))
            .count()
    }

    /// The run that is still alive. A challenge that can yet be won does not end it.
    pub fn streak(&self, today: Date) -> usize {
        // A flight west or a clock set back leaves results after today.
        let latest = successors(Some(today), |day| day.tomorrow().ok())
            .take_while(|day| *day == today || self.first_attempts.contains_key(day))
            .last();
        let open = |day: &Date| match self.get(*day) {
            Some(attempt) => attempt.outcome == AttemptState::Unfinished,
            None => *day == today,
        };
        let decided = successors(latest, |day| day.yesterday().ok()).find(|day| !open(day));
        decided.map_or(0, |day| self.run_to(day))
    }

    pub fn best_streak(&self) -> usize {
        let ends = self
            .first_attempts
            .keys()
            .filter(|day| !day.tomorrow().is_ok_and(|next| self.is_won(&next)));
        ends.map(|&day| self.run_to(day)).max().unwrap_or(0)
    }

    fn is_won(&self, date: &Date) -> bool {
        self.get(*date).is_some_and(|attempt| attempt.outcome == AttemptState::Won)
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    const FIRST: Date = date(2028, 2, 27);

    fn attempt(day: usize, started: i64, outcome: AttemptState) -> Attempt {
        let date = FIRST + jiff::Span::new().days(day as i64);
        Attempt { game: GameId(started as u128), date, started, ms: 1, outcome }
    }

    /// A letter a day: won, helped, lost, given up, unfinished or `.`. Today is the capital or `_`.
    fn streaks(days: &str) -> (usize, usize) {
        use AttemptState::{GivenUp, Helped, Lost, Unfinished, Won};
        let attempts = days.to_lowercase().into_bytes().into_iter().enumerate();
        let attempts = attempts.filter_map(|(day, letter)| {
            let kind = "whlgu".bytes().position(|known| known == letter)?;
            Some(attempt(day, 0, [Won, Helped, Lost, GivenUp, Unfinished][kind]))
        });
        let calendar: Calendar = attempts.collect();
        let today = days.find(|c: char| c.is_uppercase() || c == '_').unwrap();
        (calendar.streak(attempt(today, 0, Won).date), calendar.best_streak())
    }

    #[test]
    fn a_streak_is_the_days_won_in_a_row_without_help() {
        for (days, expected) in [
            ("_", (0, 0)),
            ("wwwwW", (5, 5)),
            ("www.wW", (2, 3)),
            ("ww_", (2, 2)),
            ("wwU", (2, 2)),
            ("ww._", (0, 2)),
            ("wwL", (0, 2)),
            ("wwG", (0, 2)),
            ("wwhW", (1, 2)),
            // Midnight came in mid-game.
            ("wwu_", (2, 2)),
            ("wwuW", (1, 2)),
            // The date went back.
            ("wWw", (3, 3)),
            ("wW..w", (2, 2)),
        ] {
            assert_eq!(streaks(days), expected, "{days}");
        }
    }

    #[test]
    fn of_two_copies_the_one_that_began_first_counts() {
        let early = attempt(0, 5, AttemptState::Unfinished);
        let late = attempt(0, 9, AttemptState::Won);
        for order in [[early, late], [late, early]] {
            let calendar: Calendar = order.into_iter().collect();
            assert_eq!(calendar.get(FIRST), Some(early));
        }
    }
}
