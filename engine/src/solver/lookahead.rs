//! Scores guesses by the chance of surviving both them and the move after.

use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::coin_flips::Twins;
use super::count::Odds;
use super::groups::FREE;
use super::knowledge::Knowledge;
use super::weight::Weight;
use crate::rules::Cell;

/// The best of the unknown `cells`, as far as the budget reaches. `None` if none tells anything.
pub fn best_guess(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    cells: &[Cell],
    twins: &[Twins],
) -> Option<Cell> {
    let mute = cells.iter().copied().filter(|&cell| is_mute(known, clues, odds, cell)).collect();
    let mut judge = Judge { known, clues, odds, mute, budget: Budget::guess() };
    let mut risks = vec![None; twins.len()];
    let (mut most, mut best) = (0.0, None);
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
        let bonus = 1.0 + 0.45 * relief / (1.0 - odds.of(cell));
        match judge.score(cell, most / bonus) {
            Ok(Some(score)) => (most, best) = (score * bonus, Some(cell)),
            Ok(None) => {}
            Err(_) => break,
        }
    }
    best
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
        let (mut chosen, mut beside, mut inland) = (Vec::new(), Vec::new(), None);
        for cell in telling().filter(|&cell| 1.0 - odds.of(cell) >= 0.88 * safest) {
            let around = self.known.unknown_around(cell);
            let free = around.iter().filter(|&&other| odds.groups.of(other) == FREE).count();
            if odds.groups.of(cell) != FREE {
                chosen.push((free, cell));
            } else if free < around.len() {
                beside.push((free, cell));
            } else if inland.is_none_or(|fewest| (free, cell) < fewest) {
                // Away from all numbers, cells differ only in how many neighbours they have.
                inland = Some((free, cell));
            }
        }
        beside.sort_unstable();
        beside.truncate(10);
        chosen.extend(beside.into_iter().chain(inland));
        chosen.sort_unstable_by(|a, b| odds.of(a.1).total_cmp(&odds.of(b.1)).then(a.cmp(b)));
        chosen.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The mean outlook over all that a cell may show, if that beats `beat` and it tells anything.
    fn score(&mut self, cell: Cell, beat: f64) -> Result<Option<f64>, Failure> {
        const ROUNDING: f64 = 1e-9;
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
            if unseen < 0.002 {
                break;
            }
        }
        Ok(Some(bound))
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
