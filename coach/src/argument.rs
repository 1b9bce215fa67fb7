//! A proof in the pieces that a reader takes in one at a time.
//!
//! A [`Step`] is a pattern that a practised player sees at a glance. Someone who asks why needs
//! less at once: one number, and one thing that follows from it.

use flagstone_engine::proof::{Conclusion, Inference, Proof, Step};

/// One thing to point at, and what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument<'a> {
    /// What one number, or the mine count, shows.
    One(&'a Inference),
    /// Several numbers that each show the same kind of thing by themselves: safe cells, mines, or
    /// a group for the mine count to add up.
    Alike(&'a [Inference]),
    /// The first number of a pair, once the second has settled the cells that they share. If
    /// `is_safe` its other cells are safe, and otherwise they are mines.
    OtherSide {
        /// The first number's inference, whose group is the shared cells.
        first: &'a Inference,
        /// What its other cells turn out to be.
        is_safe: bool,
    },
    /// Numbers that overlap in a ring, and only decide the step's cells all together.
    Ring,
}

impl<'a> Argument<'a> {
    /// The arguments of one step, in order. There is at least one.
    pub fn of_step(step: &'a Step) -> Vec<Self> {
        let Some((last, others)) = step.inferences.split_last() else { return vec![Self::Ring] };
        match others {
            [] => vec![Self::One(last)],
            _ if last.group().is_some() => vec![Self::Ring],
            _ if last.given.is_empty() => vec![Self::Alike(&step.inferences)],
            [first] => {
                let mut arguments = vec![Self::One(first), Self::One(last)];
                if !step.safe.is_empty() && !step.mines.is_empty() && !first.rest.is_empty() {
                    let is_safe = last.conclusion == Conclusion::Mines;
                    arguments.push(Self::OtherSide { first, is_safe });
                }
                arguments
            }
            _ => vec![Self::Alike(others), Self::One(last)],
        }
    }

    /// The arguments of a whole proof in order, each with its step.
    pub fn of_proof(proof: &'a Proof) -> Vec<(&'a Step, Self)> {
        let mut arguments = Vec::new();
        for step in proof {
            arguments.extend(Self::of_step(step).into_iter().map(|argument| (step, argument)));
        }
        arguments
    }
}

/// How many arguments a proof has.
pub fn count(proof: &Proof) -> usize {
    Argument::of_proof(proof).len()
}

/// How many arguments there are to walk through after a proof's answer. A single one is told with
/// the answer, and so leaves none.
pub fn count_beyond_answer(proof: &Proof) -> usize {
    match count(proof) {
        1 => 0,
        count => count,
    }
}

/// A 50/50 takes two arguments: that both sides fit, and that nothing can tell them apart.
pub const OF_COIN_FLIP: usize = 2;
