//! Counts the layouts of a diagram that have the right number of mines, and each group's share.

use std::ops::Range;

use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::diagram::{Diagram, Edge};
use super::groups::{FREE, Groups};
use super::weight::{PLAIN_CELLS, WAYS, Weight, Wide, chance, falling_ways};
use crate::rules::Cell;

/// The exact chance of a mine in each unknown cell.
pub struct Odds {
    pub groups: Groups,
    /// By group. Exactly 0 or 1 only where that is proven.
    pub chances: Vec<f64>,
    pub layouts: Wide,
    /// By component: its number of mines, if every layout agrees on it.
    pub fixed: Vec<Option<usize>>,
}

impl Odds {
    pub fn new(clues: &Clues, budget: &mut Budget) -> Result<Self, Failure> {
        let (groups, diagram) = prepare(clues, budget)?;
        let Shares { chances, layouts, fixed } = shares(clues, &groups, &diagram, budget)?;
        Ok(Self { groups, chances, layouts, fixed })
    }

    pub fn of(&self, cell: Cell) -> f64 {
        self.chances[self.groups.of(cell)]
    }
}

pub fn prepare(clues: &Clues, budget: &mut Budget) -> Result<(Groups, Diagram), Failure> {
    budget.spend(clues.cells + clues.size())?;
    let groups = Groups::new(clues);
    let diagram = Diagram::new(clues, &groups, budget)?;
    Ok((groups, diagram))
}

/// What a count adds to the groups, to make [`Odds`].
pub struct Shares {
    pub chances: Vec<f64>,
    pub layouts: Wide,
    pub fixed: Vec<Option<usize>>,
}

pub fn shares(
    clues: &Clues,
    groups: &Groups,
    diagram: &Diagram,
    budget: &mut Budget,
) -> Result<Shares, Failure> {
    if clues.unknown <= PLAIN_CELLS {
        Ok(Count::<f64>::new(clues, groups, diagram, budget)?.walk_back())
    } else {
        Ok(Count::<Wide>::new(clues, groups, diagram, budget)?.walk_back())
    }
}

/// The number of layouts alone.
pub fn layouts(clues: &Clues, budget: &mut Budget) -> Result<Wide, Failure> {
    let (groups, diagram) = prepare(clues, budget)?;
    if clues.unknown <= PLAIN_CELLS {
        Ok(Count::<f64>::new(clues, &groups, &diagram, budget)?.total.widen())
    } else {
        Ok(Count::<Wide>::new(clues, &groups, &diagram, budget)?.total)
    }
}

/// A stretch of a table with one count for each number of mines from `fewest` up.
#[derive(Clone, Copy)]
pub struct Span {
    pub fewest: u32,
    pub len: u32,
    start: u32,
}

impl Span {
    const EMPTY: Self = Self { fewest: u32::MAX, len: 0, start: 0 };

    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    pub fn mines(self) -> Range<usize> {
        self.fewest as usize..(self.fewest + self.len) as usize
    }
}

pub struct Count<'a, W> {
    pub groups: &'a Groups,
    pub diagram: &'a Diagram,
    pub mines: usize,
    pub total: W,
    /// For each node, the partial layouts of its component that reach it.
    pub nodes: Vec<Span>,
    /// For each component and then for the free cells, the layouts of all components before.
    pub before: Vec<Span>,
    table: Vec<W>,
    /// The ways to fill the free cells, for each count of the last span of `before`.
    pub free_ways: Vec<W>,
}

impl<'a, W: Weight> Count<'a, W> {
    pub fn new(
        clues: &Clues,
        groups: &'a Groups,
        diagram: &'a Diagram,
        budget: &mut Budget,
    ) -> Result<Self, Failure> {
        if !diagram.complete {
            return Err(Failure::OverBudget);
        }
        let mut count = Self {
            groups,
            diagram,
            mines: clues.mines,
            total: W::from(0.0),
            nodes: vec![Span::EMPTY; diagram.nodes],
            before: Vec::with_capacity(diagram.components.len() + 1),
            table: Vec::new(),
            free_ways: Vec::new(),
        };
        let entries = count.lay_out(budget)?;
        count.table = zeros(entries);
        count.fill();

        let all = count.all_components();
        let left = clues.mines.checked_sub(all.fewest as usize).ok_or(Failure::Impossible)?;
        count.free_ways = falling_ways(groups.size(FREE), left, all.len as usize);
        count.total = dot(&count.table[all.range()], &count.free_ways);
        if count.total.is_zero() { Err(Failure::Impossible) } else { Ok(count) }
    }

    pub fn all_components(&self) -> Span {
        self.before[self.diagram.components.len()]
    }

    /// The layouts of a span that have so many mines.
    pub fn with_mines(&self, span: Span, mines: usize) -> W {
        if span.mines().contains(&mines) {
            self.table[span.start as usize + mines - span.fewest as usize]
        } else {
            W::from(0.0)
        }
    }

    /// Sizes every span, and pays for all the work before any is done.
    fn lay_out(&mut self, budget: &mut Budget) -> Result<usize, Failure> {
        let mut work = 0;
        let mut so_far = Span { fewest: 0, len: 1, start: 0 };
        self.before.push(so_far);
        for component in &self.diagram.components {
            self.nodes[component.root] = Span { fewest: 0, len: 1, start: 0 };
            for step in &self.diagram.steps[component.steps.clone()] {
                crate::work::checkpoint_at(step.group);
                for edge in self.diagram.edges(step) {
                    let from = self.nodes[edge.from as usize];
                    let to = &mut self.nodes[edge.to as usize];
                    let fewest = from.fewest + edge.mines;
                    let end = if to.len == 0 { 0 } else { to.fewest + to.len };
                    to.fewest = to.fewest.min(fewest);
                    to.len = end.max(fewest + from.len) - to.fewest;
                    work += from.len as usize;
                }
            }
            let sink = self.nodes[component.sink];
            work += so_far.len as usize * sink.len as usize;
            so_far.fewest += sink.fewest;
            so_far.len += sink.len - 1;
            self.before.push(so_far);
        }
        let mut entries = 0;
        for span in self.nodes.iter_mut().chain(&mut self.before) {
            span.start = entries as u32;
            entries += span.len as usize;
        }
        budget.spend((work + entries * Budget::STORED / 2) * size_of::<W>() / size_of::<f64>())?;
        Ok(entries)
    }

    /// Where an edge's counts come from in the table, and where the first of them goes.
    #[inline]
    fn ends(&self, edge: &Edge) -> (Range<usize>, usize) {
        let (from, to) = (self.nodes[edge.from as usize], self.nodes[edge.to as usize]);
        (from.range(), (to.start + from.fewest + edge.mines - to.fewest) as usize)
    }

    fn fill(&mut self) {
        self.table[self.before[0].start as usize] = W::from(1.0);
        for (at, component) in self.diagram.components.iter().enumerate() {
            self.table[self.nodes[component.root].start as usize] = W::from(1.0);
            for step in &self.diagram.steps[component.steps.clone()] {
                for edge in self.diagram.edges(step) {
                    let (from, to) = self.ends(edge);
                    self.add_scaled(from, to, W::from(WAYS[step.size][edge.mines as usize]));
                }
            }
            for (shift, entry) in self.nodes[component.sink].range().enumerate() {
                let to = self.before[at + 1].start as usize + shift;
                self.add_scaled(self.before[at].range(), to, self.table[entry]);
            }
        }
    }

    #[inline]
    fn add_scaled(&mut self, from: Range<usize>, to: usize, factor: W) {
        crate::work::checkpoint_at(to);
        for (from, to) in from.zip(to..) {
            let term = self.table[from] * factor;
            self.table[to] += term;
        }
    }

    /// Walks back, counting the ways to finish from each entry of the table.
    fn walk_back(&self) -> Shares {
        let zero = W::from(0.0);
        let mut chances = vec![0.0; self.groups.len()];
        let mut finish = zeros(self.table.len());
        let mut fixed = vec![None; self.diagram.components.len()];

        let all = self.all_components();
        finish[all.range()].copy_from_slice(&self.free_ways);
        let (mut mined, mut clear) = (zero, zero);
        for (used, entry) in all.mines().zip(all.range()) {
            let layouts = self.table[entry] * finish[entry];
            if !layouts.is_zero() {
                let left = self.mines - used;
                mined += layouts * W::from(left as f64);
                clear += layouts * W::from((self.groups.size(FREE) - left) as f64);
            }
        }
        chances[FREE] = chance(mined, clear);

        for (at, component) in self.diagram.components.iter().enumerate().rev() {
            for (shift, entry) in self.nodes[component.sink].range().enumerate() {
                let to = self.before[at + 1].start as usize + shift;
                let from = self.before[at].range();
                finish[entry] = self.pull_back(&mut finish, from, to, self.table[entry]);
            }
            let sink = self.nodes[component.sink];
            let mut possible = (sink.mines().zip(sink.range()))
                .filter(|&(_, entry)| !self.table[entry].is_zero() && !finish[entry].is_zero());
            fixed[at] = possible.next().filter(|_| possible.next().is_none()).map(|only| only.0);
            for step in self.diagram.steps[component.steps.clone()].iter().rev() {
                let (mut mined, mut clear) = (zero, zero);
                for edge in self.diagram.edges(step) {
                    let (from, to) = self.ends(edge);
                    let ways = W::from(WAYS[step.size][edge.mines as usize]);
                    let layouts = self.pull_back(&mut finish, from, to, ways) * ways;
                    mined += layouts * W::from(f64::from(edge.mines));
                    clear += layouts * W::from(f64::from(step.size as u32 - edge.mines));
                }
                chances[step.group] = chance(mined, clear);
            }
        }
        Shares { chances, layouts: self.total.widen(), fixed }
    }

    /// The reverse of [`Self::add_scaled`]. Returns the layouts that go this way, per `factor`.
    #[inline]
    fn pull_back(&self, finish: &mut [W], from: Range<usize>, to: usize, factor: W) -> W {
        crate::work::checkpoint_at(to);
        let mut through = W::from(0.0);
        for (from, to) in from.zip(to..) {
            let ahead = finish[to];
            finish[from] += ahead * factor;
            through += self.table[from] * ahead;
        }
        through
    }
}

/// A table may be so large that the first touch of its memory outlasts a cancelling.
fn zeros<W: Weight>(len: usize) -> Vec<W> {
    let mut table = Vec::with_capacity(len);
    while table.len() < len {
        crate::work::checkpoint();
        table.resize(len.min(table.len() + 100_000), W::from(0.0));
    }
    table
}

fn dot<W: Weight>(a: &[W], b: &[W]) -> W {
    a.iter().zip(b).fold(W::from(0.0), |sum, (&a, &b)| sum + a * b)
}
