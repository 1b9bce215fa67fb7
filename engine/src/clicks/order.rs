//! The order of a sweep.
//!
//! Its work grows exponentially with what lies on the *cut* between the chords that are decided and
//! the rest, so the cut is kept short.

use super::chords::Chords;
use crate::rules::Grid;

/// How many of the best straight orders are also tried with a lookahead.
const IMPROVED_ORDERS: usize = 4;

/// How many chords each of those tries looks ahead.
const LOOKAHEADS: [usize; 2] = [8, 16];

/// The work doubles with about so many more things on the cut.
const DOUBLING: f64 = 2.5;

/// The indices of all chords in some order, and an estimate of a sweep's work in that order.
struct RatedOrder {
    order: Vec<usize>,
    work: f64,
}

/// Of all ways along the axes, the one that promises least work.
pub(super) fn narrowest(chords: &Chords, grid: Grid) -> Vec<usize> {
    let axis_orders: &[[usize; 3]] = match grid.layers() {
        1 => &[[0, 1, 2], [1, 0, 2]],
        _ => &[[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]],
    };
    let start = Cut::new(chords, grid);
    let mut orders = Vec::new();
    for &axes in axis_orders {
        for flips in 0..4 {
            orders.push(start.clone().follow(straight_order(chords, grid, axes, flips), 1));
        }
    }
    orders.sort_by(|a, b| a.work.total_cmp(&b.work));
    orders.truncate(IMPROVED_ORDERS);
    for index in 0..orders.len() {
        for lookahead in LOOKAHEADS {
            orders.push(start.clone().follow(orders[index].order.clone(), lookahead));
        }
    }
    let best = orders.into_iter().min_by(|a, b| a.work.total_cmp(&b.work));
    best.expect("a grid has an axis").order
}

/// The chords sorted along these axes, the first foremost. Each bit of `flips` reverses one of
/// them.
fn straight_order(chords: &Chords, grid: Grid, axes: [usize; 3], flips: u8) -> Vec<usize> {
    let mut order: Vec<usize> = (0..chords.list.len()).collect();
    order.sort_by_cached_key(|&index| {
        let place = <[usize; 3]>::from(grid.coordinates(chords.list[index].cell));
        [0, 1, 2].map(|rank| {
            let coordinate = place[axes[rank]];
            if flips >> rank & 1 == 1 { !coordinate } else { coordinate }
        })
    });
    order
}

/// A mine, a lone number or a hub, which several chords may touch.
#[derive(Clone, Copy, Default)]
struct Shared {
    /// Whether a decided chord touches it.
    is_reached: bool,
    /// How many undecided chords touch it.
    undecided: u32,
}

impl Shared {
    /// By how much the cut grows when one more of its chords is decided.
    fn growth(self) -> i32 {
        i32::from(self.undecided > 1) - i32::from(self.is_reached)
    }

    fn decide_one(&mut self) {
        self.is_reached = true;
        self.undecided -= 1;
    }
}

/// The border between the chords that are decided and the rest.
#[derive(Clone)]
struct Cut<'a> {
    chords: &'a Chords,
    /// The mines and the lone numbers, by their cells.
    cells: Vec<Shared>,
    hubs: Vec<Shared>,
    /// Whether each chord is decided, or linked to one that is.
    is_reached: Vec<bool>,
}

impl<'a> Cut<'a> {
    fn new(chords: &'a Chords, grid: Grid) -> Self {
        let mut cells = vec![Shared::default(); grid.cells()];
        let mut hubs = vec![Shared::default(); grid.cells() + 1];
        for chord in &chords.list {
            for cell in chord.touched_cells() {
                cells[cell].undecided += 1;
            }
            for &hub in &chord.hubs {
                hubs[hub].undecided += 1;
            }
        }
        Self { chords, cells, hubs, is_reached: vec![false; chords.list.len()] }
    }

    /// How much deciding a chord would lengthen the cut. A hub counts twice.
    fn growth(&self, index: usize) -> i32 {
        let chord = &self.chords.list[index];
        let cells: i32 = chord.touched_cells().map(|cell| self.cells[cell].growth()).sum();
        let hubs: i32 = chord.hubs.iter().map(|&hub| self.hubs[hub].growth()).sum();
        let new_links = chord.links.iter().filter(|&&link| !self.is_reached[link]).count();
        cells + 2 * hubs + new_links as i32 - i32::from(self.is_reached[index])
    }

    fn decide(&mut self, index: usize) {
        let chord = &self.chords.list[index];
        for cell in chord.touched_cells() {
            self.cells[cell].decide_one();
        }
        for &hub in &chord.hubs {
            self.hubs[hub].decide_one();
        }
        for &link in &chord.links {
            self.is_reached[link] = true;
        }
        self.is_reached[index] = true;
    }

    /// Goes through an order, but each time takes whichever of the next `lookahead` chords
    /// lengthens the cut least.
    fn follow(mut self, mut order: Vec<usize>, lookahead: usize) -> RatedOrder {
        let mut length = 0;
        let mut work = 0.0;
        for turn in 0..order.len() {
            let next = order[turn..].iter().take(lookahead).map(|&index| self.growth(index));
            let (growth, place) = next.zip(turn..).min().expect("one chord is left");
            order[turn..=place].rotate_right(1);
            self.decide(order[turn]);
            length += growth;
            // The limit keeps the sum finite.
            work += (f64::from(length) / DOUBLING).min(900.0).exp2();
        }
        RatedOrder { order, work }
    }
}
