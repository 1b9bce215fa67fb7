//! Whether a risky move could have been avoided.

use flagstone_engine::proof::{Pattern, Proof, Target};
use flagstone_engine::rules::{Cell, Luck, Position};
use flagstone_engine::solver::Tracker;

/// How much riskier than the best a forced guess must be to count as poor.
pub const POOR_MARGIN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// The numbers proved that the cell held a mine.
    ProvenMine,
    /// A guess while this cell was provably safe: by a pattern, if a person's logic shows it.
    Needless {
        safe: Cell,
        pattern: Option<Pattern>,
    },
    Forced(Guess),
}

/// A guess that had to be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub risk: f64,
    /// The least risk at which it could have been made.
    pub lowest: f64,
    /// If not, the risks are estimates.
    pub exact: bool,
    /// It was in a 50/50 or a pocket, which no move elsewhere could ever have decided. `lowest`
    /// is then among those cells, and others may have been safe. If not, no cell was safe.
    pub undecidable: bool,
    /// It lost the game, and was clearly riskier than both the safest guess and the solver's.
    pub poor: bool,
}

impl Guess {
    /// Whether no other was safer by enough to show in a percentage.
    pub fn is_safest(self) -> bool {
        self.risk - self.lowest < 0.005
    }

    /// One that no other cell would have bettered.
    pub fn blind(risk: f64) -> Self {
        Self { risk, lowest: risk, exact: true, undecidable: false, poor: false }
    }
}

/// Judges revealing a cell that is not proven safe. The tracker must stand at `before`.
pub(crate) fn verdict(
    tracker: &mut Tracker,
    before: &Position,
    cell: Cell,
    luck: Luck,
    fatal: bool,
) -> Option<Verdict> {
    let risk = tracker.risk(cell).ok()?;
    if risk == 1.0 {
        return Some(Verdict::ProvenMine);
    }
    // A guess that no later move could have settled is no worse for being taken early. The luck
    // rules spare a 50/50 at any time, but a guess in a larger pocket only once it is due.
    let undecidable = if luck.moves_mines() {
        tracker.coin_flip(cell).map(|_| 0.5)
    } else {
        tracker.undecidable(cell)
    };
    if undecidable.is_none() {
        let (flags, grid) = (tracker.right_flags(before), before.grid());
        let proof = Proof::trusting(before, &flags, Target::Safe { near: Some(cell) });
        let shown = proof.iter().flat_map(|proof| proof.last().safe.iter().copied());
        let easy = shown.min_by_key(|&safe| grid.distance(cell, safe));
        if let Some(safe) = easy.or_else(|| tracker.safe_cell(cell)) {
            return Some(Verdict::Needless { safe, pattern: proof.map(|proof| proof.pattern()) });
        }
    }
    let (lowest, exact) = tracker.lowest_risk()?;
    let lowest = undecidable.unwrap_or(lowest);
    let is_worse_than = |other: f64| risk - other > POOR_MARGIN - 1e-9;
    let poor =
        fatal && is_worse_than(lowest) && tracker.advised_risk(cell).is_none_or(is_worse_than);
    Some(Verdict::Forced(Guess { risk, lowest, exact, undecidable: undecidable.is_some(), poor }))
}
