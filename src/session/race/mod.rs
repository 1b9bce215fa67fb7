//! The way into a race and out of it, over a network or against a ghost.

mod ghost;
mod room;
mod standing;

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use flagstone_engine::play::Record;
use flagstone_engine::rules::{self, Luck, Setup};
use flagstone_race::{
    Course, CourseError, Failure, Ghost, Host, Hosting, Invitation, Link, Name, RaceClient,
};

use self::ghost::GhostRace;
use self::room::Membership;
pub use self::room::RoomAction;
pub use self::standing::Race;
use self::standing::Rivals;
use super::{Mode, Notice, RaceCommand, Rival, Session};
use crate::jobs::Task;
use crate::store::{Best, settings};

/// How often a countdown, a freeze or a ghost is looked at.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub enum RaceError {
    CannotHost(Box<Hosting>, io::Error),
    Io(io::Error),
    /// The player is out of a room in which they have had no race.
    Link(Failure),
    Course(CourseError),
    NoBest,
    NoReplay,
}

#[derive(Default)]
pub struct State {
    race: RefCell<Option<Rc<Race>>>,
    /// Whether this race has got past its lobby.
    begun: Cell<bool>,
    /// The kind of board that a host has chosen.
    setup: Cell<Setup>,
    /// For a ghost or a replay, for the host's next board, for the room's news, and for time.
    finding: Task,
    laying: Task,
    listening: Task,
    ticking: Task,
}

impl Session {
    /// The race or the lobby that the player is in.
    pub fn race(&self) -> Option<Rc<Race>> {
        self.race.race.borrow().clone()
    }

    /// The race, once the board is its own.
    pub fn begun_race(&self) -> Option<Rc<Race>> {
        self.race().filter(|_| self.race.begun.get())
    }

    /// Whether to start another game would let others down, or give up a race in mid-run.
    pub fn is_racing(&self) -> bool {
        self.begun_race().is_some_and(|race| !race.is_ghostly() || !self.state().is_over())
    }

    /// Whether to leave now would cut a race short for other people, or for this player among them.
    pub fn is_racing_people(&self) -> bool {
        self.begun_race().is_some_and(|race| {
            let is_on = race
                .view()
                .room
                .as_ref()
                .is_some_and(|room| room.phase == flagstone_race::protocol::Phase::Racing);
            !race.is_ghostly()
                && !race.view().is_alone()
                && (!self.state().is_over() || is_on && race.hosted().is_some())
        })
    }

    /// The win that [`Rival::Best`] is.
    pub fn best_score(&self) -> impl Future<Output = Option<Best>> + use<> {
        let (store, setup) = (self.store.clone(), self.usual());
        async move { store.scores().bests().await.get(setup) }
    }

    pub(super) fn obey_race(&self, command: RaceCommand) {
        let race = self.race();
        match (command, race.as_deref()) {
            (RaceCommand::Host(hosting, first), _) => {
                drop(race);
                self.host(hosting, first);
            }
            (RaceCommand::Join(invitation), _) => self.join(invitation, None),
            (RaceCommand::Ghost(rival, name), _) => self.find_ghost(rival, name),
            (RaceCommand::Cancel, _) => {
                self.race.finding.cancel();
                if !self.race.begun.get() {
                    drop(race);
                    self.end_race();
                }
            }
            (_, None) => {}
            (RaceCommand::Choose(setup), Some(race)) => {
                self.race.setup.set(setup.with_luck(Luck::NoGuess));
                race.hosted().inspect(|host| host.choose(self.race.setup.get()));
                self.lay_course();
            }
            (RaceCommand::Step, Some(race)) => match (race.next_step(), &race.rivals) {
                (Some(step), Rivals::Room(seat)) => seat.take(step),
                (Some(_), Rivals::Ghost(ghost)) => ghost.borrow_mut().rematch(),
                (None, _) => {}
            },
            (RaceCommand::Remove(player), Some(race)) => {
                if let Some(host) = race.hosted() {
                    host.remove(player);
                }
            }
            (RaceCommand::GiveUp, Some(race)) => race.give_up(),
            (RaceCommand::Replay(player), Some(race)) => {
                let Some(work) = race.replay(player, self.game.round().record()) else { return };
                self.race.finding.run(
                    work,
                    self.then(|session, record: Option<Record>| match record {
                        Some(record) => session.notify(Notice::Replay(Box::new(record))),
                        None => session.notify(Notice::RaceFailed(RaceError::NoReplay)),
                    }),
                );
            }
        }
        self.refresh_race();
    }

    fn host(&self, hosting: Box<Hosting>, first: Option<Course>) {
        self.end_race();
        let setup = first.as_ref().map_or(self.usual(), Course::setup).with_luck(Luck::NoGuess);
        let host = match Host::open((*hosting).clone(), setup) {
            Ok(host) => host,
            Err(error) => {
                return self.notify(Notice::RaceFailed(RaceError::CannotHost(hosting, error)));
            }
        };
        let laid = first.map(|course| host.provide(course)).is_some();
        self.join(host.invitation(), Some(host));
        self.race.setup.set(setup);
        if !laid {
            self.lay_course();
        }
    }

    fn join(&self, invitation: Invitation, host: Option<Host>) {
        let client = match RaceClient::join(invitation) {
            Ok(client) => client,
            Err(error) => return self.notify(Notice::RaceFailed(RaceError::Io(error))),
        };
        let (this, mut updates) = (self.this.clone(), client.updates());
        self.enter_race(Rivals::Room(Membership { host, client }));
        let listen = async move {
            while updates.changed().await {
                this.upgrade().inspect(|session| session.refresh_race());
            }
        };
        self.race.listening.wait_for(listen, |()| {});
    }

    fn find_ghost(&self, rival: Rival, name: Name) {
        match rival {
            Rival::Best => {
                let (best, store) = (self.best_score(), self.store.clone());
                let record = async move {
                    store
                        .record(best.await.ok_or(RaceError::NoBest)?.game)
                        .await
                        .ok_or(RaceError::NoReplay)
                };
                self.race.finding.wait_for(
                    record,
                    self.then(|session, record| session.race_ghost(|| record, name)),
                );
            }
            Rival::Replay(record) => self.race_ghost(|| Ok(*record), name),
            Rival::Computer(computer, pace) => {
                let setup = self.usual();
                self.race_ghost(move || ghost::computer_game(computer, pace, setup), name);
            }
        }
    }

    fn race_ghost(
        &self,
        record: impl FnOnce() -> Result<Record, RaceError> + Send + 'static,
        name: Name,
    ) {
        let start = self.then(|session, ghost: Option<Result<Ghost, RaceError>>| match ghost {
            Some(Ok(ghost)) => {
                let own = Name::new(&settings::race_name(&session.store.settings));
                let names = [own, ghost.record().player.as_deref().map_or(name, Name::new)];
                session.enter_race(Rivals::Ghost(Box::new(RefCell::new(GhostRace::new(
                    ghost, names,
                )))));
                session.refresh_race();
            }
            Some(Err(error)) => session.notify(Notice::RaceFailed(error)),
            None => session.notify(Notice::RaceFailed(RaceError::NoReplay)),
        });
        self.race
            .finding
            .run(|| Some(record().and_then(|it| Ghost::new(it).map_err(RaceError::Course))), start);
    }

    fn enter_race(&self, rivals: Rivals) {
        self.end_race();
        self.race.race.replace(Some(Rc::new(Race::new(rivals))));
    }

    /// Leaves without waiting for the goodbyes.
    pub(super) fn end_race(&self) {
        if let Some(Race { rivals: Rivals::Room(seat), .. }) =
            self.take_race().and_then(Rc::into_inner)
        {
            std::thread::spawn(move || drop(seat));
        }
    }

    /// Leaves, and waits for the goodbyes.
    pub(super) fn close_race(&self) {
        drop(self.take_race());
    }

    fn take_race(&self) -> Option<Rc<Race>> {
        let State { race, begun, finding, laying, listening, ticking, .. } = &self.race;
        for task in [finding, laying, listening, ticking] {
            task.cancel();
        }
        begun.set(false);
        race.take()
    }

    /// Gives the host a board for its next race.
    fn lay_course(&self) {
        let Some(race) = self.race().filter(|race| race.hosted().is_some()) else { return };
        let setup = self.race.setup.get();
        race.unlaid.take();
        self.race.laying.run(
            move || Some(Course::lay(setup, rand::random())),
            self.then(|session, course| match (course, session.race()) {
                (Some(Ok(course)), Some(race)) => {
                    if let Some(host) = race.hosted() {
                        host.provide(course);
                    }
                }
                (Some(Err(error)), Some(race)) => race.unlaid.set(Some(error)),
                _ => {}
            }),
        );
    }

    pub(super) fn refresh_race(&self) {
        let Some(race) = self.race() else { return };
        let due = race.refresh(&self.game.round());
        if let Some(round) = due {
            let heat_begins = round.state() != rules::State::Ready;
            debug_assert_eq!(Mode::of(round.record()), Mode::Race);
            self.race.begun.set(true);
            self.load(round);
            if heat_begins {
                self.lay_course();
            }
        }
        let link = race.view().link;
        if let (Link::Ended(failure), false) = (link, self.race.begun.get()) {
            drop(race);
            self.end_race();
            self.notify(Notice::RaceFailed(RaceError::Link(failure)));
        } else if race.is_ticking() && !self.race.ticking.is_running() {
            self.race.ticking.after(TICK, self.timer(Self::refresh_race));
        }
        self.notify(Notice::Changed);
    }
}
