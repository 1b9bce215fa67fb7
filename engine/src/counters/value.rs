//! The formula of each counter.

use super::{Appraisal, Counter, Counts, Figures};
use crate::rules::{Board, Setup, Shape};

impl Counter {
    /// Its value at one moment of a game. It is `None` where its formula divides by zero, or where
    /// the appraisal was made without it.
    pub fn of(self, counts: &Counts, appraisal: &Appraisal) -> Option<f64> {
        let figures = counts.figures;
        let seconds = f64::from(figures.ms) / 1000.0;
        let clicks = f64::from(figures.clicks.total());
        let effective = f64::from(counts.effective_clicks);
        let solved = figures.bbbv_solved as f64;
        let bbbv = figures.bbbv as f64;
        let value = match self {
            // A game whose mines are not laid yet has no 3BV.
            Self::BbbvSolved | Self::Openings if figures.bbbv == 0 => return None,
            Self::Ios if !counts.won || seconds <= 1.0 => return None,
            Self::Seconds => seconds,
            Self::EstimatedSeconds => seconds * bbbv / solved,
            Self::BbbvSolved => solved,
            Self::BbbvPerSecond => solved / seconds,
            Self::Clicks => clicks,
            Self::ClicksPerSecond => clicks / seconds,
            Self::Left => figures.clicks.left.into(),
            Self::Right => figures.clicks.right.into(),
            Self::Double => figures.clicks.double.into(),
            Self::EffectiveClicks => effective,
            Self::Ioe => solved / clicks,
            Self::Correctness => effective / clicks,
            Self::Throughput => solved / effective,
            Self::Ios => bbbv.ln() / seconds.ln(),
            Self::Rqp => seconds * seconds / solved,
            Self::Qg => seconds.powf(1.7) / solved,
            Self::Stnb => {
                let qg = Self::Qg.of(counts, appraisal)?;
                stnb_constant(counts.setup)? / qg * (solved / bbbv).sqrt()
            }
            Self::Path => counts.path,
            Self::Pluck => appraisal.luck_after(counts.events)?,
            Self::Openings => figures.openings as f64,
            Self::Islands => appraisal.islands? as f64,
            Self::Zini => appraisal.zini? as f64,
            Self::FewestClicks => appraisal.par?.clicks as f64,
        };
        if value.is_finite() { Some(value) } else { None }
    }
}

/// The constant of STNB, which only the three classic boards have.
fn stnb_constant(setup: Setup) -> Option<f64> {
    let grid = setup.grid();
    match (grid.shape(), grid.width(), grid.height(), setup.mines()) {
        (Shape::Square, 8, 8, 10) => Some(36.0),
        (Shape::Square, 16, 16, 40) => Some(162.0),
        (Shape::Square, 30, 16, 99) => Some(435.0),
        _ => None,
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
