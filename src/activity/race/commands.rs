//! The ways into a race, and what a player can ask of one.

use std::rc::Rc;

use flagstone_engine::play::Record;
use flagstone_engine::rules::{Luck, Setup};
use flagstone_race::protocol::PlayerId;
use flagstone_race::{Course, Ghost, Host, HostOptions, Invitation, Name, Pace, RaceClient};

use super::ghost::{GhostRace, computer_game};
use super::room::Membership;
use super::{Race, RaceError, Rivals};
use crate::jobs::Task;
use crate::session::{
    ActivityCommand, Command, CommandKind, Computer, Notice, Session, Work, Worker,
};
use crate::store::Best;

#[derive(Clone, Debug)]
pub enum RaceCommand {
    /// Opens a room, whose first race is on this course if there is one.
    Host(Box<HostOptions>, Option<Course>),
    Join(Invitation),
    Ghost(Rival, GhostNames),
    /// Sets the host's choice of the next board.
    Choose(Setup),
    /// Does what [`Race::next_action`] says.
    Proceed,
    Remove(PlayerId),
    /// Asks for a [`RivalReplay`](super::RivalReplay).
    Replay(PlayerId),
    /// Stops racing, but stays for the results.
    GiveUp,
    /// Leaves a lobby, or stops looking for a ghost. A race that has begun goes on.
    Cancel,
}

/// What the two runners of a race against a ghost are called.
#[derive(Clone, Debug)]
pub struct GhostNames {
    pub player: Name,
    /// A replay that names its player overrides this.
    pub ghost: Name,
}

/// Whose moves a ghost makes.
#[derive(Clone, Debug)]
pub enum Rival {
    /// The player's own, from their best game on the usual board.
    Best,
    Replay(Box<Record>),
    Computer(Computer, Pace),
}

impl ActivityCommand for RaceCommand {
    fn kind(&self) -> CommandKind {
        match self {
            Self::Host(..) | Self::Join(_) | Self::Ghost(..) => CommandKind::NewGame,
            Self::Choose(_)
            | Self::Proceed
            | Self::Remove(_)
            | Self::Replay(_)
            | Self::GiveUp
            | Self::Cancel => CommandKind::Neutral,
        }
    }

    fn is_possible(&self, session: &Session) -> bool {
        self.kind() == CommandKind::NewGame
            || Race::find(session).is_some()
            || matches!(self, Self::Cancel)
    }

    fn run(&self, session: &Session) {
        // A lobby takes the place of a race against a ghost, which would otherwise run on behind it.
        if matches!(self, Self::Host(..) | Self::Join(_)) && session.activity::<Race>().is_some() {
            session.send(Command::Leave);
        }
        match self.clone() {
            Self::Host(hosting, first) => host(session, hosting, first),
            Self::Join(invitation) => {
                join(session, invitation, None);
            }
            Self::Ghost(rival, names) => GhostSearch::start(session, rival, names),
            Self::Cancel => cancel(session),
            Self::Choose(setup) => in_race(session, |race| race.choose_board(session, setup)),
            Self::Proceed => in_race(session, |race| race.proceed()),
            Self::Remove(player) => in_race(session, |race| race.remove(player)),
            Self::Replay(player) => in_race(session, |race| race.find_replay(session, player)),
            Self::GiveUp => in_race(session, |race| race.give_up()),
        }
    }
}

/// The win that [`Rival::Best`] is.
pub fn best_score(session: &Session) -> impl Future<Output = Option<Best>> + use<> {
    let store = session.store().clone();
    let setup = session.usual();
    async move { store.scores().bests().await.get(setup) }
}

fn in_race(session: &Session, act: impl FnOnce(&Rc<Race>)) {
    if let Some(race) = Race::find(session) {
        act(&race);
        race.refresh(session);
    }
}

fn cancel(session: &Session) {
    if session.pending::<Race>().is_some() || session.pending::<GhostSearch>().is_some() {
        session.cancel_pending();
    } else if let Some(race) = session.activity::<Race>() {
        race.replay_task.cancel();
    }
}

fn host(session: &Session, hosting: Box<HostOptions>, first: Option<Course>) {
    // An earlier lobby may be on the same port.
    session.cancel_pending();
    let setup = first.as_ref().map_or(session.usual(), Course::setup).with_luck(Luck::NoGuess);
    let host = match Host::open((*hosting).clone(), setup) {
        Ok(host) => host,
        Err(error) => {
            session.notify(Notice::of(RaceError::CannotHost(hosting, error)));
            return;
        }
    };
    let needs_course = first.is_none();
    if let Some(course) = first {
        host.provide(course);
    }
    if let Some(race) = join(session, host.invitation(), Some(host)) {
        race.next_setup.set(setup);
        if needs_course {
            race.lay_course(session);
        }
    }
}

fn join(session: &Session, invitation: Invitation, host: Option<Host>) -> Option<Rc<Race>> {
    match RaceClient::join(invitation) {
        Ok(client) => Some(Race::prepare(session, Rivals::Room(Membership { host, client }))),
        Err(error) => {
            session.notify(Notice::of(RaceError::Io(error)));
            None
        }
    }
}

/// Finds or makes a ghost's game, while the game on the table goes on.
struct GhostSearch {
    names: GhostNames,
    task: Task,
}

impl GhostSearch {
    fn start(session: &Session, rival: Rival, names: GhostNames) {
        let search = Rc::new(Self { names, task: Task::default() });
        session.prepare(search.clone());
        match rival {
            Rival::Best => {
                let best = best_score(session);
                let store = session.store().clone();
                let record = async move {
                    let best = best.await.ok_or(RaceError::NoBest)?;
                    store.record(best.game).await.ok_or(RaceError::NoReplay)
                };
                let found = session.callback(&search, |search, session, record| {
                    search.make_ghost(session, || record);
                });
                search.task.wait_for(record, found);
            }
            Rival::Replay(record) => search.make_ghost(session, || Ok(*record)),
            Rival::Computer(computer, pace) => {
                let setup = session.usual();
                search.make_ghost(session, move || {
                    computer_game(computer, pace, setup).map_err(RaceError::Course)
                });
            }
        }
    }

    /// `find_record` runs on a worker.
    fn make_ghost(
        self: &Rc<Self>,
        session: &Session,
        find_record: impl FnOnce() -> Result<Record, RaceError> + Send + 'static,
    ) {
        let make =
            || Some(find_record().and_then(|record| Ghost::new(record).map_err(RaceError::Course)));
        let start =
            session.callback(self, |search, session, ghost: Option<Result<Ghost, _>>| match ghost
                .unwrap_or(Err(RaceError::NoReplay))
            {
                Ok(ghost) => search.start_race(session, ghost),
                Err(error) => {
                    session.cancel_pending();
                    session.notify(Notice::of(error));
                }
            });
        self.task.run(make, start);
    }

    fn start_race(&self, session: &Session, ghost: Ghost) {
        let mut names = self.names.clone();
        if let Some(name) = &ghost.record().player {
            names.ghost = Name::new(name);
        }
        let race = GhostRace::new(ghost, names.player, names.ghost);
        Race::prepare(session, Rivals::Ghost(Box::new(race.into())));
    }
}

impl Worker for GhostSearch {
    fn work(&self) -> Work {
        Work::of([&self.task])
    }
}
