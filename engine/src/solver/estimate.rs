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
const MESSAGES: usize = 2_000_000;
const MOST_ROUNDS: usize = 60;
/// A bound on log odds, so that no loop of clues can talk itself into certainty.
const SUREST: f64 = 12.0;
/// The range of the factor that makes the odds add up, and how often its logarithm is halved.
const MAX_FACTOR: f64 = 1e15;
const HALVINGS: usize = 32;

/// The chances by group. They are 0 or 1 only where that is proven.
pub fn estimate(clues: &Clues, groups: &Groups, diagram: &Diagram) -> Vec<f64> {
    let (prior, evidence) = propagate_beliefs(clues, groups);
    let mut chances = vec![unproven(logistic(prior)); groups.len()];
    for &group in &groups.order {
        if let Some(cell) = groups.cells(group as usize, clues).next() {
            chances[group as usize] = unproven(logistic(prior + evidence[cell]));
        }
    }
    weigh(diagram, prior.exp(), &mut chances);
    scale_to_count(clues, groups, &mut chances);
    chances
}

/// Multiplies all unproven odds by the one factor that makes the chances add up to the mine count.
/// That keeps their order.
fn scale_to_count(clues: &Clues, groups: &Groups, chances: &mut [f64]) {
    let scaled = |chance: f64, factor: f64| chance * factor / (chance * factor + (1.0 - chance));
    let occupied: Vec<(f64, f64)> = (0..groups.len())
        .filter(|&group| groups.size(group) > 0)
        .map(|group| (groups.size(group) as f64, chances[group]))
        .collect();
    let (mut low, mut high) = (1.0 / MAX_FACTOR, MAX_FACTOR);
    for _ in 0..HALVINGS {
        crate::work::checkpoint();
        let factor = f64::sqrt(low * high);
        let mines: f64 = occupied.iter().map(|&(size, chance)| size * scaled(chance, factor)).sum();
        if mines < clues.mines as f64 { low = factor } else { high = factor }
    }
    for chance in chances.iter_mut().filter(|chance| 0.0 < **chance && **chance < 1.0) {
        *chance = unproven(scaled(*chance, low));
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds.clamp(-SUREST, SUREST)).exp())
}

/// The prior that makes the mines add up, and what the clues add to it for each cell, as log odds.
fn propagate_beliefs(clues: &Clues, groups: &Groups) -> (f64, Vec<f64>) {
    let log_odds = |mines: f64| ((mines + 0.01) / (clues.unknown as f64 - mines + 0.01)).ln();
    let target = log_odds(clues.mines as f64);
    let mut prior = target;
    let mut evidence = vec![0.0; clues.cells];
    let mut messages = vec![0.0; clues.size()];
    let frontier: Vec<Cell> = (0..clues.cells).filter(|&cell| groups.of(cell) != FREE).collect();
    for _ in 0..(MESSAGES / clues.size().max(1)).clamp(2, MOST_ROUNDS) {
        let mut start = 0;
        for (members, mines) in clues.iter() {
            crate::work::checkpoint();
            let sent = &mut messages[start..start + members.len()];
            start += members.len();
            send(members, mines, prior, sent, &mut evidence);
        }
        let expected = groups.size(FREE) as f64 * logistic(prior)
            + frontier.iter().map(|&cell| logistic(prior + evidence[cell])).sum::<f64>();
        prior = (prior + target - log_odds(expected)).clamp(-SUREST, SUREST);
    }
    (prior, evidence)
}

/// Tells each cell of a clue how much likelier the others are to complete it with a mine there.
fn send(members: &[u32], mines: usize, prior: f64, sent: &mut [f64], evidence: &mut [f64]) {
    let heard = members.iter().zip(&*sent).map(|(&cell, own)| prior + evidence[cell as Cell] - own);
    let chances: ArrayVec<f64, 26> = heard.map(logistic).collect();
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
    for at in (0..members.len()).rev() {
        let others =
            |count: usize| (0..=count).map(|k| before[at][k] * after[count - k]).sum::<f64>();
        let message = (others(mines - 1) / others(mines)).ln().clamp(-SUREST, SUREST);
        // Going only half way stops the messages round a loop from swinging.
        let change = (message - sent[at]) / 2.0;
        sent[at] += change;
        evidence[members[at] as Cell] += change;
        include(&mut after, chances[at]);
    }
}

/// The chances of the diagram's groups if each mine multiplies a layout's weight by `odds`.
fn weigh(diagram: &Diagram, odds: f64, chances: &mut [f64]) {
    let zero = Wide::from(0.0);
    let weight = |size: usize, mines: u32| WAYS[size][mines as usize] * odds.powi(mines as i32);
    let (mut reach, mut finish) = (vec![zero; diagram.nodes], vec![zero; diagram.nodes]);
    for component in &diagram.components {
        (reach[component.root], finish[component.sink]) = (1.0.into(), 1.0.into());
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
        let (mut mined, mut clear) = (zero, zero);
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
