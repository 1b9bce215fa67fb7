//! A player's part in races, over a network or against a ghost. It follows a `Game`, tells the
//! host of its moves, and has the next round ready for the front end to load.

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use flagstone_engine::play::{GameId, Origin, Record, Round};
use flagstone_engine::rules::{Luck, Setup};
use flagstone_race::protocol::{
    COUNTDOWN, Phase, Player, PlayerId, Presence, Room, Standing, Status,
};
use flagstone_race::{
    Client, Course, CourseError, Ghost, Heat, Host, Hosting, Invitation, Link, Name, Runner, View,
};
use gtk::glib::{self, prelude::*};

use crate::live::clock;
use crate::live::game::Game;
use crate::live::lane::Lane;
use crate::text::{gettext, race};

/// How often a countdown, a freeze or a ghost is looked at.
const TICK: Duration = Duration::from_millis(100);

const GHOST: PlayerId = 1;

/// What a room's main button does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Start,
    /// Without waiting for everyone to be ready.
    StartNow,
    Ready,
    NotReady,
    Rematch,
}

impl Step {
    pub fn label(self) -> String {
        match self {
            Self::Start => gettext("Start"),
            Self::StartNow => gettext("Start Now"),
            Self::Ready => gettext("Ready"),
            Self::NotReady => gettext("Not Ready"),
            Self::Rematch => gettext("Rematch"),
        }
    }
}

/// The host comes first, so that the room closes before its player leaves.
struct Network {
    host: Option<Host>,
    client: Client,
}

struct Haunting {
    /// The player's and the ghost's.
    names: [Name; 2],
    at_start: Ghost,
    running: Ghost,
    heat: Arc<Heat>,
}

/// The player's own race.
struct Own {
    heat: Arc<Heat>,
    game: GameId,
    runner: Runner,
    claimed: bool,
}

#[derive(Default)]
pub struct Race {
    game: OnceCell<(Game, glib::SignalHandlerId)>,
    network: RefCell<Option<Network>>,
    ghost: RefCell<Option<Haunting>>,
    view: RefCell<View>,
    own: RefCell<Option<Own>>,
    due: Slot<Option<Round>>,
    settled: Slot<bool>,
    ticking: Slot<bool>,
    /// The kind of board that a host has chosen, and why there is no such board.
    setup: Slot<Setup>,
    unlaid: Slot<Option<CourseError>>,
    lane: Lane,
    changed: OnceCell<Box<dyn Fn()>>,
}

impl Drop for Race {
    fn drop(&mut self) {
        self.game.take().into_iter().for_each(|(game, handler)| game.disconnect(handler));
    }
}

impl Race {
    /// Opens a room. Its first race is on `first`, if that is given.
    pub fn host(
        game: &Game,
        hosting: Hosting,
        setup: Setup,
        first: Option<Course>,
    ) -> Result<Rc<Self>> {
        let setup = setup.with_luck(Luck::NoGuess);
        let host = Host::open(hosting.clone(), setup)
            .map_err(|error| anyhow!(race::cannot_host(&hosting, &error)))?;
        let laid = first.map(|course| host.provide(course)).is_some();
        let race = Self::connect(game, host.invitation(), Some(host))?;
        race.setup.set(setup);
        if !laid {
            race.lay();
        }
        Ok(race)
    }

    pub fn join(game: &Game, invitation: Invitation) -> Result<Rc<Self>> {
        Self::connect(game, invitation, None)
    }

    /// `names` are the player's and the ghost's.
    pub fn against(game: &Game, ghost: Ghost, names: [Name; 2]) -> Rc<Self> {
        let race = Self::new(game);
        race.haunt(ghost, names);
        race
    }

    fn new(game: &Game) -> Rc<Self> {
        let race = Rc::new(Self::default());
        let weak = Rc::downgrade(&race);
        let moved =
            game.connect_moves_notify(move |_| weak.upgrade().iter().for_each(Self::refresh));
        race.game.get_or_init(|| (game.clone(), moved));
        race
    }

    fn connect(game: &Game, invitation: Invitation, host: Option<Host>) -> Result<Rc<Self>> {
        let (race, client) = (Self::new(game), Client::join(invitation)?);
        let (weak, mut updates) = (Rc::downgrade(&race), client.updates());
        race.network.replace(Some(Network { host, client }));
        glib::spawn_future_local(async move {
            while updates.changed().await {
                weak.upgrade().iter().for_each(Self::refresh);
            }
        });
        Ok(race)
    }

    fn haunt(self: &Rc<Self>, ghost: Ghost, names: [Name; 2]) {
        let (course, began) = (ghost.course().clone(), Instant::now() + COUNTDOWN);
        let heat = Arc::new(Heat { id: rand::random(), course, began, earlier: Vec::new() });
        self.ghost.replace(Some(Haunting { names, running: ghost.clone(), at_start: ghost, heat }));
        self.refresh();
    }

    /// The one handler runs after every change, perhaps in the middle of a move.
    pub fn connect_changed(&self, handler: impl Fn() + 'static) {
        self.changed.get_or_init(|| Box::new(handler));
    }

    pub fn view(&self) -> Ref<'_, View> {
        self.view.borrow()
    }

    /// A round that the game must now load: a covered board for a countdown, or a race.
    pub fn take_round(&self) -> Option<Round> {
        self.due.take()
    }

    /// Whole seconds to the start, during a countdown.
    pub fn countdown(&self) -> Option<u32> {
        let left = self.view().start?.saturating_duration_since(Instant::now());
        Some((left.as_millis().div_ceil(1000) as u32).max(1))
    }

    /// Whether the player is done, and nobody else is worth waiting for.
    pub fn is_settled(&self) -> bool {
        self.settled.get()
    }

    pub fn is_ghostly(&self) -> bool {
        self.ghost.borrow().is_some()
    }

    pub fn hosted(&self) -> Option<Ref<'_, Host>> {
        Ref::filter_map(self.network.borrow(), |network| network.as_ref()?.host.as_ref()).ok()
    }

    /// What the player should know just now.
    pub fn news(&self) -> String {
        match self.unlaid.get() {
            Some(error) => race::course_error(error),
            None if self.is_ghostly() && !self.is_settled() => {
                gettext("A mine freezes you for five seconds.")
            }
            None => race::news(&self.view()),
        }
    }

    /// Changes the board of the host's next race.
    pub fn choose(self: &Rc<Self>, setup: Setup) {
        let setup = setup.with_luck(Luck::NoGuess);
        if self.hosted().map(|host| host.choose(setup)).is_some() {
            self.setup.set(setup);
            self.lay();
        }
    }

    fn lay(self: &Rc<Self>) {
        let (setup, race) = (self.setup.get(), Rc::downgrade(self));
        self.unlaid.take();
        self.lane.run(
            move |cancel| Course::lay(setup, rand::random(), cancel),
            move |course| {
                let Some(race) = race.upgrade() else { return };
                match (course, race.hosted()) {
                    (Ok(course), Some(host)) => host.provide(course),
                    (course, _) => race.unlaid.set(course.err()),
                }
                race.refresh();
            },
        );
    }

    pub fn next_step(&self) -> Option<Step> {
        let view = self.view();
        let (room, own) = (view.room.as_ref()?, view.own()?);
        let here = room.players.iter().filter(|player| player.presence == Presence::Here).count();
        let hosting = self.hosted().is_some();
        let busy = view.start.is_some() || own.standing.status.is_running();
        if busy || view.link != Link::Up || self.unlaid.get().is_some() || (hosting && here < 2) {
            return None;
        }
        Some(match (hosting, own.ready, room.phase == Phase::Lobby) {
            (true, true, _) => Step::StartNow,
            (true, false, true) => Step::Start,
            (false, true, _) => Step::NotReady,
            (false, false, true) => Step::Ready,
            (_, false, false) => Step::Rematch,
        })
    }

    /// Takes [`Self::next_step`].
    pub fn step(self: &Rc<Self>) {
        let Some(step) = self.next_step() else { return };
        if let Some(Haunting { at_start, names, .. }) = self.ghost.take() {
            return self.haunt(at_start, names);
        }
        match (step, &*self.network.borrow()) {
            (Step::StartNow, Some(Network { host: Some(host), .. })) => host.start_now(),
            (_, Some(network)) => network.client.set_ready(step != Step::NotReady),
            (_, None) => {}
        }
    }

    /// Stops racing, but stays for the results.
    pub fn give_up(&self) {
        if let (Some(own), Some(network)) = (&*self.own.borrow(), &*self.network.borrow()) {
            network.client.give_up(own.heat.id);
        }
    }

    /// Leaves without waiting for the goodbyes, as dropping it would.
    pub fn leave(&self) {
        let network = self.network.take();
        std::thread::spawn(move || drop(network));
    }

    pub fn has_replay(&self, player: PlayerId) -> bool {
        (self.is_ghostly() && self.is_settled()) || self.view().replays.contains_key(&player)
    }

    /// Work that gives a player's game. It plays every move, so it can be slow.
    pub fn replay(
        &self,
        player: PlayerId,
    ) -> Option<impl FnOnce() -> Option<Record> + Send + use<>> {
        let (view, game) = (self.view(), &self.game.get()?.0);
        let name = view.room.as_ref()?.players.iter().find(|it| it.id == player)?.name.to_string();
        let started = game.round().record().started;
        let known = match &*self.ghost.borrow() {
            _ if player == view.you => Some(game.round().record().clone()),
            ghost => ghost.as_ref().map(|ghost| ghost.at_start.record().clone()),
        };
        let (heat, moves) = (view.heat.clone()?, view.replays.get(&player).cloned());
        Some(move || {
            known.or_else(|| {
                let mut record = heat.course.round(&moves?)?.record().clone();
                (record.origin, record.started) = (Origin::Imported, started);
                record.player = Some(name);
                Some(record)
            })
        })
    }

    fn refresh(self: &Rc<Self>) {
        self.follow_game();
        let heard = self.network.borrow().as_ref().map(|network| network.client.view());
        let Some(mut view) = heard.or_else(|| self.imagine()) else { return };
        self.prepare_round(&view);

        let own = self.own.borrow();
        let standing = own.as_ref().filter(|_| view.start.is_none()).map(Own::standing);
        drop(own);
        let (you, alone) = (view.you, matches!(view.link, Link::Ended(_)));
        let done = view.own().is_some_and(|own| own.standing.status.is_done());
        let over = view.room.as_ref().is_some_and(|room| room.phase == Phase::Over);
        self.settled.set(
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
        let frozen = view.own().is_some_and(|own| own.standing.status == Status::Frozen);
        if view.start.is_some() || frozen || (self.is_ghostly() && !over) {
            self.tick();
        }
        self.view.replace(view);
        self.changed.get().inspect(|changed| changed());
    }

    fn tick(self: &Rc<Self>) {
        if !self.ticking.replace(true) {
            let race = Rc::downgrade(self);
            glib::timeout_add_local_once(TICK, move || {
                race.upgrade()
                    .inspect(|race| race.ticking.set(false))
                    .iter()
                    .for_each(Self::refresh);
            });
        }
    }

    /// Passes on the moves that are new, and claims a finish.
    fn follow_game(&self) {
        let (mut own, Some((game, _))) = (self.own.borrow_mut(), self.game.get()) else { return };
        let round = game.round();
        let Some(own) = own.as_mut().filter(|own| own.game == round.record().id) else { return };
        let new = &round.record().events[own.runner.round().record().events.len()..];
        for &event in new {
            own.runner.play(event);
        }
        if let Some(Network { client, .. }) = &*self.network.borrow() {
            client.play(own.heat.id, new);
            if round.state().is_over() && !std::mem::replace(&mut own.claimed, true) {
                client.finish(own.heat.id, round.duration());
            }
        }
    }

    fn prepare_round(self: &Rc<Self>, view: &View) {
        let known = self.own.borrow().as_ref().map(|own| own.heat.id);
        if let Some(heat) = view.heat.clone().filter(|heat| Some(heat.id) != known) {
            let mut round =
                heat.course.round(&heat.earlier).unwrap_or_else(|| heat.course.opened());
            round.run_from(clock::now() - i64::from(heat.elapsed()));
            let mut runner = Runner::new(heat.course.opened());
            for &event in &round.record().events[1..] {
                runner.play(event);
            }
            self.own.replace(Some(Own { heat, game: round.record().id, runner, claimed: false }));
            self.due.set(Some(round));
            if self.hosted().is_some() {
                self.lay();
            }
        } else if let Some(room) = &view.room
            && view.start.is_some()
            && self.view().start.is_none()
        {
            self.due.set(Some(Course::covered(room.setup)));
        }
    }

    /// A ghost race as if it were a room.
    fn imagine(&self) -> Option<View> {
        let mut ghost = self.ghost.borrow_mut();
        let Haunting { names, running, heat, .. } = ghost.as_mut()?;
        let start = Some(heat.began).filter(|&start| start > Instant::now());
        let own =
            self.own.borrow().as_ref().filter(|own| own.heat.id == heat.id).map(Own::standing);
        let over = own.is_some_and(|own| own.finish.is_some());
        let (phase, rival) = match start {
            Some(_) => (Phase::Countdown, Standing::default()),
            // Nobody wants to wait for a ghost.
            None if over => (Phase::Over, running.advance(u32::MAX)),
            None => (Phase::Racing, running.advance(heat.elapsed())),
        };
        let player = |id: PlayerId, standing| {
            let name = names[id as usize].clone();
            Player { id, name, ready: false, presence: Presence::Here, standing }
        };
        let players = vec![player(0, own.unwrap_or_default()), player(GHOST, rival)];
        Some(View {
            link: Link::Up,
            room: Some(Room { setup: heat.course.setup(), phase, players }),
            start,
            heat: start.is_none().then(|| heat.clone()),
            ..View::default()
        })
    }
}

impl Own {
    fn standing(&self) -> Standing {
        self.runner.standing(self.heat.elapsed())
    }
}
