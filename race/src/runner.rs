//! One player's race, followed move by move under the engine's rules.

use flagstone_engine::counters::Progress;
use flagstone_engine::play::{Event, Round};
use flagstone_engine::rules::State;

use crate::protocol::{Finish, Standing, Status};

/// A game in a race, with how far it has got.
#[derive(Clone, Debug)]
pub struct Runner {
    round: Round,
    progress: Progress,
    /// The 3BV that was solved when the race began.
    given_bbbv: usize,
    /// The record's clock when the race began.
    start_ms: u32,
}

impl Runner {
    /// Takes a game that stands where its race begins.
    pub fn new(round: Round) -> Self {
        let progress = Progress::new(&round);
        let start_ms = round.record().events.last().map_or(0, |event| event.0);
        Self { given_bbbv: progress.figures(&round).bbbv_solved, start_ms, progress, round }
    }

    /// Plays an event, and tells whether the rules allowed it.
    pub fn play(&mut self, event: Event) -> bool {
        let events = &self.round.record().events;
        if events.last().is_some_and(|last| event.0 < last.0) {
            return false;
        }
        let before = events.len();
        let changed = self.round.replay(event);
        self.progress.follow(&self.round, &changed);
        self.round.record().events.len() > before
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The events after a race's opening.
    pub fn moves(&self) -> &[Event] {
        &self.round.record().events[1..]
    }

    /// The record's clock so many milliseconds into the race.
    pub(crate) fn clock(&self, elapsed: u32) -> u32 {
        self.start_ms.saturating_add(elapsed)
    }

    /// How much of the 3BV is solved.
    pub fn solved(&self) -> usize {
        self.progress.figures(&self.round).bbbv_solved
    }

    /// Where the player stands so many milliseconds into the race.
    pub fn standing(&self, elapsed: u32) -> Standing {
        let figures = self.progress.figures(&self.round);
        let status = match self.round.state() {
            State::Won => Status::Finished,
            State::Lost => Status::Stopped,
            _ if self.round.frozen_for(self.clock(elapsed)) > 0 => Status::Frozen,
            _ => Status::Racing,
        };
        let done = figures.bbbv_solved - self.given_bbbv;
        let all = figures.bbbv - self.given_bbbv;
        let finish = Finish { ms: figures.ms, bbbv: figures.bbbv as u32, late: false };
        Standing {
            status,
            percent: (100 * done / all.max(1)) as u8,
            mines: self.round.struck().len() as u32 + u32::from(self.round.state() == State::Lost),
            finish: if status == Status::Finished { Some(finish) } else { None },
        }
    }
}
