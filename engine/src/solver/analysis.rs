//! The analysis of a position: exact within the work budget, and estimated past it.

use super::Impossible;
use super::bounds::check_count;
use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::count::{Odds, Shares, shares};
use super::diagram::Diagram;
use super::estimate::estimate;
use super::groups::Groups;
use super::knowledge::{Fact, Knowledge};
use super::overlap::decide_overlaps;
use super::weight::Wide;
use crate::Error;
use crate::rules::{Cell, Position};

/// What a position tells, if every layout that fits it is equally likely.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Analysis {
    /// Each cell's chance of a mine; 0 if revealed. A covered cell has 0 or 1 only if proven.
    pub probabilities: Vec<f64>,
    /// The covered cells that are proven safe, ascending.
    pub safe: Vec<Cell>,
    /// The proven mines, ascending.
    pub mines: Vec<Cell>,
    /// False past the work budget. The chances are then estimates, and a cell may go unproven if a
    /// person's logic does not decide it.
    pub counted: bool,
}

impl Position {
    /// Finds every proven cell, and each cell's chance of a mine. Flags are not trusted: every tile
    /// but a number is just covered.
    ///
    /// ```
    /// use flagstone_engine::Position;
    ///
    /// let position = Position::from_text("####\n112#\n001#", None, 3).unwrap();
    /// let analysis = position.analyse()?;
    /// assert_eq!(analysis.safe, [1, 2]);
    /// assert_eq!(analysis.probabilities[7], 0.5);
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Impossible`] if no layout fits. Where the position is too tangled to count, that can
    /// go unnoticed.
    pub fn analyse(&self) -> Result<Analysis, Error> {
        let mut known = Knowledge::of(self)?;
        let survey = Survey::new(&mut known)?;
        Ok(report(&known, &survey))
    }
}

/// The same as [`Position::analyse`].
pub fn analyse(position: &Position) -> Result<Analysis, Error> {
    position.analyse()
}

/// [`Position::analyse`] without a person's logic to fall back on past the work budget.
///
/// Frozen: the seeds of Evil boards depend on what it proves.
pub(crate) fn analyse_by_counting(position: &Position) -> Result<Analysis, Impossible> {
    let mut known = Knowledge::of(position)?;
    let survey = Survey::by_counting(&mut known)?;
    Ok(report(&known, &survey))
}

fn report(known: &Knowledge, survey: &Survey) -> Analysis {
    let mut analysis = Analysis {
        probabilities: vec![0.0; known.grid().cells()],
        safe: Vec::new(),
        mines: Vec::new(),
        counted: survey.exact,
    };
    for (cell, chance) in analysis.probabilities.iter_mut().enumerate() {
        *chance = match known.fact(cell) {
            Fact::Open => continue,
            Fact::Safe => 0.0,
            Fact::Mine => 1.0,
            Fact::Unknown => survey.odds.of(cell),
        };
        if *chance == 0.0 {
            analysis.safe.push(cell);
        } else if *chance == 1.0 {
            analysis.mines.push(cell);
        }
    }
    analysis
}

/// Whether a position's layouts are counted at the first try, in a millisecond or so.
pub(crate) fn is_quick(position: &Position) -> bool {
    Knowledge::of(position)
        .is_ok_and(|mut known| Odds::new(&known.clues(), &mut Budget::quick()).is_ok())
}

/// The chances of the cells that are still unknown.
pub struct Survey {
    pub clues: Clues,
    pub odds: Odds,
    /// If not, the odds are estimates and have no count of layouts.
    pub exact: bool,
    /// The steps that it took.
    pub work: usize,
}

impl Survey {
    /// May decide cells on the way. Where the layouts are too many to count, it decides all that a
    /// person's logic does, so that no hint can prove what the solver does not know.
    pub fn new(known: &mut Knowledge) -> Result<Self, Impossible> {
        let first = Self::by_counting(known)?;
        if first.exact {
            return Ok(first);
        }
        let (decided, logic_work) = known.decide_by_logic()?;
        let work = first.work + logic_work;
        if decided == 0 {
            return Ok(Self { work, ..first });
        }
        // With fewer cells left to count, the count may now be within the budget.
        let second = Self::by_counting(known)?;
        Ok(Self { work: work + second.work, ..second })
    }

    fn by_counting(known: &mut Knowledge) -> Result<Self, Impossible> {
        let clues = known.clues();
        let budget = &mut Budget::quick();
        match Odds::new(&clues, budget) {
            Ok(odds) => {
                let work = Budget::quick().left() - budget.left();
                return Ok(Self { clues, odds, exact: true, work });
            }
            Err(Failure::Impossible) => return Err(Impossible),
            Err(Failure::OverBudget) => decide_overlaps(known)?,
        }
        let clues = known.clues();
        let budget = &mut Budget::full();
        let groups = Groups::new(&clues);
        let diagram = Diagram::new(&clues, &groups, budget)?;
        let (Shares { chances, layouts, fixed }, exact) =
            match shares(&clues, &groups, &diagram, budget) {
                Ok(counted) => (counted, true),
                Err(Failure::Impossible) => return Err(Impossible),
                Err(Failure::OverBudget) => {
                    check_count(&clues)?;
                    let chances = estimate(&clues, &groups, &diagram);
                    (Shares { chances, layouts: Wide::from(0.0), fixed: Vec::new() }, false)
                }
            };
        let work = Budget::quick().left() + Budget::full().left() - budget.left();
        Ok(Self { clues, odds: Odds { groups, chances, layouts, fixed }, exact, work })
    }

    /// Decides the cells that it proves, and tells whether there were any.
    pub fn decide(&self, known: &mut Knowledge) -> Result<bool, Impossible> {
        let is_certain = |&cell: &Cell| [0.0, 1.0].contains(&self.odds.of(cell));
        let certain: Vec<Cell> = known.cells(Fact::Unknown).filter(is_certain).collect();
        for &cell in &certain {
            known.decide(cell, self.odds.of(cell) == 1.0);
        }
        known.propagate()?;
        Ok(!certain.is_empty())
    }
}
