//! Decides “chord or not” for one number after another, and keeps only what later ones can see.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::block::{CostBlock, bits};
use super::chords::Chords;
use super::plan::{self, SweepStep};
use super::terrain::Terrain;
use crate::rules::{Cell, Position};

/// A larger board is not swept, since no proof would come of it.
const MAX_CELLS: usize = 20_000;

/// The comparisons that a proof may take. Past them only the most promising candidates are kept.
const BUDGET: usize = 60_000_000;

/// The best set of numbers to chord.
pub(super) struct BestChords {
    pub chords: Vec<Cell>,
    /// How many clicks they save.
    pub saved: usize,
    /// Whether no other set saves more.
    pub proven: bool,
}

/// One way to have decided the numbers so far.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// The clicks so far, less those of a board with no chord. A chain is paid for when it begins,
    /// and paid back when it joins another.
    cost: i32,
    /// The mines on the cut that are flagged, and the lone numbers there that are opened.
    assets: u64,
    /// Where its chains begin in [`Front::chains`].
    chains_start: u32,
    /// Where its chains end there.
    chains_end: u32,
    /// The index of its last chord among all that were made.
    last_chord: Option<u32>,
}

/// A chord that some candidate has made.
struct MadeChord {
    cell: Cell,
    /// The index of the chord that the candidate made before this one.
    previous: Option<u32>,
}

/// All the candidates after one step.
#[derive(Default)]
struct Front {
    candidates: Vec<Candidate>,
    /// The chains of one candidate after another. Each is the hubs and the chords that it reaches.
    chains: Vec<u64>,
}

/// Finds the chords that save most from a position on. `None` if the board is too large or too
/// tangled to sweep.
pub(super) fn best_chords(terrain: &Terrain, position: &Position) -> Option<BestChords> {
    let grid = position.grid();
    if grid.cells() > MAX_CELLS {
        return None;
    }
    let steps = plan::steps(&Chords::new(terrain, position), grid)?;
    Some(sweep(&steps))
}

fn sweep(steps: &[SweepStep]) -> BestChords {
    let mut front = Front { candidates: vec![Candidate::default()], chains: Vec::new() };
    let mut next = Front::default();
    let mut made: Vec<MadeChord> = Vec::new();
    let mut work = 0;
    let mut proven = true;
    let mut size_when_pruned = 1;
    let size_past_budget = (BUDGET / steps.len().max(1)).isqrt();
    for step in steps {
        crate::work::checkpoint();
        next.candidates.clear();
        next.chains.clear();
        for &candidate in &front.candidates {
            let chains = front.chains_of(candidate);
            next.add_skipping(candidate, chains, step);
            let last_chord = Some(made.len() as u32);
            made.push(MadeChord { cell: step.cell, previous: candidate.last_chord });
            next.add_chording(Candidate { last_chord, ..candidate }, chains, step);
        }
        std::mem::swap(&mut front, &mut next);
        front.merge_equals();
        if front.candidates.len() > 2 * size_when_pruned {
            work += front.drop_beaten(step);
            let size = front.candidates.len();
            if work + size.pow(2) / 64 > BUDGET && size > size_past_budget {
                front.keep_most_promising(size_past_budget, step);
                proven = false;
                work = BUDGET;
            }
            size_when_pruned = front.candidates.len();
        }
    }

    let best = front.candidates[0];
    let mut chords = Vec::new();
    let mut last_chord = best.last_chord;
    while let Some(index) = last_chord {
        let chord = &made[index as usize];
        chords.push(chord.cell);
        last_chord = chord.previous;
    }
    chords.reverse();
    let lones: i32 = steps.iter().map(|step| count(step.passed_lones)).sum();
    BestChords { chords, saved: (lones - best.cost).max(0) as usize, proven }
}

/// How many bits are set, as a cost.
#[inline]
fn count(mask: u64) -> i32 {
    mask.count_ones() as i32
}

impl Front {
    fn chains_of(&self, candidate: Candidate) -> &[u64] {
        &self.chains[candidate.chains_start as usize..candidate.chains_end as usize]
    }

    /// Adds what a candidate becomes without this step's chord. Each new hub is a chain of its own.
    fn add_skipping(&mut self, candidate: Candidate, chains: &[u64], step: &SweepStep) {
        let new_chains = bits(step.new_hubs).map(|hub| 1 << hub);
        self.add(candidate, chains.iter().copied().chain(new_chains), step);
    }

    /// Adds what a candidate becomes with this step's chord, which joins all the chains that reach
    /// it.
    fn add_chording(&mut self, mut candidate: Candidate, chains: &[u64], step: &SweepStep) {
        let mut merged = step.reach;
        let mut joined = count(step.new_hubs);
        for &chain in chains {
            if chain & step.joins != 0 {
                merged |= chain;
                joined += 1;
            }
        }
        let flags = count(step.mines & !candidate.assets);
        // It pays for the flags, the chord and one chain, and is paid back for those that it
        // joined.
        candidate.cost += flags + 2 - joined;
        candidate.assets |= step.mines | step.lones;
        let others = chains.iter().copied().filter(|&chain| chain & step.joins == 0);
        self.add(candidate, others.chain([merged]), step);
    }

    /// Adds a candidate, without what has left the cut at this step.
    fn add(
        &mut self,
        mut candidate: Candidate,
        chains: impl Iterator<Item = u64>,
        step: &SweepStep,
    ) {
        candidate.cost += count(step.passed_lones & !candidate.assets);
        candidate.assets &= !step.passed;
        let start = self.chains.len();
        let live = chains.map(|chain| chain & !step.ended).filter(|&chain| chain != 0);
        self.chains.extend(live.map(|chain| chain | reach_through_hubs(chain, step)));
        self.chains[start..].sort_unstable();
        candidate.chains_start = start as u32;
        candidate.chains_end = self.chains.len() as u32;
        self.candidates.push(candidate);
    }

    /// Keeps the cheapest of those that look the same to later steps. It leaves the candidates in
    /// order of cost, and at one cost with the most to show first.
    fn merge_equals(&mut self) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.sort_by_cached_key(|&candidate| {
            let reach: i32 = self.chains_of(candidate).iter().map(|&chain| count(chain)).sum();
            (candidate.cost, Reverse(count(candidate.assets) + reach))
        });
        let mut seen = FxHashSet::with_capacity_and_hasher(candidates.len(), FxBuildHasher);
        candidates.retain(|&candidate| seen.insert((candidate.assets, self.chains_of(candidate))));
        self.candidates = candidates;
    }

    /// Keeps so many, rated as if each lone number on the cut that is still covered cost a click.
    fn keep_most_promising(&mut self, size: usize, step: &SweepStep) {
        self.candidates
            .sort_by_key(|candidate| candidate.cost + count(step.live_lones & !candidate.assets));
        self.candidates.truncate(size);
    }

    /// Drops each candidate that a cheaper one leads by all that it could still save. Returns the
    /// number of comparisons.
    fn drop_beaten(&mut self, step: &SweepStep) -> usize {
        let mut kept = Kept::default();
        for &candidate in &self.candidates {
            let reach = self.chains_of(candidate).iter().fold(0, |all, chain| all | chain);
            if !kept.beats(candidate, reach, self, step) {
                kept.push(candidate, reach);
            }
        }
        self.candidates = kept.candidates;
        kept.comparisons
    }
}

/// The candidates that no other has beaten so far, in order of cost.
#[derive(Default)]
struct Kept {
    candidates: Vec<Candidate>,
    blocks: Vec<CostBlock>,
    comparisons: usize,
}

impl Kept {
    /// Adds a candidate whose chains together have this reach.
    fn push(&mut self, candidate: Candidate, reach: u64) {
        if self.blocks.last().is_none_or(|last| last.cost != candidate.cost || last.is_full()) {
            self.blocks.push(CostBlock::new(self.candidates.len(), candidate.cost));
        }
        let block = self.blocks.last_mut().expect("there is a block by now");
        block.add(candidate.assets, reach);
        self.candidates.push(candidate);
    }

    /// Whether one of these is sure to end no worse than a candidate of the front.
    fn beats(&mut self, candidate: Candidate, reach: u64, front: &Front, step: &SweepStep) -> bool {
        let chains = front.chains_of(candidate);
        // These chords and hubs would be a saving whatever else is.
        let mut sure_reach = 0;
        for knot in bits(reach) {
            if step.opens[knot] & candidate.assets == 0 {
                sure_reach |= 1 << knot;
            }
        }
        for block in &self.blocks {
            let lead = candidate.cost - block.cost;
            self.comparisons += 1;
            for member in bits(block.within(candidate.assets, sure_reach, lead as usize)) {
                let rival = self.candidates[block.first + member];
                let extra_assets = candidate.assets & !rival.assets;
                let lead = lead - count(extra_assets);
                self.comparisons += 1;
                if lead >= 0 && lead_holds(front.chains_of(rival), chains, lead, extra_assets, step)
                {
                    return true;
                }
            }
        }
        false
    }
}

/// The chords on the cut that a chain reaches through its hubs.
fn reach_through_hubs(chain: u64, step: &SweepStep) -> u64 {
    bits(chain & step.live_hubs).fold(0, |all, hub| all | step.ties[hub])
}

/// What a chain may save beyond a rival chain that it is matched with.
struct Matching {
    savings: i32,
    /// The lone numbers that still count as a saving afterwards.
    counted: u64,
    /// The rival's bit, or 0 if there is none.
    rival: u64,
}

/// Whether `chains` can save no more left clicks than `rivals` do and `lead` more.
///
/// Each chain is matched with a rival. What it reaches beyond that rival may save a click for each
/// piece, and two chains that share a rival may save one more. `counted` has the assets that were
/// already taken off the lead.
fn lead_holds(
    rivals: &[u64],
    chains: &[u64],
    mut lead: i32,
    mut counted: u64,
    step: &SweepStep,
) -> bool {
    let rivals = &rivals[..rivals.len().min(64)];
    let mut taken = 0_u64;
    for &chain in chains {
        let matching = best_matching(chain, rivals, taken, counted, step);
        lead -= matching.savings;
        if lead < 0 {
            return false;
        }
        counted = matching.counted;
        taken |= matching.rival;
    }
    true
}

/// Finds the rival beyond which a chain saves least. `taken` has a bit for each that is matched.
#[inline]
fn best_matching(
    chain: u64,
    rivals: &[u64],
    taken: u64,
    counted: u64,
    step: &SweepStep,
) -> Matching {
    let sharing = |index: usize| i32::from(taken >> index & 1 == 1);
    if let Some(index) = rivals.iter().position(|&rival| chain & !rival == 0) {
        return Matching { savings: sharing(index), counted, rival: 1 << index };
    }
    let mut best: Option<Matching> = None;
    for (index, &rival) in rivals.iter().enumerate() {
        if rival & chain == 0 {
            continue;
        }
        let mut counted = counted;
        let savings = max_savings(chain & !rival, &mut counted, step) + sharing(index);
        if best.as_ref().is_none_or(|best| savings < best.savings) {
            best = Some(Matching { savings, counted, rival: 1 << index });
        }
    }
    best.unwrap_or_else(|| {
        let mut counted = counted;
        let savings = max_savings(chain, &mut counted, step);
        Matching { savings, counted, rival: 0 }
    })
}

/// The most left clicks that a chain can save by reaching these chords and hubs.
///
/// That is one for each piece whose members are all tied. But a piece saves one only if it is
/// chorded, so it saves none if that would open one of the lone numbers that were `counted` as a
/// saving already. Such lone numbers are then taken out of `counted`.
fn max_savings(mut knots: u64, counted: &mut u64, step: &SweepStep) -> i32 {
    let mut savings = 0;
    while knots != 0 {
        let mut tied = knots;
        let mut used_lones = 0;
        let mut all_open_counted = true;
        while tied != 0 {
            let knot = tied.trailing_zeros() as usize;
            let opened = step.opens[knot] & *counted;
            all_open_counted &= opened != 0;
            if opened & used_lones == 0 {
                let lowest = opened & opened.wrapping_neg();
                used_lones |= lowest;
            }
            knots &= !(1 << knot);
            tied &= step.ties[knot];
        }
        if all_open_counted {
            *counted &= !used_lones;
        } else {
            savings += 1;
        }
    }
    savings
}
