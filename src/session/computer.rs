//! Watching the computer play: it shows a move's reason, waits, makes the move, and thinks again.

use std::cell::{Cell, Ref, RefCell};
use std::time::Duration;

use flagstone_engine::play::{Aid, Device, Event, Input};

use super::players::{Explainer, Move};
use super::{Computer, NewBoard, Session, clock};
use crate::jobs::Task;

/// How long a reason shows at the slowest speed, which is about the time it takes to read.
const READING_TIME: Duration = Duration::from_millis(2400);
const SPEEDS: [u32; 4] = [1, 4, 16, 64];

pub struct Watching {
    pub computer: Computer,
    pub held: bool,
    /// The latest move. Its reason stays until the next is ready, to spare a flicker.
    pub shown: Option<Move>,
    /// Away while it thinks or moves.
    player: Option<Explainer>,
}

#[derive(Default)]
pub struct State {
    watching: RefCell<Option<Watching>>,
    speed: Cell<usize>,
    thinking: Task,
    reading: Task,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.thinking.is_running()
    }

    fn with<T>(&self, job: impl FnOnce(&mut Watching) -> T) -> Option<T> {
        self.watching.borrow_mut().as_mut().map(job)
    }
}

impl Session {
    pub fn watching(&self) -> Option<Ref<'_, Watching>> {
        Ref::filter_map(self.computer.watching.borrow(), Option::as_ref).ok()
    }

    /// How many times faster than at first the computer moves.
    pub fn speed(&self) -> u32 {
        SPEEDS[self.computer.speed.get()]
    }

    /// After a game, it begins another.
    pub(super) fn watch(&self, computer: Computer) {
        self.stop_computer();
        if self.state().is_over() {
            self.start(NewBoard::Fresh(self.usual()));
        }
        let rule = self.game.round().record().board_options.rule;
        let player = Explainer::new(computer, self.game.setup().grid(), rule);
        self.close_hint();
        self.assist(Aid::Computer);
        self.computer.watching.replace(Some(Watching {
            computer,
            held: false,
            shown: None,
            player: Some(player),
        }));
        self.drive_computer();
    }

    pub(super) fn stop_computer(&self) {
        self.computer.watching.take();
        self.computer.thinking.cancel();
        self.computer.reading.cancel();
    }

    pub(super) fn hold_computer(&self, held: bool) {
        self.computer.with(|watching| watching.held = held);
        if !held {
            self.set_paused(false);
        }
        self.drive_computer();
    }

    pub(super) fn step_computer(&self) {
        self.hold_computer(true);
        self.set_paused(false);
        self.move_computer();
    }

    pub(super) fn next_speed(&self) {
        self.computer.speed.set((self.computer.speed.get() + 1) % SPEEDS.len());
        self.computer.reading.cancel();
        self.drive_computer();
    }

    /// A player who moves has taken the board back.
    pub(super) fn follow_with_computer(&self, moved: bool) {
        let by_player = |event: &&Event| {
            matches!(event.1, Input::Press(..) | Input::Release(..) | Input::Act(..))
        };
        let last = || self.game.round().record().events.iter().rfind(by_player).copied();
        if moved && !matches!(last(), Some(Event(_, Input::Act(Device::Computer, ..)))) {
            self.stop_computer();
        }
        self.drive_computer();
    }

    /// Starts whichever of thinking and reading is due.
    fn drive_computer(&self) {
        let state = &self.computer;
        if self.state().is_over() || self.no_board().is_some() {
            return self.stop_computer();
        }
        let has_move =
            |it: &Watching| it.shown.as_ref().is_some_and(|shown| !shown.actions.is_empty());
        let Some((ready, held)) = state.with(|watching| (has_move(watching), watching.held)) else {
            return;
        };
        if ready && (held || self.game.paused()) {
            state.reading.cancel();
        } else if ready && !state.reading.is_running() {
            state.reading.after(READING_TIME / self.speed(), self.timer(Self::move_computer));
        } else if !ready
            && !self.game.waiting()
            && let Some(mut player) = state.with(|it| it.player.take()).flatten()
        {
            let (position, start) = (self.game.position().clone(), self.game.round().start());
            let near = self.game.round().last_move();
            state.thinking.run(
                move || Some((player.next_move(&position, start, near)?, player)),
                self.then(|session, thought| match thought {
                    Some((next, player)) => {
                        session
                            .computer
                            .with(|it| (it.shown, it.player) = (Some(next), Some(player)));
                        session.drive_computer();
                    }
                    None => session.stop_computer(),
                }),
            );
        }
    }

    fn move_computer(&self) {
        let take = |it: &mut Watching| {
            Some((it.player.take()?, std::mem::take(&mut it.shown.as_mut()?.actions)))
        };
        let Some((player, actions)) = self.computer.with(take).flatten() else { return };
        self.computer.reading.cancel();
        for (action, cell) in actions {
            if !self.game.position()[cell].is_open() {
                self.submit(clock::now(), Input::Act(Device::Computer, action, cell));
            }
        }
        self.computer.with(|watching| watching.player = Some(player));
        self.drive_computer();
    }
}
