//! The computer as a rival: any way of picking cells, slowed to the rhythm of a person.

use flagstone_engine::play::{Device, Event, Input, Record};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Cell, Position};

use crate::{Course, CourseError, Runner};

/// A player looks at the whole board for each move, so the work grows with the square of this.
pub const MAX_COMPUTER_CELLS: usize = 10_000;

/// No hand clicks two cells more quickly. At a pace that takes chords, a cell may take this part of
/// the time of one 3BV.
const QUICKEST_MS: f64 = 120.0;
const CHORDED: f64 = 0.3;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    Relaxed,
    Steady,
    Fast,
    Expert,
    Master,
    Champion,
}

impl Pace {
    pub fn bbbv_per_second(self) -> f64 {
        match self {
            Self::Relaxed => 0.4,
            Self::Steady => 1.0,
            Self::Fast => 2.2,
            Self::Expert => 3.5,
            Self::Master => 5.0,
            Self::Champion => 6.5,
        }
    }

    /// Plays a course with the cells that `choose` picks, and returns the game.
    pub fn perform(
        self,
        course: &Course,
        rng: &mut Rng,
        mut choose: impl FnMut(&Position, &mut Rng) -> Option<Cell>,
    ) -> Result<Record, CourseError> {
        if course.setup().grid().cells() > MAX_COMPUTER_CELLS {
            return Err(CourseError::TooLarge);
        }
        let mut runner = Runner::new(course.opened());
        // Each piece of 3BV earns a pause. A click that solves none borrows from the next pause.
        let (mut time, mut paid, mut owed) = (0, 0, 0.0);
        while !runner.round().state().is_over() {
            let position = runner.round().position();
            // A player that trusts no flag may pick a mine that it has hit already.
            let cell = choose(position, rng)
                .filter(|&cell| position[cell].can_open())
                .or_else(|| position.tiles().iter().position(|tile| tile.can_open()))
                .expect("only mines have flags, so a safe cell is left");
            let earned = runner.solved() - std::mem::replace(&mut paid, runner.solved());
            owed += earned as f64 * rhythm(rng) * 1000.0 / self.bbbv_per_second();
            let pause = owed.max(QUICKEST_MS.min(CHORDED * 1000.0 / self.bbbv_per_second()));
            owed -= pause;
            time += runner.round().frozen_for(time) + pause as u32;
            runner.play(Event(time, Input::Act(Device::Computer, Action::Reveal, cell)));
        }
        Ok(runner.round().record().clone())
    }
}

/// Runs of quick clicks, and now and then a think. The mean is 1.
fn rhythm(rng: &mut Rng) -> f64 {
    let usual = if rng.below(8) == 0 { 3.1 } else { 0.7 };
    usual * (0.6 + 0.8 * rng.fraction())
}
