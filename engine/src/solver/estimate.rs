//! Chances for a position that is too hard to count.
//!
//! The mine count is replaced by a prior that gives every cell the same odds. Components then no
//! longer depend on each other: those in the diagram are weighed exactly under that prior, which
//! keeps their proofs, and belief propagation estimates the rest. Last, the odds are scaled so that
//! they add up to the mine count.

use arrayvec::ArrayVec;

use super::clues::Clues;
use super::diagram::Diagram;
use super::groups::{FREE, Groups};
use super::weight::{WAYS, Wide, chance, unproven};
use crate::rules::Cell;

/// How many messages belief propagation may send in all; it always makes two rounds.
const MAX_MESSAGES: usize = 2_000_000;
const MAX_ROUNDS: usize = 60;
/// A bound on log odds, so that no loop of clues can talk itself into certainty.
const MAX_LOG_ODDS: f64 = 12.0;
/// The factor that makes the odds add up is sought between this and its inverse.
const MAX_FACTOR: f64 = 1e15;
/// How often the search for that factor halves the range of its logarithm.
const HALVINGS: usize = 32;

/// The chances by group. They are 0 or 1 only where that is proven.
pub(super) fn estimate(clues: &Clues, groups: &Groups, diagram: &Diagram) -> Vec<f64> {
    let (prior, evidence) = propagate_beliefs(clues, groups);
    let mut chances = vec![unproven(logistic(prior)); groups.len()];
    for &group in &groups.order {
        if let Some(cell) = groups.cells(group as usize, clues).next() {
            chances[group as usize] = unproven(logistic(prior + evidence[cell]));
        }
    }
    weigh_diagram(diagram, prior.exp(), &mut chances);
    scale_to_count(clues, groups, &mut chances);
    chances
}

/// Multiplies all unproven odds by the one factor that makes the chances add up to the mine count.
/// That keeps their order.
fn scale_to_count(clues: &Clues, groups: &Groups, chances: &mut [f64]) {
    let scaled = |chance: f64, factor: f64| chance * factor / (chance * factor + (1.0 - chance));
    let occupied: Vec<(f64, f64)> =
        groups.occupied().map(|group| (groups.size(group) as f64, chances[group])).collect();
    let mut low = 1.0 / MAX_FACTOR;
    let mut high = MAX_FACTOR;
    for _ in 0..HALVINGS {
        crate::work::checkpoint();
        let factor = f64::sqrt(low * high);
        let mines: f64 = occupied.iter().map(|&(size, chance)| size * scaled(chance, factor)).sum();
        if mines < clues.mines as f64 {
            low = factor;
        } else {
            high = factor;
        }
    }
    for chance in chances {
        if 0.0 < *chance && *chance < 1.0 {
            *chance = unproven(scaled(*chance, low));
        }
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS)).exp())
}

/// The prior that makes the mines add up, and what the clues add to it for each cell, as log odds.
fn propagate_beliefs(clues: &Clues, groups: &Groups) -> (f64, Vec<f64>) {
    let log_odds = |mines: f64| ((mines + 0.01) / (clues.unknown as f64 - mines + 0.01)).ln();
    let target = log_odds(clues.mines as f64);
    let mut prior = target;
    let mut evidence = vec![0.0; clues.cells];
    let mut messages = vec![0.0; clues.size()];
    let frontier: Vec<Cell> = (0..clues.cells).filter(|&cell| groups.of(cell) != FREE).collect();
    let rounds = (MAX_MESSAGES / clues.size().max(1)).clamp(2, MAX_ROUNDS);
    for _ in 0..rounds {
        let mut start = 0;
        for (members, mines) in clues.iter() {
            crate::work::checkpoint();
            let sent = &mut messages[start..start + members.len()];
            start += members.len();
            send_messages(members, mines, prior, sent, &mut evidence);
        }
        let expected = groups.size(FREE) as f64 * logistic(prior)
            + frontier.iter().map(|&cell| logistic(prior + evidence[cell])).sum::<f64>();
        prior = (prior + target - log_odds(expected)).clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS);
    }
    (prior, evidence)
}

/// Tells each cell of a clue how much likelier the others are to complete it with a mine there.
fn send_messages(
    members: &[u32],
    mines: usize,
    prior: f64,
    sent: &mut [f64],
    evidence: &mut [f64],
) {
    let heard = members.iter().zip(&*sent).map(|(&cell, own)| prior + evidence[cell as Cell] - own);
    let chances: ArrayVec<f64, 26> = heard.map(logistic).collect();
    // A row has the chance of each number of mines among some of the cells.
    let include = |row: &mut [f64; 27], chance: f64| {
        for count in (1..=mines).rev() {
            row[count] = row[count] * (1.0 - chance) + row[count - 1] * chance;
        }
        row[0] *= 1.0 - chance;
    };
    let mut after = [0.0; 27];
    after[0] = 1.0;
    let mut row = after;
    let mut before = ArrayVec::<_, 26>::new();
    for &chance in &chances {
        before.push(row);
        include(&mut row, chance);
    }
    for index in (0..members.len()).rev() {
        let others = |count: usize| {
            (0..=count).map(|earlier| before[index][earlier] * after[count - earlier]).sum::<f64>()
        };
        let message = (others(mines - 1) / others(mines)).ln().clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS);
        // Going only half way stops the messages round a loop from swinging.
        let change = (message - sent[index]) / 2.0;
        sent[index] += change;
        evidence[members[index] as Cell] += change;
        include(&mut after, chances[index]);
    }
}

/// The chances of the diagram's groups if each mine multiplies a layout's weight by `odds`.
fn weigh_diagram(diagram: &Diagram, odds: f64, chances: &mut [f64]) {
    let zero = Wide::from(0.0);
    let weight = |size: usize, mines: u32| WAYS[size][mines as usize] * odds.powi(mines as i32);
    let mut reach = vec![zero; diagram.nodes];
    let mut finish = vec![zero; diagram.nodes];
    for component in &diagram.components {
        reach[component.root] = Wide::from(1.0);
        finish[component.sink] = Wide::from(1.0);
    }
    for step in &diagram.steps {
        crate::work::checkpoint();
        for edge in diagram.edges(step) {
            let term = reach[edge.from as usize] * weight(step.size, edge.mines).into();
            reach[edge.to as usize] += term;
        }
    }
    for step in diagram.steps.iter().rev() {
        crate::work::checkpoint();
        let mut mined = zero;
        let mut clear = zero;
        for edge in diagram.edges(step) {
            let ahead = finish[edge.to as usize] * weight(step.size, edge.mines).into();
            finish[edge.from as usize] += ahead;
            let through = reach[edge.from as usize] * ahead;
            mined += through * f64::from(edge.mines).into();
            clear += through * f64::from(step.size as u32 - edge.mines).into();
        }
        chances[step.group] = chance(mined, clear);
    }
}
