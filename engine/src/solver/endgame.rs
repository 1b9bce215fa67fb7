//! Perfect play over a short list of layouts: the guess that wins the most of them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::count::{Count, Odds, prepare};
use super::knowledge::Knowledge;
use super::layouts::Mask;
use crate::rules::Cell;

/// The most unknown cells that a search can hold.
pub const MOST_CELLS: usize = Mask::BITS as usize;

/// The most layouts worth searching. Ten times as many would win about one more game in 6,000.
pub const MOST_LAYOUTS: f64 = 2000.0;

/// Whether so many unknown cells and layouts are worth a search.
pub fn is_small(cells: &[Cell], odds: &Odds) -> bool {
    cells.len() <= MOST_CELLS && odds.layouts.narrow() <= MOST_LAYOUTS
}

/// What a cell shows in a layout where it is a mine. It is above every number.
const MINE: u8 = 31;

/// The best guess among `cells`, which are all that `clues` leaves unknown and have fewer than 2¹⁶
/// layouts, and its chance of winning. `None` if no guess can tell anything, or past the budget.
pub fn search(
    known: &Knowledge,
    clues: &Clues,
    cells: &[Cell],
    budget: &mut Budget,
) -> Option<(Cell, f64)> {
    with_search(known, clues, cells, budget, |search| {
        let (wins, best) = search.expand((0, search.layouts), (0, cells.len()), 0).ok()?;
        Some((cells[usize::from(best?)], wins as f64 / search.layouts as f64))
    })
}

/// For each of the `asked` among `cells`, as in [`search`], the share of layouts that are won by beginning there.
pub fn chances(
    known: &Knowledge,
    clues: &Clues,
    (cells, asked): (&[Cell], &[Cell]),
    budget: &mut Budget,
) -> Option<Vec<f64>> {
    with_search(known, clues, cells, budget, |search| {
        let chance = |cell| {
            let cell = cells.binary_search(cell).ok()? as u8;
            let safe = search.column(cell).iter().filter(|&&shows| shows != MINE).count() as u16;
            let wins =
                search.play(Move { cell, safe }, (0, search.layouts), (0, cells.len()), 0).ok()?;
            Some(wins as f64 / search.layouts as f64)
        };
        asked.iter().map(chance).collect()
    })
}

fn with_search<T>(
    known: &Knowledge,
    clues: &Clues,
    cells: &[Cell],
    budget: &mut Budget,
    run: impl FnOnce(&mut Search) -> Option<T>,
) -> Option<T> {
    let (groups, diagram) = prepare(clues, budget).ok()?;
    let layouts = Count::<f64>::new(clues, &groups, &diagram, budget).ok()?.list(cells);
    let mut shows = Vec::with_capacity(cells.len() * layouts.len());
    for (bit, &cell) in cells.iter().enumerate() {
        let around = known.unknown_around(cell);
        let bits = around.iter().filter_map(|other| cells.binary_search(other).ok());
        let around = bits.fold(0, |mask: Mask, bit| mask | 1 << bit);
        shows.extend(layouts.iter().map(|layout| match layout >> bit & 1 {
            0 => (layout & around).count_ones() as u8,
            _ => MINE,
        }));
    }
    run(&mut Search {
        shows: &shows,
        layouts: layouts.len(),
        sets: (0..layouts.len() as u16).collect(),
        moves: (0..cells.len() as u8).map(|cell| Move { cell, safe: 0 }).collect(),
        seen: FxHashMap::default(),
        budget,
    })
}

#[derive(Clone, Copy)]
struct Move {
    cell: u8,
    /// The layouts in which it is safe.
    safe: u16,
}

/// The start and end of a stretch of one of the search's stacks.
type Stretch = (usize, usize);

struct Search<'a> {
    /// For each cell, what it shows in each layout.
    shows: &'a [u8],
    layouts: usize,
    /// A stack of sets of layouts.
    sets: Vec<u16>,
    /// A stack of lists of the cells that can still tell layouts apart.
    moves: Vec<Move>,
    /// By a hash of a set: the most wins that it may hold, and whether it does hold them.
    seen: FxHashMap<u64, (u16, bool)>,
    budget: &'a mut Budget,
}

impl<'a> Search<'a> {
    fn column(&self, cell: u8) -> &'a [u8] {
        &self.shows[usize::from(cell) * self.layouts..][..self.layouts]
    }

    /// The layouts of a set that perfect play wins, or, if that is no more than `beat`, any
    /// upper bound that is no more than `beat` either.
    fn wins(&mut self, set: Stretch, moves: Stretch, beat: usize) -> Result<usize, Failure> {
        let size = set.1 - set.0;
        if size == 1 || size <= beat {
            return Ok(size);
        }
        let key = self.sets[set.0..set.1].iter().fold(size as u64, |hash, &layout| {
            (hash.rotate_left(23) ^ u64::from(layout)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        if let Some(&(wins, exact)) = self.seen.get(&key)
            && (exact || usize::from(wins) <= beat)
        {
            return Ok(wins.into());
        }
        let top = self.moves.len();
        let (wins, _) = self.expand(set, moves, beat)?;
        self.moves.truncate(top);
        self.seen.insert(key, (wins as u16, wins > beat));
        Ok(wins)
    }

    /// [`Self::wins`] and the move that makes them. Leaves its own moves on the stack.
    fn expand(
        &mut self,
        set: Stretch,
        moves: Stretch,
        beat: usize,
    ) -> Result<(usize, Option<u8>), Failure> {
        let size = set.1 - set.0;
        self.budget.spend((size + 4) * (moves.1 - moves.0) + 4 * Budget::STORED)?;
        let top = self.moves.len();
        for at in moves.0..moves.1 {
            let cell = self.moves[at].cell;
            let column = self.column(cell);
            let (mut shown, mut safe) = (0u32, 0);
            for &layout in &self.sets[set.0..set.1] {
                let shows = column[usize::from(layout)];
                shown |= 1 << shows;
                safe += u16::from(shows != MINE);
            }
            // A cell that can show only one number is never worth a risk.
            if (shown & !(1 << MINE)).count_ones() > 1 {
                self.moves.push(Move { cell, safe });
            }
        }
        let moves = (top, self.moves.len());
        self.moves[top..].sort_unstable_by_key(|step| (Reverse(step.safe), step.cell));

        // With nothing to learn, any way of clearing the board wins exactly one layout.
        let (mut most, mut best) = (1, None);
        for at in moves.0..moves.1 {
            let step = self.moves[at];
            let safe = usize::from(step.safe);
            if safe <= most.max(beat) {
                most = most.max(safe);
                break;
            }
            let wins = self.play(step, set, moves, most.max(beat))?;
            if wins > most {
                (most, best) = (wins, Some(step.cell));
            }
            // A safe move costs nothing, so no other can be better.
            if safe == size {
                break;
            }
        }
        Ok((most, best))
    }

    /// The wins after one move, bounded as in [`Self::wins`].
    fn play(
        &mut self,
        step: Move,
        set: Stretch,
        moves: Stretch,
        beat: usize,
    ) -> Result<usize, Failure> {
        self.budget.spend(4 * (set.1 - set.0) + Budget::STORED)?;
        let column = self.column(step.cell);
        let top = self.sets.len();
        let (mut ends, mut shown) = ([0u16; 32], 0u32);
        for &layout in &self.sets[set.0..set.1] {
            let shows = column[usize::from(layout)];
            ends[usize::from(shows)] += 1;
            shown |= 1 << shows;
        }
        let mut start = 0;
        for shows in bits(shown) {
            start += std::mem::replace(&mut ends[shows], start);
        }
        self.sets.resize(top + set.1 - set.0, 0);
        for at in set.0..set.1 {
            let layout = self.sets[at];
            let end = &mut ends[usize::from(column[usize::from(layout)])];
            self.sets[top + usize::from(*end)] = layout;
            *end += 1;
        }

        let (mut bound, mut start) = (usize::from(step.safe), top);
        for shows in bits(shown & !(1 << MINE)) {
            let end = top + usize::from(ends[shows]);
            let others = bound - (end - start);
            bound = others + self.wins((start, end), moves, beat.saturating_sub(others))?;
            start = end;
            if bound <= beat {
                break;
            }
        }
        self.sets.truncate(top);
        Ok(bound)
    }
}

fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
