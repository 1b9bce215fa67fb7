//! One player's race, followed move by move under the engine's rules.

use flagstone_engine::formats::Progress;
use flagstone_engine::play::{Event, Round};
use flagstone_engine::rules::State;

use crate::protocol::{Finish, Standing, Status};

#[derive(Clone, Debug)]
pub struct Runner {
    round: Round,
    progress: Progress,
    /// The 3BV that the opening solved, and the record's clock then.
    given: usize,
    zero: u32,
}

impl Runner {
    /// Takes a game that stands where its race begins.
    pub fn new(round: Round) -> Self {
        let progress = Progress::new(&round);
        let zero = round.record().events.last().map_or(0, |event| event.0);
        Self { given: progress.figures(&round).bbbv_solved, zero, progress, round }
    }

    /// Plays an event, and tells whether the rules allowed it.
    pub fn play(&mut self, event: Event) -> bool {
        let events = &self.round.record().events;
        let (before, in_order) = (events.len(), events.last().is_none_or(|last| last.0 <= event.0));
        if in_order {
            let changed = self.round.replay(event);
            self.progress.follow(&self.round, &changed);
        }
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
        self.zero.saturating_add(elapsed)
    }

    pub fn solved(&self) -> usize {
        self.progress.figures(&self.round).bbbv_solved
    }

    pub fn standing(&self, elapsed: u32) -> Standing {
        let figures = self.progress.figures(&self.round);
        let status = match self.round.state() {
            State::Won => Status::Finished,
            State::Lost => Status::Stopped,
            _ if self.round.frozen_for(self.clock(elapsed)) > 0 => Status::Frozen,
            _ => Status::Racing,
        };
        let (done, all) = (figures.bbbv_solved - self.given, figures.bbbv - self.given);
        let finish = Finish { ms: figures.ms, bbbv: figures.bbbv as u32, late: false };
        Standing {
            status,
            percent: (100 * done / all.max(1)) as u8,
            mines: self.round.struck().len() as u32 + u32::from(self.round.state() == State::Lost),
            finish: (status == Status::Finished).then_some(finish),
        }
    }
}
