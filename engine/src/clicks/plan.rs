//! The steps of a sweep, with a bit for each thing while it lies on the cut.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::chords::Chords;
use super::order;
use crate::rules::{Cell, Grid};

/// One chord's turn. Mines and lone numbers share one set of bits, and chords and hubs another.
#[derive(Clone, Debug, Default)]
pub(super) struct SweepStep {
    pub cell: Cell,
    /// The mines that it needs flagged.
    pub mines: u64,
    /// The lone numbers that it opens.
    pub lones: u64,
    /// Those of its mines and lone numbers that no later chord touches.
    pub passed: u64,
    /// The lone numbers among `passed`.
    pub passed_lones: u64,
    /// Those of its hubs that no earlier chord borders.
    pub new_hubs: u64,
    /// The chord itself and its hubs. Each chain that it joins has one of these.
    pub joins: u64,
    /// Its hubs, and the later chords that it touches.
    pub reach: u64,
    /// The chord itself, and the hubs that no later chord borders.
    pub ended: u64,
    /// The hubs on the cut after this step.
    pub live_hubs: u64,
    /// The lone numbers on the cut after this step.
    pub live_lones: u64,
    /// For each chord or hub on the cut after this step, the others that are in one chain with it
    /// anyway.
    pub ties: Vec<u64>,
    /// For each chord on the cut after this step, the lone numbers there that it would open.
    pub opens: Vec<u64>,
}

/// Something that a chain can reach.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Knot {
    Chord(usize),
    Hub(usize),
}

/// Lends each key one of 64 bits.
struct BitPool<K> {
    lent: FxHashMap<K, u64>,
    /// All the bits that are lent.
    used: u64,
}

impl<K: Hash + Eq + Copy> BitPool<K> {
    fn new() -> Self {
        Self { lent: FxHashMap::default(), used: 0 }
    }

    /// The bits of some keys. A key that has none gets the lowest free one. `None` if they run out.
    fn lend(&mut self, keys: impl IntoIterator<Item = K>) -> Option<u64> {
        let mut mask = 0;
        for key in keys {
            let bit = match self.lent.get(&key) {
                Some(&bit) => bit,
                None => 1_u64.checked_shl(self.used.trailing_ones())?,
            };
            self.lent.insert(key, bit);
            self.used |= bit;
            mask |= bit;
        }
        Some(mask)
    }

    /// Takes back the bits of some keys, and returns them.
    fn free(&mut self, keys: impl IntoIterator<Item = K>) -> u64 {
        let mut freed = 0;
        for key in keys {
            freed |= self.lent.remove(&key).unwrap_or(0);
        }
        self.used &= !freed;
        freed
    }

    /// One more than the index of the highest bit that is lent.
    fn span(&self) -> usize {
        (u64::BITS - self.used.leading_zeros()) as usize
    }
}

/// The steps in their best order. `None` if even that has too much on its cut.
pub(super) fn steps(chords: &Chords, grid: Grid) -> Option<Vec<SweepStep>> {
    let chords = chords.arranged(&order::narrowest(chords, grid));
    let mut planner = Planner::new(&chords);
    (0..chords.list.len()).map(|index| planner.step(index)).collect()
}

/// Keeps track of what is on the cut, as one chord after another gets its step.
struct Planner<'a> {
    chords: &'a Chords,
    /// The index of the last chord that touches each mine or lone number.
    last_at_cell: FxHashMap<Cell, usize>,
    /// The index of the last chord that borders each hub.
    last_at_hub: FxHashMap<usize, usize>,
    cells: BitPool<Cell>,
    knots: BitPool<Knot>,
    live_hubs: u64,
    live_lones: u64,
}

impl<'a> Planner<'a> {
    fn new(chords: &'a Chords) -> Self {
        let mut last_at_cell = FxHashMap::default();
        let mut last_at_hub = FxHashMap::default();
        for (index, chord) in chords.list.iter().enumerate() {
            last_at_cell.extend(chord.touched_cells().map(|cell| (cell, index)));
            last_at_hub.extend(chord.hubs.iter().map(|&hub| (hub, index)));
        }
        Self {
            chords,
            last_at_cell,
            last_at_hub,
            cells: BitPool::new(),
            knots: BitPool::new(),
            live_hubs: 0,
            live_lones: 0,
        }
    }

    fn step(&mut self, index: usize) -> Option<SweepStep> {
        let chord = &self.chords.list[index];
        let mines = self.cells.lend(chord.mines.iter().copied())?;
        let lones = self.cells.lend(chord.lones.iter().copied())?;
        let hubs = self.knots.lend(chord.hubs.iter().map(|&hub| Knot::Hub(hub)))?;
        let later_links = chord.links.iter().filter(|&&link| link > index);
        let reach = hubs | self.knots.lend(later_links.map(|&link| Knot::Chord(link)))?;
        let joins = hubs | self.knots.lend([Knot::Chord(index)])?;

        let passed_cells = chord.touched_cells().filter(|cell| self.last_at_cell[cell] == index);
        let passed = self.cells.free(passed_cells);
        let ended_hubs = chord.hubs.iter().filter(|hub| self.last_at_hub[hub] == index);
        let ended = self.knots.free(ended_hubs.map(|&hub| Knot::Hub(hub)))
            | self.knots.free([Knot::Chord(index)]);
        let new_hubs = hubs & !self.live_hubs;
        self.live_hubs = (self.live_hubs | hubs) & !ended;
        self.live_lones = (self.live_lones | lones) & !passed;
        Some(SweepStep {
            cell: chord.cell,
            mines,
            lones,
            passed,
            passed_lones: passed & lones,
            new_hubs,
            joins,
            reach,
            ended,
            live_hubs: self.live_hubs,
            live_lones: self.live_lones,
            ties: self.ties(),
            opens: self.opens(),
        })
    }

    fn opens(&self) -> Vec<u64> {
        let mut opens = vec![0; self.knots.span()];
        for (&knot, bit) in &self.knots.lent {
            if let Knot::Chord(index) = knot {
                let lones = self.chords.list[index].lones.iter();
                let lone_bits = lones.filter_map(|lone| self.cells.lent.get(lone));
                opens[bit.trailing_zeros() as usize] = lone_bits.sum();
            }
        }
        opens
    }

    fn ties(&self) -> Vec<u64> {
        let mut ties = vec![0; self.knots.span()];
        let live: Vec<(Knot, u64)> =
            self.knots.lent.iter().map(|(&knot, &bit)| (knot, bit)).collect();
        for (place, &(knot, bit)) in live.iter().enumerate() {
            for &(other, other_bit) in &live[..place] {
                if self.are_tied(knot, other) {
                    ties[bit.trailing_zeros() as usize] |= other_bit;
                    ties[other_bit.trailing_zeros() as usize] |= bit;
                }
            }
        }
        ties
    }

    fn are_tied(&self, knot: Knot, other: Knot) -> bool {
        match (knot, other) {
            (Knot::Chord(first), Knot::Chord(second)) => self.chords.are_tied(first, second),
            (Knot::Chord(index), Knot::Hub(hub)) | (Knot::Hub(hub), Knot::Chord(index)) => {
                self.chords.list[index].hubs.contains(&hub)
            }
            (Knot::Hub(_), Knot::Hub(_)) => false,
        }
    }
}
