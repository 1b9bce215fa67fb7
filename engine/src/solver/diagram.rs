//! All layouts of each component, as paths through a layered graph.
//!
//! A step gives one group its mines. A node is what the half-done clues still need, so partial
//! layouts with the same future share a node and a long frontier costs no more than its length.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Impossible;
use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::groups::{Groups, WIDEST};

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u32,
}

pub struct Step {
    pub group: usize,
    pub size: usize,
    edges: Range<usize>,
}

pub struct Component {
    pub steps: Range<usize>,
    pub root: usize,
    pub sink: usize,
}

/// Every edge is on a path from a root to a sink, and leads to a higher node.
pub struct Diagram {
    pub components: Vec<Component>,
    pub steps: Vec<Step>,
    pub nodes: usize,
    /// False if some components were left out for lack of budget.
    pub complete: bool,
    edges: Vec<Edge>,
}

impl Diagram {
    pub fn new(clues: &Clues, groups: &Groups, budget: &mut Budget) -> Result<Self, Impossible> {
        let mut diagram = Self {
            components: Vec::with_capacity(groups.components.len()),
            steps: Vec::with_capacity(groups.order.len()),
            nodes: 0,
            complete: true,
            edges: Vec::with_capacity(512),
        };
        let mut builder = Builder::new(clues, groups);
        for component in &groups.components {
            let before = (diagram.steps.len(), diagram.edges.len(), diagram.nodes);
            match builder.add(&groups.order[component.clone()], &mut diagram, budget) {
                Ok(()) => {}
                Err(Failure::Impossible) => return Err(Impossible),
                Err(Failure::OverBudget) => {
                    diagram.steps.truncate(before.0);
                    diagram.edges.truncate(before.1);
                    (diagram.nodes, diagram.complete) = (before.2, false);
                    break;
                }
            }
        }
        diagram.drop_dead_ends();
        Ok(diagram)
    }

    pub fn edges(&self, step: &Step) -> &[Edge] {
        &self.edges[step.edges.clone()]
    }

    fn drop_dead_ends(&mut self) {
        let mut alive = vec![false; self.nodes];
        self.components.iter().for_each(|component| alive[component.sink] = true);
        for step in self.steps.iter_mut().rev() {
            let mut start = step.edges.end;
            for at in step.edges.clone().rev() {
                let edge = self.edges[at];
                if alive[edge.to as usize] {
                    alive[edge.from as usize] = true;
                    start -= 1;
                    self.edges[start] = edge;
                }
            }
            step.edges.start = start;
        }
    }
}

/// The nodes between two steps. Each is `words` words, with one byte for each half-done clue.
#[derive(Default)]
struct Layer {
    words: usize,
    needs: Vec<u64>,
    /// The fewest mines that reach each node.
    fewest: Vec<u32>,
}

impl Layer {
    fn reset(&mut self, words: usize) {
        self.words = words;
        self.needs.clear();
        self.fewest.clear();
    }

    fn node(&self, node: usize) -> &[u64] {
        &self.needs[node * self.words..][..self.words]
    }

    /// Adds the node whose words were just appended, unless it is there, and returns its index.
    /// `table` is an open-addressed set of indices plus one, with room for every node.
    #[inline]
    fn merge_last(&mut self, table: &mut [u32], fewest: u32) -> usize {
        let new = self.fewest.len();
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut at = (self.node(new).iter().fold(0, mix) >> (64 - table.len().ilog2())) as usize;
        while let Some(old) = (table[at] as usize).checked_sub(1) {
            if self.node(old).iter().zip(self.node(new)).all(|(a, b)| a == b) {
                self.needs.truncate(new * self.words);
                self.fewest[old] = self.fewest[old].min(fewest);
                return old;
            }
            at = (at + 1) & (table.len() - 1);
        }
        table[at] = new as u32 + 1;
        self.fewest.push(fewest);
        new
    }
}

/// How far a clue has come.
#[derive(Clone, Copy)]
struct Progress {
    /// Its byte in a node, once begun.
    slot: Option<u16>,
    /// Its cells that have had no step.
    room: u8,
}

/// What a step does to one word of a node.
#[derive(Clone, Copy, Default)]
struct Change {
    /// The needs of the clues that begin here.
    begin: u64,
    /// What each mine takes away.
    per_mine: u64,
}

struct Builder<'a> {
    clues: &'a Clues,
    groups: &'a Groups,
    progress: Vec<Progress>,
    spare_slots: Vec<u16>,
    slots: usize,
    touched: ArrayVec<(usize, u8), 32>,
    changes: Vec<Change>,
    layer: Layer,
    next: Layer,
    choices: Vec<(u8, u8)>,
    table: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn new(clues: &'a Clues, groups: &'a Groups) -> Self {
        let unbegun =
            |(members, _): (&[u32], _)| Progress { slot: None, room: members.len() as u8 };
        let layer =
            || Layer { words: 1, needs: Vec::with_capacity(64), fewest: Vec::with_capacity(64) };
        Self {
            clues,
            groups,
            progress: clues.iter().map(unbegun).collect(),
            spare_slots: Vec::with_capacity(16),
            slots: 0,
            touched: ArrayVec::new(),
            changes: Vec::new(),
            layer: layer(),
            next: layer(),
            choices: Vec::with_capacity(64),
            table: Vec::with_capacity(128),
        }
    }

    fn add(
        &mut self,
        order: &[u32],
        into: &mut Diagram,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        self.spare_slots.clear();
        self.slots = 0;
        self.layer.reset(1);
        self.layer.needs.push(0);
        self.layer.fewest.push(0);
        let (root, first_step) = (into.nodes, into.steps.len());
        into.nodes += 1;
        for &group in order {
            self.prepare(group as usize)?;
            self.step(group as usize, into, budget)?;
        }
        let steps = first_step..into.steps.len();
        into.components.push(Component { steps, root, sink: into.nodes - 1 });
        Ok(())
    }

    /// Finds the bytes that a group's step touches, and how it changes them.
    fn prepare(&mut self, group: usize) -> Result<(), Failure> {
        self.touched.clear();
        self.changes.clear();
        self.changes.resize(self.layer.words, Change::default());
        for clue in self.groups.clues_of(group) {
            let progress = &mut self.progress[clue];
            let begin = if progress.slot.is_none() { self.clues.mines_in(clue) } else { 0 };
            let slot = usize::from(*progress.slot.get_or_insert_with(|| {
                self.spare_slots.pop().unwrap_or_else(|| {
                    self.slots += 1;
                    self.slots as u16 - 1
                })
            }));
            if slot / 8 == self.changes.len() {
                self.changes.push(Change::default());
            }
            self.changes[slot / 8].begin |= (begin as u64) << (slot % 8 * 8);
            self.changes[slot / 8].per_mine |= 1 << (slot % 8 * 8);
            progress.room -= self.groups.size(group) as u8;
            self.touched.push((slot, progress.room));
        }
        // A finished clue needs nothing in any node, so its byte is zero and can be used again.
        let finished = self.touched.iter().filter(|&&(_, room)| room == 0);
        self.spare_slots.extend(finished.map(|&(slot, _)| slot as u16));
        if self.slots > WIDEST { Err(Failure::OverBudget) } else { Ok(()) }
    }

    fn step(
        &mut self,
        group: usize,
        into: &mut Diagram,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let size = self.groups.size(group);
        let word = |node: &[u64], at: usize| node.get(at).unwrap_or(&0) + self.changes[at].begin;

        let mut edges = 0;
        self.choices.clear();
        for (node, &fewest) in self.layer.fewest.iter().enumerate() {
            let node = self.layer.node(node);
            let (mut least, mut most) = (0, size.min(self.clues.mines - fewest as usize) as u8);
            for &(slot, room) in &self.touched {
                let need = (word(node, slot / 8) >> (slot % 8 * 8)) as u8;
                (least, most) = (need.saturating_sub(room).max(least), need.min(most));
            }
            edges += usize::from((most + 1).saturating_sub(least));
            self.choices.push((least, most + 1));
        }
        if edges == 0 {
            return Err(Failure::Impossible);
        }
        budget.spend(edges * (Budget::STORED + 4 * self.changes.len()))?;

        self.table.clear();
        self.table.resize((2 * edges).next_power_of_two(), 0);
        self.next.reset(self.changes.len());
        let (first_edge, first_node) = (into.edges.len(), into.nodes - self.choices.len());
        for (from, &(least, end)) in self.choices.iter().enumerate() {
            let node = self.layer.node(from);
            for mines in u32::from(least)..u32::from(end) {
                for (at, change) in self.changes.iter().enumerate() {
                    self.next.needs.push(word(node, at) - u64::from(mines) * change.per_mine);
                }
                let to = self.next.merge_last(&mut self.table, self.layer.fewest[from] + mines);
                let (from, to) = ((first_node + from) as u32, (into.nodes + to) as u32);
                into.edges.push(Edge { from, to, mines });
            }
        }
        into.nodes += self.next.fewest.len();
        into.steps.push(Step { group, size, edges: first_edge..into.edges.len() });
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}
