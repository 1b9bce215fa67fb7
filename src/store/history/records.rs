//! A player's records on one board.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::brief::{GameSummary, Win};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum RecordKind {
    Time,
    Speed,
    Efficiency,
}

impl RecordKind {
    /// Higher is better.
    pub fn merit(self, win: Win) -> Option<f64> {
        match self {
            Self::Time => Some(-f64::from(win.ms)),
            Self::Speed => win.bbbv_per_second(),
            Self::Efficiency => win.efficiency(),
        }
    }
}

/// A win, and the game that it was.
pub type Holder = (Win, GameSummary);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// For each feat, and whether no flag was used.
    pub best: BTreeMap<(RecordKind, bool), Holder>,
    /// The best time for each 3BV.
    pub by_bbbv: BTreeMap<usize, Holder>,
}

impl Records {
    /// Takes games in the order in which they were played, since a tie goes to the earlier.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Self {
        let mut records = Self::default();
        for (win, &game) in games.into_iter().filter_map(|game| Some((game.win()?, game))) {
            let challenge = |feat: RecordKind, holder: &mut Holder| {
                if feat.merit(win) > feat.merit(holder.0) {
                    *holder = (win, game);
                }
            };
            challenge(RecordKind::Time, records.by_bbbv.entry(win.bbbv).or_insert((win, game)));
            for &feat in RecordKind::VARIANTS
                .iter()
                .filter(|it| game.may_be_best() && it.merit(win).is_some())
            {
                challenge(
                    feat,
                    records.best.entry((feat, game.marks.no_flags)).or_insert((win, game)),
                );
            }
        }
        records
    }

    /// The best time, with flags or without.
    pub fn fastest(&self) -> Option<Win> {
        let times = self.best.iter().filter(|(key, _)| key.0 == RecordKind::Time);
        times.map(|(_, holder)| holder.0).min_by_key(|win| win.ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Entry, Outcome};

    #[test]
    fn each_feat_has_its_own_holder_with_flags_and_without() {
        // Time, 3BV, clicks, and whether it had no flag. The last board is too easy for a record.
        let wins = [
            (5000, 10, 20, false),
            (6000, 30, 40, false),
            (9000, 30, 15, false),
            (7000, 10, 12, true),
            (1, 1, 1, true),
        ];
        let games = Vec::from_iter((0..).zip(wins).map(|(n, (ms, bbbv, clicks, no_flags))| {
            let mut entry = Entry::example(n, Outcome::Won, ms);
            (entry.figures.bbbv, entry.figures.clicks.left, entry.marks.no_flags) =
                (bbbv, clicks, no_flags);
            GameSummary::from(&entry)
        }));
        let records = Records::of(&games);
        assert_eq!(Vec::from_iter(records.best.values().map(|it| it.0.game.0)), [0, 3, 1, 3, 2, 3]);
        let times = records.by_bbbv.iter().map(|(&bbbv, holder)| (bbbv, holder.0.ms));
        assert_eq!(Vec::from_iter(times), [(1, 1), (10, 5000), (30, 6000)]);
    }
}
