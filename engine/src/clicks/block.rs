//! Up to 64 states of one cost, with a bit for each, so that another is compared with all at once.

/// Few states lead by this many clicks, so those are left to be compared one by one.
const AMPLE: usize = 4;

pub(super) struct Block {
    /// Its first state's place among all.
    pub first: usize,
    pub cost: i32,
    pub members: u64,
    /// For each asset, and for each chord or hub, the states that have it.
    assets: [u64; 64],
    reach: [u64; 64],
}

impl Block {
    pub fn new(first: usize, cost: i32) -> Self {
        Self { first, cost, members: 0, assets: [0; 64], reach: [0; 64] }
    }

    pub fn add(&mut self, assets: u64, reach: u64) {
        let own = self.members + 1;
        self.members |= own;
        bits(assets).for_each(|bit| self.assets[bit] |= own);
        bits(reach).for_each(|bit| self.reach[bit] |= own);
    }

    /// The states that lack at most `lead` of these assets, or one fewer if they reach less.
    pub fn within(&self, assets: u64, reach: u64, lead: usize) -> u64 {
        if lead >= AMPLE {
            return self.members;
        }
        // The states that lack more than none, more than one, and so on.
        let mut over = [0; AMPLE];
        over[0] = bits(reach).fold(0, |short, bit| short | !self.reach[bit]);
        for lacking in bits(assets).map(|bit| !self.assets[bit]) {
            let mut carry = lacking;
            for count in &mut over {
                (*count, carry) = (*count | carry, *count & lacking);
            }
        }
        self.members & !over[lead]
    }
}

/// The places of the bits that are set.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(place)
    })
}
