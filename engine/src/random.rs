//! Seeded randomness that is the same on every machine and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// ChaCha8 with sampling routines of our own, because `rand` may change its own between versions.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The first of the sequences that a seed holds.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many independent sequences that a seed holds.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A uniform number in `0..bound`, by Lemire's multiply-and-reject method. It is 0 if the
    /// bound is.
    ///
    /// # Panics
    /// If the bound does not fit in 32 bits.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).expect("bounds are cell counts");
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Moves a uniform sample of `count` items to the front and returns it.
    ///
    /// # Panics
    /// If there are fewer items than that.
    pub fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for i in 0..count {
            let pick = i + self.below(items.len() - i);
            items.swap(i, pick);
        }
        &items[..count]
    }
}
