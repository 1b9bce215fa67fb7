//! A player's records on one board.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::game_summary::{GameSummary, Win};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum RecordKind {
    Time,
    Speed,
    Efficiency,
}

impl RecordKind {
    /// How good a win is by this measure. Higher is better.
    pub fn merit(self, win: Win) -> Option<f64> {
        match self {
            Self::Time => Some(-f64::from(win.ms)),
            Self::Speed => win.bbbv_per_second(),
            Self::Efficiency => win.efficiency(),
        }
    }
}

/// What a record is for. Play without flags has records of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordClass {
    pub kind: RecordKind,
    pub no_flags: bool,
}

/// The win that holds a record, and the game that it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder {
    pub win: Win,
    pub game: GameSummary,
}

impl Holder {
    fn give_way_if_beaten(&mut self, challenger: Self, kind: RecordKind) {
        if kind.merit(challenger.win) > kind.merit(self.win) {
            *self = challenger;
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    pub best: BTreeMap<RecordClass, Holder>,
    /// The best time for each 3BV.
    pub by_bbbv: BTreeMap<usize, Holder>,
}

impl Records {
    /// Takes games in the order in which they were played, since a tie goes to the earlier.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Self {
        let mut records = Self::default();
        for &game in games {
            let Some(win) = game.win() else { continue };
            let challenger = Holder { win, game };
            let holder = records.by_bbbv.entry(win.bbbv).or_insert(challenger);
            holder.give_way_if_beaten(challenger, RecordKind::Time);
            if !game.may_be_best() {
                continue;
            }
            for &kind in RecordKind::VARIANTS {
                if kind.merit(win).is_some() {
                    let class = RecordClass { kind, no_flags: game.marks.no_flags };
                    let holder = records.best.entry(class).or_insert(challenger);
                    holder.give_way_if_beaten(challenger, kind);
                }
            }
        }
        records
    }

    /// The best time, with flags or without.
    pub fn fastest(&self) -> Option<Win> {
        let times = self.best.iter().filter(|(class, _)| class.kind == RecordKind::Time);
        times.map(|(_, holder)| holder.win).min_by_key(|win| win.ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Entry, Outcome};

    #[test]
    fn each_kind_has_its_own_holder_with_flags_and_without() {
        // Time, 3BV, clicks, and whether it had no flag. The last board is too easy for a record.
        let wins = [
            (5000, 10, 20, false),
            (6000, 30, 40, false),
            (9000, 30, 15, false),
            (7000, 10, 12, true),
            (1, 1, 1, true),
        ];
        let mut games = Vec::new();
        for (n, (ms, bbbv, clicks, no_flags)) in (0..).zip(wins) {
            let mut entry = Entry::example(n, Outcome::Won, ms);
            entry.figures.bbbv = bbbv;
            entry.figures.clicks.left = clicks;
            entry.marks.no_flags = no_flags;
            games.push(GameSummary::from(&entry));
        }
        let records = Records::of(&games);
        let holders: Vec<_> = records.best.values().map(|holder| holder.win.game.0).collect();
        assert_eq!(holders, [0, 3, 1, 3, 2, 3]);
        let times: Vec<_> =
            records.by_bbbv.iter().map(|(&bbbv, holder)| (bbbv, holder.win.ms)).collect();
        assert_eq!(times, [(1, 1), (10, 5000), (30, 6000)]);
    }
}
