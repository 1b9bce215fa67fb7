//! Turns a count back into layouts: one drawn uniformly, or all of them.

use super::clues::Clues;
use super::count::LayoutCount;
use super::diagram::DiagramEdge;
use super::groups::FREE;
use super::weight::{WAYS, Weight};
use crate::random::Rng;
use crate::rules::Cell;

/// A layout of at most 128 cells, one bit for each.
pub(super) type Mask = u128;

/// A layout that is being listed, from the last step of the last component back to the first.
#[derive(Clone, Copy)]
struct PartialLayout {
    mask: Mask,
    /// The mines that are left for the components before the current one.
    earlier_mines: usize,
    /// The mines that are left for the current component.
    own_mines: usize,
    /// The node that it has reached in the current component.
    node: usize,
}

impl<W: Weight> LayoutCount<'_, W> {
    /// Each number of mines that all components may hold together, with its weight.
    fn totals(&self) -> impl Iterator<Item = (usize, W)> + Clone {
        let all = self.all_components();
        let ways = all.mines().zip(&self.free_ways);
        ways.map(move |(mines, &ways)| (mines, self.with_mines(all, mines) * ways))
    }

    /// Each number of mines that a component may hold, with its weight, if it and the components
    /// before it hold `mines` together.
    fn shares(&self, component: usize, mines: usize) -> impl Iterator<Item = (usize, W)> + Clone {
        let sink = self.nodes[self.diagram.components[component].sink];
        sink.mines().filter(move |&own| own <= mines).map(move |own| {
            let earlier = self.with_mines(self.before[component], mines - own);
            (own, self.with_mines(sink, own) * earlier)
        })
    }

    /// Each edge by which a step may reach a node with so many mines laid, with its weight.
    fn arrivals(
        &self,
        step: usize,
        node: usize,
        mines: usize,
    ) -> impl Iterator<Item = (DiagramEdge, W)> + Clone {
        let step = &self.diagram.steps[step];
        let edges = self.diagram.edges(step).iter();
        let arriving =
            edges.filter(move |edge| edge.to as usize == node && edge.mines as usize <= mines);
        arriving.map(move |&edge| {
            let own = edge.mines as usize;
            let reach = self.with_mines(self.nodes[edge.from as usize], mines - own);
            (edge, reach * W::from(WAYS[step.size][own]))
        })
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
        for (index, component) in self.diagram.components.iter().enumerate().rev() {
            let mut own = pick(self.shares(index, left), rng);
            left -= own;
            let mut node = component.sink;
            for step in component.steps.clone().rev() {
                let edge = pick(self.arrivals(step, node, own), rng);
                cells.clear();
                cells.extend(self.groups.cells(self.diagram.steps[step].group, clues));
                mines.extend(rng.sample(&mut cells, edge.mines as usize));
                node = edge.from as usize;
                own -= edge.mines as usize;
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
        let mut partials = Vec::new();
        for (earlier_mines, _) in possible(self.totals()) {
            each_subset(members[FREE], self.mines - earlier_mines, 0, &mut |mask| {
                partials.push(PartialLayout { mask, earlier_mines, own_mines: 0, node: 0 });
            });
        }
        for (index, component) in self.diagram.components.iter().enumerate().rev() {
            partials = self.enter_component(index, &partials);
            for step in component.steps.clone().rev() {
                partials = self.step_back(step, members[self.diagram.steps[step].group], &partials);
            }
        }
        partials.iter().map(|partial| partial.mask).collect()
    }

    /// Branches each partial layout by the number of mines that a component takes.
    fn enter_component(&self, component: usize, partials: &[PartialLayout]) -> Vec<PartialLayout> {
        let node = self.diagram.components[component].sink;
        let mut branches = Vec::new();
        for partial in partials {
            for (own_mines, _) in possible(self.shares(component, partial.earlier_mines)) {
                let earlier_mines = partial.earlier_mines - own_mines;
                branches.push(PartialLayout { mask: partial.mask, earlier_mines, own_mines, node });
            }
        }
        branches
    }

    /// Branches each partial layout by the mines that one step puts in its `cells`.
    fn step_back(
        &self,
        step: usize,
        cells: Mask,
        partials: &[PartialLayout],
    ) -> Vec<PartialLayout> {
        let mut branches = Vec::new();
        for &partial in partials {
            for (edge, _) in possible(self.arrivals(step, partial.node, partial.own_mines)) {
                let node = edge.from as usize;
                let own_mines = partial.own_mines - edge.mines as usize;
                each_subset(cells, edge.mines as usize, partial.mask, &mut |mask| {
                    branches.push(PartialLayout { mask, node, own_mines, ..partial });
                });
            }
        }
        branches
    }
}

/// The options that have any weight.
fn possible<T, W: Weight>(options: impl Iterator<Item = (T, W)>) -> impl Iterator<Item = (T, W)> {
    options.filter(|(_, weight)| !weight.is_zero())
}

/// Draws one option in proportion to its weight.
fn pick<T, W: Weight>(options: impl Iterator<Item = (T, W)> + Clone, rng: &mut Rng) -> T {
    let total = options.clone().fold(W::from(0.0), |sum, (_, weight)| sum + weight);
    let mut left = rng.fraction();
    let mut picked = None;
    for (option, weight) in possible(options) {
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
        visit(base);
        return;
    }
    while bits.count_ones() as usize >= size {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        each_subset(bits, size - 1, base | lowest, visit);
    }
}
