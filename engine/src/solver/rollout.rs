//! What guesses are really worth: at each guess of a game, its rivals are played out too.
//!
//! All are played on the game's own layout, which is an even draw from those that fit the position.
//! Only the scorer here sees it, never the player.

use rustc_hash::FxHashMap;

use super::analysis::Survey;
use super::coin_flips::twins;
use super::guess::{Method, first_move, guess, safest};
use super::knowledge::{Fact, Knowledge};
use super::lookahead::{Appraisal, CLOSE, appraise};
use crate::generate::{Spare, uniform};
use crate::random::Rng;
use crate::rules::{Cell, Grid, Layout};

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

const FITS: &str = "the hidden layout fits";

/// The guesses of game number `game` of a seeded series.
pub fn trials(grid: Grid, mines: usize, spare: Spare, seed: u64, game: u64) -> Vec<Trial> {
    let start = first_move(grid, mines, spare);
    let layout = uniform(grid, mines, start, spare, &mut Rng::stream(seed, game));
    let mut scorer = Scorer { layout, seen: FxHashMap::default() };
    let (mut known, mut cell, mut found) = (Knowledge::covered(grid, mines), start, Vec::new());
    while !scorer.layout.is_mine(cell)
        && let Some(survey) = scorer.advance(&mut known, cell)
    {
        let Survey { clues, odds, .. } = &survey;
        let method;
        (cell, method) = guess(&known, &survey).expect(FITS);
        let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
        let mut rivals = Vec::new();
        if method == Method::Lookahead {
            rivals = appraise(&known, clues, odds, &cells, &twins(&known, odds, &cells), CLOSE);
            rivals.sort_by(|a, b| b.score.total_cmp(&a.score));
            rivals.truncate(7);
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

/// A rough chance of winning after a guess. An error in it adds noise, but no bias.
fn prospect(known: &Knowledge) -> f64 {
    let share = known.cells(Fact::Unknown).count() as f64 / known.grid().cells() as f64;
    0.75 - 0.24 * share.sqrt()
}

struct Scorer {
    layout: Layout,
    /// The value of each position that needed a guess: rivals soon run into the same ones.
    seen: FxHashMap<Vec<Fact>, f64>,
}

impl Scorer {
    /// Opens a safe cell and all that follows from it. `None` if that wins.
    fn advance(&self, known: &mut Knowledge, cell: Cell) -> Option<Survey> {
        known.decide(cell, false);
        loop {
            while let Some(cell) = known.take_safe() {
                known.open(cell, self.layout.number(cell));
                known.propagate().expect(FITS);
            }
            known.cells(Fact::Unknown).find(|&cell| !self.layout.is_mine(cell))?;
            let survey = Survey::new(known).expect(FITS);
            if !survey.decide(known).expect(FITS) && !known.has_safe() {
                return Some(survey);
            }
        }
    }

    /// The result of a guess and of the solver's play after it, less the luck of each guess.
    fn value(&mut self, known: &Knowledge, cell: Cell, risk: f64) -> f64 {
        if self.layout.is_mine(cell) {
            return prospect(known) * (1.0 - risk);
        }
        let luck = prospect(known) * risk;
        let mut known = known.clone();
        let Some(survey) = self.advance(&mut known, cell) else { return 1.0 - luck };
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
