//! Turns a sum into inferences that each pass one group on to the next.
//!
//! In a sum with no slack, each cell that is counted both ways pairs an added clue with a
//! subtracted one. If those pairs form a tree, it can be read from its leaves to its root: an added
//! clue tells its parent the least that their cells hold, and a subtracted one the most.

use super::clue::Clue;
use super::step::{Bound, Conclusion, Group, Inference};
use crate::rules::Cell;

/// The inferences of the tree that decides most of the `wanted` cells, in order, with the root's
/// last. `None` if the clues overlap in a ring.
pub(super) fn inferences(clues: &[Clue], wanted: &[Cell]) -> Option<Vec<Inference>> {
    let mut best = None;
    let mut max_decided = 0;
    for (root, clue) in clues.iter().enumerate() {
        if !wanted.iter().any(|&cell| clue.contains(cell)) {
            continue;
        }
        for parents in trees(clues, root) {
            let Some(inferences) = read_tree(clues, root, &parents) else {
                continue;
            };
            let rest = &inferences.last()?.rest;
            let decided = wanted.iter().filter(|cell| rest.binary_search(cell).is_ok()).count();
            if decided > max_decided {
                max_decided = decided;
                best = Some(inferences);
            }
            // Each root is judged by its shallowest tree that decides anything.
            if decided > 0 {
                break;
            }
        }
    }
    best
}

/// Each way to give every clue a parent, as a list of parents. The shallowest tree comes first.
fn trees(clues: &[Clue], root: usize) -> impl Iterator<Item = Vec<usize>> {
    let choices: Vec<Vec<usize>> =
        (0..clues.len()).map(|child| possible_parents(clues, root, child)).collect();
    let count: usize = choices.iter().map(Vec::len).product();
    // A tree's number has one digit for each clue, which picks its parent.
    (0..count).map(move |mut number| {
        let mut parents = Vec::with_capacity(choices.len());
        for candidates in &choices {
            parents.push(candidates[number % candidates.len()]);
            number /= candidates.len();
        }
        parents
    })
}

/// The clues of the other sign that a clue overlaps, beginning at the root. The root is its own
/// parent.
fn possible_parents(clues: &[Clue], root: usize, child: usize) -> Vec<usize> {
    if child == root {
        return vec![root];
    }
    let child = &clues[child];
    let mut parents = Vec::new();
    for index in (root..clues.len()).chain(0..root) {
        let parent = &clues[index];
        if parent.sign != child.sign && child.cells.iter().any(|&cell| parent.contains(cell)) {
            parents.push(index);
        }
    }
    parents
}

/// Lists a node's children before it, one branch at a time.
fn post_order(node: usize, parents: &[usize], nodes: &mut Vec<usize>) {
    for (child, &parent) in parents.iter().enumerate() {
        if child != node && parent == node {
            post_order(child, parents, nodes);
        }
    }
    nodes.push(node);
}

/// The inferences of one tree. `None` unless the root's inference decides its other cells.
fn read_tree(clues: &[Clue], root: usize, parents: &[usize]) -> Option<Vec<Inference>> {
    let mut nodes = Vec::new();
    post_order(root, parents, &mut nodes);
    if nodes.len() < clues.len() {
        return None;
    }
    // For each clue, these are the groups that its children have passed to it so far.
    let mut received = vec![Vec::<Group>::new(); clues.len()];
    let mut inferences = Vec::new();
    for node in nodes {
        let clue = &clues[node];
        let parent = parents[node];
        let given = std::mem::take(&mut received[node]);
        let mut passed = Vec::new();
        let mut rest = Vec::new();
        for &cell in &clue.cells {
            if is_in_any(&given, cell) {
                continue;
            }
            if node != root && clues[parent].contains(cell) && !is_in_any(&received[parent], cell) {
                passed.push(cell);
            } else {
                rest.push(cell);
            }
        }

        let is_added = clue.sign > 0;
        let elsewhere: usize = if is_added {
            given.iter().map(Group::max_mines).sum::<usize>() + rest.len()
        } else {
            given.iter().map(Group::min_mines).sum()
        };
        let mines = clue.need.checked_sub(elsewhere)?;
        let conclusion = if node == root {
            if mines > 0 {
                return None;
            }
            if is_added { Conclusion::Mines } else { Conclusion::Safe }
        } else {
            if passed.is_empty() {
                return None;
            }
            let is_exact =
                rest.is_empty() && given.iter().all(|group| group.bound == Bound::Exactly);
            let bound = if is_exact { Bound::Exactly } else { clue.bound() };
            let group = Group { source: clue.source, cells: passed, bound, mines };
            received[parent].push(group.clone());
            Conclusion::Group(group)
        };
        inferences.push(clue.inference(given, rest, conclusion));
    }
    Some(inferences)
}

fn is_in_any(groups: &[Group], cell: Cell) -> bool {
    groups.iter().any(|group| group.cells.contains(&cell))
}
