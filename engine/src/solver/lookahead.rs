//! Scores guesses by the chance of surviving both them and the move after, and decides between
//! close ones by their signs.

use super::budget::{Budget, CountError};
use super::clues::Clues;
use super::count::GroupOdds;
use super::fitted::WEIGHTS;
use super::knowledge::Knowledge;
use super::regions::outliers;
use super::signs::{AfterGuess, OUTCOME_SIGNS, SIGNS, distances_to_clues, place_signs};
use super::survey::Survey;
use super::threats::{Threat, Trap};
use super::weight::Weight;
use crate::rules::Cell;

/// Signs hardly ever make up for a score that is this much less than the best.
pub(super) const CLOSE: f64 = 0.05;

/// Scores that differ by less than this count as equal.
const ROUNDING: f64 = 1e-9;
/// A cell is a candidate if its safety, times its relief, is at least this share of the highest.
const MIN_CANDIDATE_SHARE: f64 = 0.85;
/// How many of the free cells beside the frontier are candidates.
const MAX_BESIDE: usize = 14;
/// How many inland cells are compared by their distance from the numbers.
const MAX_INLAND: usize = 100;
/// The numbers that a guess may show are left uncounted once their chances add up to less than
/// this.
const NEGLIGIBLE: f64 = 0.002;

/// A guess, with what is to be said for it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredGuess {
    /// The cell to open.
    pub cell: Cell,
    /// The chance that it is no mine.
    pub safety: f64,
    /// The chance that it shows a safe cell, if survived.
    pub progress: f64,
    /// The factor by which it lessens the cost of 50/50s to come.
    pub relief: f64,
    /// About the chance of surviving both it and the move after, times its relief.
    pub score: f64,
    /// The score and what the signs add. Only its difference from a rival's means anything.
    pub worth: f64,
    /// The signs of its outcomes, averaged, and then the signs of its place.
    pub signs: [f64; SIGNS],
}

/// A number that a guess may show.
struct ShownNumber {
    number: usize,
    chance: f64,
    /// The odds once it has been seen.
    odds: GroupOdds,
}

/// What may follow a guess.
struct Forecast {
    /// The mean outlook over all that the cell may show, where a mine counts as 0.
    outlook: f64,
    outcomes: Vec<ShownNumber>,
}

/// Weighs the guesses of one position, as far as one budget reaches.
pub(super) struct Lookahead<'a> {
    known: &'a Knowledge,
    clues: &'a Clues,
    odds: &'a GroupOdds,
    /// All the unknown cells.
    cells: &'a [Cell],
    /// The cells that tell nothing or can wait, ascending. They are no guess, now or next.
    idle: Vec<Cell>,
    threats: Vec<Threat<'a>>,
    budget: Budget,
}

impl<'a> Lookahead<'a> {
    /// `cells` are all that are unknown.
    pub fn new(
        known: &'a Knowledge,
        survey: &'a Survey,
        cells: &'a [Cell],
        traps: &'a [Trap],
    ) -> Self {
        let Survey { clues, odds, .. } = survey;
        let mut idle = outliers(known, cells);
        idle.extend(cells.iter().filter(|&&cell| tells_nothing(known, clues, odds, cell)));
        idle.sort_unstable();
        idle.dedup();
        let threats = Threat::all(traps, survey, &mut Budget::threats());
        Self { known, clues, odds, cells, idle, threats, budget: Budget::guess() }
    }

    /// The guess of the highest worth. `None` if no guess tells anything.
    pub fn best(&mut self) -> Option<Cell> {
        let slack = if self.uses_signs() { CLOSE } else { 0.0 };
        let guesses = self.rivals(slack);
        let mut best = guesses.first()?;
        for guess in &guesses[1..] {
            if guess.worth > best.worth + ROUNDING {
                best = guess;
            }
        }
        Some(best.cell)
    }

    /// The weights of the signs were fitted on squares. They help on hexagons, but mislead in a
    /// cube.
    fn uses_signs(&self) -> bool {
        !self.known.grid().is_layered()
    }

    /// The guesses that tell anything and score within `slack` of the best.
    pub fn rivals(&mut self, slack: f64) -> Vec<ScoredGuess> {
        let mut min_score = 0.0;
        let mut rivals = Vec::new();
        for cell in self.candidates() {
            match self.score(cell, min_score) {
                Ok(Some(guess)) => {
                    min_score = f64::max(min_score, guess.score * (1.0 - slack));
                    rivals.push(guess);
                }
                Ok(None) => {}
                Err(_) => break,
            }
        }
        rivals.retain(|guess| guess.score >= min_score);
        rivals
    }

    /// Scores a guess. `None` if it tells nothing, or its score is no higher than `to_beat`.
    pub fn score(&mut self, cell: Cell, to_beat: f64) -> Result<Option<ScoredGuess>, CountError> {
        self.budget.spend(self.threats.len() + 1)?;
        let safety = 1.0 - self.odds.of(cell);
        let relief = self.relief(cell);
        let Some(Forecast { outlook, outcomes }) = self.forecast(cell, to_beat / relief)? else {
            return Ok(None);
        };

        let mut progress = 0.0;
        let mut signs = [0.0; SIGNS];
        let total_chance: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
        let known = self.known;
        let clues = self.clues_with_number(cell);
        for ShownNumber { number, chance, odds } in &outcomes {
            if odds.has_safe_cell() {
                progress += chance / total_chance;
            }
            if self.uses_signs() {
                let after = AfterGuess { known, clues: &clues, odds, guess: cell, number: *number };
                for (mean, sign) in signs.iter_mut().zip(after.signs()) {
                    *mean += chance / total_chance * sign;
                }
            }
        }
        if self.uses_signs() {
            let place = place_signs(known, self.clues, self.odds, &self.threats, cell, outlook);
            signs[OUTCOME_SIGNS..].copy_from_slice(&place);
        }
        let score = outlook * relief;
        let bonus: f64 = signs.iter().zip(WEIGHTS).map(|(sign, weight)| sign * weight).sum();
        Ok(Some(ScoredGuess { cell, safety, progress, relief, score, worth: score + bonus, signs }))
    }

    fn relief(&self, cell: Cell) -> f64 {
        let safety = 1.0 - self.odds.of(cell);
        self.threats.iter().map(|threat| threat.relief(cell, safety)).product()
    }

    /// The cells that are nearly as safe as any, counting their relief, and the safest first.
    fn candidates(&self) -> Vec<Cell> {
        let mut candidates = Vec::new();
        for cell in self.shortlist() {
            // It is rounded, so that equals stay in the shortlist's order.
            let promise = ((1.0 - self.odds.of(cell)) * self.relief(cell) / ROUNDING).round();
            candidates.push((promise, cell));
        }
        candidates.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let Some(&(max_promise, _)) = candidates.first() else {
            return Vec::new();
        };
        candidates
            .into_iter()
            .take_while(|&(promise, _)| promise >= MIN_CANDIDATE_SHARE * max_promise)
            .map(|(_, cell)| cell)
            .collect()
    }

    /// Every cell of the frontier that is not idle, then a few beside it, then a few inland.
    fn shortlist(&self) -> Vec<Cell> {
        let mut frontier = Vec::new();
        // Each of these comes after the number of its free neighbours, to be sorted by that.
        let mut beside = Vec::new();
        // Away from all numbers, cells differ mostly in how many neighbours they have. So this
        // keeps only those with the fewest.
        let mut inland = Vec::new();
        let mut inland_neighbours = usize::MAX;
        for &cell in self.cells {
            if self.idle.binary_search(&cell).is_ok() {
                continue;
            }
            if !self.odds.is_free(cell) {
                frontier.push(cell);
                continue;
            }
            let mut unknown = 0;
            let mut free = 0;
            self.known.grid().each_neighbour(cell, |other| {
                let is_unknown = self.known.is_unknown(other);
                unknown += usize::from(is_unknown);
                free += usize::from(is_unknown && self.odds.is_free(other));
            });
            if free < unknown {
                beside.push((free, cell));
            } else if free <= inland_neighbours {
                if free < inland_neighbours {
                    inland.clear();
                    inland_neighbours = free;
                }
                inland.push(cell);
            }
        }
        beside.sort_unstable();
        beside.truncate(MAX_BESIDE);
        // Of the inland cells, the two nearest to the numbers and the furthest are kept.
        inland.truncate(MAX_INLAND);
        inland.sort_by_cached_key(|&cell| distances_to_clues(self.known, self.clues, cell).min());
        if inland.len() > 3 {
            inland.drain(2..inland.len() - 1);
        }
        let mut shortlist = frontier;
        shortlist.extend(beside.into_iter().map(|(_, cell)| cell));
        shortlist.extend(inland);
        shortlist
    }

    /// The clues once a cell is open. The last is its own, and has yet to be given its number.
    fn clues_with_number(&self, cell: Cell) -> Clues {
        let mut clues = self.clues.without(cell);
        clues.push(self.known.unknown_around(cell), 0);
        clues
    }

    /// Counts the position after each number that a cell may show. `None` if the cell tells
    /// nothing, or its outlook is no higher than `to_beat`.
    fn forecast(&mut self, cell: Cell, to_beat: f64) -> Result<Option<Forecast>, CountError> {
        let safety = 1.0 - self.odds.of(cell);
        // No outlook is above 1, so this upper bound falls to the mean as the outcomes are counted.
        let mut bound = safety;
        let mut uncounted = safety;
        let around = self.known.unknown_around(cell);
        if bound <= to_beat + ROUNDING || around.is_empty() {
            return Ok(None);
        }
        let mut clues = self.clues_with_number(cell);
        // The likeliest numbers lower the bound the most, so they go first.
        let expected: f64 = around.iter().map(|&other| self.odds.of(other)).sum();
        let mut numbers: Vec<usize> = (0..=around.len()).collect();
        let surprise = |number: usize| (number as f64 - expected).abs();
        numbers.sort_unstable_by(|&a, &b| surprise(a).total_cmp(&surprise(b)));
        let mut outcomes = Vec::new();
        for number in numbers {
            clues.set_last_mines(number);
            let odds = match GroupOdds::new(&clues, &mut self.budget) {
                Ok(odds) => odds,
                Err(CountError::Impossible) => continue,
                Err(error) => return Err(error),
            };
            let chance = odds.layouts.share_of(self.odds.layouts);
            bound -= chance * (1.0 - self.outlook(cell, &odds));
            uncounted -= chance;
            let is_only_number = chance > safety - ROUNDING;
            if bound <= to_beat + ROUNDING || is_only_number {
                return Ok(None);
            }
            outcomes.push(ShownNumber { number, chance, odds });
            if uncounted < NEGLIGIBLE {
                break;
            }
        }
        Ok(Some(Forecast { outlook: bound, outcomes }))
    }

    /// How good the position after a guess is for the next move, up to 1.
    fn outlook(&self, guess: Cell, odds: &GroupOdds) -> f64 {
        if odds.layouts.narrow() < 1.5 {
            return 1.0;
        }
        // For each group, this is how many of its cells are not idle.
        let mut useful: Vec<usize> =
            (0..odds.groups.len()).map(|group| odds.groups.size(group)).collect();
        for &cell in &self.idle {
            if cell != guess {
                useful[odds.groups.of(cell)] -= 1;
            }
        }
        let mut best_safety = 0.5;
        let mut second_safety = 0.5;
        let mut safe = 0;
        for (&cells, &chance) in useful.iter().zip(&odds.chances) {
            if chance == 0.0 {
                safe += cells;
            }
            for _ in 0..cells.min(2) {
                second_safety = f64::max(second_safety, f64::min(best_safety, 1.0 - chance));
                best_safety = f64::max(best_safety, 1.0 - chance);
            }
        }
        let blend = best_safety + 0.2 * (second_safety - best_safety);
        if safe == 0 { blend * (1.0 - 0.03) } else { blend * (1.0 - 0.01 / safe as f64) }
    }
}

/// Whether a cell's number is plainly known in advance: it sees nothing, or just what a clue sees.
fn tells_nothing(known: &Knowledge, clues: &Clues, odds: &GroupOdds, cell: Cell) -> bool {
    crate::work::checkpoint_at(cell);
    let around = known.unknown_around(cell);
    let Some(&first) = around.first() else {
        return true;
    };
    odds.groups.clues_of(odds.groups.of(first)).any(|clue| {
        let others = clues.cells_in(clue).filter(|&other| other != cell);
        others.eq(around.iter().copied())
    })
}
