//! A player with a session and a store of their own, who takes commands as words.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use flagstone::activity::analysis::{AnalysisCommand, Analyst, StartAnalysis};
use flagstone::activity::daily::{Daily, StartDaily};
use flagstone::activity::drill::{DrillCommand, DrillPlan, Drills};
use flagstone::activity::free::{FreePlay, Goal, NewBestTime};
use flagstone::activity::puzzle::{Lesson, LessonProgress, Puzzle, StartPuzzle};
use flagstone::activity::race::{Race, Rival};
use flagstone::activity::replay::{Opening, ReplayCommand, ReplayViewer, StartReplay};
use flagstone::activity::script::{ScriptedGame, StartScript};
use flagstone::activity::{self, PlayRequest};
use flagstone::present::{race, status};
use flagstone::session::*;
use flagstone::store::{Entry, Store, StoreErrors, daily::today, settings};
use flagstone_engine::play::{Device, Input, Options, Origin};
use flagstone_engine::rules::{Action, Board, Cell, Setup, Shape, Tile};
use flagstone_engine::share::LaidBoard;
use flagstone_engine::solver;
use flagstone_race::Pace;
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
        let session = activity::new_session(store, Options::default(), Setup::default());
        let notices = Rc::<RefCell<Vec<_>>>::default();
        let heard = notices.clone();
        let playing = Rc::downgrade(&session);
        session.connect(move |notice| {
            if let Some(PlayRequest(command)) = notice.get() {
                playing.upgrade().unwrap().send(command.clone());
            } else if let Some(NewBestTime) = notice.get() {
                heard.borrow_mut().push("NewBestTime".to_owned());
            } else {
                let words = status::notice(notice);
                heard.borrow_mut().push(words.unwrap_or_else(|| format!("{notice:?}")));
            }
        });
        Self { session, notices, errors }
    }

    /// The name of the activity that is on the table.
    pub fn activity(&self) -> &'static str {
        let session = &self.session;
        let names = [
            (session.activity::<FreePlay>().is_some(), "Free"),
            (session.activity::<Daily>().is_some(), "Daily"),
            (session.activity::<Race>().is_some(), "Race"),
            (session.activity::<Drills>().is_some(), "Drill"),
            (session.activity::<Puzzle>().is_some(), "Puzzle"),
            (session.activity::<ReplayViewer>().is_some(), "Replay"),
            (session.activity::<Analyst>().is_some(), "Analysis"),
            (session.activity::<ScriptedGame>().is_some(), "Script"),
        ];
        names.into_iter().find(|&(is_current, _)| is_current).unwrap().1
    }

    pub fn lessons(&self) -> LessonProgress<'_> {
        LessonProgress::of(self.session.store())
    }

    /// The lesson that is suggested before the game on the board.
    pub fn due_lesson(&self) -> Option<Lesson> {
        self.lessons().suggestion(self.session.game().setup().grid().shape())
    }

    /// What is suggested after the win on the board.
    pub fn goal(&self) -> Option<Goal> {
        self.session.activity::<FreePlay>()?.standing()?.goal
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
            let odds = position.analyse().unwrap();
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
                return self.until(|session| {
                    session.activity::<Race>().is_some() && session.game().moves() > 0
                });
            }
            "logical" => fresh("square-16x16-40-no-guess"),
            "dense" => fresh("square-8x8-61-no-guess"),
            "slow" => fresh("square-1000x1000-300000-no-guess"),
            "file" => {
                let board = Board::from_text("..*.*.", None).unwrap();
                Command::Start(NewBoard::Laid(LaidBoard { board, start: Some(0) }, Origin::FILE))
            }
            "daily" => StartDaily(today()).into(),
            "lesson" => StartPuzzle(Lesson::named("flags").unwrap()).into(),
            "ghost" => {
                let rival = Rival::Computer(Computer::Solver, Pace::Fast);
                race::against_as(&session.store().settings, rival, "Ghost")
            }
            "drill" => DrillCommand::Start(DrillPlan::Mixed(Shape::Square).into()).into(),
            "next-drill" => DrillCommand::Next.into(),
            "script" => {
                StartScript(NewBoard::Fresh(Setup::default()).record(Default::default())).into()
            }
            "review" | "replay" => {
                let Some(record) = game.finished_record() else { return };
                let opening = if word == "review" { Opening::Review } else { Opening::Play };
                StartReplay(record, opening).into()
            }
            "play" => ReplayCommand::TogglePlaying.into(),
            "next-move" => ReplayCommand::NextMove.into(),
            "previous-move" => ReplayCommand::PreviousMove.into(),
            "next-mark" => ReplayCommand::NextMark.into(),
            "previous-mark" => ReplayCommand::PreviousMark.into(),
            "lost-clicks" => ReplayCommand::ToggleLostClicks.into(),
            "play-on" => ReplayCommand::PlayFromHere.into(),
            "analysis" => StartAnalysis(game.position().clone(), Vec::new()).into(),
            "tool" => AnalysisCommand::Tool(Some(Tile::Open(2))).into(),
            "undo-edit" => AnalysisCommand::Undo.into(),
            "play-position" => AnalysisCommand::PlayFromHere.into(),
            "begin" => {
                session.begin(None);
                return;
            }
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
            "analyse" => Command::ExportPosition,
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
