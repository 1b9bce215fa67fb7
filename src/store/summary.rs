//! What a player's games add up to.

use std::collections::BTreeMap;

use flagstone_engine::play::Origin;
use flagstone_engine::review::Cause;
use flagstone_engine::rules::Setup;

use super::{Entry, Outcome};

/// How many wins the recent average takes in.
pub const RECENT: usize = 10;

/// Practice and imported games are counted apart, and are in no other figure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub games: usize,
    pub practice: usize,
    pub imported: usize,
    pub streak: usize,
    pub longest_streak: usize,
    pub best: Option<u32>,
    pub losses: usize,
    pub mistakes: usize,
    pub needless_guesses: usize,
    pub poor_guesses: usize,
    pub bad_luck: usize,
    /// The wins' times, from the first played.
    times: Vec<u32>,
}

impl Summary {
    /// Takes games in the order in which they were played.
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut summary = Self::default();
        entries.into_iter().for_each(|entry| summary.add(entry));
        summary
    }

    fn add(&mut self, entry: &Entry) {
        if entry.is_imported() {
            return self.imported += 1;
        }
        if entry.practice {
            self.practice += 1;
            // Otherwise a hint would save a streak from any loss.
            if matches!(entry.origin, Origin::Fresh | Origin::Daily) {
                self.streak = 0;
            }
            return;
        }
        self.games += 1;
        if entry.outcome == Outcome::Won {
            self.streak += 1;
            self.longest_streak = self.longest_streak.max(self.streak);
            self.times.push(entry.figures.ms);
        } else {
            self.streak = 0;
        }
        if entry.may_be_best() && self.best.is_none_or(|best| entry.figures.ms < best) {
            self.best = Some(entry.figures.ms);
        }
        self.losses += usize::from(entry.outcome == Outcome::Lost);
        match entry.cause.filter(|_| entry.outcome == Outcome::Lost) {
            Some(Cause::Mistake) => self.mistakes += 1,
            Some(Cause::NeedlessGuess) => self.needless_guesses += 1,
            Some(Cause::PoorGuess) => self.poor_guesses += 1,
            Some(Cause::BadLuck) => self.bad_luck += 1,
            None => {}
        }
    }

    pub fn wins(&self) -> usize {
        self.times.len()
    }

    pub fn win_rate(&self) -> Option<f64> {
        (self.games > 0).then(|| self.wins() as f64 / self.games as f64)
    }

    pub fn median(&self) -> Option<u32> {
        let (last, mut times) = (self.times.len().checked_sub(1)?, self.times.clone());
        let mut nth = |n| *times.select_nth_unstable(n).1;
        Some(nth(last / 2).midpoint(nth(last.div_ceil(2))))
    }

    /// The mean time of the last [`RECENT`] wins.
    pub fn recent_average(&self) -> Option<u32> {
        let recent = &self.times[self.times.len().saturating_sub(RECENT)..];
        let total: u64 = recent.iter().copied().map(u64::from).sum();
        total.checked_div(recent.len() as u64).map(|mean| mean as u32)
    }

    pub fn unreviewed_losses(&self) -> usize {
        self.losses - self.mistakes - self.needless_guesses - self.poor_guesses - self.bad_luck
    }
}

/// A summary for each category that has games, from the smallest board up.
pub fn categories<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> BTreeMap<Setup, Summary> {
    let mut summaries = BTreeMap::<Setup, Summary>::new();
    entries.into_iter().for_each(|entry| summaries.entry(entry.setup).or_default().add(entry));
    summaries
}

/// One category's wins, each with whether its `merit` was higher than any before it.
pub fn personal_bests<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    merit: impl Fn(&Entry) -> Option<f64>,
) -> impl Iterator<Item = (&'a Entry, bool)> {
    let mut record = f64::NEG_INFINITY;
    let wins = entries.into_iter().filter(|entry| entry.outcome == Outcome::Won && !entry.practice);
    wins.map(move |entry| {
        let better = merit(entry).filter(|&merit| entry.may_be_best() && merit > record);
        record = better.unwrap_or(record);
        (entry, better.is_some())
    })
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Abandoned, Lost, Won};
    use super::*;

    fn practice(origin: Origin, outcome: Outcome) -> Entry {
        Entry { origin, practice: true, ..Entry::example(0, outcome, 1) }
    }

    #[test]
    fn only_practice_that_began_as_a_real_game_ends_a_streak() {
        let win = Entry::example(0, Won, 9000);
        let streaks = |between: Entry| {
            let summary = Summary::of([&win, &win, &between, &win]);
            (summary.streak, summary.longest_streak, summary.games, summary.best)
        };
        assert_eq!(streaks(practice(Origin::Retry, Lost)), (3, 3, 3, Some(9000)));
        assert_eq!(streaks(practice(Origin::Imported, Won)), (3, 3, 3, Some(9000)));
        assert_eq!(streaks(practice(Origin::Fresh, Won)), (1, 2, 3, Some(9000)));
        assert_eq!(streaks(Entry::example(0, Abandoned, 1)), (1, 2, 4, Some(9000)));
        assert_eq!(streaks(Entry::example(0, Lost, 1)), (1, 2, 4, Some(9000)));
    }

    #[test]
    fn times_come_from_wins_alone() {
        let mut entries: Vec<_> = (1..=12).map(|n| Entry::example(n, Won, n * 1000)).collect();
        entries.extend(
            [None, Some(Cause::BadLuck), Some(Cause::Mistake), Some(Cause::BadLuck)]
                .map(|cause| Entry { cause, ..Entry::example(13, Lost, 5) }),
        );
        let summary = Summary::of(&entries);
        assert_eq!(
            (summary.best, summary.median(), summary.recent_average(), summary.win_rate()),
            (Some(1000), Some(6500), Some(7500), Some(0.75))
        );
        assert_eq!((summary.mistakes, summary.bad_luck, summary.unreviewed_losses()), (1, 2, 1));
        assert_eq!(Summary::default().median(), None);
    }

    #[test]
    fn a_tie_or_too_easy_a_board_is_no_personal_best() {
        let mut entries = [50, 60, 40, 40, 1, 30].map(|ms| Entry::example(0, Won, ms));
        entries[4].figures.bbbv = 1;
        let bests = personal_bests(&entries, |entry| Some(-f64::from(entry.figures.ms)));
        let bests: Vec<bool> = bests.map(|(_, best)| best).collect();
        assert_eq!(bests, [true, false, true, false, false, true]);
        assert_eq!(Summary::of(&entries).best, Some(30));
    }
}
