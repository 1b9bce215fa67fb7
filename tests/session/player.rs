//! A player with a session and a store of their own, who takes commands as words.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use flagstone::session::*;
use flagstone::store::{Entry, Store, StoreErrors, daily::today, settings};
use flagstone_engine::play::{Device, Input, Options, Origin};
use flagstone_engine::rules::{Action, Board, Cell, Setup, Tile};
use flagstone_engine::solver;
use flagstone_race::{Name, Pace};
use gtk::{gio, glib};

pub struct Player {
    pub session: Rc<Session>,
    pub notices: Rc<RefCell<Vec<String>>>,
    errors: StoreErrors,
}

/// Runs a test on a main context and in a folder of its own.
pub fn at_home(test: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    // It is never freed, like the program's own: a worker may still wake a task of it, and GLib
    // does not guard that against the context's end.
    let context = std::mem::ManuallyDrop::new(glib::MainContext::new());
    context.with_thread_default(|| test(folder.path())).unwrap();
}

fn context() -> glib::MainContext {
    glib::MainContext::ref_thread_default()
}

impl Player {
    pub fn new(folder: &Path) -> Self {
        let (store, errors) =
            Store::at(folder, settings::open(Some(&gio::memory_settings_backend_new())).unwrap());
        let session = Session::new(store, Options::default(), Setup::default());
        let notices = Rc::<RefCell<Vec<_>>>::default();
        let heard = notices.clone();
        session.connect(move |notice| heard.borrow_mut().push(format!("{notice:?}")));
        Self { session, notices, errors }
    }

    /// Lets all slow work finish.
    pub fn wait(&self) {
        self.until(|session| !session.is_busy());
    }

    /// The limit is only there to end a failing test.
    #[track_caller]
    pub fn until(&self, test: impl Fn(&Session) -> bool) {
        let limit = flagstone::jobs::Task::default();
        limit.after(std::time::Duration::from_secs(30), || {});
        while !test(&self.session) {
            assert!(limit.is_running(), "it never happened");
            context().iteration(true);
        }
    }

    /// Applies whatever has finished by now.
    pub fn glance(&self) {
        context().iteration(false);
    }

    pub fn history(&self) -> Vec<Entry> {
        context().block_on(self.session.store().entries()).unwrap()
    }

    pub fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        context().block_on(future)
    }

    /// Ends as the program does. Nothing may have gone wrong.
    pub fn quit(mut self) {
        self.session.close();
        self.wait();
        assert!(self.session.store().close());
        assert_eq!(self.errors.try_recv().ok(), None);
    }

    pub fn act(&self, action: Action, cell: Cell) {
        self.session.send(Command::Input(clock::now(), Input::Act(Device::Keyboard, action, cell)));
    }

    /// Reveals the cells that the solver likes best, or the likeliest mines, until the game is over.
    fn play_out(&self, to_win: bool) {
        let game = self.session.game();
        while !game.state().is_over() {
            let position = game.position().clone();
            let odds = solver::analyse(&position).unwrap();
            let covered =
                (0..position.grid().cells()).filter(|&cell| position[cell] == Tile::Covered);
            let worst =
                covered.max_by(|&a, &b| odds.probabilities[a].total_cmp(&odds.probabilities[b]));
            let start = game.status().start;
            let (cell, moves) =
                (if to_win { solver::best_move(&position, &odds) } else { worst }, game.moves());
            self.act(Action::Reveal, start.or(cell).unwrap());
            self.wait();
            assert!(game.moves() > moves, "the board takes no move");
        }
    }

    /// Carries out one word of a script, and does not wait for what it starts.
    pub fn say(&self, word: &str) {
        let (session, game) = (&self.session, self.session.game());
        let fresh = |setup: &str| Command::Start(NewBoard::Fresh(setup.parse().unwrap()));
        let command = match word {
            "open" => {
                let start = game.status().start;
                return self.act(Action::Reveal, start.unwrap_or(game.setup().grid().centre()));
            }
            "win" | "lose" => return self.play_out(word == "win"),
            "go" => {
                return self
                    .until(|session| session.mode() == Mode::Race && session.game().moves() > 0);
            }
            "logical" => fresh("square-16x16-40-no-guess"),
            "dense" => fresh("square-8x8-61-no-guess"),
            "slow" => fresh("square-1000x1000-300000-no-guess"),
            "file" => {
                let layout = Board::from_text("..*.*.", None).unwrap();
                Command::Start(NewBoard::Board { layout, start: Some(0), origin: Origin::FILE })
            }
            "daily" => Command::Start(NewBoard::Daily(today())),
            "lesson" => Command::Start(NewBoard::Lesson(Lesson::named("flags").unwrap())),
            "ghost" => Command::Race(RaceCommand::Ghost(
                Rival::Computer(Computer::Solver, Pace::Fast),
                Name::new("Ghost"),
            )),
            "begin" => Command::Begin(None),
            "new" => Command::NewGame,
            "retry" => Command::Retry,
            "fewer" => Command::NearestBoard,
            "undo" => Command::Undo,
            "leave" => Command::Leave,
            "pause" => Command::TogglePause,
            "hint" => Command::Hint,
            "why" => Command::NextStep,
            "back" => Command::PreviousStep,
            "mines" => Command::ToggleMines,
            "odds" => Command::ToggleOdds(OddsSource::Solver),
            "escape" => Command::Dismiss,
            "watch" => Command::Watch(Computer::Solver),
            "basic" => Command::Watch(Computer::Basic),
            "step" => Command::StepComputer,
            "faster" => Command::NextSpeed,
            "code" => Command::CopyCode,
            "recheck" => Command::Recheck,
            "analyse" => Command::Analyse,
            _ => (word
                .parse()
                .map(Command::Level)
                .or_else(|_| word.parse().map(Command::Grid))
                .or_else(|_| word.parse().map(Command::Luck)))
            .expect(word),
        };
        session.send(command);
    }

    /// Waits after each word, unless it ends in `!`.
    pub fn run(&self, script: &str) {
        for word in script.split_whitespace() {
            self.say(word.trim_end_matches('!'));
            if !word.ends_with('!') {
                self.wait();
            }
        }
    }
}
