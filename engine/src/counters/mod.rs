//! The figures that speed players watch. `docs/speed.md` defines them.

mod appraisal;
mod figures;
mod pace;
mod tally;

pub use self::appraisal::Appraisal;
pub use self::figures::{Figures, Progress};
pub use self::pace::PaceCurve;
pub use self::tally::{Counts, Tally};

use strum::VariantArray;

use crate::rules::{Board, Shape};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Counter {
    Seconds,
    EstimatedSeconds,
    BbbvSolved,
    BbbvPerSecond,
    Clicks,
    ClicksPerSecond,
    Left,
    Right,
    Double,
    EffectiveClicks,
    Ioe,
    Correctness,
    Throughput,
    Ios,
    Rqp,
    Qg,
    Stnb,
    Path,
    Pluck,
    Openings,
    Islands,
    Zini,
    FewestClicks,
}

impl Counter {
    /// Every counter but the fewest clicks, which can take seconds.
    pub(crate) fn quick() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&counter| counter != Self::FewestClicks)
    }

    /// Whether it tells the player something that the board does not show. Solved 3BV does: it
    /// says whether a number touches a covered zero.
    pub fn leaks(self) -> bool {
        use Counter::{Clicks, ClicksPerSecond, Double, Left, Path, Right, Seconds};
        !matches!(self, Seconds | Clicks | ClicksPerSecond | Left | Right | Double | Path)
    }

    /// Whether it is the same for every game on a board.
    pub fn is_of_the_board(self) -> bool {
        matches!(self, Self::Openings | Self::Islands | Self::Zini | Self::FewestClicks)
    }

    pub fn is_whole(self) -> bool {
        use Counter::{BbbvSolved, Clicks, Double, EffectiveClicks, Left, Right};
        self.is_of_the_board()
            || matches!(self, BbbvSolved | Clicks | Left | Right | Double | EffectiveClicks)
    }

    /// `None` where its formula divides by zero, or the appraisal does not have it.
    pub fn of(self, reading: &Counts, appraisal: &Appraisal) -> Option<f64> {
        let figures = reading.figures;
        let (time, clicks) = (f64::from(figures.ms) / 1000.0, f64::from(figures.clicks.total()));
        let (solved, bbbv) = (figures.bbbv_solved as f64, figures.bbbv as f64);
        let effective = f64::from(reading.effective_clicks);
        let value = match self {
            Self::Seconds => time,
            Self::EstimatedSeconds => time * bbbv / solved,
            Self::BbbvSolved => (bbbv > 0.0).then_some(solved)?,
            Self::BbbvPerSecond => solved / time,
            Self::Clicks => clicks,
            Self::ClicksPerSecond => clicks / time,
            Self::Left => figures.clicks.left.into(),
            Self::Right => figures.clicks.right.into(),
            Self::Double => figures.clicks.double.into(),
            Self::EffectiveClicks => effective,
            Self::Ioe => solved / clicks,
            Self::Correctness => effective / clicks,
            Self::Throughput => solved / effective,
            Self::Ios => (reading.won && time > 1.0).then(|| bbbv.ln() / time.ln())?,
            Self::Rqp => time * time / solved,
            Self::Qg => time.powf(1.7) / solved,
            Self::Stnb => {
                standard(reading)? / Self::Qg.of(reading, appraisal)? * (solved / bbbv).sqrt()
            }
            Self::Path => reading.path,
            Self::Pluck => appraisal.luck_after(reading.events)?,
            Self::Openings => (bbbv > 0.0).then_some(figures.openings as f64)?,
            Self::Islands => appraisal.islands? as f64,
            Self::Zini => appraisal.zini? as f64,
            Self::FewestClicks => appraisal.par?.clicks as f64,
        };
        value.is_finite().then_some(value)
    }
}

impl Board {
    /// The counters that are the same for every game on this board: its openings, its islands and
    /// its ZiNi. [`Self::fewest_clicks`] is left out, because it can take seconds.
    ///
    /// ```
    /// use flagstone_engine::{Board, counters::Counter};
    ///
    /// let counters = Board::parse("*..\n...")?.counters();
    /// assert_eq!(counters[0], (Counter::Openings, Some(1.0)));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn counters(&self) -> Vec<(Counter, Option<f64>)> {
        let wanted: Vec<Counter> =
            Counter::quick().filter(|counter| counter.is_of_the_board()).collect();
        let mut openings = 0;
        let bbbv = self.bbbv_visiting(|_, opening| openings = opening + 1);
        let figures = Figures { bbbv, openings, ..Figures::default() };
        let counts = Counts { figures, ..Counts::default() };
        let appraisal = Appraisal::of_board(self, &wanted);
        wanted.into_iter().map(|counter| (counter, counter.of(&counts, &appraisal))).collect()
    }
}

/// The constant of STNB, which only the three classic boards have.
fn standard(reading: &Counts) -> Option<f64> {
    let (grid, mines) = (reading.setup.grid(), reading.setup.mines());
    match (grid.shape(), grid.width(), grid.height(), mines) {
        (Shape::Square, 8, 8, 10) => Some(36.0),
        (Shape::Square, 16, 16, 40) => Some(162.0),
        (Shape::Square, 30, 16, 99) => Some(435.0),
        _ => None,
    }
}
