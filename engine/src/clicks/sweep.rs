//! Decides “chord or not” for one number after another, and keeps only what later ones can see.

use rustc_hash::FxHashSet;

use super::block::{Block, bits};
use super::plan::Step;
use crate::rules::Cell;

/// The comparisons that a proof may take. Past them only the most promising states are kept.
const BUDGET: usize = 60_000_000;

/// One way to have decided the numbers so far.
#[derive(Clone, Copy)]
struct State {
    /// The clicks so far, less those of a board with no chord. A chain is paid for when it begins,
    /// and paid back when it joins another.
    cost: i32,
    /// The mines on the cut that are flagged, and the lone numbers there that are opened.
    assets: u64,
    /// Where its chains lie in the front's list. Each is the hubs and the chords that it reaches.
    chains: (u32, u32),
    /// Its last chord's place in the trail.
    last: Option<u32>,
}

#[derive(Default)]
struct Front {
    states: Vec<State>,
    chains: Vec<u64>,
}

pub(super) struct Swept {
    pub chords: Vec<Cell>,
    /// How many clicks they save.
    pub saved: usize,
    pub proven: bool,
}

pub(super) fn sweep(steps: &[Step]) -> Swept {
    let start = State { cost: 0, assets: 0, chains: (0, 0), last: None };
    let (mut front, mut next) =
        (Front { states: vec![start], chains: Vec::new() }, Front::default());
    // Each chord that some state has made, and the one before it.
    let mut trail: Vec<(Cell, Option<u32>)> = Vec::new();
    let (mut work, mut proven, mut thinned) = (0, true, 1);
    let narrow = (BUDGET / steps.len().max(1)).isqrt();
    for step in steps {
        crate::work::checkpoint();
        next.states.clear();
        next.chains.clear();
        for &state in &front.states {
            next.skip(state, front.chains_of(state), step);
            trail.push((step.cell, state.last));
            next.chord(
                State { last: Some(trail.len() as u32 - 1), ..state },
                front.chains_of(state),
                step,
            );
        }
        std::mem::swap(&mut front, &mut next);
        front.merge_equals();
        if front.states.len() > 2 * thinned {
            work += front.drop_beaten(step);
            if work + front.states.len().pow(2) / 64 > BUDGET && front.states.len() > narrow {
                front
                    .states
                    .sort_by_key(|it| it.cost + (step.live_lones & !it.assets).count_ones() as i32);
                front.states.truncate(narrow);
                (proven, work) = (false, BUDGET);
            }
            thinned = front.states.len();
        }
    }

    let best = front.states[0];
    let made = std::iter::successors(best.last, |&at| trail[at as usize].1);
    let mut chords = Vec::from_iter(made.map(|at| trail[at as usize].0));
    chords.reverse();
    let lones = steps.iter().map(|step| step.passed_lones.count_ones() as i32).sum::<i32>();
    Swept { chords, saved: (lones - best.cost).max(0) as usize, proven }
}

impl Step {
    /// The chords on the cut that a chain reaches through its hubs.
    fn through_hubs(&self, chain: u64) -> u64 {
        bits(chain & self.hubs).fold(0, |all, hub| all | self.ties[hub])
    }

    /// The most left clicks that a chain can save by reaching these chords and hubs: one for each
    /// piece whose members are all tied. But a piece saves one only if it is chorded, so it saves none
    /// if that would open one of the lone numbers that were `counted` as a saving already.
    fn savings(&self, mut knots: u64, counted: &mut u64) -> i32 {
        let mut savings = 0;
        while knots != 0 {
            let (mut tied, mut spoilt, mut is_void) = (knots, 0, true);
            while tied != 0 {
                let knot = tied.trailing_zeros() as usize;
                let opened = self.opens[knot] & *counted;
                is_void &= opened != 0;
                if opened & spoilt == 0 {
                    spoilt |= opened & opened.wrapping_neg();
                }
                knots &= !(1 << knot);
                tied &= self.ties[knot];
            }
            if is_void { *counted &= !spoilt } else { savings += 1 }
        }
        savings
    }
}

impl Front {
    fn chains_of(&self, state: State) -> &[u64] {
        &self.chains[state.chains.0 as usize..state.chains.1 as usize]
    }

    fn skip(&mut self, state: State, chains: &[u64], step: &Step) {
        let new = bits(step.new_hubs).map(|hub| 1 << hub);
        self.add(state, chains.iter().copied().chain(new), step);
    }

    fn chord(&mut self, mut state: State, chains: &[u64], step: &Step) {
        let joined = chains.iter().filter(|&&chain| chain & step.joins != 0);
        let (count, own) =
            joined.fold((0, step.reach), |(count, all), chain| (count + 1, all | chain));
        let flags = (step.mines & !state.assets).count_ones() as i32;
        state.cost += 1 + flags + 1 - count - step.new_hubs.count_ones() as i32;
        state.assets |= step.mines | step.lones;
        let others = chains.iter().copied().filter(|&chain| chain & step.joins == 0);
        self.add(state, others.chain([own]), step);
    }

    fn add(&mut self, mut state: State, chains: impl Iterator<Item = u64>, step: &Step) {
        state.cost += (step.passed_lones & !state.assets).count_ones() as i32;
        state.assets &= !step.passed;
        let first = self.chains.len();
        let live = chains.map(|chain| chain & !step.ended).filter(|&chain| chain != 0);
        self.chains.extend(live.map(|chain| chain | step.through_hubs(chain)));
        self.chains[first..].sort_unstable();
        state.chains = (first as u32, self.chains.len() as u32);
        self.states.push(state);
    }

    /// Leaves the states in order of cost, and at one cost with the most to show first.
    fn merge_equals(&mut self) {
        let mut states = std::mem::take(&mut self.states);
        states.sort_by_cached_key(|&state| {
            let reach = self.chains_of(state).iter().map(|chain| chain.count_ones()).sum::<u32>();
            (state.cost, std::cmp::Reverse(state.assets.count_ones() + reach))
        });
        let mut seen = FxHashSet::with_capacity_and_hasher(states.len(), Default::default());
        states.retain(|&state| seen.insert((state.assets, self.chains_of(state))));
        self.states = states;
    }

    /// Drops each state that a cheaper one leads by all that it could still save. Returns the work.
    fn drop_beaten(&mut self, step: &Step) -> usize {
        let (mut kept, mut blocks, mut work) = (Vec::<State>::new(), Vec::<Block>::new(), 0);
        for &state in &self.states {
            let chains = self.chains_of(state);
            let reach = chains.iter().fold(0, |all, chain| all | chain);
            // Those that are a saving whatever else is.
            let telling = bits(reach).filter(|&knot| step.opens[knot] & state.assets == 0);
            let telling = telling.map(|knot| 1 << knot).sum();
            let is_beaten = blocks.iter().any(|block| {
                let lead = state.cost - block.cost;
                work += 1;
                bits(block.within(state.assets, telling, lead as usize)).any(|at| {
                    let rival = kept[block.first + at];
                    let extra = state.assets & !rival.assets;
                    let lead = lead - extra.count_ones() as i32;
                    work += 1;
                    lead >= 0 && Self::covers(self.chains_of(rival), chains, lead, extra, step)
                })
            });
            if !is_beaten {
                if blocks.last().is_none_or(|last| last.cost != state.cost || last.members == !0) {
                    blocks.push(Block::new(kept.len(), state.cost));
                }
                blocks.last_mut().expect("there is one by now").add(state.assets, reach);
                kept.push(state);
            }
        }
        self.states = kept;
        work
    }

    /// Whether `chains` can save no more left clicks than `rivals` do and `lead` more. Each is
    /// matched with a rival. What it reaches beyond that may save a click for each piece, and two
    /// that share a rival one more.
    fn covers(
        rivals: &[u64],
        chains: &[u64],
        mut lead: i32,
        mut counted: u64,
        step: &Step,
    ) -> bool {
        let mut taken = 0_u64;
        chains.iter().all(|&chain| {
            if let Some(at) = rivals.iter().take(64).position(|&rival| chain & !rival == 0) {
                lead -= i32::from(taken >> at & 1 == 1);
                taken |= 1 << at;
                return lead >= 0;
            }
            let matches = rivals.iter().zip(0..u64::BITS).filter(|&(rival, _)| rival & chain != 0);
            let prices = matches.map(|(rival, at)| {
                let mut counted = counted;
                let beyond = step.savings(chain & !rival, &mut counted);
                (beyond + i32::from(taken >> at & 1 == 1), counted, 1 << at)
            });
            let best = prices.min_by_key(|price| price.0);
            let (price, left, rival) =
                best.unwrap_or_else(|| (step.savings(chain, &mut counted), counted, 0));
            (lead, counted, taken) = (lead - price, left, taken | rival);
            lead >= 0
        })
    }
}
