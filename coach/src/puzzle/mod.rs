//! The lessons of `lessons.json`: small real boards, each with one thing to do.

mod guesses;

use std::sync::LazyLock;

use flagstone_engine::play::{Device, Event, GameId, Input, Origin, Record, Round, Stakes};
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::rules::{Action, Board, Cell, Luck, Position, Setup, Shape, State, Tile};

const ORIGIN: Origin = Origin::new("lesson", Stakes::Prepared).unwrap();

static LESSONS: LazyLock<Vec<LessonData>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("lessons.json")).expect("the lessons are sound")
});

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonData {
    id: String,
    /// Whether it is one of those that lead to a first win.
    #[serde(default)]
    course: bool,
    /// Whether it is a whole board, with a hint at every move.
    #[serde(default)]
    coach: bool,
    #[serde(default)]
    grid: Shape,
    /// The name of the pattern that proves what it asks for.
    pattern: Option<String>,
    /// The rows, with `/` between them. A safe cell is `.` if it is open, `#` if it is covered, `S`
    /// if it must be revealed, and `s` if one of those must be. A mine is `*` if it is covered, `F`
    /// if it is flagged, and `M` if it must be flagged.
    plan: String,
}

/// One of the lessons. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lesson(usize);

impl Lesson {
    /// Every lesson, in the order of teaching.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..LESSONS.len()).map(Self)
    }

    /// The lesson with this [`Self::id`].
    pub fn named(id: &str) -> Option<Self> {
        Self::all().find(|lesson| lesson.id() == id)
    }

    /// The lesson that introduces a grid. Squares have none, as they are the course's own.
    pub fn of_grid(shape: Shape) -> Option<Self> {
        Self::all().find(|lesson| shape != Shape::Square && lesson.shape() == shape)
    }

    /// Its lasting name, under which a player's progress is stored.
    pub fn id(self) -> &'static str {
        &self.data().id
    }

    /// The shape of its cells.
    pub fn shape(self) -> Shape {
        self.data().grid
    }

    /// Whether it is one of those that lead to a first win.
    pub fn is_in_course(self) -> bool {
        self.data().course
    }

    /// Whether it is a whole board, with a hint at every move.
    pub fn has_coach(self) -> bool {
        self.data().coach
    }

    /// Whether it asks for the lowest risk, where the others ask for a proof.
    pub fn teaches_guessing(self) -> bool {
        self.id() == "guessing"
    }

    /// The lessons of its own list: those of the course, or else all the others.
    pub fn list(self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |other| other.is_in_course() == self.is_in_course())
    }

    /// The one after it in its list.
    pub fn next(self) -> Option<Self> {
        self.list().find(|other| other.0 == self.0 + 1)
    }

    /// The one before it in its list.
    pub fn previous(self) -> Option<Self> {
        self.list().find(|other| other.0 + 1 == self.0)
    }

    /// The position that it begins with.
    pub fn position(self) -> Position {
        self.round(GameId(0)).position().clone()
    }

    /// The proof of what it asks for. The boards are tiny, so it takes no time.
    pub fn proof(self) -> Option<Proof> {
        self.data().pattern.as_ref()?;
        let cell = self.cells("Ss").chain(self.cells("M")).next()?;
        Proof::of(&self.position(), Target::Cell(cell))
    }

    /// A game that stands at its beginning.
    pub fn round(self, id: GameId) -> Round {
        let plan = &self.data().plan;
        let rows = plan.replace(['F', 'M'], "*").replace(['#', 'S', 's'], ".").replace('/', "\n");
        let board = Board::from_text(&rows, Some(self.shape())).expect("a plan is a grid");
        let setup = Setup::new(board.grid(), board.mine_count(), Luck::Random)
            .expect("a plan has safe cells");
        let mut record = Record::new(id, setup, ORIGIN, 0);
        record.board = Some(board);
        if !plan.contains('.') {
            record.start = self.cells("S").next();
        }
        for (symbol, action) in [("F", Action::Flag), (".", Action::Reveal)] {
            let act = |cell| Event(0, Input::Act(Device::Computer, action, cell));
            record.events.extend(self.cells(symbol).map(act));
        }
        Round::new(record).expect("a plan's moves are on its board")
    }

    /// Whether a game of this lesson has done as it asks, with no guess on the way.
    pub fn is_solved(self, round: &Round) -> bool {
        self.is_reached(round)
            && self.first_guess(round).is_none()
            && self.guessed_flags(round).is_empty()
    }

    /// Whether the board is as the lesson asks, however it got there.
    fn is_reached(self, round: &Round) -> bool {
        let position = round.position();
        let is_open = |cell: Cell| position[cell].is_open();
        match round.state() {
            State::Won => true,
            State::Playing if !self.has_coach() => {
                let has_choice = self.cells("s").next().is_some();
                self.cells("S").all(is_open)
                    && self.cells("M").all(|cell| position[cell] == Tile::Flag)
                    && (!has_choice || self.cells("s").any(is_open))
            }
            State::Ready | State::Playing | State::Lost => false,
        }
    }

    fn data(self) -> &'static LessonData {
        &LESSONS[self.0]
    }

    /// The cells that have one of these symbols in the plan.
    fn cells(self, symbols: &str) -> impl Iterator<Item = Cell> {
        let plan = self.data().plan.chars().filter(|&symbol| symbol != '/');
        plan.enumerate().filter(move |&(_, symbol)| symbols.contains(symbol)).map(|(cell, _)| cell)
    }
}

#[cfg(test)]
mod tests {
    use flagstone_engine::generate::grade;
    use flagstone_engine::logic::Technique;

    use super::*;

    #[test]
    fn every_lesson_shows_its_plan_and_asks_for_what_the_solver_would_do() {
        for lesson in Lesson::all() {
            let id = lesson.id();
            let round = lesson.round(GameId(0));
            let position = round.position();
            let open = (0..position.grid().cells()).filter(|&cell| position[cell].is_open());
            assert!(open.eq(lesson.cells(".")), "{id}");

            let pattern = lesson.proof().map(|proof| <&str>::from(proof.pattern()));
            assert_eq!(pattern, lesson.data().pattern.as_deref(), "{id}");

            let odds = position.analyse().unwrap().probabilities;
            let lowest = lesson.cells("#SsM*").map(|cell| odds[cell]).fold(1.0, f64::min);
            let is_best =
                |cell: Cell| odds[cell] < lowest + 1e-9 || round.marked_start() == Some(cell);
            assert!(lesson.cells("Ss").all(is_best), "{id}");
            assert!(lesson.cells("M").all(|cell| odds[cell] == 1.0), "{id}");
            assert!(pattern.is_none() || lesson.cells("Ss").all(|cell| odds[cell] == 0.0), "{id}");
            assert!(!lesson.teaches_guessing() || lowest > 0.0);

            if let Some(start) = round.marked_start()
                && lesson.has_coach()
            {
                let board = round.record().board.as_ref().unwrap();
                assert_eq!(grade(board, start), Some(Technique::OneNumber));
            }
        }
    }
}
