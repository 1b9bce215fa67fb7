//! Turns a sum into readings that each pass one group on to the next.
//!
//! In a sum with no slack, each cell that is counted both ways pairs an added clue with a
//! subtracted one. If those pairs form a tree, it can be read from its leaves to its root: an added
//! clue tells its parent the least that their cells hold, and a subtracted one the most.

use super::clue::Clue;
use super::{Bound, Conclusion, Group, Inference};
use crate::rules::Cell;

/// The readings in order, with the root's last, of the tree that decides most of the `wanted`
/// cells. `None` if the clues overlap in a ring.
pub(super) fn readings(clues: &[Clue], wanted: &[Cell]) -> Option<Vec<Inference>> {
    let mut best: Option<(_, Vec<Inference>)> = None;
    for root in (0..clues.len()).filter(|&root| wanted.iter().any(|&cell| clues[root].has(cell))) {
        let found = trees(clues, root).find_map(|parents| {
            let readings = read(clues, root, &parents)?;
            let rest = &readings.last()?.rest;
            let decided = wanted.iter().filter(|cell| rest.binary_search(cell).is_ok()).count();
            (decided > 0).then_some((decided, readings))
        });
        if found.as_ref().map(|it| it.0) > best.as_ref().map(|it| it.0) {
            best = found;
        }
    }
    best.map(|(_, readings)| readings)
}

/// Each way to give every clue but the root a parent of the other sign that it overlaps. The root
/// is tried first, so that the shallowest tree comes first.
fn trees(clues: &[Clue], root: usize) -> impl Iterator<Item = Vec<usize>> {
    let choices = |child: usize| {
        let fits = |&parent: &usize| {
            clues[parent].sign != clues[child].sign
                && clues[child].cells.iter().any(|&cell| clues[parent].has(cell))
        };
        let all = (0..clues.len()).map(|at| (root + at) % clues.len());
        if child == root { vec![root] } else { all.filter(fits).collect() }
    };
    let choices: Vec<Vec<usize>> = (0..clues.len()).map(choices).collect();
    (0..choices.iter().map(Vec::len).product()).map(move |mut code: usize| {
        let mut pick = |choices: &Vec<usize>| {
            let parent = choices[code % choices.len()];
            code /= choices.len();
            parent
        };
        choices.iter().map(&mut pick).collect()
    })
}

/// Children before their parents, one branch at a time.
fn order(node: usize, parents: &[usize], into: &mut Vec<usize>) {
    for child in (0..parents.len()).filter(|&child| child != node && parents[child] == node) {
        order(child, parents, into);
    }
    into.push(node);
}

/// `None` unless the root's reading decides its other cells.
fn read(clues: &[Clue], root: usize, parents: &[usize]) -> Option<Vec<Inference>> {
    let mut nodes = Vec::new();
    order(root, parents, &mut nodes);
    if nodes.len() < clues.len() {
        return None;
    }
    let (mut given, mut readings) = (vec![Vec::<Group>::new(); clues.len()], Vec::new());
    for node in nodes {
        let (clue, parent, own) = (&clues[node], parents[node], std::mem::take(&mut given[node]));
        let is_in = |groups: &[Group], cell| groups.iter().any(|it| it.cells.contains(&cell));
        let is_passed =
            |&cell: &Cell| node != root && clues[parent].has(cell) && !is_in(&given[parent], cell);
        let free = clue.cells.iter().copied().filter(|&cell| !is_in(&own, cell));
        let (cells, rest): (Vec<Cell>, Vec<Cell>) = free.partition(is_passed);
        let mines = match clue.sign {
            1 => clue.need.checked_sub(own.iter().map(Group::most).sum::<usize>() + rest.len())?,
            _ => clue.need.checked_sub(own.iter().map(Group::least).sum())?,
        };
        let bound = match clue.sign {
            _ if rest.is_empty() && own.iter().all(|it| it.bound == Bound::Exactly) => {
                Bound::Exactly
            }
            1 => Bound::AtLeast,
            _ => Bound::AtMost,
        };
        let outcome = match node == root {
            true if mines > 0 => return None,
            true if clue.sign > 0 => Conclusion::Mines,
            true => Conclusion::Safe,
            false if cells.is_empty() => return None,
            false => Conclusion::Group(Group { source: clue.source, cells, bound, mines }),
        };
        readings.push(clue.reading(own, rest, outcome));
        given[parent].extend(readings.last()?.group().cloned());
    }
    Some(readings)
}
