//! The high score tables, and their form in GSettings.

use std::collections::BTreeMap;

use flagstone_engine::play::{GameId, Marks};
use flagstone_engine::rules::Setup;
use gtk::gio::{self, prelude::*};

use crate::store::settings;

/// How many scores a table holds.
pub const PLACES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub game: GameId,
    pub ms: u32,
    /// When the game ended, in Unix milliseconds.
    pub date: i64,
    pub name: String,
    pub marks: Marks,
}

/// Game id, milliseconds, date, name and marks.
type Stored = (String, u32, i64, String, u32);

/// Each category's best scores, fastest first. A category that a later release wrote is kept
/// as it is, and not shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tables(BTreeMap<String, Vec<Score>>);

impl Tables {
    pub fn read(settings: &gio::Settings) -> Self {
        let mut tables = Self::default();
        for (category, scores) in settings.get::<BTreeMap<String, Vec<Stored>>>("scores") {
            for (game, ms, date, name, marks) in scores {
                if let Ok(game) = game.parse() {
                    tables.insert(
                        &category,
                        Score { game, ms, date, name, marks: marks_from_bits(marks) },
                    );
                }
            }
        }
        tables
    }

    pub fn write(&self, settings: &gio::Settings) {
        let stored =
            |s: &Score| (s.game.to_string(), s.ms, s.date, s.name.clone(), marks_to_bits(s.marks));
        let tables: BTreeMap<String, Vec<Stored>> = self
            .0
            .iter()
            .map(|(key, scores)| (key.clone(), scores.iter().map(stored).collect()))
            .collect();
        settings::set(settings, "scores", tables);
    }

    /// Adds a score if it is good enough, in place of any other of the same game.
    pub fn insert(&mut self, category: &str, score: Score) {
        let table = self.0.entry(category.to_owned()).or_default();
        table.retain(|other| other.game != score.game);
        table.push(score);
        table.sort_by_key(|score| (score.ms, score.date, score.game));
        table.truncate(PLACES);
    }

    pub fn remove(&mut self, games: &[GameId]) {
        self.0.retain(|_, table| {
            table.retain(|score| !games.contains(&score.game));
            !table.is_empty()
        });
    }

    pub fn table(&self, category: Setup) -> &[Score] {
        self.0.get(&category.to_string()).map_or(&[], Vec::as_slice)
    }

    pub fn scores_mut(&mut self) -> impl Iterator<Item = &mut Score> {
        self.0.values_mut().flatten()
    }

    /// The tables that have scores, from the smallest board up.
    pub fn iter(&self) -> impl Iterator<Item = (Setup, &[Score])> {
        let known = self.0.iter().filter_map(|(key, table)| Some((key.parse().ok()?, &table[..])));
        known.collect::<BTreeMap<Setup, _>>().into_iter()
    }
}

pub fn marks_to_bits(marks: Marks) -> u32 {
    u32::from(marks.paused)
        | u32::from(marks.aided) << 1
        | u32::from(marks.no_flags) << 2
        | u32::from(marks.classic) << 5
}

pub fn marks_from_bits(bits: u32) -> Marks {
    Marks {
        paused: bits & 1 != 0,
        aided: bits & 2 != 0,
        no_flags: bits & 4 != 0,
        classic: bits & 32 != 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_the_ten_fastest_and_a_tie_goes_to_the_earlier() {
        let (mut tables, category) = (Tables::default(), Setup::default());
        for game in (0..24).rev().chain(0..24) {
            let (ms, date) = (1000 + game / 2, -i64::from(game));
            let score = Score {
                game: GameId(game.into()),
                ms,
                date,
                name: String::new(),
                marks: Marks::default(),
            };
            tables.insert(&category.to_string(), score);
        }
        let games: Vec<_> = tables.table(category).iter().map(|score| score.game.0).collect();
        assert_eq!(games, [1, 0, 3, 2, 5, 4, 7, 6, 9, 8]);
    }
}
