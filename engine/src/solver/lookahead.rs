//! Scores guesses by the chance of surviving both them and the move after, and decides between close
//! ones by their signs.

use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::coin_flips::{Twins, threats};
use super::count::Odds;
use super::fitted::WEIGHTS;
use super::groups::FREE;
use super::knowledge::Knowledge;
use super::signs::{OF_OUTCOME, Outcome, SIGNS, of_place, remoteness};
use super::weight::Weight;
use crate::rules::Cell;

/// A guess, with what is to be said for it.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub cell: Cell,
    pub safety: f64,
    /// About the chance of surviving both it and the move after.
    pub score: f64,
    /// The score and what the signs add. Only its difference from a rival's means anything.
    pub worth: f64,
    /// Those of its outcomes, averaged, and then those of its place. A guess with no rival lacks the latter.
    pub signs: [f64; SIGNS],
}

/// Signs hardly ever make up for a score that is this much less than the best.
pub const CLOSE: f64 = 0.04;

/// The best of the unknown `cells`, as far as the budget reaches. `None` if none tells anything.
pub fn best_guess(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    cells: &[Cell],
    twins: &[Twins],
) -> Option<Cell> {
    let slack = if has_signs(known) { CLOSE } else { 0.0 };
    let guesses = appraise(known, clues, odds, cells, twins, slack).into_iter();
    let best = guesses.reduce(|best, it| if it.worth > best.worth + ROUNDING { it } else { best });
    best.map(|guess| guess.cell)
}

/// The weights were fitted on squares. They help on hexagons, but mislead in a cube.
fn has_signs(known: &Knowledge) -> bool {
    !known.grid().is_layered()
}

const ROUNDING: f64 = 1e-9;

/// The guesses among the unknown `cells` that tell anything and score within `slack` of the best,
/// safest first, as far as the budget reaches.
pub fn appraise(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    cells: &[Cell],
    twins: &[Twins],
    slack: f64,
) -> Vec<Appraisal> {
    let mute = cells.iter().copied().filter(|&cell| is_mute(known, clues, odds, cell)).collect();
    let mut judge = Judge { known, clues, odds, mute, budget: Budget::guess() };
    let mut risks = vec![None; twins.len()];
    let (mut least, mut found) = (0.0, Vec::new());
    for cell in judge.candidates(cells) {
        if judge.budget.spend(twins.len() + 1).is_err() {
            break;
        }
        // Layouts with a 50/50 ahead are worth half. A guess that settles it now loses less.
        let mut relief = 0.0;
        for (twins, risk) in twins.iter().zip(&mut risks).filter(|(twins, _)| twins.involves(cell))
        {
            relief += *risk
                .get_or_insert_with(|| twins.risk(clues, odds, &mut judge.budget).unwrap_or(0.0));
        }
        let safety = 1.0 - odds.of(cell);
        let bonus = 1.0 + 0.45 * relief / safety;
        match judge.score(cell, least / bonus) {
            Ok(Some((score, outcomes))) => {
                let mut signs = [0.0; SIGNS];
                signs[..OF_OUTCOME].copy_from_slice(&outcomes);
                least = f64::max(least, score * bonus * (1.0 - slack));
                let score = score * bonus;
                found.push(Appraisal { cell, safety, score, worth: score, signs });
            }
            Ok(None) => {}
            Err(_) => break,
        }
    }
    found.retain(|guess| guess.score >= least);
    if found.len() > 1 && has_signs(known) {
        let safest = found[0].safety;
        let threats = threats(known, clues, odds, (cells, twins), &mut judge.budget);
        for guess in &mut found {
            let place = of_place(known, clues, odds, &threats, (guess.cell, guess.score));
            guess.signs[OF_OUTCOME..].copy_from_slice(&place);
            let signs = guess.signs.iter().zip(WEIGHTS);
            guess.worth += safest * signs.map(|(sign, weight)| sign * weight).sum::<f64>();
        }
    }
    found
}

/// Whether a cell's number is plainly known in advance: it sees nothing, or just what a clue sees.
fn is_mute(known: &Knowledge, clues: &Clues, odds: &Odds, cell: Cell) -> bool {
    let around = known.unknown_around(cell);
    let Some(&first) = around.first() else { return true };
    odds.groups.clues_of(odds.groups.of(first)).any(|clue| {
        let members = clues.members(clue).iter().map(|&other| other as Cell);
        members.filter(|&other| other != cell).eq(around.iter().copied())
    })
}

struct Judge<'a> {
    known: &'a Knowledge,
    clues: &'a Clues,
    odds: &'a Odds,
    mute: Vec<Cell>,
    budget: Budget,
}

impl Judge<'_> {
    /// The cells that are nearly as safe as any, safest first.
    fn candidates(&self, cells: &[Cell]) -> Vec<Cell> {
        let odds = self.odds;
        let telling =
            || cells.iter().copied().filter(|cell| self.mute.binary_search(cell).is_err());
        let safest = telling().map(|cell| 1.0 - odds.of(cell)).fold(0.0, f64::max);
        let (mut chosen, mut beside, mut inland) = (Vec::new(), Vec::new(), Vec::new());
        for cell in telling().filter(|&cell| 1.0 - odds.of(cell) >= 0.88 * safest) {
            let around = self.known.unknown_around(cell);
            let free = around.iter().filter(|&&other| odds.groups.of(other) == FREE).count();
            if odds.groups.of(cell) != FREE {
                chosen.push((free, cell));
            } else if free < around.len() {
                beside.push((free, cell));
            } else if inland.first().is_none_or(|&(fewest, _)| free <= fewest) {
                // Away from all numbers, cells differ mostly in how many neighbours they have.
                inland.retain(|&(other, _)| other == free);
                inland.push((free, cell));
            }
        }
        // Of those, the nearest to the numbers and the furthest.
        inland.truncate(100);
        inland.sort_by_cached_key(|&(_, cell)| remoteness(self.known, self.clues, cell).0);
        if inland.len() > 2 {
            inland.drain(1..inland.len() - 1);
        }
        beside.sort_unstable();
        beside.truncate(10);
        chosen.extend(beside.into_iter().chain(inland));
        chosen.sort_unstable_by(|a, b| odds.of(a.1).total_cmp(&odds.of(b.1)).then(a.cmp(b)));
        chosen.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The mean outlook and signs over all that a cell may show, if the outlook beats `beat` and
    /// the cell tells anything.
    fn score(
        &mut self,
        cell: Cell,
        beat: f64,
    ) -> Result<Option<(f64, [f64; OF_OUTCOME])>, Failure> {
        let safety = 1.0 - self.odds.of(cell);
        // No outlook is above 1, so this bound falls to the score.
        let (mut bound, mut unseen) = (safety, safety);
        if bound <= beat + ROUNDING {
            return Ok(None);
        }
        let around = self.known.unknown_around(cell);
        let mut clues = self.clues.without(cell);
        clues.push(around.iter().copied(), 0);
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
            bound -= chance * (1.0 - self.outlook(&after));
            unseen -= chance;
            if bound <= beat + ROUNDING || chance > safety - ROUNDING {
                return Ok(None);
            }
            outcomes.push((number, chance, after));
            if unseen < 0.002 {
                break;
            }
        }
        let mut mean = [0.0; OF_OUTCOME];
        for (number, chance, after) in outcomes.into_iter().filter(|_| has_signs(self.known)) {
            let chance = chance / (safety - unseen);
            let (known, clues, odds) = (self.known, &clues, &after);
            let signs = Outcome { known, clues, odds, guess: cell, number, chance }.signs();
            mean.iter_mut().zip(signs).for_each(|(mean, sign)| *mean += chance * sign);
        }
        Ok(Some((bound, mean)))
    }

    /// How good a position is for the next move, up to 1.
    fn outlook(&self, odds: &Odds) -> f64 {
        if odds.layouts.narrow() < 1.5 {
            return 1.0;
        }
        let mut telling: Vec<usize> = (0..odds.groups.len()).map(|g| odds.groups.size(g)).collect();
        self.mute.iter().for_each(|&cell| telling[odds.groups.of(cell)] -= 1);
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
