//! What a player's games add up to.

use std::collections::BTreeMap;

use flagstone_coach::review::Cause;
use flagstone_engine::play::Origin;
use flagstone_engine::rules::Setup;

use super::game_summary::{Ending, GameSummary, Win};

/// How many wins the recent average takes in.
pub const RECENT: usize = 10;

/// Practice, restarts and others' replays are counted apart, and are in no other figure. The
/// player's own imported games, the `archive`, are in the times alone: people keep only their wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub games: usize,
    pub practice: usize,
    pub imported: usize,
    pub archive: usize,
    pub restarts: usize,
    pub wins: usize,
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
    pub fn of<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Self {
        let mut summary = Self::default();
        for game in games {
            summary.add(game);
        }
        summary
    }

    fn add(&mut self, game: &GameSummary) {
        if game.origin == Origin::IMPORTED {
            if game.practice {
                self.imported += 1;
            } else {
                self.archive += 1;
                self.add_time(game);
            }
        } else if game.practice {
            self.practice += 1;
            // Otherwise a hint would save a streak from any loss.
            if matches!(game.origin, Origin::FRESH | flagstone_coach::daily::FIRST_ATTEMPT) {
                self.streak = 0;
            }
        } else if game.ending == Ending::Restarted {
            self.restarts += 1;
        } else {
            self.add_counted(game);
        }
    }

    /// Adds a game that counts in every figure.
    fn add_counted(&mut self, game: &GameSummary) {
        self.games += 1;
        self.streak = if game.win().is_some() { self.streak + 1 } else { 0 };
        self.longest_streak = self.longest_streak.max(self.streak);
        match game.ending {
            Ending::Won(_) => {
                self.wins += 1;
                self.add_time(game);
            }
            Ending::Lost(cause) => {
                self.losses += 1;
                match cause {
                    Some(Cause::Mistake) => self.mistakes += 1,
                    Some(Cause::NeedlessGuess) => self.needless_guesses += 1,
                    Some(Cause::PoorGuess) => self.poor_guesses += 1,
                    Some(Cause::BadLuck) => self.bad_luck += 1,
                    None => {}
                }
            }
            Ending::Abandoned | Ending::Restarted => {}
        }
    }

    fn add_time(&mut self, game: &GameSummary) {
        let Some(Win { ms, .. }) = game.win() else { return };
        self.times.push(ms);
        if game.may_be_best() && self.best.is_none_or(|best| ms < best) {
            self.best = Some(ms);
        }
    }

    /// How many wins the times come from.
    pub fn timed(&self) -> usize {
        self.times.len()
    }

    pub fn win_rate(&self) -> Option<f64> {
        (self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }

    pub fn median(&self) -> Option<u32> {
        let last = self.times.len().checked_sub(1)?;
        let mut times = self.times.clone();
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
pub fn categories<'a>(
    games: impl IntoIterator<Item = &'a GameSummary>,
) -> BTreeMap<Setup, Summary> {
    let mut summaries = BTreeMap::<Setup, Summary>::new();
    for game in games {
        summaries.entry(game.setup).or_default().add(game);
    }
    summaries
}

/// A win with its place in the player's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DatedWin {
    pub win: Win,
    /// When it began, in Unix milliseconds.
    pub started: i64,
    /// Whether it was a personal best when it was played.
    pub is_best: bool,
}

/// One category's wins. A personal best is one whose `merit` is higher than any before it.
pub fn personal_bests<'a>(
    games: impl IntoIterator<Item = &'a GameSummary>,
    merit: impl Fn(Win) -> Option<f64>,
) -> impl Iterator<Item = DatedWin> {
    let mut record = f64::NEG_INFINITY;
    games.into_iter().filter_map(move |game| {
        let win = game.win()?;
        let mut is_best = false;
        if let Some(merit) = merit(win)
            && game.may_be_best()
            && merit > record
        {
            record = merit;
            is_best = true;
        }
        Some(DatedWin { win, started: game.started, is_best })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Entry;
    use crate::store::Outcome::{self, Abandoned, Lost, Won};

    fn summaries<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<GameSummary> {
        entries.into_iter().map(GameSummary::from).collect()
    }

    fn practice(origin: Origin, outcome: Outcome) -> Entry {
        Entry { origin, practice: true, ..Entry::example(0, outcome, 1) }
    }

    #[test]
    fn only_practice_that_began_as_a_real_game_ends_a_streak() {
        let win = Entry::example(0, Won, 9000);
        let streaks = |between: Entry| {
            let summary = Summary::of(&summaries([&win, &win, &between, &win]));
            (summary.streak, summary.longest_streak, summary.games, summary.best)
        };
        assert_eq!(streaks(practice(Origin::RETRY, Lost)), (3, 3, 3, Some(9000)));
        assert_eq!(streaks(practice(Origin::IMPORTED, Won)), (3, 3, 3, Some(9000)));
        assert_eq!(streaks(practice(Origin::FRESH, Won)), (1, 2, 3, Some(9000)));
        assert_eq!(streaks(Entry::example(0, Abandoned, 1)), (1, 2, 4, Some(9000)));
        assert_eq!(streaks(Entry::example(0, Lost, 1)), (1, 2, 4, Some(9000)));
        let mut restart = Entry::example(0, Abandoned, 2999);
        restart.figures.bbbv_solved = 9;
        assert_eq!(streaks(restart.clone()), (3, 3, 3, Some(9000)));
        restart.figures.ms = 3000;
        assert_eq!(streaks(restart), (1, 2, 4, Some(9000)));
        assert_eq!(streaks(practice(Origin::IMPORTED, Won).claimed()), (3, 3, 3, Some(1)));
        assert_eq!(streaks(practice(Origin::IMPORTED, Lost).claimed()), (3, 3, 3, Some(9000)));
    }

    #[test]
    fn times_come_from_wins_alone() {
        let mut entries: Vec<_> = (1..=12).map(|n| Entry::example(n, Won, n * 1000)).collect();
        entries.extend(
            [None, Some(Cause::BadLuck), Some(Cause::Mistake), Some(Cause::BadLuck)]
                .map(|cause| Entry { cause, ..Entry::example(13, Lost, 5) }),
        );
        let summary = Summary::of(&summaries(&entries));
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
        let games = summaries(&entries);
        let bests: Vec<bool> = personal_bests(&games, |win| Some(-f64::from(win.ms)))
            .map(|dated| dated.is_best)
            .collect();
        assert_eq!(bests, [true, false, true, false, false, true]);
        assert_eq!(Summary::of(&summaries(&entries)).best, Some(30));
    }
}
