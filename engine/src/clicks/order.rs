//! The order of a sweep. Its work grows exponentially with what lies on the cut between the
//! chords that are decided and the rest, so the cut is kept short.

use super::chords::Chords;
use crate::rules::Grid;

/// How many of the straight orders are bent, and how far ahead each bending looks.
const BENT: usize = 4;
const REACHES: [usize; 2] = [8, 16];
/// The work doubles with about so many more things on the cut.
const DOUBLING: f64 = 2.5;

/// Of all ways along the axes, the one that promises least work.
pub(super) fn narrowest(chords: &Chords, grid: Grid) -> Vec<usize> {
    let axes: &[[usize; 3]] = match grid.layers() {
        1 => &[[0, 1, 2], [1, 0, 2]],
        _ => &[[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]],
    };
    let ways = axes.iter().flat_map(|axes| (0..4).map(move |flips| (axes, flips)));
    let start = Cut::new(chords, grid);
    let straight = ways.map(|(axes, flips)| {
        let mut order = Vec::from_iter(0..chords.0.len());
        order.sort_by_cached_key(|&at| {
            let place = <[usize; 3]>::from(grid.coordinates(chords.0[at].cell));
            [0, 1, 2].map(|rank| place[axes[rank]] ^ if flips >> rank & 1 == 1 { !0 } else { 0 })
        });
        start.clone().follow(order, 1)
    });
    let mut orders = Vec::from_iter(straight);
    orders.sort_by(|a, b| a.0.total_cmp(&b.0));
    orders.truncate(BENT);
    for at in 0..orders.len() {
        for reach in REACHES {
            orders.push(start.clone().follow(orders[at].1.clone(), reach));
        }
    }
    orders.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1).unwrap_or_default()
}

#[derive(Clone)]
struct Cut<'a> {
    chords: &'a Chords,
    /// For each mine, lone number and hub: whether a decided chord touches it, and how many others do.
    cells: Vec<(bool, u32)>,
    hubs: Vec<(bool, u32)>,
    /// For each chord: whether a decided one touches it, and whether it is decided.
    turns: Vec<(bool, bool)>,
}

impl<'a> Cut<'a> {
    fn new(chords: &'a Chords, grid: Grid) -> Self {
        let mut cells = vec![(false, 0); grid.cells()];
        let touched = chords.0.iter().flat_map(|chord| chord.mines.iter().chain(&chord.lones));
        touched.for_each(|&cell| cells[cell].1 += 1);
        let mut hubs = vec![(false, 0); grid.cells() + 1];
        chords.0.iter().flat_map(|chord| &chord.hubs).for_each(|&hub| hubs[hub].1 += 1);
        Self { chords, cells, hubs, turns: vec![(false, false); chords.0.len()] }
    }

    /// How much deciding a chord would lengthen the cut.
    fn growth(&self, at: usize) -> i32 {
        let chord = &self.chords.0[at];
        let change = |(is_on, left): (bool, u32)| i32::from(left > 1) - i32::from(is_on);
        let cells: i32 =
            chord.mines.iter().chain(&chord.lones).map(|&cell| change(self.cells[cell])).sum();
        let hubs: i32 = chord.hubs.iter().map(|&hub| change(self.hubs[hub])).sum();
        let links = chord.links.iter().filter(|&&link| self.turns[link] == (false, false)).count();
        cells + 2 * hubs + links as i32 - i32::from(self.turns[at].0)
    }

    /// Goes through an order, but takes next whichever of `reach` chords lengthens the cut least.
    /// Returns an estimate of the work, and the order that it took.
    fn follow(mut self, mut order: Vec<usize>, reach: usize) -> (f64, Vec<usize>) {
        let (mut length, mut work) = (0, 0.0);
        for turn in 0..order.len() {
            let next = order[turn..].iter().take(reach).map(|&at| self.growth(at)).zip(turn..);
            let (growth, place) = next.min().expect("one is left");
            order[turn..=place].rotate_right(1);
            let chord = &self.chords.0[order[turn]];
            for &cell in chord.mines.iter().chain(&chord.lones) {
                self.cells[cell] = (true, self.cells[cell].1 - 1);
            }
            chord.hubs.iter().for_each(|&hub| self.hubs[hub] = (true, self.hubs[hub].1 - 1));
            chord.links.iter().for_each(|&link| self.turns[link].0 = true);
            self.turns[order[turn]].1 = true;
            length += growth;
            work += (f64::from(length) / DOUBLING).min(900.0).exp2();
        }
        (work, order)
    }
}
