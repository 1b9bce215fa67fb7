//! Scores guesses by the chance of surviving both them and the move after, and decides between close
//! ones by their signs.

use super::analysis::Survey;
use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::count::Odds;
use super::fitted::WEIGHTS;
use super::groups::FREE;
use super::knowledge::Knowledge;
use super::regions::outliers;
use super::signs::{OF_OUTCOME, Outcome, SIGNS, of_place, steps};
use super::threats::{Threat, Trap};
use super::weight::Weight;
use crate::rules::Cell;

/// A guess, with what is to be said for it.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub cell: Cell,
    pub safety: f64,
    /// The chance that it shows a safe cell, if survived.
    pub progress: f64,
    /// The factor by which it lessens the cost of 50/50s to come.
    pub relief: f64,
    /// About the chance of surviving both it and the move after, times its relief.
    pub score: f64,
    /// The score and what the signs add. Only its difference from a rival's means anything.
    pub worth: f64,
    /// Those of its outcomes, averaged, and then those of its place.
    pub signs: [f64; SIGNS],
}

/// Signs hardly ever make up for a score that is this much less than the best.
pub const CLOSE: f64 = 0.05;

const ROUNDING: f64 = 1e-9;

/// A number that a guess may show.
struct Shown {
    number: usize,
    chance: f64,
    odds: Odds,
}

/// Weighs the guesses of one position, as far as one budget reaches.
pub struct Judge<'a> {
    known: &'a Knowledge,
    clues: &'a Clues,
    odds: &'a Odds,
    cells: &'a [Cell],
    /// The cells that tell nothing or can wait, ascending. They are no guess, now or next.
    idle: Vec<Cell>,
    threats: Vec<Threat<'a>>,
    budget: Budget,
}

impl<'a> Judge<'a> {
    /// `cells` are all that are unknown.
    pub fn new(
        known: &'a Knowledge,
        survey: &'a Survey,
        cells: &'a [Cell],
        traps: &'a [Trap],
    ) -> Self {
        let Survey { clues, odds, .. } = survey;
        let mut idle = outliers(known, cells);
        idle.extend(cells.iter().filter(|&&cell| is_mute(known, clues, odds, cell)));
        idle.sort_unstable();
        idle.dedup();
        let threats = Threat::all(traps, survey, &mut Budget::threats());
        Self { known, clues, odds, cells, idle, threats, budget: Budget::guess() }
    }

    /// `None` if no guess tells anything.
    pub fn best(&mut self) -> Option<Cell> {
        let guesses = self.rivals(if self.has_signs() { CLOSE } else { 0.0 }).into_iter();
        let best =
            guesses.reduce(|best, it| if it.worth > best.worth + ROUNDING { it } else { best });
        best.map(|guess| guess.cell)
    }

    /// The weights were fitted on squares. They help on hexagons, but mislead in a cube.
    fn has_signs(&self) -> bool {
        !self.known.grid().is_layered()
    }

    /// The guesses that tell anything and score within `slack` of the best.
    pub fn rivals(&mut self, slack: f64) -> Vec<Appraisal> {
        let (mut least, mut found) = (0.0, Vec::new());
        for cell in self.candidates() {
            match self.appraise(cell, least) {
                Ok(Some(guess)) => {
                    least = f64::max(least, guess.score * (1.0 - slack));
                    found.push(guess);
                }
                Ok(None) => {}
                Err(_) => break,
            }
        }
        found.retain(|guess| guess.score >= least);
        found
    }

    /// A guess, if it tells anything and its score beats `beat`.
    pub fn appraise(&mut self, cell: Cell, beat: f64) -> Result<Option<Appraisal>, Failure> {
        self.budget.spend(self.threats.len() + 1)?;
        let (safety, relief) = (1.0 - self.odds.of(cell), self.relief(cell));
        let Some((plain, outcomes)) = self.score(cell, beat / relief)? else { return Ok(None) };
        let (mut progress, mut signs) = (0.0, [0.0; SIGNS]);
        let seen: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
        let (known, clues) = (self.known, &self.with_number(cell));
        for Shown { number, chance, odds } in &outcomes {
            let is_safe = |group| odds.groups.size(group) > 0 && odds.chances[group] == 0.0;
            if (0..odds.groups.len()).any(is_safe) {
                progress += chance / seen;
            }
            if self.has_signs() {
                let own = Outcome { known, clues, odds, guess: cell, number: *number }.signs();
                signs.iter_mut().zip(own).for_each(|(mean, sign)| *mean += chance / seen * sign);
            }
        }
        if self.has_signs() {
            let place = of_place(known, self.clues, self.odds, &self.threats, (cell, plain));
            signs[OF_OUTCOME..].copy_from_slice(&place);
        }
        let score = plain * relief;
        let added: f64 = signs.iter().zip(WEIGHTS).map(|(sign, weight)| sign * weight).sum();
        Ok(Some(Appraisal { cell, safety, progress, relief, score, worth: score + added, signs }))
    }

    fn relief(&self, cell: Cell) -> f64 {
        let safety = 1.0 - self.odds.of(cell);
        self.threats.iter().map(|threat| threat.relief(cell, safety)).product()
    }

    /// The cells that are nearly as safe as any, counting their relief, and the safest first.
    fn candidates(&self) -> Vec<Cell> {
        let odds = self.odds;
        let telling =
            self.cells.iter().copied().filter(|cell| self.idle.binary_search(cell).is_err());
        let (mut chosen, mut beside, mut inland) = (Vec::new(), Vec::new(), Vec::new());
        for cell in telling {
            let (mut unknown, mut free) = (0, 0);
            self.known.grid().each_neighbour(cell, |other| {
                let is_unknown = self.known.is_unknown(other);
                unknown += usize::from(is_unknown);
                free += usize::from(is_unknown && odds.groups.of(other) == FREE);
            });
            if odds.groups.of(cell) != FREE {
                chosen.push((free, cell));
            } else if free < unknown {
                beside.push((free, cell));
            } else if inland.first().is_none_or(|&(fewest, _)| free <= fewest) {
                // Away from all numbers, cells differ mostly in how many neighbours they have.
                inland.retain(|&(other, _)| other == free);
                inland.push((free, cell));
            }
        }
        // Of those, the two nearest to the numbers and the furthest.
        inland.truncate(100);
        inland.sort_by_cached_key(|&(_, cell)| steps(self.known, self.clues, cell).min());
        if inland.len() > 3 {
            inland.drain(2..inland.len() - 1);
        }
        beside.sort_unstable();
        beside.truncate(14);
        // Rounded, so that equals stay in this order.
        let promise = |cell| ((1.0 - odds.of(cell)) * self.relief(cell) / ROUNDING).round();
        let all = chosen.into_iter().chain(beside).chain(inland);
        let mut all: Vec<(f64, Cell)> = all.map(|(_, cell)| (promise(cell), cell)).collect();
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let most = all.first().map_or(0.0, |first| first.0);
        all.into_iter().take_while(|it| it.0 >= 0.85 * most).map(|(_, cell)| cell).collect()
    }

    /// The clues once a cell is open. The last is its own, and has yet to be given its number.
    fn with_number(&self, cell: Cell) -> Clues {
        let mut clues = self.clues.without(cell);
        clues.push(self.known.unknown_around(cell), 0);
        clues
    }

    /// The mean outlook over what a cell may show, and those outcomes, if the outlook beats `beat`
    /// and the cell tells anything.
    fn score(&mut self, cell: Cell, beat: f64) -> Result<Option<(f64, Vec<Shown>)>, Failure> {
        let safety = 1.0 - self.odds.of(cell);
        // No outlook is above 1, so this bound falls to the score.
        let (mut bound, mut unseen) = (safety, safety);
        let around = self.known.unknown_around(cell);
        if bound <= beat + ROUNDING || around.is_empty() {
            return Ok(None);
        }
        let mut clues = self.with_number(cell);
        // The likeliest numbers lower the bound the most.
        let expected: f64 = around.iter().map(|&other| self.odds.of(other)).sum();
        let mut numbers: Vec<usize> = (0..=around.len()).collect();
        let surprise = |number: usize| (number as f64 - expected).abs();
        numbers.sort_unstable_by(|&a, &b| surprise(a).total_cmp(&surprise(b)));
        let mut outcomes = Vec::new();
        for number in numbers {
            clues.revise_last(number);
            let after = match Odds::new(&clues, &mut self.budget) {
                Err(Failure::Impossible) => continue,
                after => after?,
            };
            let chance = after.layouts.share_of(self.odds.layouts);
            bound -= chance * (1.0 - self.outlook(cell, &after));
            unseen -= chance;
            if bound <= beat + ROUNDING || chance > safety - ROUNDING {
                return Ok(None);
            }
            outcomes.push(Shown { number, chance, odds: after });
            if unseen < 0.002 {
                break;
            }
        }
        Ok(Some((bound, outcomes)))
    }

    /// How good the position after a guess is for the next move, up to 1.
    fn outlook(&self, guess: Cell, odds: &Odds) -> f64 {
        if odds.layouts.narrow() < 1.5 {
            return 1.0;
        }
        let mut telling: Vec<usize> = (0..odds.groups.len()).map(|g| odds.groups.size(g)).collect();
        for &cell in self.idle.iter().filter(|&&cell| cell != guess) {
            telling[odds.groups.of(cell)] -= 1;
        }
        let (mut first, mut second, mut safe) = (0.5, 0.5, 0);
        for (&cells, &chance) in telling.iter().zip(&odds.chances) {
            if chance == 0.0 {
                safe += cells;
            }
            for _ in 0..cells.min(2) {
                second = f64::max(second, f64::min(first, 1.0 - chance));
                first = f64::max(first, 1.0 - chance);
            }
        }
        let blend = first + 0.2 * (second - first);
        if safe == 0 { blend * (1.0 - 0.03) } else { blend * (1.0 - 0.01 / safe as f64) }
    }
}

/// Whether a cell's number is plainly known in advance: it sees nothing, or just what a clue sees.
fn is_mute(known: &Knowledge, clues: &Clues, odds: &Odds, cell: Cell) -> bool {
    crate::work::checkpoint_at(cell);
    let around = known.unknown_around(cell);
    let Some(&first) = around.first() else { return true };
    odds.groups.clues_of(odds.groups.of(first)).any(|clue| {
        let members = clues.members(clue).iter().map(|&other| other as Cell);
        members.filter(|&other| other != cell).eq(around.iter().copied())
    })
}
