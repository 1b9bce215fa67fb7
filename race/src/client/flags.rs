//! Turning the flags that a click on a number places into moves of their own.
//!
//! The protocol has no field for the preferences that flag from a number, and a host ignores
//! fields that it does not know. So each such flag is sent as a move of its own.

use flagstone_engine::play::{Device, Event, Input, Options, Round};
use flagstone_engine::rules::{Action, Tile};

/// Follows one game twice: as the player plays it, and as the host will.
pub struct FlagExpander {
    /// The game with the player's own preferences.
    played: Round,
    /// The game of the events that the host is sent.
    sent: Round,
}

impl FlagExpander {
    /// Takes a game of which the host has every event so far.
    pub fn new(round: Round) -> Self {
        Self { played: round.clone(), sent: round }
    }

    /// The events that bring the host's board to where this event brings the player's.
    pub fn expand(&mut self, event: Event) -> Vec<Event> {
        let Event(time, input) = event;
        let changed = self.played.replay(event);
        let mut events = Vec::new();
        match input {
            Input::Options(options) => {
                let options = Options { flag_chord: false, click_flags: false, ..options };
                // A host rejects a player whose preferences change to what they already are.
                if options != self.sent.options() {
                    self.send(Event(time, Input::Options(options)), &mut events);
                }
            }
            _ => self.send(event, &mut events),
        }
        for cell in changed {
            if self.played.position()[cell] == Tile::Flag && self.sent.position()[cell].can_open() {
                let flag = Input::Act(Device::Keyboard, Action::Flag, cell);
                self.send(Event(time, flag), &mut events);
            }
        }
        events
    }

    fn send(&mut self, event: Event, events: &mut Vec<Event>) {
        self.sent.replay(event);
        events.push(event);
    }
}
