//! A game's own clock, which stands still in a pause and stops at the end.

use super::Round;
use crate::play::Event;
use crate::rules::State;

impl Round {
    /// What the record's clock shows at a time on the caller's: milliseconds of play since the
    /// first event.
    pub fn time(&self, now: i64) -> u32 {
        let last = self.last_time();
        match self.offset {
            Some(offset) if !self.state().is_over() => {
                now.saturating_sub(offset).clamp(last.into(), u32::MAX.into()) as u32
            }
            _ => last,
        }
    }

    /// Milliseconds of play since the first reveal.
    pub fn elapsed(&self, now: i64) -> u32 {
        self.first_reveal.map_or(0, |start| self.time(now).saturating_sub(start))
    }

    /// Milliseconds from the first reveal to the last event: a finished game's time.
    pub fn duration(&self) -> u32 {
        self.first_reveal.map_or(0, |start| self.last_time().saturating_sub(start))
    }

    /// How many more milliseconds the player is frozen for, at a time on the record's clock.
    pub fn frozen_for(&self, time: u32) -> u32 {
        self.frozen_until.saturating_sub(time)
    }

    /// Runs the record's clock as if it had shown 0 at a time on the caller's.
    pub fn run_from(&mut self, zero: i64) {
        self.offset = Some(zero);
    }

    /// Lets the clock of a game that was taken up in mid-play run on, without waiting for input.
    pub fn run_on(&mut self, now: i64) {
        if self.state() == State::Playing && !self.paused {
            self.offset.get_or_insert(now.saturating_sub(self.last_time().into()));
        }
    }

    /// Dates the game, in Unix milliseconds, if it has begun and has no date yet.
    pub fn set_start_time(&mut self, unix_ms: i64) {
        if self.state() != State::Ready {
            self.record.started.get_or_insert(unix_ms);
        }
    }

    fn last_time(&self) -> u32 {
        self.record.events.last().map_or(0, |&Event(time, _)| time)
    }
}
