//! Perfect play over a short list of layouts: the guess that wins the most of them.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::budget::{Budget, CountError};
use super::clues::Clues;
use super::count::{GroupOdds, LayoutCount, prepare};
use super::knowledge::{Fact, Knowledge};
use super::layouts::Mask;
use crate::rules::Cell;

/// The most unknown cells that a search can hold.
pub(super) const MAX_CELLS: usize = Mask::BITS as usize;

/// The most layouts worth searching. Ten times as many would win about one more game in 6,000.
pub(super) const MAX_LAYOUTS: f64 = 2000.0;

/// What a cell shows in a layout where it is a mine. It is above every number.
const MINE: u8 = 31;

/// Whether so many unknown cells and layouts are worth a search.
pub(super) fn is_small(cells: &[Cell], odds: &GroupOdds) -> bool {
    cells.len() <= MAX_CELLS && odds.layouts.narrow() <= MAX_LAYOUTS
}

/// The best guess, and its chance of winning. `None` if no guess can tell anything, or past the
/// budget.
///
/// `cells` must be all that `clues` leaves unknown.
pub(super) fn search(
    known: &Knowledge,
    clues: &Clues,
    cells: &[Cell],
    budget: &mut Budget,
) -> Option<(Cell, f64)> {
    let table = NumberTable::new(known, clues, cells, budget).ok()?;
    let mut search = EndgameSearch::new(&table, budget);
    let best = search.expand(table.all_layouts(), table.all_moves(), 0).ok()?;
    Some((table.cells[usize::from(best.cell?)], best.wins as f64 / table.layouts as f64))
}

/// The chance of winning with perfect play, from a position that may have safe cells. If that is no
/// more than `to_beat`, it may be any bound that is no more than `to_beat` either.
pub(super) fn winning_chance(
    known: &mut Knowledge,
    to_beat: f64,
    budget: &mut Budget,
) -> Option<f64> {
    let clues = known.clues();
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let table = NumberTable::new(known, &clues, &cells, budget).ok()?;
    let layouts = table.layouts as f64;
    let mut search = EndgameSearch::new(&table, budget);
    let best = search.expand(table.all_layouts(), table.all_moves(), (to_beat * layouts) as usize);
    Some(best.ok()?.wins as f64 / layouts)
}

/// For each of the `asked` cells, the share of layouts that are won by beginning there. `cells` are
/// as for [`search`].
pub(super) fn chances(
    known: &Knowledge,
    clues: &Clues,
    cells: &[Cell],
    asked: &[Cell],
    budget: &mut Budget,
) -> Option<Vec<f64>> {
    let table = NumberTable::new(known, clues, cells, budget).ok()?;
    let mut search = EndgameSearch::new(&table, budget);
    let mut chances = Vec::with_capacity(asked.len());
    for cell in asked {
        let cell = cells.binary_search(cell).ok()? as u8;
        let safe = search.column(cell).iter().filter(|&&number| number != MINE).count() as u32;
        let first = Candidate { cell, safe };
        let wins = search.play(first, table.all_layouts(), table.all_moves(), 0).ok()?;
        chances.push(wins as f64 / table.layouts as f64);
    }
    Some(chances)
}

/// What each unknown cell shows in each layout, and after them each safe one.
struct NumberTable {
    /// All the layouts of the first cell, then all those of the second, and so on.
    numbers: Vec<u8>,
    /// The cell of each column.
    cells: Vec<Cell>,
    layouts: usize,
}

impl NumberTable {
    fn new(
        known: &Knowledge,
        clues: &Clues,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Result<Self, CountError> {
        let (groups, diagram) = prepare(clues, budget)?;
        let layouts = LayoutCount::<f64>::new(clues, &groups, &diagram, budget)?.list(cells);
        let columns: Vec<Cell> = cells.iter().copied().chain(known.cells(Fact::Safe)).collect();
        let mut numbers = Vec::with_capacity(columns.len() * layouts.len());
        for (column, &cell) in columns.iter().enumerate() {
            let own: Mask = if column < cells.len() { 1 << column } else { 0 };
            let mut around: Mask = 0;
            for other in known.unknown_around(cell) {
                if let Ok(other_bit) = cells.binary_search(&other) {
                    around |= 1 << other_bit;
                }
            }
            numbers.extend(layouts.iter().map(|layout| {
                if layout & own == 0 { (layout & around).count_ones() as u8 } else { MINE }
            }));
        }
        Ok(Self { numbers, cells: columns, layouts: layouts.len() })
    }

    fn all_layouts(&self) -> StackRange {
        StackRange { start: 0, end: self.layouts }
    }

    fn all_moves(&self) -> StackRange {
        StackRange { start: 0, end: self.cells.len() }
    }
}

/// A move that the search may try.
#[derive(Clone, Copy)]
struct Candidate {
    /// The cell's column in the [`NumberTable`].
    cell: u8,
    /// In how many layouts of the set it is safe.
    safe: u32,
}

/// A part of one of the search's stacks. Unlike a [`Range`], it is `Copy`.
#[derive(Clone, Copy)]
struct StackRange {
    start: usize,
    end: usize,
}

impl StackRange {
    #[inline]
    fn len(self) -> usize {
        self.end - self.start
    }

    #[inline]
    fn indices(self) -> Range<usize> {
        self.start..self.end
    }
}

/// What an earlier search found for a set of layouts.
#[derive(Clone, Copy)]
struct CachedWins {
    wins: u32,
    /// If this is false, `wins` is only an upper bound.
    is_exact: bool,
}

/// The most layouts of a set that can be won, and the move that wins them.
struct BestPlay {
    wins: usize,
    cell: Option<u8>,
}

struct EndgameSearch<'a> {
    /// The numbers of a [`NumberTable`].
    numbers: &'a [u8],
    layouts: usize,
    /// A stack of sets of layouts.
    sets: Vec<u32>,
    /// A stack of lists of the cells that can still tell layouts apart.
    moves: Vec<Candidate>,
    /// The results so far, by a hash of the set.
    cache: FxHashMap<u64, CachedWins>,
    budget: &'a mut Budget,
}

impl<'a> EndgameSearch<'a> {
    fn new(table: &'a NumberTable, budget: &'a mut Budget) -> Self {
        Self {
            numbers: &table.numbers,
            layouts: table.layouts,
            sets: (0..table.layouts as u32).collect(),
            moves: (0..table.cells.len() as u8).map(|cell| Candidate { cell, safe: 0 }).collect(),
            cache: FxHashMap::default(),
            budget,
        }
    }

    /// What a cell shows in each layout.
    fn column(&self, cell: u8) -> &'a [u8] {
        &self.numbers[usize::from(cell) * self.layouts..][..self.layouts]
    }

    /// How many layouts of a set perfect play wins. If that is no more than `to_beat`, it may
    /// return any upper bound that is no more than `to_beat` either.
    fn wins(
        &mut self,
        set: StackRange,
        moves: StackRange,
        to_beat: usize,
    ) -> Result<usize, CountError> {
        let size = set.len();
        if size == 1 || size <= to_beat {
            return Ok(size);
        }
        let mut key = size as u64;
        for &layout in &self.sets[set.indices()] {
            key = (key.rotate_left(23) ^ u64::from(layout)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        if let Some(cached) = self.cache.get(&key)
            && (cached.is_exact || cached.wins as usize <= to_beat)
        {
            return Ok(cached.wins as usize);
        }
        let top = self.moves.len();
        let wins = self.expand(set, moves, to_beat)?.wins;
        self.moves.truncate(top);
        self.cache.insert(key, CachedWins { wins: wins as u32, is_exact: wins > to_beat });
        Ok(wins)
    }

    /// Finds [`Self::wins`] and the move that makes them. It leaves its own moves on the stack.
    fn expand(
        &mut self,
        set: StackRange,
        moves: StackRange,
        to_beat: usize,
    ) -> Result<BestPlay, CountError> {
        let size = set.len();
        self.budget.spend((size + 4) * moves.len() + 4 * Budget::STORED)?;
        let top = self.moves.len();
        for index in moves.indices() {
            let cell = self.moves[index].cell;
            let column = self.column(cell);
            let mut shown = 0u32;
            let mut safe = 0;
            for &layout in &self.sets[set.indices()] {
                let number = column[layout as usize];
                shown |= 1 << number;
                safe += u32::from(number != MINE);
            }
            // A cell that can show only one number is never worth a risk.
            if (shown & !(1 << MINE)).count_ones() > 1 {
                self.moves.push(Candidate { cell, safe });
            }
        }
        let moves = StackRange { start: top, end: self.moves.len() };
        self.moves[top..]
            .sort_unstable_by_key(|candidate| (Reverse(candidate.safe), candidate.cell));

        // With nothing to learn, any way of clearing the board wins exactly one layout.
        let mut best = BestPlay { wins: 1, cell: None };
        for index in moves.indices() {
            let candidate = self.moves[index];
            let safe = candidate.safe as usize;
            if safe <= best.wins.max(to_beat) {
                best.wins = best.wins.max(safe);
                break;
            }
            let wins = self.play(candidate, set, moves, best.wins.max(to_beat))?;
            if wins > best.wins {
                best = BestPlay { wins, cell: Some(candidate.cell) };
            }
            // A safe move costs nothing, so no other can be better.
            if safe == size {
                break;
            }
        }
        Ok(best)
    }

    /// The wins after one move, bounded as in [`Self::wins`].
    fn play(
        &mut self,
        candidate: Candidate,
        set: StackRange,
        moves: StackRange,
        to_beat: usize,
    ) -> Result<usize, CountError> {
        self.budget.spend(4 * set.len() + Budget::STORED)?;
        let column = self.column(candidate.cell);
        let top = self.sets.len();

        // A counting sort copies the set to the top of the stack, grouped by the number shown. Each
        // entry of `ends` is first the size of its group, then its start, and at last its end.
        let mut ends = [0u32; 32];
        let mut shown = 0u32;
        for &layout in &self.sets[set.indices()] {
            let number = column[layout as usize];
            ends[usize::from(number)] += 1;
            shown |= 1 << number;
        }
        let mut start = 0;
        for number in set_bits(shown) {
            let size = ends[number];
            ends[number] = start;
            start += size;
        }
        self.sets.resize(top + set.len(), 0);
        for index in set.indices() {
            let layout = self.sets[index];
            let end = &mut ends[usize::from(column[layout as usize])];
            self.sets[top + *end as usize] = layout;
            *end += 1;
        }

        let mut bound = candidate.safe as usize;
        let mut start = top;
        for number in set_bits(shown & !(1 << MINE)) {
            let subset = StackRange { start, end: top + ends[number] as usize };
            let others = bound - subset.len();
            bound = others + self.wins(subset, moves, to_beat.saturating_sub(others))?;
            start = subset.end;
            if bound <= to_beat {
                break;
            }
        }
        self.sets.truncate(top);
        Ok(bound)
    }
}

/// The positions of a mask's ones, lowest first.
fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let bit = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(bit)
    })
}
