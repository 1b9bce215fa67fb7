//! The steps of a sweep, with a bit for each thing while it lies on the cut.

use rustc_hash::FxHashMap;

use super::chords::Chords;
use super::order;
use crate::rules::{Cell, Grid};

/// One chord's turn. Mines and lone numbers share one set of bits, chords and hubs another.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    pub cell: Cell,
    pub mines: u64,
    pub lones: u64,
    /// The mines and lone numbers that no later chord touches, and the lone numbers among them.
    pub passed: u64,
    pub passed_lones: u64,
    /// The hubs that no earlier chord borders.
    pub new_hubs: u64,
    /// Itself and its hubs: the chains that it joins have one of these.
    pub joins: u64,
    /// Its hubs and the later chords that it touches.
    pub reach: u64,
    /// Itself, and the hubs that no later chord borders.
    pub ended: u64,
    /// What holds after this step: the bits of hubs and of lone numbers, and for each chord or hub
    /// the others that are in one chain with it anyway.
    pub hubs: u64,
    pub live_lones: u64,
    pub ties: Vec<u64>,
    /// For each chord on the cut, the lone numbers there that it would open.
    pub opens: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Knot {
    Chord(usize),
    Hub(usize),
}

/// Lends each key one of 64 bits.
struct Bits<K>(FxHashMap<K, u64>, u64);

impl<K: std::hash::Hash + Eq + Copy> Bits<K> {
    fn new() -> Self {
        Self(FxHashMap::default(), 0)
    }

    fn of(&mut self, keys: impl IntoIterator<Item = K>) -> Option<u64> {
        keys.into_iter().try_fold(0, |all, key| {
            let bit = self.0.get(&key).copied().or(1_u64.checked_shl(self.1.trailing_ones()))?;
            self.0.insert(key, bit);
            self.1 |= bit;
            Some(all | bit)
        })
    }

    fn free(&mut self, keys: impl IntoIterator<Item = K>) -> u64 {
        let freed = keys.into_iter().filter_map(|key| self.0.remove(&key)).sum::<u64>();
        self.1 &= !freed;
        freed
    }
}

/// `None` if even the best order has too much on its cut.
pub(super) fn steps(chords: &Chords, grid: Grid) -> Option<Vec<Step>> {
    lay_out(&chords.arranged(&order::narrowest(chords, grid)))
}

fn lay_out(chords: &Chords) -> Option<Vec<Step>> {
    let (mut last_at_cell, mut last_at_hub) = (FxHashMap::default(), FxHashMap::default());
    for (at, chord) in chords.0.iter().enumerate() {
        last_at_cell.extend(chord.mines.iter().chain(&chord.lones).map(|&cell| (cell, at)));
        last_at_hub.extend(chord.hubs.iter().map(|&hub| (hub, at)));
    }
    let (mut cells, mut knots) = (Bits::new(), Bits::new());
    let (mut hubs, mut live_lones) = (0, 0);
    let step = |at: usize| {
        let chord = &chords.0[at];
        let mines = cells.of(chord.mines.iter().copied())?;
        let lones = cells.of(chord.lones.iter().copied())?;
        let own_hubs = knots.of(chord.hubs.iter().map(|&hub| Knot::Hub(hub)))?;
        let later = chord.links.iter().filter(|&&link| link > at);
        let reach = own_hubs | knots.of(later.map(|&link| Knot::Chord(link)))?;
        let joins = own_hubs | knots.of([Knot::Chord(at)])?;

        let near = chord.mines.iter().chain(&chord.lones).copied();
        let passed = cells.free(near.filter(|cell| last_at_cell[cell] == at));
        let done =
            chord.hubs.iter().filter(|hub| last_at_hub[hub] == at).map(|&hub| Knot::Hub(hub));
        let ended = knots.free(done.chain([Knot::Chord(at)]));
        let new_hubs = own_hubs & !hubs;
        (hubs, live_lones) = ((hubs | own_hubs) & !ended, (live_lones | lones) & !passed);
        Some(Step {
            cell: chord.cell,
            mines,
            lones,
            passed,
            passed_lones: passed & lones,
            new_hubs,
            joins,
            reach,
            ended,
            hubs,
            live_lones,
            ties: ties(chords, &knots),
            opens: opens(chords, &knots, &cells),
        })
    };
    (0..chords.0.len()).map(step).collect()
}

fn opens(chords: &Chords, knots: &Bits<Knot>, cells: &Bits<Cell>) -> Vec<u64> {
    let mut opens = vec![0; (u64::BITS - knots.1.leading_zeros()) as usize];
    for (&knot, bit) in &knots.0 {
        if let Knot::Chord(at) = knot {
            let lones = chords.0[at].lones.iter().filter_map(|lone| cells.0.get(lone));
            opens[bit.trailing_zeros() as usize] = lones.sum();
        }
    }
    opens
}

fn ties(chords: &Chords, knots: &Bits<Knot>) -> Vec<u64> {
    let mut ties = vec![0; (u64::BITS - knots.1.leading_zeros()) as usize];
    let live = Vec::from_iter(knots.0.iter().map(|(&knot, &bit)| (knot, bit)));
    for (place, &(a, a_bit)) in live.iter().enumerate() {
        for &(b, b_bit) in &live[..place] {
            let is_tied = match (a, b) {
                (Knot::Chord(a), Knot::Chord(b)) => chords.are_tied(a, b),
                (Knot::Chord(at), Knot::Hub(hub)) | (Knot::Hub(hub), Knot::Chord(at)) => {
                    chords.0[at].hubs.contains(&hub)
                }
                (Knot::Hub(_), Knot::Hub(_)) => false,
            };
            if is_tied {
                ties[a_bit.trailing_zeros() as usize] |= b_bit;
                ties[b_bit.trailing_zeros() as usize] |= a_bit;
            }
        }
    }
    ties
}
