//! Finds the 50/50s that may yet form, and what each does to the worth of a guess.

use super::analysis::Survey;
use super::budget::Budget;
use super::count::Odds;
use super::groups::FREE;
use super::knowledge::{Fact, Knowledge};
use super::weight::Weight;
use crate::rules::{Cell, Shape};

/// Two neighbours that no number has told apart, or a box of four. It is a 50/50 if each pair
/// holds one mine, and so does every witness: the unknown cells that could still tell.
pub struct Trap {
    pairs: Vec<[Cell; 2]>,
    witnesses: Vec<Cell>,
    /// Its chance of being one, if cells were independent.
    rough: f64,
}

/// Rarer traps change no choice.
const RARE: f64 = 0.005;

/// The traps among the unknown `cells`, likeliest first.
pub fn traps(known: &Knowledge, odds: &Odds, cells: &[Cell]) -> Vec<Trap> {
    let grid = known.grid();
    // A cell with nothing but free cells all round it has too many witnesses.
    let is_deep = |cell: Cell| {
        crate::work::checkpoint_at(cell);
        let mut free = 0;
        grid.each_neighbour(cell, |other| {
            free += u8::from(known.is_unknown(other) && odds.groups.of(other) == FREE);
        });
        free == grid.shape().neighbours()
    };
    let shallow: Vec<Cell> = cells.iter().copied().filter(|&cell| !is_deep(cell)).collect();
    let mut found = Vec::new();
    for &a in &shallow {
        crate::work::checkpoint_at(a);
        let around = known.unknown_around(a);
        for &b in &around {
            if b > a && odds.groups.of(a) == odds.groups.of(b) && shallow.binary_search(&b).is_ok()
            {
                let beyond = known.unknown_around(b);
                let only_a = around.iter().filter(|&&cell| cell != b && !beyond.contains(&cell));
                let only_b = beyond.iter().filter(|&&cell| cell != a && !around.contains(&cell));
                found.extend(Trap::new(odds, &[[a, b]], only_a.chain(only_b).copied()));
            }
        }
    }
    // A box's lower right cell is on any edge that its upper left one is not.
    let is_shallow = |cell: Cell| shallow.binary_search(&cell).is_ok();
    let corners = cells.iter().filter(|&&it| is_shallow(it) || is_shallow(it + grid.width() + 1));
    found.extend(corners.filter_map(|&cell| box_at(known, odds, cell)));
    found.sort_by(|a, b| b.rough.total_cmp(&a.rough));
    found
}

/// The 2×2 box of unknown squares below and right of a cell. Only the cells off its corners could
/// tell one diagonal from the other.
fn box_at(known: &Knowledge, odds: &Odds, cell: Cell) -> Option<Trap> {
    let grid = Some(known.grid()).filter(|grid| grid.shape() == Shape::Square)?;
    let (column, row, _) = grid.coordinates(cell);
    let at = |(x, y)| grid.cell(column.checked_add_signed(x)?, row.checked_add_signed(y)?, 0);
    let unknown = |step| at(step).filter(|&cell| known.is_unknown(cell));
    let (right, below, across) = (unknown((1, 0))?, unknown((0, 1))?, unknown((1, 1))?);
    let corners = [(-1, -1), (2, -1), (-1, 2), (2, 2)].into_iter().filter_map(at);
    let witnesses = corners.filter(|&cell| known.fact(cell) != Fact::Mine);
    witnesses.clone().all(|cell| known.is_unknown(cell)).then_some(())?;
    Trap::new(odds, &[[cell, right], [below, across], [cell, below]], witnesses)
}

impl Trap {
    fn new(
        odds: &Odds,
        pairs: &[[Cell; 2]],
        witnesses: impl Iterator<Item = Cell> + Clone,
    ) -> Option<Self> {
        let diagonal = |side: usize| match *pairs {
            [top, bottom, _] => odds.of(top[side]).min(odds.of(bottom[1 - side])).powi(2),
            _ => odds.of(pairs[0][side]),
        };
        let walled = witnesses.clone().map(|cell| odds.of(cell)).product::<f64>();
        let rough = 2.0 * diagonal(0).min(diagonal(1)) * walled;
        (rough > RARE).then(|| Self { pairs: pairs.into(), witnesses: witnesses.collect(), rough })
    }

    /// A twin that is free to try: the two are both safe, or else a 50/50 that nothing decides.
    pub fn unavoidable(&self, Survey { clues, odds, .. }: &Survey) -> Option<Cell> {
        let &[[twin, _]] = &self.pairs[..] else { return None };
        let mut shared = odds.groups.clues_of(odds.groups.of(twin));
        (self.witnesses.is_empty() && shared.any(|clue| clues.mines_in(clue) == 1)).then_some(twin)
    }
}

/// A trap, counted.
pub struct Threat<'a> {
    trap: &'a Trap,
    /// Its chance of being a 50/50.
    pub risk: f64,
    /// The odds if it is.
    pub given: Odds,
}

impl<'a> Threat<'a> {
    /// As far as the budget reaches.
    pub fn all(traps: &'a [Trap], survey: &Survey, budget: &mut Budget) -> Vec<Self> {
        let count = |trap: &'a Trap| {
            let mut clues = survey.clues.clone();
            trap.pairs.iter().for_each(|&pair| clues.push(pair, 1));
            if !trap.witnesses.is_empty() {
                clues.push(trap.witnesses.iter().copied(), trap.witnesses.len());
            }
            let given = Odds::new(&clues, budget).ok()?;
            Some(Self { trap, risk: given.layouts.share_of(survey.odds.layouts), given })
        };
        // Each keeps a table as large as the board.
        traps.iter().take(1_000_000 / survey.clues.cells).filter_map(count).collect()
    }

    pub fn is_box(&self) -> bool {
        self.trap.pairs.len() > 1
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.trap.pairs.as_flattened().contains(&cell)
    }

    pub fn is_witness(&self, cell: Cell) -> bool {
        self.trap.witnesses.contains(&cell)
    }

    /// Layouts with a 50/50 ahead are worth half. This is how much more the rest are worth once a
    /// cell with this `safety` has been survived: it may have settled the 50/50, or made it rarer.
    pub fn relief(&self, cell: Cell, safety: f64) -> f64 {
        let left = if self.holds(cell) { 0.0 } else { (1.0 - self.given.of(cell)) / safety };
        (1.0 - left * self.risk / 2.0) / (1.0 - self.risk / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_corner_of_an_untouched_board_holds_a_box_with_its_exact_risk() {
        let mut known = Knowledge::covered("square-20x20".parse().unwrap(), 80);
        let survey = Survey::new(&mut known).unwrap();
        let traps = traps(&known, &survey.odds, &Vec::from_iter(0..400));
        let threats = Threat::all(&traps, &survey, &mut Budget::threats());
        let boxes: Vec<&Threat> = threats.iter().filter(|it| it.is_box()).collect();
        // Mines on either diagonal and on the one witness, and none on the other diagonal.
        let risk = 2.0 * (80.0 * 79.0 * 78.0 * 320.0 * 319.0)
            / (396..=400).map(f64::from).product::<f64>();
        assert_eq!(boxes.len(), 4);
        for (corner, witness) in [(0, 42), (19, 57), (380, 342), (399, 357)] {
            let threat = boxes.iter().find(|it| it.holds(corner)).unwrap();
            assert!(threat.is_witness(witness) && (threat.risk - risk).abs() < 1e-12);
            // Either of them rules it out, and a cell far away says next to nothing.
            for cell in [corner, witness] {
                assert!((threat.relief(cell, 0.8) * (1.0 - risk / 2.0) - 1.0).abs() < 1e-12);
            }
            assert!((threat.relief(210, 0.8) - 1.0).abs() < 1e-4);
        }
    }
}
