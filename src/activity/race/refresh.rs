//! Following the rivals and the player's own run, and loading each round when it is due.

use std::rc::Rc;
use std::time::Duration;

use flagstone_engine::play::Round;
use flagstone_engine::rules::State;
use flagstone_race::protocol::{Phase, Status};
use flagstone_race::{Course, LinkState, RaceView};

use super::run::OwnRun;
use super::{Race, RaceError, Rivals};
use crate::session::{Notice, Session};

/// How often a countdown, a freeze or a ghost is looked at.
const TICK: Duration = Duration::from_millis(100);

impl Race {
    /// Catches up with the player's round and with the rivals, and loads any round that is due.
    pub(super) fn refresh(self: &Rc<Self>, session: &Session) {
        if let Some(run) = &mut *self.run.borrow_mut() {
            run.follow(&session.table().round(), self.client());
        }
        let mut view = match &self.rivals {
            Rivals::Room(membership) => membership.client.view(),
            Rivals::Ghost(ghost) => ghost.borrow_mut().view(self.run.borrow().as_ref()),
            Rivals::Gone => return,
        };
        let due = self.next_round(&view);
        self.lay_own_run_over(&mut view);
        let link = view.link;
        self.view.replace(view);

        if let Some(round) = due {
            let heat_begins = round.state() != State::Ready;
            session.enter(self.clone(), round);
            if heat_begins {
                self.lay_course(session);
            }
        }
        let is_in_lobby = session.pending::<Self>().is_some_and(|lobby| Rc::ptr_eq(&lobby, self));
        if let LinkState::Ended(failure) = link
            && is_in_lobby
        {
            session.cancel_pending();
            session.notify(Notice::of(RaceError::Link(failure)));
        } else if self.changes_with_time() && !self.tick_timer.is_running() {
            self.tick_timer.after(TICK, session.timer(self, Self::refresh));
        }
        session.notify(Notice::Changed);
    }

    /// The round that a new view calls for: a heat's, or a covered board for a countdown.
    fn next_round(&self, view: &RaceView) -> Option<Round> {
        let running = self.run.borrow().as_ref().map(|run| run.heat().id);
        if let Some(heat) = &view.heat
            && Some(heat.id) != running
        {
            let (run, round) = OwnRun::begin(heat.clone(), self.membership().is_some());
            self.run.replace(Some(run));
            return Some(round);
        }
        let countdown_begins = view.start.is_some() && self.view().start.is_none();
        if countdown_begins { Some(Course::covered(view.room.as_ref()?.setup)) } else { None }
    }

    /// Until the host has a verdict, the player's own moves are the fresher news.
    fn lay_own_run_over(&self, view: &mut RaceView) {
        let own = match &*self.run.borrow() {
            Some(run) if view.start.is_none() => Some(run.standing()),
            _ => None,
        };
        let is_alone = matches!(view.link, LinkState::Ended(_));
        let has_verdict = view.own().is_some_and(|own| own.standing.status.is_done());
        let is_over = view.room.as_ref().is_some_and(|room| room.phase == Phase::Over);
        self.is_decided.set(own.is_some_and(|own| {
            let is_done_alone = is_alone && (has_verdict || own.finish.is_some());
            is_done_alone || (is_over && has_verdict)
        }));

        let Some(room) = &mut view.room else { return };
        for player in &mut room.players {
            if player.id != view.you {
                player.ready &= !is_alone;
            } else if let Some(own) = own
                && !has_verdict
            {
                player.standing = own;
            }
        }
    }

    fn changes_with_time(&self) -> bool {
        let view = self.view();
        let is_frozen = view.own().is_some_and(|own| own.standing.status == Status::Frozen);
        view.start.is_some() || is_frozen || (self.is_against_ghost() && !self.is_decided())
    }
}
