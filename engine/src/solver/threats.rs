//! Finds the 50/50s that may yet form, and what each does to the worth of a guess.

use arrayvec::ArrayVec;

use super::budget::Budget;
use super::count::GroupOdds;
use super::knowledge::{Fact, Knowledge};
use super::survey::Survey;
use super::weight::Weight;
use crate::rules::{Cell, Shape};

/// Traps that are rarer than this change no choice.
const RARE: f64 = 0.005;
/// Each threat keeps a table as large as the board. This bounds the cells of all those tables.
const MAX_TABLE_CELLS: usize = 1_000_000;

/// Two neighbours that no number has told apart, or a box of four. It is a 50/50 if each pair
/// holds one mine and every witness is a mine.
pub(super) struct Trap {
    /// One pair for two neighbours. A box has three: its top, its bottom and its left side.
    pairs: Vec<[Cell; 2]>,
    /// The unknown cells whose numbers could still tell its cells apart.
    witnesses: Vec<Cell>,
    /// Its chance of being a 50/50, if cells were independent.
    rough_risk: f64,
}

/// The traps among the unknown `cells`, likeliest first.
pub(super) fn traps(known: &Knowledge, odds: &GroupOdds, cells: &[Cell]) -> Vec<Trap> {
    let shallow: Vec<Cell> =
        cells.iter().copied().filter(|&cell| !is_deep(known, odds, cell)).collect();
    let is_shallow = |cell: Cell| shallow.binary_search(&cell).is_ok();
    let mut traps = Vec::new();
    for &first in &shallow {
        crate::work::checkpoint_at(first);
        let around_first = known.unknown_around(first);
        for &second in &around_first {
            let are_alike = odds.groups.of(first) == odds.groups.of(second);
            if second <= first || !are_alike || !is_shallow(second) {
                continue;
            }
            let around_second = known.unknown_around(second);
            let only_first = around_first
                .iter()
                .filter(|&&cell| cell != second && !around_second.contains(&cell));
            let only_second = around_second
                .iter()
                .filter(|&&cell| cell != first && !around_first.contains(&cell));
            let witnesses = only_first.chain(only_second).copied();
            if let Some(trap) = Trap::new(odds, &[[first, second]], witnesses) {
                traps.push(trap);
            }
        }
    }
    for &cell in cells {
        // A box's lower right cell is on any edge that its upper left one is not.
        let lower_right = cell + known.grid().width() + 1;
        if (is_shallow(cell) || is_shallow(lower_right))
            && let Some(trap) = box_at(known, odds, cell)
        {
            traps.push(trap);
        }
    }
    traps.sort_by(|a, b| b.rough_risk.total_cmp(&a.rough_risk));
    traps
}

/// Whether a cell has nothing but free cells all round it, which are too many witnesses for a trap.
fn is_deep(known: &Knowledge, odds: &GroupOdds, cell: Cell) -> bool {
    crate::work::checkpoint_at(cell);
    let grid = known.grid();
    let mut free = 0;
    grid.each_neighbour(cell, |other| {
        free += u8::from(known.is_unknown(other) && odds.is_free(other));
    });
    free == grid.shape().neighbours()
}

/// The 2×2 box of unknown squares below and right of a cell. Only the cells off its corners could
/// tell one diagonal from the other.
fn box_at(known: &Knowledge, odds: &GroupOdds, cell: Cell) -> Option<Trap> {
    let grid = known.grid();
    if grid.shape() != Shape::Square {
        return None;
    }
    let (column, row, _) = grid.coordinates(cell);
    let offset = |x, y| grid.cell(column.checked_add_signed(x)?, row.checked_add_signed(y)?, 0);
    let unknown = |x, y| offset(x, y).filter(|&cell| known.is_unknown(cell));
    let right = unknown(1, 0)?;
    let below = unknown(0, 1)?;
    let across = unknown(1, 1)?;
    let mut witnesses = ArrayVec::<Cell, 4>::new();
    for (x, y) in [(-1, -1), (2, -1), (-1, 2), (2, 2)] {
        let Some(corner) = offset(x, y) else {
            continue;
        };
        match known.fact(corner) {
            Fact::Unknown => witnesses.push(corner),
            Fact::Mine => {}
            Fact::Safe | Fact::Open => return None,
        }
    }
    Trap::new(odds, &[[cell, right], [below, across], [cell, below]], witnesses.iter().copied())
}

impl Trap {
    /// `None` if it is too rare to matter.
    fn new(
        odds: &GroupOdds,
        pairs: &[[Cell; 2]],
        witnesses: impl Iterator<Item = Cell> + Clone,
    ) -> Option<Self> {
        let side_chance = |side: usize| match *pairs {
            [top, bottom, _] => odds.of(top[side]).min(odds.of(bottom[1 - side])).powi(2),
            _ => odds.of(pairs[0][side]),
        };
        let all_witnesses_mined: f64 = witnesses.clone().map(|cell| odds.of(cell)).product();
        let rough_risk = 2.0 * side_chance(0).min(side_chance(1)) * all_witnesses_mined;
        if rough_risk > RARE {
            Some(Self { pairs: pairs.into(), witnesses: witnesses.collect(), rough_risk })
        } else {
            None
        }
    }

    /// A twin that is free to try: the two are both safe, or else a 50/50 that nothing decides.
    pub fn unavoidable_twin(&self, survey: &Survey) -> Option<Cell> {
        let &[[twin, _]] = &self.pairs[..] else {
            return None;
        };
        let groups = &survey.odds.groups;
        let mut shared_clues = groups.clues_of(groups.of(twin));
        if self.witnesses.is_empty() && shared_clues.any(|clue| survey.clues.mines_in(clue) == 1) {
            Some(twin)
        } else {
            None
        }
    }
}

/// A trap whose layouts have been counted.
pub(super) struct Threat<'a> {
    trap: &'a Trap,
    /// Its chance of being a 50/50.
    pub risk: f64,
    /// The odds of every cell, given that it is a 50/50.
    pub odds: GroupOdds,
}

impl<'a> Threat<'a> {
    /// Counts the traps in order, as far as the budget reaches.
    pub fn all(traps: &'a [Trap], survey: &Survey, budget: &mut Budget) -> Vec<Self> {
        let mut threats = Vec::new();
        for trap in traps.iter().take(MAX_TABLE_CELLS / survey.clues.cells) {
            let mut clues = survey.clues.clone();
            for &pair in &trap.pairs {
                clues.push(pair, 1);
            }
            if !trap.witnesses.is_empty() {
                clues.push(trap.witnesses.iter().copied(), trap.witnesses.len());
            }
            if let Ok(odds) = GroupOdds::new(&clues, budget) {
                threats.push(Self { trap, risk: odds.layouts.share_of(survey.odds.layouts), odds });
            }
        }
        threats
    }

    pub fn is_box(&self) -> bool {
        self.trap.pairs.len() > 1
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.trap.pairs.as_flattened().contains(&cell)
    }

    pub fn is_witness(&self, cell: Cell) -> bool {
        self.trap.witnesses.contains(&cell)
    }

    /// Layouts with a 50/50 ahead are worth half. This is how much more the rest are worth once a
    /// cell with this `safety` has been survived: it may have decided the 50/50, or made it rarer.
    pub fn relief(&self, cell: Cell, safety: f64) -> f64 {
        let remaining = if self.contains(cell) { 0.0 } else { (1.0 - self.odds.of(cell)) / safety };
        (1.0 - remaining * self.risk / 2.0) / (1.0 - self.risk / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_corner_of_an_untouched_board_holds_a_box_with_its_exact_risk() {
        let mut known = Knowledge::covered("square-20x20".parse().unwrap(), 80);
        let survey = Survey::new(&mut known).unwrap();
        let cells: Vec<Cell> = (0..400).collect();
        let traps = traps(&known, &survey.odds, &cells);
        let threats = Threat::all(&traps, &survey, &mut Budget::threats());
        let boxes: Vec<&Threat> = threats.iter().filter(|threat| threat.is_box()).collect();
        // There are mines on either diagonal and on the one witness, and none on the other
        // diagonal.
        let risk = 2.0 * (80.0 * 79.0 * 78.0 * 320.0 * 319.0)
            / (396..=400).map(f64::from).product::<f64>();
        assert_eq!(boxes.len(), 4);
        for (corner, witness) in [(0, 42), (19, 57), (380, 342), (399, 357)] {
            let threat = boxes.iter().find(|threat| threat.contains(corner)).unwrap();
            assert!(threat.is_witness(witness) && (threat.risk - risk).abs() < 1e-12);
            // Either of them rules it out, and a cell far away says next to nothing.
            for cell in [corner, witness] {
                assert!((threat.relief(cell, 0.8) * (1.0 - risk / 2.0) - 1.0).abs() < 1e-12);
            }
            assert!((threat.relief(210, 0.8) - 1.0).abs() < 1e-4);
        }
    }
}
