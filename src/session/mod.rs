//! What the player is doing. It needs GLib's main context, but no display, and has no sentences.
//!
//! A front end sends [`Command`]s to a [`Session`], and draws its [`Game`] and whatever else it
//! tells of. Ranking, pausing and what counts as help are rules of the engine's `Round`.

mod away;
pub mod clock;
mod command;
mod computer;
mod counters;
pub mod cursor;
pub mod drills;
mod game;
mod goal;
mod habits;
mod help;
mod lessons;
mod mode;
mod new_board;
mod odds;
mod players;
pub mod race;
mod rounds;
mod walk;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use flagstone_engine::generate::NoGuessError;
use flagstone_engine::play::{Aid, GameId, Input, Options, Record, Round};
use flagstone_engine::rules::{Position, Setup, State};
use flagstone_engine::share::LaidBoard;

pub use self::command::{Command, RaceCommand, Rival};
pub use self::computer::Watching;
pub use self::game::{Changes, Game, GameState, GameStatus};
pub use self::goal::Goal;
pub use self::help::{Loss, Remark};
pub use self::lessons::Lesson;
pub use self::mode::{Mode, Reason};
pub use self::new_board::{BoardOverrides, NewBoard, preset};
pub use self::odds::{Odds, OddsSource, Overlay};
pub use self::players::{Computer, Move, Why};
pub use self::walk::Walk;
use crate::jobs::Task;
use crate::store::{Bests, Placing, Store, Tables, settings};
use gtk::{gio, prelude::*};

/// What a session tells its front end, beyond the properties of its game.
#[derive(Debug)]
pub enum Notice {
    /// Something other than the clock or the pointer has changed what it allows or has to show.
    Changed,
    /// The counters have new values.
    Counted,
    /// Another game is on the board.
    Loaded,
    /// A race, a lesson or a set of drills has been left.
    Left,
    /// The game on the board has turned out to be the best of its table.
    BestTime,
    /// A daily attempt no longer counts.
    BecamePractice(Reason),
    /// The answer to [`Command::CopyCode`], and whether asking has made the game practice.
    Code {
        code: String,
        spoilt: bool,
    },
    /// The answer to [`Command::Analyse`].
    Position(Position),
    RaceFailed(race::RaceError),
    /// The answer to [`RaceCommand::Replay`].
    Replay(Box<Record>),
}

type Listener = Rc<dyn Fn(&Notice)>;

/// ```
/// # use flagstone::{session::*, store::*};
/// # use flagstone_engine::{play::Options, rules::*};
/// # let folder = tempfile::tempdir().unwrap();
/// # let memory = gtk::gio::memory_settings_backend_new();
/// let (store, _errors) = Store::at(folder.path(), settings::open(Some(&memory)).unwrap());
/// let session = Session::new(store, Options::default(), Setup::default());
/// session.send(Command::Level(Level::Expert));
/// assert_eq!(session.game().setup().mines(), 99);
/// assert!(!session.allows(&Command::Pause));
/// ```
pub struct Session {
    this: Weak<Self>,
    store: Rc<Store>,
    game: Game,
    listener: RefCell<Option<Listener>>,
    options: Cell<Options>,
    /// The latest kind of board that the player chose.
    usual: Cell<Setup>,
    /// The latest kind of board other than the Evil level.
    before_evil: Cell<Setup>,
    /// What the command line asked of new boards, and the kind of board that it named.
    wishes: Cell<(Setup, BoardOverrides)>,
    /// A game that was left in mid-play, paused, which can still be had back.
    shelved: RefCell<Option<Round>>,
    /// Why the first click found no board, if it did not.
    no_board: Cell<Option<NoGuessError>>,
    /// The latest win, and its place in the high scores.
    placing: Cell<Option<(GameId, Placing)>>,
    /// The player's best times, as they stood after the latest game if that was a win in free play.
    bests: RefCell<Bests>,
    /// For the next game, for the mines that a move waits for, for `placing`, and for the clock.
    loading: Task,
    laying: Task,
    ranking: Task,
    ticking: Task,
    /// The D-Bus signals that tell when the player has gone away.
    away_signals: RefCell<Vec<gio::SignalSubscription>>,
    help: help::State,
    counters: counters::State,
    computer: computer::State,
    daily: mode::DailyState,
    drills: drills::State,
    race: race::State,
}

impl Session {
    /// It stands at a new game of the `usual` kind.
    pub fn new(store: Rc<Store>, options: Options, usual: Setup) -> Rc<Self> {
        let session = Rc::new_cyclic(|this| Self {
            this: this.clone(),
            before_evil: Cell::new(settings::board_before_evil(&store.settings)),
            store,
            game: Game::default(),
            listener: RefCell::default(),
            options: Cell::new(options),
            usual: Cell::new(usual),
            shelved: RefCell::default(),
            no_board: Cell::default(),
            placing: Cell::default(),
            bests: RefCell::default(),
            loading: Task::default(),
            laying: Task::default(),
            ranking: Task::default(),
            ticking: Task::default(),
            away_signals: RefCell::default(),
            help: help::State::default(),
            counters: counters::State::default(),
            wishes: Cell::default(),
            computer: computer::State::default(),
            daily: mode::DailyState::default(),
            drills: drills::State::default(),
            race: race::State::default(),
        });
        session.start(NewBoard::Fresh(usual));
        session
    }

    /// The one listener may read the session and send it commands.
    pub fn connect(&self, listener: impl Fn(&Notice) + 'static) {
        self.listener.replace(Some(Rc::new(listener)));
    }

    /// Whether [`Self::send`] would act on a command. Menus, keys and buttons all go by this.
    pub fn allows(&self, command: &Command) -> bool {
        let state = self.state();
        let possible = match command {
            Command::Retry => state != State::Ready,
            Command::NearestBoard => self.nearest_board().is_some(),
            Command::NextDrill => {
                !self.is_loading()
                    && self.drills().is_some_and(|run| !run.is_over && run.reply().is_some())
            }
            Command::Undo => state == State::Lost || self.shelved.borrow().is_some(),
            Command::Leave => self.mode().rules().is_interlude(),
            Command::Pause | Command::TogglePause => state == State::Playing,
            Command::Hint | Command::ToggleOdds(_) => !state.is_over(),
            Command::NextStep => self.proof().is_some(),
            Command::PreviousStep => self.walk().step().is_some(),
            Command::ToggleMines => state == State::Lost,

            Command::HoldComputer(_) | Command::StepComputer | Command::NextSpeed => {
                self.watching().is_some()
            }
            Command::CopyCode => self.game.round().record().board.is_some(),
            _ => true,
        };
        possible && self.mode().rules().allows(self, command)
    }

    /// Carries out a command, if it is allowed.
    pub fn send(&self, command: Command) {
        if !self.allows(&command) {
            return;
        }
        let usual = self.usual();
        match command {
            Command::Input(time, input) => return self.submit(time, input),
            Command::Act(time, device, intent, cell) => {
                let action = intent.action(&self.game.round(), cell);
                return self.submit(time, Input::Act(device, action, cell));
            }
            _ => log::info!("{}", <&str>::from(&command)),
        }
        if self.holds_back(&command) {
            return self.notify(Notice::Changed);
        }
        let rules = self.own_rules();
        self.before_evil.set(rules);
        let start_level = |setup: Setup| self.start(NewBoard::Fresh(setup.with_rules_of(rules)));
        match command {
            Command::Input(..) | Command::Act(..) => {}
            Command::Begin(board) => self.begin(board),
            Command::Start(board) => self.start(board),
            Command::NewGame => self.start(NewBoard::Fresh(usual)),
            Command::Retry => {
                let record = Box::new(self.game.round().record().clone());
                self.start(NewBoard::Retry(record));
            }
            Command::Level(level) => start_level(preset(usual, None, Some(level))),
            Command::SmallBeginner => start_level(Setup::small_beginner()),
            Command::Grid(shape) => start_level(preset(usual, Some(shape), None)),
            Command::Luck(luck) => self.start(NewBoard::Fresh(usual.with_luck(luck))),
            Command::Logic(logic) => self.start(NewBoard::Fresh(usual.with_logic(logic))),
            Command::NearestBoard => {
                let nearest = self.nearest_board().unwrap_or(usual);
                if let Some(NoGuessError::Bbbv { .. }) = self.no_board() {
                    self.drop_bbbv_range(nearest);
                }
                self.start(NewBoard::Fresh(nearest));
            }
            Command::Drill(set) => self.start_drills(set),
            Command::NextDrill => self.next_drill(),
            Command::PlayOn(round) => self.play_on(*round),
            Command::Undo => self.undo(),
            Command::Leave => self.leave(),
            Command::Pause => self.set_paused(true),
            Command::Resume => self.set_paused(false),
            Command::TogglePause => self.set_paused(!self.game.paused()),
            Command::Options(options) => self.set_options(options),
            Command::ToggleMinusFlags => {
                let minus_flags = !self.options.get().minus_flags;
                self.set_options(Options { minus_flags, ..self.options.get() });
                settings::set(&self.store.settings, "minus-flags", minus_flags);
            }
            Command::Counters(wanted) => self.set_counters(wanted),
            Command::Redeal => self.redeal(),
            Command::Hint => self.next_hint(),
            Command::NextStep => self.take_step(true),
            Command::PreviousStep => self.take_step(false),
            Command::ToggleMines => {
                self.close_hint();
                self.game.show_mines(!self.game.shows_mines());
            }
            Command::ToggleOdds(source) => self.toggle_odds(source),
            Command::Dismiss => {
                self.close_hint();
                self.stop_computer();
                if self.state() == State::Ready {
                    self.drop_round_job();
                }
            }
            Command::Watch(computer) => self.watch(computer),
            Command::HoldComputer(held) => self.hold_computer(held),
            Command::StepComputer => self.step_computer(),
            Command::NextSpeed => self.next_speed(),
            Command::CopyCode => self.copy_code(),
            Command::Analyse => self.hand_over(),
            Command::Recheck => self.mode().rules().recheck(self),
            Command::Race(command) => self.obey_race(command),
        }
        self.notify(Notice::Changed);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn store(&self) -> &Rc<Store> {
        &self.store
    }

    pub fn mode(&self) -> Mode {
        Mode::of(self.game.round().record())
    }

    /// The kind of board for a new game: this one, unless the mode has lent it.
    pub fn usual(&self) -> Setup {
        if self.mode() == Mode::Free { self.game.setup() } else { self.usual.get() }
    }

    /// A board with the luck rule and the difficulty that the player chose. The Evil level has its
    /// own, which go when it is left.
    pub fn own_rules(&self) -> Setup {
        let usual = self.usual();
        if usual == Setup::evil() { self.before_evil.get() } else { usual }
    }

    /// The latest kind of board that the player chose, and not a file or a code.
    pub fn chosen(&self) -> Setup {
        self.usual.get()
    }

    /// The mode of the game that [`Command::Undo`] would bring back.
    pub fn shelved(&self) -> Option<Mode> {
        self.shelved.borrow().as_ref().map(|round| Mode::of(round.record()))
    }

    pub fn no_board(&self) -> Option<NoGuessError> {
        self.no_board.get().filter(|_| self.state() == State::Ready)
    }

    /// What can be had in place of a board that was not found.
    pub fn nearest_board(&self) -> Option<Setup> {
        let asked = self.game.setup();
        match self.no_board()? {
            NoGuessError::TooDense { fewer } => {
                Setup::new(asked.grid(), fewer, asked.luck()).ok().filter(|_| fewer > 0)
            }
            NoGuessError::Logic { instead, .. } => Some(asked.with_logic(instead)),
            NoGuessError::Bbbv { .. } => Some(asked),
        }
    }

    /// The latest win, and its place in the high scores.
    pub fn placing(&self) -> Option<(GameId, Placing)> {
        self.placing.get()
    }

    /// What to try after this win, once its place is known.
    pub fn goal(&self) -> Option<Goal> {
        let is_own = self.state() == State::Won
            && self.mode() == Mode::Free
            && !self.game.status().by_computer;
        if !is_own || self.ranking.is_running() {
            return None;
        }
        Goal::after(self.game.setup(), &Tables::read(&self.store.settings), &self.bests.borrow())
    }

    /// The lesson to suggest before this game: the course's next, until a first win; or else that of
    /// a grid on which nothing has been won.
    pub fn due_lesson(&self) -> Option<Lesson> {
        let (settings, shape) = (&self.store.settings, self.game.setup().grid().shape());
        let is_new = || Tables::read(settings).iter().all(|(won, _)| won.grid().shape() != shape);
        let course = self
            .next_in_course()
            .filter(|_| !settings.boolean("tutorial-offered") && self.store.scores().count() == 0);
        course
            .or_else(|| Lesson::of_grid(shape).filter(|&lesson| !self.has_done(lesson) && is_new()))
    }

    /// Whether another game is on its way. Input that follows is then meant for that one.
    pub fn is_loading(&self) -> bool {
        self.loading.is_running()
    }

    /// Whether any work is under way that will change what there is to show.
    pub fn is_busy(&self) -> bool {
        [&self.loading, &self.laying, &self.ranking].iter().any(|task| task.is_running())
            || self.help.is_busy()
            || self.counters.is_busy()
            || self.computer.is_busy()
            || self.daily.is_busy()
    }

    fn state(&self) -> State {
        self.game.round().state()
    }

    fn notify(&self, notice: Notice) {
        let listener = self.listener.borrow().clone();
        if let Some(listener) = listener {
            listener(&notice);
        }
    }

    /// The end of a [`Task`], after which the front end is told of a change.
    fn then<T, F: FnOnce(&Self, T)>(&self, done: F) -> impl FnOnce(T) + use<T, F> {
        let this = self.this.clone();
        move |result| {
            if let Some(session) = this.upgrade() {
                done(&session, result);
                session.notify(Notice::Changed);
            }
        }
    }

    /// The end of a timer, which changes nothing by itself.
    fn timer(&self, done: fn(&Self)) -> impl FnOnce() + use<> {
        let this = self.this.clone();
        move || drop(this.upgrade().inspect(|session| done(session)))
    }

    fn set_paused(&self, paused: bool) {
        self.submit(clock::now(), if paused { Input::Pause } else { Input::Resume });
    }

    fn set_options(&self, options: Options) {
        self.options.set(options);
        if self.mode().rules().follows_preferences() {
            self.submit(clock::now(), Input::Options(options));
        }
    }

    fn assist(&self, aid: Aid) {
        self.set_paused(false);
        self.submit(clock::now(), Input::Assist(aid));
    }

    /// A code gives the mines away.
    fn copy_code(&self) {
        let Record { board: Some(layout), start, .. } = self.game.round().record().clone() else {
            return;
        };
        let spoilt = !self.state().is_over() && !self.game.practice();
        if spoilt {
            self.assist(Aid::Code);
        }
        self.give_up_twin();
        self.notify(Notice::Code { code: LaidBoard { board: layout, start }.code(), spoilt });
    }
}

use flagstone_engine::play::{Origin, Stakes};
pub const LESSON: Origin = Origin::new("lesson", Stakes::Prepared).unwrap();
pub const PIPED: Origin = Origin::new("piped", Stakes::Practice).unwrap();
