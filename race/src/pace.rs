//! The computer as a rival: any way of picking cells, slowed to the rhythm of a person.

use flagstone_engine::play::{Device, Event, Input, Record};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Cell, Position};

use crate::{Course, CourseError, Runner};

/// The largest board that the computer races on. It looks at the whole board for each move, so the
/// work grows with the square of this.
pub const MAX_COMPUTER_CELLS: usize = 10_000;

/// No hand clicks two cells more quickly than this.
const MIN_CLICK_MS: f64 = 120.0;
/// A pace that is too fast for that takes chords. A cell may then take this share of the time of
/// one 3BV.
const CHORDED_SHARE: f64 = 0.3;

/// How fast the computer plays.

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
        let mut owed_ms = 0.0;
        let mut solved = 0;
        let mut time = 0;
        let min_pause = MIN_CLICK_MS.min(CHORDED_SHARE * 1000.0 / self.bbbv_per_second());
        while !runner.round().state().is_over() {
            let position = runner.round().position();
            // A player that trusts no flag may pick a mine that it has hit already.
            let cell = choose(position, rng)
                .filter(|&cell| position[cell].can_open())
                .or_else(|| position.tiles().iter().position(|tile| tile.can_open()))
                .expect("only mines have flags, so a safe cell is left");
            let earned = runner.solved() - solved;
            solved += earned;
            owed_ms += earned as f64 * rhythm(rng) * 1000.0 / self.bbbv_per_second();
            let pause = owed_ms.max(min_pause);
            owed_ms -= pause;
            time += runner.round().frozen_for(time) + pause as u32;
            runner.play(Event(time, Input::Act(Device::Computer, Action::Reveal, cell)));
        }
        Ok(runner.round().record().clone())
    }
}

/// A random factor for a pause, which gives runs of quick clicks and now and then a think. Its mean
/// is 1.
fn rhythm(rng: &mut Rng) -> f64 {
    let usual = if rng.below(8) == 0 { 3.1 } else { 0.7 };
    usual * (0.6 + 0.8 * rng.fraction())
}
