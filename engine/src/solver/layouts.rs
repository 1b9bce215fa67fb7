//! Turns a count back into layouts: one drawn uniformly, or all of them.

use super::clues::Clues;
use super::count::Count;
use super::diagram::Edge;
use super::groups::FREE;
use super::weight::{WAYS, Weight};
use crate::random::Rng;
use crate::rules::Cell;

/// A layout of at most 128 cells, one bit for each.
pub type Mask = u128;

impl<W: Weight> Count<'_, W> {
    /// The mines that all components may hold together, each with its weight.
    fn totals(&self) -> impl Iterator<Item = (usize, W)> + Clone {
        let all = self.all_components();
        let ways = all.mines().zip(&self.free_ways);
        ways.map(move |(mines, &ways)| (mines, self.with_mines(all, mines) * ways))
    }

    /// A component's possible shares of the mines in it and those before it.
    fn shares(&self, component: usize, mines: usize) -> impl Iterator<Item = (usize, W)> + Clone {
        let sink = self.nodes[self.diagram.components[component].sink];
        sink.mines().filter(move |&own| own <= mines).map(move |own| {
            (own, self.with_mines(sink, own) * self.with_mines(self.before[component], mines - own))
        })
    }

    /// The edges by which a step may reach a node with so many mines laid.
    fn arrivals(
        &self,
        step: usize,
        node: usize,
        mines: usize,
    ) -> impl Iterator<Item = (Edge, W)> + Clone {
        let step = &self.diagram.steps[step];
        let edges = self.diagram.edges(step).iter();
        edges.filter(move |edge| edge.to as usize == node && edge.mines as usize <= mines).map(
            move |&edge| {
                let own = edge.mines as usize;
                let reach = self.with_mines(self.nodes[edge.from as usize], mines - own);
                (edge, reach * W::from(WAYS[step.size][own]))
            },
        )
    }

    /// The mines of a uniform layout of the `unknown` cells.
    pub fn draw(
        &self,
        clues: &Clues,
        unknown: impl Iterator<Item = Cell>,
        rng: &mut Rng,
    ) -> Vec<Cell> {
        let mut left = pick(self.totals(), rng);
        let mut cells: Vec<Cell> = unknown.filter(|&cell| self.groups.of(cell) == FREE).collect();
        let mut mines = rng.sample(&mut cells, self.mines - left).to_vec();
        for (at, component) in self.diagram.components.iter().enumerate().rev() {
            let mut own = pick(self.shares(at, left), rng);
            left -= own;
            let mut node = component.sink;
            for step in component.steps.clone().rev() {
                let edge = pick(self.arrivals(step, node, own), rng);
                cells.clear();
                cells.extend(self.groups.cells(self.diagram.steps[step].group, clues));
                mines.extend(rng.sample(&mut cells, edge.mines as usize));
                (node, own) = (edge.from as usize, own - edge.mines as usize);
            }
        }
        mines
    }

    /// Every layout, where bit `i` stands for `unknown[i]`.
    pub fn list(&self, unknown: &[Cell]) -> Vec<Mask> {
        let mut members: Vec<Mask> = vec![0; self.groups.len()];
        for (bit, &cell) in unknown.iter().enumerate() {
            members[self.groups.of(cell)] |= 1 << bit;
        }
        // Only choices with some weight are followed, so each partial layout ends in a whole one.
        let mut partial = Vec::new();
        for (left, _) in self.totals().filter(|(_, weight)| !weight.is_zero()) {
            each_subset(members[FREE], self.mines - left, 0, &mut |mask| {
                partial.push((mask, left))
            });
        }
        for (at, component) in self.diagram.components.iter().enumerate().rev() {
            let mut walks = Vec::new();
            for (mask, left) in partial {
                let shares = self.shares(at, left).filter(|(_, weight)| !weight.is_zero());
                walks.extend(shares.map(|(own, _)| (mask, left - own, component.sink, own)));
            }
            for step in component.steps.clone().rev() {
                let cells = members[self.diagram.steps[step].group];
                for (mask, left, node, own) in std::mem::take(&mut walks) {
                    for (edge, _) in self.arrivals(step, node, own).filter(|(_, w)| !w.is_zero()) {
                        let (from, mines) = (edge.from as usize, edge.mines as usize);
                        each_subset(cells, mines, mask, &mut |mask| {
                            walks.push((mask, left, from, own - mines));
                        });
                    }
                }
            }
            partial = walks.into_iter().map(|(mask, left, ..)| (mask, left)).collect();
        }
        partial.into_iter().map(|(mask, _)| mask).collect()
    }
}

/// Draws one option in proportion to its weight.
fn pick<T, W: Weight>(options: impl Iterator<Item = (T, W)> + Clone, rng: &mut Rng) -> T {
    let total = options.clone().fold(W::from(0.0), |sum, (_, weight)| sum + weight);
    let mut left = rng.fraction();
    let mut picked = None;
    for (option, weight) in options.filter(|(_, weight)| !weight.is_zero()) {
        picked = Some(option);
        left -= weight.share_of(total);
        if left < 0.0 {
            break;
        }
    }
    picked.expect("a count that is not zero has a term that is not")
}

/// Visits `base` with each choice of `size` bits of `bits` added.
fn each_subset(mut bits: Mask, size: usize, base: Mask, visit: &mut impl FnMut(Mask)) {
    if size == 0 {
        return visit(base);
    }
    while bits.count_ones() as usize >= size {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        each_subset(bits, size - 1, base | lowest, visit);
    }
}
