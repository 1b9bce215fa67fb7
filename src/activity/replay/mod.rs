//! Watching a replay, and going through its review move by move.

mod commands;
mod figures;
mod notes;
mod tasks;
mod transport;

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use flagstone_coach::review::{Evidence, GradedMove};
use flagstone_engine::counters::Counts;
use flagstone_engine::efficient::LostClicks;
use flagstone_engine::play::{Point, Record, Round};
use flagstone_engine::playback::Playback;
use flagstone_engine::rules::{Position, State};
use gtk::glib;

pub use self::commands::{Opening, ReplayCommand, StartReplay};
pub use self::figures::{PaceComparison, SpeedFigures};
pub use self::notes::{Lens, MarkedMove, ReviewNotes, is_notable};
use self::transport::ReplayPlace;
pub use self::transport::Transport;
use super::PlayRequest;
use crate::jobs::Task;
use crate::session::{
    Activity, Command, CommandKind, LeavingCost, Notice, Session, TableRules, Work, Worker,
};
use crate::store::TransferError;

/// How often a replay that is playing moves on, unless a front end has it do so sooner.
const TICK: Duration = Duration::from_millis(50);

/// A replay's notices.
#[derive(Debug)]
pub enum ReplayNotice {
    /// The record that was to be opened does not fit its board.
    Unplayable,
    /// The game is too large to look through for lost clicks.
    NoLostClicks,
    /// The board's solution in the fewest clicks, for the front end to open.
    Solution(Box<StartReplay>),
    /// Whether the game was new to the history, or why it could not be added.
    Imported(Result<bool, TransferError>),
}

/// How far the review has got.
pub enum ReviewState<'a> {
    /// It is being made. Once that has taken a while, this says how many percent are done.
    Working(Option<u8>),
    Failed,
    Ready(&'a ReviewNotes),
}

/// Why the move to come has its grade.
pub struct Explanation {
    pub evidence: Evidence,
    /// The position to draw that on.
    pub before: Position,
}

/// What decides whether there is anything new to say.
#[derive(Clone, Copy, PartialEq)]
struct ShownMoment {
    next_move: usize,
    is_playing: bool,
    state: State,
}

/// One recorded game on the table.
pub struct ReplayViewer {
    record: Record,
    /// How the game ended.
    outcome: State,
    opening: Opening,
    transport: RefCell<Transport>,
    /// Set while it stands at a move, where the pointer would lie on the cell that is explained.
    hides_trail: Cell<bool>,
    /// The index of the move at which it stops by itself.
    plays_until: Cell<Option<usize>>,
    notes: OnceCell<ReviewNotes>,
    review_percent: Cell<Option<u8>>,
    marks: RefCell<Rc<[MarkedMove]>>,
    lost_clicks: OnceCell<LostClicks>,
    shows_lost_clicks: Cell<bool>,
    explained: Cell<Option<ShownMoment>>,
    explanation: RefCell<Option<Explanation>>,
    figures: Rc<SpeedFigures>,
    /// Whether it is another program's game that the history is known to lack.
    is_new_to_history: Cell<bool>,
    review_task: Task,
    explanation_task: Task,
    lost_clicks_task: Task,
    solution_task: Task,
    import_task: Task,
    tick_timer: Task,
    progress_timer: Task,
}

/// What a front end sees. While it plays, [`Notice::Counted`] tells that the time, the trail and
/// the counts have moved on, and [`Notice::Changed`] that there is something else to say.
impl ReplayViewer {
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// How the game ended.
    pub fn outcome(&self) -> State {
        self.outcome
    }

    pub fn transport(&self) -> Ref<'_, Transport> {
        self.transport.borrow()
    }

    pub fn figures(&self) -> &SpeedFigures {
        &self.figures
    }

    /// The counters at the moment on show.
    pub fn counts(&self, session: &Session) -> Counts {
        self.transport().counts(&session.table().round())
    }

    /// Where the pointer has lately been, oldest first, and whether it pressed there.
    pub fn trail(&self) -> Vec<(Point, bool)> {
        let watched =
            self.coming_move().filter(|(_, judged)| self.opening == Opening::Moment(judged.event));
        match watched {
            // The way to the move is what the player has come to see.
            Some((index, _)) if self.hides_trail.get() => {
                self.transport().trail_since(self.last_meant_time(index))
            }
            // At the end it would lie on the finished board, or on the map of lost clicks.
            _ if self.transport().is_at_end() || self.hides_trail.get() => Vec::new(),
            _ => self.transport().trail(),
        }
    }

    /// When the last move that was meant was made, of those before the one at an index.
    fn last_meant_time(&self, index: usize) -> u32 {
        let earlier = self.notes.get().map_or(&[][..], |notes| &notes.review.moves[..index]);
        earlier.iter().rfind(|judged| judged.is_meant()).map_or(0, |last| last.time)
    }

    pub fn review(&self) -> ReviewState<'_> {
        match self.notes.get() {
            Some(notes) => ReviewState::Ready(notes),
            None if self.review_task.is_running() => {
                ReviewState::Working(self.review_percent.get())
            }
            None => ReviewState::Failed,
        }
    }

    pub fn lens(&self) -> Lens<'_> {
        match (self.lost_clicks.get(), self.opening) {
            (Some(lost), _) if self.shows_lost_clicks() => Lens::Clicks(lost),
            (_, Opening::Solution(par)) => Lens::Solution(par),
            _ => Lens::Risks,
        }
    }

    /// Whether the lost clicks are asked for, even if they are still being sought.
    pub fn shows_lost_clicks(&self) -> bool {
        self.shows_lost_clicks.get()
    }

    pub fn is_seeking_lost_clicks(&self) -> bool {
        self.lost_clicks_task.is_running()
    }

    /// The moves that are worth a look, in order. It is the same `Rc` until they change.
    pub fn marks(&self) -> Rc<[MarkedMove]> {
        self.marks.borrow().clone()
    }

    /// The move to come, and its index in the review.
    pub fn coming_move(&self) -> Option<(usize, GradedMove)> {
        let index = self.next_move();
        Some((index, *self.notes.get()?.review.moves.get(index)?))
    }

    /// A replay that stands still explains the move to come. One that plays only names it.
    pub fn explanation(&self) -> Option<Ref<'_, Explanation>> {
        Ref::filter_map(self.explanation.borrow(), Option::as_ref).ok()
    }

    /// Moves a replay that is playing on to the present. A front end that draws frames calls this
    /// before each, so that the pointer moves smoothly.
    pub fn catch_up(self: &Rc<Self>, session: &Session) {
        let Some(place) = self.transport.borrow_mut().advance(glib::monotonic_time()) else {
            return;
        };
        if let (Some(index), Some(notes)) = (self.plays_until.get(), self.notes.get())
            && notes.next_move(place.events) > index
        {
            self.go_to_move(session, index);
            return;
        }
        self.seek(session, place);
        if self.transport().is_at_end() {
            self.set_playing(session, false);
        } else {
            self.tick_timer.after(TICK, session.timer(self, Self::catch_up));
        }
    }
}

/// Opening it, and moving through it.
impl ReplayViewer {
    /// Playing a long record through takes a while, so a worker does it.
    fn load(session: &Session, record: Record, opening: Opening) {
        let play = move || Some((Playback::new(record.clone()).ok()?, Round::new(record).ok()?));
        session.load_after(play, move |session, played| {
            let Some(((playback, start), whole)) = played else {
                session.notify(Notice::of(ReplayNotice::Unplayable));
                return;
            };
            let viewer = Rc::new(Self::new(playback, whole, opening));
            viewer.start_review(session);
            viewer.look_in_history(session);
            session.enter(viewer, start);
        });
    }

    fn new(playback: Playback, whole: Round, opening: Opening) -> Self {
        Self {
            outcome: whole.state(),
            record: whole.into_record(),
            opening,
            transport: RefCell::new(Transport::new(playback)),
            hides_trail: Cell::default(),
            plays_until: Cell::default(),
            notes: OnceCell::new(),
            review_percent: Cell::default(),
            marks: RefCell::default(),
            lost_clicks: OnceCell::new(),
            shows_lost_clicks: Cell::default(),
            explained: Cell::default(),
            explanation: RefCell::default(),
            figures: Rc::default(),
            is_new_to_history: Cell::default(),
            review_task: Task::default(),
            explanation_task: Task::default(),
            lost_clicks_task: Task::default(),
            solution_task: Task::default(),
            import_task: Task::default(),
            tick_timer: Task::default(),
            progress_timer: Task::default(),
        }
    }

    fn set_playing(self: &Rc<Self>, session: &Session, is_playing: bool) {
        if is_playing && self.transport().is_at_end() {
            self.seek(session, ReplayPlace { events: 0, time: 0.0 });
        }
        self.transport.borrow_mut().set_playing(is_playing);
        if is_playing {
            self.tick_timer.after(TICK, session.timer(self, Self::catch_up));
        } else {
            self.tick_timer.cancel();
        }
        // While it stands, the pressed cell of the move to come would look open and empty.
        session.table().show(!is_playing, |_| Vec::new().into());
        self.explain(session);
    }

    fn seek(self: &Rc<Self>, session: &Session, place: ReplayPlace) {
        self.hides_trail.set(false);
        self.show_place(session, place);
    }

    fn show_place(self: &Rc<Self>, session: &Session, place: ReplayPlace) {
        let is_playing = self.transport().is_playing();
        session.table().show(!is_playing, |round| self.transport.borrow_mut().seek(round, place));
        session.notify(Notice::Counted);
        self.explain(session);
    }

    fn seek_time(self: &Rc<Self>, session: &Session, time: f64) {
        self.plays_until.take();
        let place = self.transport().place_at(time);
        self.seek(session, place);
    }

    fn go_to_move(self: &Rc<Self>, session: &Session, index: usize) {
        self.plays_until.take();
        self.transport.borrow_mut().set_playing(false);
        self.tick_timer.cancel();
        match self.notes.get().and_then(|notes| notes.review.moves.get(index)) {
            Some(judged) => {
                self.hides_trail.set(true);
                self.show_place(
                    session,
                    ReplayPlace { events: judged.event, time: judged.time.into() },
                );
            }
            None => self.seek_time(session, f64::INFINITY),
        }
    }

    fn next_move(&self) -> usize {
        self.notes.get().map_or(0, |notes| notes.next_move(self.transport().played()))
    }

    fn next_stop(&self) -> Option<usize> {
        let next = self.next_move();
        Some(self.marks().iter().find(|mark| mark.is_stop && mark.index > next)?.index)
    }

    fn previous_stop(&self) -> Option<usize> {
        let next = self.next_move();
        Some(self.marks().iter().rfind(|mark| mark.is_stop && mark.index < next)?.index)
    }
}

fn play_from_here(session: &Session) {
    let round = Box::new(session.table().round().clone());
    session.notify(Notice::of(PlayRequest(Command::PlayOn(round))));
}

impl Worker for ReplayViewer {
    fn work(&self) -> Work {
        let own = Work::of([
            &self.review_task,
            &self.explanation_task,
            &self.lost_clicks_task,
            &self.solution_task,
            &self.import_task,
        ]);
        own.max(self.figures.work())
    }
}

impl Activity for ReplayViewer {
    fn rules(&self) -> TableRules {
        TableRules::VIEWING
    }

    fn allows(&self, _: &Session, command: &Command) -> bool {
        match command.kind() {
            CommandKind::Help => {
                matches!(command, Command::ToggleOdds(_) | Command::ExportPosition)
            }
            CommandKind::Move
            | CommandKind::Retry
            | CommandKind::Undo
            | CommandKind::Pencil
            | CommandKind::Pause
            | CommandKind::Hint
            | CommandKind::ShowMines => false,
            CommandKind::NewGame | CommandKind::Leave | CommandKind::Neutral => true,
        }
    }

    fn leaving_cost(&self, _: &Session) -> LeavingCost {
        LeavingCost::Nothing
    }

    fn handle(self: Rc<Self>, session: &Session, command: &Command) -> bool {
        match command {
            Command::Counters(wanted) => {
                self.figures.set_wanted(session, &self.record, wanted.clone());
            }
            Command::ExportPosition => {
                self.set_playing(session, false);
                let round = session.table().round();
                let position = round.scene().unwrap_or(round.position()).plain();
                drop(round);
                session.notify(Notice::Position(position));
            }
            _ => return false,
        }
        true
    }

    fn on_enter(self: Rc<Self>, session: &Session) {
        match self.opening {
            Opening::Play | Opening::Solution(_) => self.set_playing(session, true),
            Opening::LostClicks | Opening::Saving(_) => self.show_lost_clicks(session, true),
            Opening::Review | Opening::Moment(_) => self.seek_time(session, f64::INFINITY),
        }
    }

    fn proof_steps(&self, _: &Session) -> usize {
        self.explanation().map_or(0, |explanation| explanation.evidence.arguments())
    }
}
