//! The high score tables, and their form in GSettings.

use std::collections::BTreeMap;

use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;
use gtk::gio::{self, prelude::*};

use crate::store::history::columns::{marks_from_bits, marks_to_bits};
use crate::store::history::score::{HighScore, PLACES};
use crate::store::settings;

/// A score in GSettings: the game's id, its milliseconds, the date, the name and the marks.
type Stored = (String, u32, i64, String, u32);

/// Each category's best scores, fastest first. A category that a later release wrote is kept
/// as it is, and not shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tables(BTreeMap<String, Vec<HighScore>>);

impl Tables {
    pub fn read(settings: &gio::Settings) -> Self {
        let mut tables = Self::default();
        for (category, scores) in settings.get::<BTreeMap<String, Vec<Stored>>>("scores") {
            for (game, ms, date, name, marks) in scores {
                if let Ok(game) = game.parse() {
                    tables.insert(
                        &category,
                        HighScore { game, ms, date, name, marks: marks_from_bits(marks) },
                    );
                }
            }
        }
        tables
    }

    pub fn write(&self, settings: &gio::Settings) {
        let stored = |score: &HighScore| {
            let HighScore { game, ms, date, name, marks } = score.clone();
            (game.to_string(), ms, date, name, marks_to_bits(marks))
        };
        let tables: BTreeMap<String, Vec<Stored>> = self
            .0
            .iter()
            .map(|(key, scores)| (key.clone(), scores.iter().map(stored).collect()))
            .collect();
        settings::set(settings, "scores", tables);
    }

    /// Adds a score if it is good enough, in place of any other of the same game.
    pub fn insert(&mut self, category: &str, score: HighScore) {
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

    pub fn table(&self, category: Setup) -> &[HighScore] {
        self.0.get(&category.to_string()).map_or(&[], Vec::as_slice)
    }

    pub fn scores_mut(&mut self) -> impl Iterator<Item = &mut HighScore> {
        self.0.values_mut().flatten()
    }

    /// The tables that have scores, from the smallest board up.
    pub fn iter(&self) -> impl Iterator<Item = (Setup, &[HighScore])> {
        let known = self.0.iter().filter_map(|(key, table)| Some((key.parse().ok()?, &table[..])));
        known.collect::<BTreeMap<Setup, _>>().into_iter()
    }
}

#[cfg(test)]
mod tests {
    use flagstone_engine::play::Marks;

    use super::*;

    #[test]
    fn a_table_keeps_the_ten_fastest_and_a_tie_goes_to_the_earlier() {
        let mut tables = Tables::default();
        let category = Setup::default();
        for game in (0..24).rev().chain(0..24) {
            let score = HighScore {
                game: GameId(game.into()),
                ms: 1000 + game / 2,
                date: -i64::from(game),
                name: String::new(),
                marks: Marks::default(),
            };
            tables.insert(&category.to_string(), score);
        }
        let games: Vec<_> = tables.table(category).iter().map(|score| score.game.0).collect();
        assert_eq!(games, [1, 0, 3, 2, 5, 4, 7, 6, 9, 8]);
    }
}
