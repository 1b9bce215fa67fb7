//! Numbers for counting layouts. Neither kind underflows, so a zero is a proof.

use std::ops::{Add, AddAssign, Mul};

/// A count, to about 15 digits.
pub(super) trait Weight:
    Copy + From<f64> + Add<Output = Self> + AddAssign + Mul<Output = Self>
{
    fn is_zero(self) -> bool;
    /// Divides by `whole`.
    fn share_of(self, whole: Self) -> f64;
    fn widen(self) -> Wide;
}

/// Up to this many cells, a count is a whole number under 2¹⁰⁰⁰ and fits an `f64`.
pub(super) const MAX_F64_CELLS: usize = 1000;

impl Weight for f64 {
    fn is_zero(self) -> bool {
        self == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }

    fn widen(self) -> Wide {
        self.into()
    }
}

/// The base is 2²⁵⁶, which is so coarse that nearly all sums are of equal exponents.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// A count too large for an `f64`. It is `digits × BASE^exponent`, where
/// `digits` is 0, or from 1 up to `BASE`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide {
    digits: f64,
    exponent: i32,
}

impl Wide {
    const ZERO: Self = Self { digits: 0.0, exponent: i32::MIN / 4 };

    #[inline]
    fn new(mut digits: f64, mut exponent: i32) -> Self {
        if digits == 0.0 {
            return Self::ZERO;
        }
        while digits >= BASE {
            digits /= BASE;
            exponent += 1;
        }
        while digits < 1.0 {
            digits *= BASE;
            exponent -= 1;
        }
        Self { digits, exponent }
    }

    /// The nearest `f64`, which may be infinite.
    pub fn narrow(self) -> f64 {
        self.share_of(1.0.into())
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(value: f64) -> Self {
        debug_assert!(value.is_finite() && value >= 0.0);
        Self::new(value, 0)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        match large.exponent - small.exponent {
            0 => Self::new(large.digits + small.digits, large.exponent),
            1 => Self::new(large.digits + small.digits / BASE, large.exponent),
            _ => large,
        }
    }
}

impl AddAssign for Wide {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }
}

impl Weight for Wide {
    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        self.digits / whole.digits * BASE.powi(self.exponent - whole.exponent)
    }

    fn widen(self) -> Wide {
        self
    }
}

/// The chance of a mine, from the weights for and against. It is 0 or 1 only if that is certain.
pub(super) fn chance<W: Weight>(mined: W, clear: W) -> f64 {
    if mined.is_zero() {
        0.0
    } else if clear.is_zero() {
        1.0
    } else {
        unproven(mined.share_of(mined + clear))
    }
}

/// Keeps a chance off 0 and 1, which stand for proofs.
pub(super) fn unproven(chance: f64) -> f64 {
    chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
}

/// The ways to put some mines in a group, as `WAYS[cells][mines]`. No number touches more cells.
pub(super) static WAYS: [[f64; 27]; 27] = {
    let mut ways = [[0.0; 27]; 27];
    let mut cells = 0;
    while cells < 27 {
        ways[cells][0] = 1.0;
        let mut mines = 1;
        while mines <= cells {
            ways[cells][mines] = ways[cells - 1][mines - 1] + ways[cells - 1][mines];
            mines += 1;
        }
        cells += 1;
    }
    ways
};

/// The ways to put `max_mines`, `max_mines - 1`… mines in some cells, for `count` values.
pub(super) fn falling_ways<W: Weight>(cells: usize, max_mines: usize, count: usize) -> Vec<W> {
    let mut row = vec![W::from(0.0); count];
    let min_mines = (max_mines + 1).saturating_sub(count);
    if min_mines > cells {
        return row;
    }
    let one_more = |mines: usize| W::from((cells - mines) as f64 / (mines + 1) as f64);
    let mut ways = W::from(1.0);
    for mines in 0..min_mines.min(cells - min_mines) {
        ways = ways * one_more(mines);
    }
    for mines in min_mines..=max_mines.min(cells) {
        row[max_mines - mines] = ways;
        ways = ways * one_more(mines);
    }
    row
}
