//! What there is to show for a move's grade.

use super::{Grade, Judged};
use crate::verdict::Guess;
use flagstone_engine::proof::{CoinFlip, Proof, Target};
use flagstone_engine::rules::{Action, Cell, Position};
use flagstone_engine::solver::{self, GuessReason};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Evidence {
    /// Of the cell that was played or, for a needless guess, of the safe move.
    Proof(Proof),
    CoinFlip(CoinFlip),
    /// The best guess, with its risk, where that was not the safest.
    Best(Cell, f64, GuessReason),
    /// The nearest cell that had a forced guess's lowest risk.
    Safer(Cell),
    /// The grade needs none, or it takes more numbers than a person can follow.
    #[default]
    None,
}

impl Evidence {
    /// `before` is the position before the move. It searches, so it can be slow.
    pub fn of(judged: &Judged, before: &Position) -> Self {
        let prove = |goal| Proof::of(before, goal);
        let target = judged.target;
        let found = match judged.grade {
            _ if !before.is_begun() => None,
            Grade::Opening | Grade::Wasted => None,
            Grade::Mark if judged.action != Action::Flag || judged.pattern.is_none() => None,
            Grade::Proven | Grade::Blunder | Grade::Mark | Grade::WrongFlag => {
                prove(Target::Cell(target)).map(Self::Proof)
            }
            Grade::NeedlessGuess { safe, .. } => prove(Target::Safe { near: Some(target) })
                .filter(|proof| proof.last().safe.contains(&safe))
                .or_else(|| prove(Target::Cell(safe)))
                .map(Self::Proof),
            Grade::ForcedGuess(guess) => CoinFlip::at(before, target)
                .map(Self::CoinFlip)
                .or_else(|| better(before, target, guess)),
        };
        found.unwrap_or_default()
    }

    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Proof(proof) => Some(proof),
            _ => None,
        }
    }
}

fn better(before: &Position, guessed: Cell, guess: Guess) -> Option<Evidence> {
    let analysis = solver::analyse(before).ok()?;
    let odds = &analysis.probabilities;
    if guess.risk > 0.0
        && !guess.undecidable
        && analysis.safe.is_empty()
        && let Some(best) = solver::best_move(before, &analysis)
        && let Some(reason) = GuessReason::of(before, &analysis, best)
    {
        return Some(Evidence::Best(best, odds[best], reason));
    }
    if guess.is_safest() {
        return None;
    }
    let lowest = (0..odds.len())
        .filter(|&cell| !before[cell].is_open() && (odds[cell] - guess.lowest).abs() < 1e-6);
    lowest.min_by_key(|&cell| before.grid().distance(guessed, cell)).map(Evidence::Safer)
}
