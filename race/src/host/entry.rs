//! One player's race as the host sees it. Nothing is believed that their moves do not show.

use std::collections::VecDeque;
use std::sync::Arc;

use flagstone_engine::play::Event;

use crate::Runner;
use crate::protocol::{CHUNK, Finish, MAX_EVENTS, PlayerId, Standing, Status, ToPlayer};
use crate::wire::{Line, encode};

/// How much later than it says a finish may arrive, on top of the player's round trip.
const SLACK_MS: u32 = 2000;
const MAX_ROUND_TRIP_MS: u32 = 5000;

/// Every `elapsed` is the host's clock, in milliseconds since the start.
pub struct Entry {
    runner: Runner,
    /// From the start to the player's first answer. Their clock starts when they get the board.
    round_trip: Option<u32>,
    /// When their latest move arrived.
    pub moved: u32,
    verdict: Option<Standing>,
    /// Their moves as messages, once there is a verdict.
    pub replay: Option<Arc<[Line]>>,
    /// The players whose replays are theirs, and the parts of those that are yet to be sent.
    pub has: Vec<PlayerId>,
    pub owed: VecDeque<Line>,
}

impl Entry {
    pub fn new(runner: Runner) -> Self {
        let (replay, has, owed) = Default::default();
        Self { runner, round_trip: None, moved: 0, verdict: None, replay, has, owed }
    }

    pub fn is_done(&self) -> bool {
        self.verdict.is_some()
    }

    pub fn play(&mut self, events: &[Event], elapsed: u32) {
        self.round_trip.get_or_insert(elapsed.min(MAX_ROUND_TRIP_MS));
        self.moved = elapsed;
        let fits = self.runner.moves().len() + events.len() <= MAX_EVENTS;
        if !(fits && events.iter().all(|&event| self.runner.play(event))) {
            self.end(Status::Rejected, None);
        }
    }

    /// A time ahead of the host's clock needs no check: it only counts against the player.
    pub fn finish(&mut self, claimed: u32, elapsed: u32) {
        let proven = self.runner.standing(elapsed).finish.filter(|finish| finish.ms == claimed);
        let Some(finish) = proven else {
            return self.end(Status::Rejected, None);
        };
        let late = elapsed.saturating_sub(claimed) > SLACK_MS + self.round_trip.unwrap_or(0);
        let ms = if late { elapsed } else { claimed };
        self.end(Status::Finished, Some(Finish { ms, late, ..finish }));
    }

    pub fn stop(&mut self) {
        self.end(Status::Stopped, None);
    }

    fn end(&mut self, status: Status, finish: Option<Finish>) {
        self.verdict.get_or_insert(Standing { status, finish, ..self.runner.standing(0) });
    }

    pub fn standing(&self, elapsed: u32) -> Standing {
        self.verdict.unwrap_or_else(|| match self.runner.standing(elapsed) {
            // The board is clear, but the time has yet to be claimed and checked.
            standing if standing.finish.is_some() => {
                Standing { status: Status::Racing, finish: None, ..standing }
            }
            standing => standing,
        })
    }

    /// The moves so far, in at least one message.
    pub fn lines(&self, race: u32, player: PlayerId) -> Vec<Line> {
        let moves = self.runner.moves();
        let line = |from: usize| {
            let to = moves.len().min(from + CHUNK);
            let (events, last) = (moves[from..to].to_vec(), to == moves.len());
            encode(&ToPlayer::Replay { race, player, events, last })
        };
        (0..moves.len().max(1)).step_by(CHUNK).map(line).collect()
    }
}
