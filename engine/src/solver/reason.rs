//! Why the best guess is worth more risk than the safest one.

use super::analysis::{Analysis, Survey};
use super::budget::{Budget, Failure};
use super::coin_flips::{threats, twins};
use super::count::Odds;
use super::endgame;
use super::guess::{Method, guess, knowledge, safest};
use super::knowledge::{Fact, Knowledge};
use super::weight::Weight;
use crate::rules::{Cell, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub safest: Cell,
    /// That cell's chance of a mine.
    pub lowest: f64,
    pub edge: Edge,
}

/// A pair of chances is the guess's and the safest cell's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    /// Of winning, with perfect play.
    Wins(f64, f64),
    /// Nothing elsewhere can decide it, so it must be made some time.
    Due,
    /// The safest cell's number is known in advance.
    News,
    /// Of showing a safe cell, if survived.
    Progress(f64, f64),
    /// It settles a 50/50 that may form.
    Relief,
    /// It tends to leave an easier position.
    Prospects,
}

/// A difference that shows in a percentage.
const VISIBLE: f64 = 0.001;

impl Reason {
    /// For the `best` guess of a position with this `analysis`. `None` if no cell is safer.
    pub fn of(position: &Position, analysis: &Analysis, best: Cell) -> Option<Self> {
        let mut known =
            knowledge(position, analysis).filter(|known| known.is_counted() && analysis.exact)?;
        let survey = Survey::new(&mut known).ok()?;
        let Survey { clues, odds, .. } = &survey;
        let safest = safest(&known, |cell| odds.of(cell))?;
        let lowest = Some(odds.of(safest)).filter(|lowest| lowest + VISIBLE <= odds.of(best))?;
        let reason = |edge| Some(Self { safest, lowest, edge });
        let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
        let asked = (&cells[..], &[best, safest][..]);
        if endgame::is_small(&cells, odds)
            && let Some(&[own, other]) =
                endgame::chances(&known, clues, asked, &mut Budget::guess()).as_deref()
            && own >= other + VISIBLE
        {
            return reason(Edge::Wins(own, other));
        }
        if let (cell, Method::CoinFlip | Method::Twins | Method::Pocket) = guess(&known, &survey)?
            && cell == best
        {
            return reason(Edge::Due);
        }
        let budget = &mut Budget::guess();
        let Some(other) = progress(&known, &survey, safest, budget).ok()? else {
            return reason(Edge::News);
        };
        let own = progress(&known, &survey, best, budget).ok()?.unwrap_or(0.0);
        let threats = threats(&known, clues, odds, (&cells, &twins(&known, odds, &cells)), budget);
        let relief =
            |cell| threats.iter().filter(|it| it.involves(cell)).map(|it| it.risk).sum::<f64>();
        // By how much each of the two wins games.
        match (0.15 * (own - other), 0.45 * (relief(best) - relief(safest))) {
            (progress, relief) if progress.max(relief) < VISIBLE => reason(Edge::Prospects),
            (progress, relief) if progress >= relief => reason(Edge::Progress(own, other)),
            _ => reason(Edge::Relief),
        }
    }
}

/// The chance that a cell, if safe, shows that another is too. `None` if it can show only one number.
fn progress(
    known: &Knowledge,
    Survey { clues, odds, .. }: &Survey,
    cell: Cell,
    budget: &mut Budget,
) -> Result<Option<f64>, Failure> {
    let around = known.unknown_around(cell);
    if around.is_empty() {
        return Ok(None);
    }
    let mut clues = clues.without(cell);
    clues.push(around.iter().copied(), 0);
    let (mut numbers, mut chance) = (0, 0.0);
    for number in 0..=around.len() {
        clues.revise_last(number);
        let after = match Odds::new(&clues, budget) {
            Err(Failure::Impossible) => continue,
            after => after?,
        };
        numbers += 1;
        if (0..after.groups.len()).any(|it| after.groups.size(it) > 0 && after.chances[it] == 0.0) {
            chance += after.layouts.share_of(odds.layouts);
        }
    }
    Ok((numbers > 1).then(|| chance / (1.0 - odds.of(cell))))
}
