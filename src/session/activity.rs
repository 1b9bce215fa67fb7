//! What the session asks of an activity.

use std::any::Any;
use std::rc::Rc;

use flagstone_engine::play::Round;

use super::Session;
use super::command::Command;
use super::table::{GameState, Storage, TableEvent, TableRules};
use crate::jobs::Task;
use crate::store::Store;

/// How much slow work is under way. Timers and open connections do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Idle,
    /// A result is coming that will change what there is to show.
    Busy,
    /// Another game is coming, and input that follows is meant for that one.
    Loading,
}

impl Work {
    /// [`Self::Busy`] if any of these tasks is running.
    pub fn of<const N: usize>(tasks: [&Task; N]) -> Self {
        if tasks.iter().any(|task| task.is_running()) { Self::Busy } else { Self::Idle }
    }
}

/// What the player loses by starting something else, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeavingCost {
    Nothing,
    /// The game counts as given up, once it can no longer be had back.
    TheGame,
    /// A contest ends at once, and cannot be had back.
    TheContest,
    /// A contest is cut short for other people, or for this player among them.
    OtherPlayers,
}

impl LeavingCost {
    /// That of a game that is given up if it is left in mid-play.
    pub fn of_ordinary_game(session: &Session) -> Self {
        if session.game().state() == GameState::Playing { Self::TheGame } else { Self::Nothing }
    }
}

/// Something that owns tasks. Dropping it cancels them.
pub trait Worker: Any {
    fn work(&self) -> Work;

    /// Hears that the program is about to end, just before it is dropped.
    fn close(&self) {}
}

/// One thing that a player can be doing at the table. It owns its state and its tasks.
///
/// It takes the table with `Session::enter`, usually when its own
/// [`ActivityCommand`](super::ActivityCommand) runs. It is dropped when another does.
pub trait Activity: Worker {
    /// How the table treats its rounds.
    fn rules(&self) -> TableRules;

    /// Whether it allows a command that the state of the game allows. It matches every
    /// [`CommandKind`](super::CommandKind) by name, so a new kind is a question for each activity.
    fn allows(&self, session: &Session, command: &Command) -> bool;

    fn leaving_cost(&self, session: &Session) -> LeavingCost;

    /// Carries out a command in its own way, and tells whether it has. If not, the session does.
    fn handle(self: Rc<Self>, _session: &Session, _command: &Command) -> bool {
        false
    }

    /// Hears that it has taken the table from another activity.
    fn on_enter(self: Rc<Self>, _session: &Session) {}

    /// Hears what has happened on the table.
    fn on_table_event(self: Rc<Self>, _session: &Session, _event: TableEvent) {}

    /// How many steps the proof on show has. With none, there is no proof to walk through.
    fn proof_steps(&self, session: &Session) -> usize {
        session.table().arguments()
    }

    /// Deals with one of its unfinished rounds that can no longer be had back.
    fn abandon(&self, store: &Rc<Store>, round: Round) {
        if self.rules().storage != Storage::Nothing {
            // The game is stored at once. Only a win has a placing to wait for.
            drop(store.finish(round));
        }
    }
}
