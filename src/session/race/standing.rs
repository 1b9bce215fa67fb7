//! A race as the player sees it: the rivals' news, with the player's own moves laid over it.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use flagstone_engine::play::{GameId, Origin, Point, Record, Round};
use flagstone_race::protocol::{Phase, PlayerId, Standing, Status};
use flagstone_race::{Course, CourseError, Heat, Host, Link, RaceView, Runner, Spelling};

use super::ghost::GhostRace;
use super::room::{self, Membership, RoomAction};
use crate::session::clock;

pub(super) enum Rivals {
    Room(Membership),
    Ghost(Box<RefCell<GhostRace>>),
}

/// The player's own run in a heat.
struct Run {
    heat: Arc<Heat>,
    game: GameId,
    runner: Runner,
    /// In a room, what puts the moves into the terms of the protocol.
    spelling: Option<Spelling>,
    claimed: bool,
    given_up: bool,
}

impl Run {
    fn standing(&self) -> Standing {
        let standing = self.runner.standing(self.heat.elapsed());
        if self.given_up { Standing { status: Status::Stopped, ..standing } } else { standing }
    }
}

/// One room or one ghost, for as many heats as are run.
pub struct Race {
    pub(super) rivals: Rivals,
    view: RefCell<RaceView>,
    run: RefCell<Option<Run>>,
    decided: Cell<bool>,
    /// Why there is no board of the kind that the host has chosen.
    pub(super) unlaid: Cell<Option<CourseError>>,
}

impl Race {
    pub(super) fn new(rivals: Rivals) -> Self {
        Self {
            rivals,
            view: RefCell::default(),
            run: RefCell::default(),
            decided: Cell::default(),
            unlaid: Cell::default(),
        }
    }

    pub fn view(&self) -> Ref<'_, RaceView> {
        self.view.borrow()
    }

    /// Whole seconds to the start, during a countdown.
    pub fn countdown(&self) -> Option<u32> {
        let left = self.view().start?.saturating_duration_since(std::time::Instant::now());
        Some((left.as_millis().div_ceil(1000) as u32).max(1))
    }

    /// Whether the player is done, and nobody else is worth waiting for.
    pub fn is_decided(&self) -> bool {
        self.decided.get()
    }

    pub fn is_ghostly(&self) -> bool {
        matches!(self.rivals, Rivals::Ghost(_))
    }

    /// A ghost's latest path, while the player runs against it.
    pub fn ghost_pointer(&self) -> Vec<(Point, bool)> {
        match &self.rivals {
            Rivals::Ghost(ghost) if !self.is_decided() => ghost.borrow().pointer(),
            _ => Vec::new(),
        }
    }

    /// By how many milliseconds the player is ahead of a ghost, while they run.
    pub fn lead(&self) -> Option<i64> {
        let (Rivals::Ghost(ghost), Some(run)) = (&self.rivals, &*self.run.borrow()) else {
            return None;
        };
        ghost.borrow().lead_of(&run.heat, &run.runner).filter(|_| !self.is_decided())
    }

    pub fn hosted(&self) -> Option<&Host> {
        self.seat()?.host.as_ref()
    }

    pub fn unlaid(&self) -> Option<CourseError> {
        self.unlaid.get()
    }

    pub fn next_step(&self) -> Option<RoomAction> {
        room::next_step(&self.view(), self.hosted().is_some()).filter(|_| self.unlaid().is_none())
    }

    pub fn has_replay(&self, player: PlayerId) -> bool {
        (self.is_ghostly() && self.is_decided()) || self.view().replays.contains_key(&player)
    }

    fn seat(&self) -> Option<&Membership> {
        if let Rivals::Room(seat) = &self.rivals { Some(seat) } else { None }
    }

    /// Whether anything changes with time alone.
    pub(super) fn is_ticking(&self) -> bool {
        let view = self.view();
        let frozen = view.own().is_some_and(|own| own.standing.status == Status::Frozen);
        view.start.is_some() || frozen || (self.is_ghostly() && !self.is_decided())
    }

    pub(super) fn give_up(&self) {
        if let Some(run) = &mut *self.run.borrow_mut() {
            match self.seat() {
                Some(seat) => seat.client.give_up(run.heat.id),
                None => run.given_up = true,
            }
        }
    }

    /// Work that gives a player's game, given one's `own`. It plays every move, so it can be slow.
    pub(super) fn replay(
        &self,
        player: PlayerId,
        own: &Record,
    ) -> Option<impl FnOnce() -> Option<Record> + Send + use<>> {
        let (view, started) = (self.view(), own.started);
        let name = view.room.as_ref()?.players.iter().find(|it| it.id == player)?.name.to_string();
        let known = match &self.rivals {
            _ if !self.has_replay(player) => return None,
            _ if player == view.you => Some(own.clone()),
            Rivals::Ghost(ghost) => Some(ghost.borrow().record().clone()),
            Rivals::Room(_) => None,
        };
        let (heat, moves) = (view.heat.clone()?, view.replays.get(&player).cloned());
        Some(move || {
            known.or_else(|| {
                let mut record = heat.course.round(&moves?)?.record().clone();
                (record.origin, record.started, record.player) =
                    (Origin::IMPORTED, started, Some(name));
                Some(record)
            })
        })
    }

    /// Catches up with the player's round and with the rivals. Returns a round that must now be
    /// loaded: a covered board for a countdown, or a heat.
    pub(super) fn refresh(&self, round: &Round) -> Option<Round> {
        self.follow(round);
        let mut view = match &self.rivals {
            Rivals::Room(seat) => seat.client.view(),
            Rivals::Ghost(ghost) => ghost
                .borrow_mut()
                .view(self.run.borrow().as_ref().map(|run| (&*run.heat, run.standing()))),
        };
        let due = self.next_round(&view);
        let standing =
            self.run.borrow().as_ref().filter(|_| view.start.is_none()).map(Run::standing);
        let (you, alone) = (view.you, matches!(view.link, Link::Ended(_)));
        let done = view.own().is_some_and(|own| own.standing.status.is_done());
        let over = view.room.as_ref().is_some_and(|room| room.phase == Phase::Over);
        self.decided.set(
            standing.is_some_and(|own| (over && done) || (alone && (done || own.finish.is_some()))),
        );
        for player in view.room.iter_mut().flat_map(|room| &mut room.players) {
            match (player.id == you, standing) {
                // Until the host has a verdict, the player's own moves are the fresher news.
                (true, Some(standing)) if !done => player.standing = standing,
                (false, _) if alone => player.ready = false,
                _ => {}
            }
        }
        self.view.replace(view);
        due
    }

    /// Passes on the moves that are new, and claims a finish.
    fn follow(&self, round: &Round) {
        let mut run = self.run.borrow_mut();
        let Some(run) = run.as_mut().filter(|run| run.game == round.record().id) else { return };
        let new = &round.record().events[run.runner.round().record().events.len()..];
        for &event in new {
            run.runner.play(event);
        }
        if let (Some(Membership { client, .. }), Some(spelling)) = (self.seat(), &mut run.spelling)
        {
            let moves: Vec<_> = new.iter().flat_map(|&event| spelling.spell_out(event)).collect();
            client.play(run.heat.id, &moves);
            if round.state().is_over() && !std::mem::replace(&mut run.claimed, true) {
                client.finish(run.heat.id, round.duration());
            }
        }
    }

    fn next_round(&self, view: &RaceView) -> Option<Round> {
        let known = self.run.borrow().as_ref().map(|run| run.heat.id);
        let Some(heat) = view.heat.clone().filter(|heat| Some(heat.id) != known) else {
            let counting_down = view.start.is_some() && self.view().start.is_none();
            return view
                .room
                .as_ref()
                .filter(|_| counting_down)
                .map(|room| Course::covered(room.setup));
        };
        let mut round = heat.course.round(&heat.earlier).unwrap_or_else(|| heat.course.opened());
        round.run_from(clock::now() - i64::from(heat.head_start) - i64::from(heat.elapsed()));
        // In a room the earlier moves are the player's own. Against a ghost they were given to both.
        let mut runner =
            Runner::new(if self.is_ghostly() { round.clone() } else { heat.course.opened() });
        for &event in &round.record().events[runner.round().record().events.len()..] {
            runner.play(event);
        }
        self.run.replace(Some(Run {
            heat,
            game: round.record().id,
            runner,
            spelling: self.seat().map(|_| Spelling::new(round.clone())),
            claimed: false,
            given_up: false,
        }));
        Some(round)
    }
}
