//! One player's race as the host sees it. Nothing is believed that their moves do not show.

use std::collections::VecDeque;
use std::sync::Arc;

use flagstone_engine::play::Event;

use crate::Runner;
use crate::protocol::{EVENTS_PER_LINE, Finish, MAX_EVENTS, PlayerId, Standing, Status, ToPlayer};
use crate::wire::{EncodedMessage, encode};

/// How much later than it says a finish may arrive, on top of the player's round trip.
const SLACK_MS: u32 = 2000;
/// The longest round trip that a player is allowed for.
const MAX_ROUND_TRIP_MS: u32 = 5000;

/// One player's race. In its methods, `elapsed` is the host's clock, in milliseconds since the
/// start.
pub struct RefereedRun {
    runner: Runner,
    /// The milliseconds from the start to the player's first answer. They are allowed for, since
    /// the player's clock starts when they get the board.
    round_trip: Option<u32>,
    /// When their latest move arrived.
    pub last_move_ms: u32,
    /// How their race ended, once it has.
    result: Option<Standing>,
    /// Their moves as messages, once there is a result.
    replay: Option<Arc<[EncodedMessage]>>,
    /// The players whose replays have been queued for this one.
    pub queued_replays: Vec<PlayerId>,
    /// The parts of those replays that are yet to be sent.
    pub replay_queue: VecDeque<EncodedMessage>,
}

impl RefereedRun {
    pub fn new(runner: Runner) -> Self {
        Self {
            runner,
            round_trip: None,
            last_move_ms: 0,
            result: None,
            replay: None,
            queued_replays: Vec::new(),
            replay_queue: VecDeque::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.result.is_some()
    }

    /// Plays the player's next events. One that the rules forbid, or one too many, rejects the run.
    pub fn play(&mut self, events: &[Event], elapsed: u32) {
        self.round_trip.get_or_insert(elapsed.min(MAX_ROUND_TRIP_MS));
        self.last_move_ms = elapsed;
        if self.runner.moves().len() + events.len() > MAX_EVENTS {
            self.end(Status::Rejected, None);
            return;
        }
        for &event in events {
            if !self.runner.play(event) {
                self.end(Status::Rejected, None);
                return;
            }
        }
    }

    /// Checks a claimed time. One that is ahead of the host's clock needs no check against it,
    /// since it only counts against the player.
    pub fn finish(&mut self, claimed: u32, elapsed: u32) {
        let proven = self.runner.standing(elapsed).finish.filter(|finish| finish.ms == claimed);
        let Some(finish) = proven else {
            self.end(Status::Rejected, None);
            return;
        };
        let late = elapsed.saturating_sub(claimed) > SLACK_MS + self.round_trip.unwrap_or(0);
        let ms = if late { elapsed } else { claimed };
        self.end(Status::Finished, Some(Finish { ms, late, ..finish }));
    }

    pub fn stop(&mut self) {
        self.end(Status::Stopped, None);
    }

    fn end(&mut self, status: Status, finish: Option<Finish>) {
        self.result.get_or_insert(Standing { status, finish, ..self.runner.standing(0) });
    }

    pub fn standing(&self, elapsed: u32) -> Standing {
        if let Some(result) = self.result {
            return result;
        }
        let standing = self.runner.standing(elapsed);
        if standing.finish.is_some() {
            // The board is clear, but the time has yet to be claimed and checked.
            return Standing { status: Status::Racing, finish: None, ..standing };
        }
        standing
    }

    /// The [lines](Self::lines) of a run that is done, which are encoded only once.
    pub fn replay(&mut self, race: u32, player: PlayerId) -> Arc<[EncodedMessage]> {
        if let Some(replay) = &self.replay {
            return replay.clone();
        }
        let replay: Arc<[EncodedMessage]> = self.lines(race, player).into();
        self.replay = Some(replay.clone());
        replay
    }

    /// The moves so far, in at least one message.
    pub fn lines(&self, race: u32, player: PlayerId) -> Vec<EncodedMessage> {
        let moves = self.runner.moves();
        let line = |from: usize| {
            let to = moves.len().min(from + EVENTS_PER_LINE);
            let events = moves[from..to].to_vec();
            encode(&ToPlayer::Replay { race, player, events, last: to == moves.len() })
        };
        (0..moves.len().max(1)).step_by(EVENTS_PER_LINE).map(line).collect()
    }
}
