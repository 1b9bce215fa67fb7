//! Up to 64 candidates of one cost, with a bit for each, so that another is compared with all at
//! once.

/// Few candidates lead by this many clicks, so those are left to be compared one by one.
const LARGE_LEAD: usize = 4;

/// Candidates of a sweep that have the same cost, and stand next to each other in its list.
pub(super) struct CostBlock {
    /// The index of its first candidate in that list.
    pub first: usize,
    pub cost: i32,
    /// A bit for each of its candidates, from the lowest.
    members: u64,
    /// For each asset, the candidates that have it.
    assets: [u64; 64],
    /// For each chord or hub, the candidates that reach it.
    reach: [u64; 64],
}

impl CostBlock {
    pub fn new(first: usize, cost: i32) -> Self {
        Self { first, cost, members: 0, assets: [0; 64], reach: [0; 64] }
    }

    pub fn is_full(&self) -> bool {
        self.members == u64::MAX
    }

    /// Adds a candidate with these assets and this reach.
    pub fn add(&mut self, assets: u64, reach: u64) {
        let member = self.members + 1;
        self.members |= member;
        for bit in bits(assets) {
            self.assets[bit] |= member;
        }
        for bit in bits(reach) {
            self.reach[bit] |= member;
        }
    }

    /// The candidates that lack at most `lead` of these assets, or one fewer if they reach less.
    pub fn within(&self, assets: u64, reach: u64, lead: usize) -> u64 {
        if lead >= LARGE_LEAD {
            return self.members;
        }
        // These are the candidates that lack more than none, more than one, and so on.
        let mut lack_more_than = [0; LARGE_LEAD];
        for bit in bits(reach) {
            lack_more_than[0] |= !self.reach[bit];
        }
        for bit in bits(assets) {
            let lacking = !self.assets[bit];
            let mut carry = lacking;
            for candidates in &mut lack_more_than {
                let next_carry = *candidates & lacking;
                *candidates |= carry;
                carry = next_carry;
            }
        }
        self.members & !lack_more_than[lead]
    }
}

/// The indices of the bits that are set, ascending.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let index = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(index)
    })
}
