//! Chooses the move: the first, a safe one, or the guess most likely to win the game.

use super::analysis::{Analysis, Survey};
use super::budget::Budget;
use super::coin_flips::unavoidable_chain;
use super::endgame;
use super::knowledge::{Fact, Knowledge};
use super::lookahead::Judge;
use super::pocket::pockets;
use super::threats::{Trap, traps};
use crate::rules::{Cell, Grid, Position};
use crate::{Error, Rule, logic};

/// The cell to open a game with.
pub fn first_move(grid: Grid, mines: usize, spare: Rule) -> Cell {
    // A little way in from a corner, an opening has the most edge to work along.
    let inset = if grid.cells() > 256 { 3 } else { 2 };
    let along = |side: usize| inset.min((side - 1) / 2);
    let inside = grid.cell(along(grid.width()), along(grid.height()), along(grid.layers()));
    // With no opening promised, a corner is the likeliest zero.
    let opens = |&cell: &Cell| mines < grid.cells() - grid.neighbours(cell).len();
    inside.filter(|cell| spare == Rule::Opening && opens(cell)).unwrap_or(0)
}

impl Position {
    /// A safe cell, or else the guess that is likeliest to win the game, which need not be the
    /// safest. `None` if only mines are covered.
    ///
    /// It does not assume that the first click is safe. [`Self::best_move_with_rule`] does.
    ///
    /// ```
    /// use flagstone_engine::Position;
    ///
    /// let coin_flip = Position::from_text("##\n11", None, 1).unwrap();
    /// assert_eq!(coin_flip.best_move()?, Some(0));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::analyse`].
    pub fn best_move(&self) -> Result<Option<Cell>, Error> {
        Ok(self.analyse()?.best_move(self))
    }

    /// The best move in a game whose first click follows a `rule`. Once a cell is open the rule makes
    /// no difference, and this is [`Self::best_move`].
    ///
    /// ```
    /// use flagstone_engine::{Position, Rule};
    ///
    /// let beginner = Position::blank("square-9x9".parse().unwrap(), 10);
    /// assert_eq!(beginner.best_move_with_rule(Rule::Classic)?, Some(0));
    /// assert_eq!(beginner.best_move_with_rule(Rule::Opening)?, Some(20));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::analyse`].
    pub fn best_move_with_rule(&self, rule: Rule) -> Result<Option<Cell>, Error> {
        let mines = self.assumed_mines();
        if !self.is_begun() && mines < self.grid().cells() {
            return Ok(Some(first_move(self.grid(), mines, rule)));
        }
        self.best_move()
    }
}

impl Analysis {
    /// [`Position::best_move`] for a caller who has analysed the `position` already. With the
    /// analysis of another position, the answer means nothing.
    pub fn best_move(&self, position: &Position) -> Option<Cell> {
        if let Some(&cell) = self.safe.first() {
            if self.counted {
                return Some(cell);
            }
            // Where the layouts were not counted, it names a cell that a person can check.
            return Some(logic::easiest_safe_cell(position).unwrap_or(cell));
        }
        let mut known = knowledge(position, self)?;
        if !self.counted {
            return safest(&known, |cell| self.probabilities[cell]);
        }
        let survey = Survey::new(&mut known).ok()?;
        let (cell, _) = guess(&known, &survey)?;
        Some(cell)
    }
}

/// The same as [`Analysis::best_move`].
pub fn best_move(position: &Position, analysis: &Analysis) -> Option<Cell> {
    analysis.best_move(position)
}

/// Each guess's chance of winning with perfect play after it, if every layout can be searched.
/// `analysis` must be that of `position`, and have no safe cell.
pub fn winning_chances(position: &Position, analysis: &Analysis) -> Option<Vec<(Cell, f64)>> {
    let mut known =
        knowledge(position, analysis).filter(|known| known.is_counted() && analysis.counted)?;
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let clues = Some(known.clues()).filter(|_| cells.len() <= endgame::MOST_CELLS)?;
    let budget = &mut Budget::full();
    (super::count::layouts(&clues, budget).ok()?.narrow() <= 10.0 * endgame::MOST_LAYOUTS)
        .then_some(())?;
    Some(
        cells
            .iter()
            .copied()
            .zip(endgame::chances(&known, &clues, (&cells, &cells), budget)?)
            .collect(),
    )
}

/// A position with the mines that its analysis proves.
pub fn knowledge(position: &Position, analysis: &Analysis) -> Option<Knowledge> {
    let cells = position.grid().cells();
    if analysis.probabilities.len() != cells || analysis.mines.iter().any(|&cell| cell >= cells) {
        return None;
    }
    let mut known = Knowledge::of(position).ok()?;
    for &cell in &analysis.mines {
        known.decide(cell, true);
    }
    known.propagate().ok()?;
    Some(known)
}

/// How a guess was chosen.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub enum Method {
    /// Nothing can ever decide this 50/50.
    CoinFlip,
    /// Perfect play from here wins so often.
    EndGame(f64),
    /// Two neighbours are both safe, or else a 50/50 that nothing decides.
    Twins,
    Pocket,
    Lookahead,
    Safest,
}

/// The best guess, where no unknown cell is certain.
pub fn guess(known: &Knowledge, survey: &Survey) -> Option<(Cell, Method)> {
    let Survey { odds, exact, .. } = survey;
    let planned = if *exact && known.is_counted() { plan(known, survey) } else { None };
    planned.or_else(|| Some((safest(known, |cell| odds.of(cell))?, Method::Safest)))
}

fn plan(known: &Knowledge, survey: &Survey) -> Option<(Cell, Method)> {
    let Survey { clues, odds, .. } = survey;
    if let Some(cell) = unavoidable_chain(known, clues) {
        return Some((cell, Method::CoinFlip));
    }
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let budget = &mut Budget::endgame();
    if endgame::is_small(&cells, odds)
        && let Some((cell, wins)) = endgame::search(known, clues, &cells, budget)
    {
        return Some((cell, Method::EndGame(wins)));
    }
    let traps = traps(known, odds, &cells);
    due(known, survey, &traps)
        .or_else(|| Some((Judge::new(known, survey, &cells, &traps).best()?, Method::Lookahead)))
}

/// A guess in twins or a pocket, which nothing elsewhere can decide.
pub fn due(known: &Knowledge, survey: &Survey, traps: &[Trap]) -> Option<(Cell, Method)> {
    if let Some(cell) = traps.iter().find_map(|trap| trap.unavoidable(survey)) {
        return Some((cell, Method::Twins));
    }
    let budget = &mut Budget::pocket();
    pockets(known, &survey.clues, &survey.odds)
        .find_map(|pocket| Some((pocket.best_guess(known, budget)?, Method::Pocket)))
}

/// The unknown cell with the lowest chance of a mine; of equals, the likeliest to be a zero.
pub fn safest(known: &Knowledge, chance: impl Fn(Cell) -> f64) -> Option<Cell> {
    let lowest = known.cells(Fact::Unknown).map(&chance).fold(1.0, f64::min);
    let equals = known.cells(Fact::Unknown).filter(|&cell| chance(cell) == lowest);
    equals.min_by_key(|&cell| known.unknown_around(cell).len())
}
