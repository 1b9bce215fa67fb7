//! What guesses are really worth: at each guess of a game, its rivals are played out too.
//!
//! All are played on the game's own layout, which is an even draw from those that fit the position.
//! Only the scorer here sees it, never the player.

use rustc_hash::FxHashMap;

use super::guess::{Method, guess, safest};
use super::knowledge::{Fact, Knowledge};
use super::lookahead::{Appraisal, CLOSE, Judge};
use super::player::{FITS, advance, deal, prospect};
use super::threats::traps;
use crate::generate::Rule;
use crate::rules::{Board, Cell, Grid};

/// One guess. Each value is a noisy but unbiased measure of the chance of winning.
pub struct Trial {
    pub method: &'static str,
    pub risk: f64,
    pub value: f64,
    /// Of the safest cell.
    pub safest: f64,
    /// The cells that are still unknown.
    pub unknown: usize,
    /// About the chance of winning if the guess is survived.
    pub prospect: f64,
    /// The best few by looking ahead.
    pub rivals: Vec<(Appraisal, f64)>,
}

/// The guesses of game number `game` of a seeded series.
pub fn trials(grid: Grid, mines: usize, spare: Rule, seed: u64, game: u64) -> Vec<Trial> {
    let (layout, start) = deal(grid, mines, spare, seed, game);
    let mut scorer = Scorer { layout, seen: FxHashMap::default() };
    let (mut known, mut cell, mut found) = (Knowledge::covered(grid, mines), start, Vec::new());
    while !scorer.layout.is_mine(cell)
        && let Some(survey) = advance(&mut known, &scorer.layout, cell)
    {
        let odds = &survey.odds;
        let method;
        (cell, method) = guess(&known, &survey).expect(FITS);
        let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
        let mut rivals = Vec::new();
        if method == Method::Lookahead {
            let traps = traps(&known, odds, &cells);
            rivals = Judge::new(&known, &survey, &cells, &traps).rivals(CLOSE);
            rivals.sort_by(|a, b| b.score.total_cmp(&a.score));
            rivals.truncate(6);
        }
        let mut value = |cell| scorer.value(&known, cell, odds.of(cell));
        found.push(Trial {
            method: method.into(),
            risk: odds.of(cell),
            value: value(cell),
            safest: value(safest(&known, |cell| odds.of(cell)).expect(FITS)),
            unknown: cells.len(),
            prospect: prospect(&known),
            rivals: rivals.into_iter().map(|rival| (rival.clone(), value(rival.cell))).collect(),
        });
    }
    found
}

struct Scorer {
    layout: Board,
    /// The value of each position that needed a guess: rivals soon run into the same ones.
    seen: FxHashMap<Vec<Fact>, f64>,
}

impl Scorer {
    /// The result of a guess and of the solver's play after it, less the luck of each guess.
    fn value(&mut self, known: &Knowledge, cell: Cell, risk: f64) -> f64 {
        if self.layout.is_mine(cell) {
            return prospect(known) * (1.0 - risk);
        }
        let luck = prospect(known) * risk;
        let mut known = known.clone();
        let Some(survey) = advance(&mut known, &self.layout, cell) else { return 1.0 - luck };
        if let Some(value) = self.seen.get(known.facts()) {
            return value - luck;
        }
        let value = match guess(&known, &survey).expect(FITS) {
            (_, Method::EndGame(wins)) => wins,
            (cell, _) => self.value(&known, cell, survey.odds.of(cell)),
        };
        self.seen.insert(known.facts().to_vec(), value);
        value - luck
    }
}
