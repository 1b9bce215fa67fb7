//! The lessons of `data/lessons.json`: small real boards, each with one thing to do.

mod guesses;

use std::sync::LazyLock;

use flagstone_engine::play::{Device, Event, GameId, Input, Origin, Record};
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::rules::{Action, Board, Cell, Luck, Position, Setup, Shape, Tile};

use super::{Game, GameState, NewBoard};

static LESSONS: LazyLock<Vec<Data>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/lessons.json")).expect("the lessons are sound")
});

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    id: String,
    /// Whether it is one of those that lead to a first win.
    #[serde(default)]
    course: bool,
    /// Whether it is a whole board, with a hint at every move.
    #[serde(default)]
    coach: bool,
    grid: Option<String>,
    /// The name of the pattern that proves what it asks for.
    pattern: Option<String>,
    /// Rows apart by `/`. Safe cells: `.` open, `#` covered, `S` to be revealed, `s` one of those
    /// to be revealed. Mines: `*` covered, `F` flagged, `M` to be flagged.
    plan: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lesson(usize);

impl Lesson {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..LESSONS.len()).map(Self)
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::all().find(|lesson| lesson.id() == id)
    }

    /// The one on a grid other than squares.
    pub fn of_grid(shape: Shape) -> Option<Self> {
        Self::all().find(|lesson| shape != Shape::Square && lesson.shape() == shape)
    }

    fn data(self) -> &'static Data {
        &LESSONS[self.0]
    }

    pub fn id(self) -> &'static str {
        &self.data().id
    }

    pub fn shape(self) -> Shape {
        self.data().grid.as_ref().map_or(Shape::Square, |grid| grid.parse().expect("a grid's name"))
    }

    pub fn is_in_course(self) -> bool {
        self.data().course
    }

    pub fn has_coach(self) -> bool {
        self.data().coach
    }

    /// Whether it asks for the lowest risk, where the others ask for a proof.
    pub fn teaches_guessing(self) -> bool {
        self.id() == "guessing"
    }

    /// Those of the course, or else all the others.
    pub fn fellows(self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |other| other.is_in_course() == self.is_in_course())
    }

    /// The fellow so many places on, or back.
    pub fn step(self, by: isize) -> Option<Self> {
        self.fellows().find(|other| Some(other.0) == self.0.checked_add_signed(by))
    }

    /// The position that it begins with.
    pub fn position(self) -> Position {
        NewBoard::Lesson(self).round().position().clone()
    }

    /// The proof of what it asks for. The boards are tiny, so it takes no time.
    pub fn proof(self) -> Option<Proof> {
        self.data().pattern.as_ref()?;
        Proof::of(&self.position(), Target::Cell(self.cells("Ss").chain(self.cells("M")).next()?))
    }

    /// Whether the board is as the lesson asks, however it got there.
    pub(super) fn is_reached(self, game: &Game) -> bool {
        let (position, mut choices) = (game.position(), self.cells("s").peekable());
        match game.state() {
            GameState::Won => true,
            GameState::Playing if !self.has_coach() => {
                self.cells("S").all(|cell| position[cell].is_open())
                    && self.cells("M").all(|cell| position[cell] == Tile::Flag)
                    && (choices.peek().is_none() || choices.any(|cell| position[cell].is_open()))
            }
            _ => false,
        }
    }

    pub(super) fn record(self, id: GameId) -> Record {
        let plan = &self.data().plan;
        let mined = plan.replace(['F', 'M'], "*").replace(['#', 'S', 's'], ".").replace('/', "\n");
        let layout = Board::from_text(&mined, Some(self.shape())).expect("a plan is a grid");
        let setup = Setup::new(layout.grid(), layout.mine_count(), Luck::Random)
            .expect("a plan has safe cells");
        let mut record = Record::new(id, setup, crate::session::LESSON, self.0 as u64);
        (record.board, record.start) =
            (Some(layout), self.cells("S").next().filter(|_| !plan.contains('.')));
        for (symbol, action) in [("F", Action::Flag), (".", Action::Reveal)] {
            let act = |cell| Event(0, Input::Act(Device::Computer, action, cell));
            record.events.extend(self.cells(symbol).map(act));
        }
        record
    }

    fn cells(self, symbols: &str) -> impl Iterator<Item = Cell> {
        let all = self.data().plan.chars().filter(|&symbol| symbol != '/').enumerate();
        all.filter_map(move |(cell, symbol)| symbols.contains(symbol).then_some(cell))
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
            let (round, id) = (NewBoard::Lesson(lesson).round(), lesson.id());
            let position = round.position();
            let open = (0..position.grid().cells()).filter(|&cell| position[cell].is_open());
            assert!(open.eq(lesson.cells(".")), "{id}");
            let pattern = lesson.proof().map(|proof| <&str>::from(proof.pattern()));
            assert_eq!(pattern, lesson.data().pattern.as_deref(), "{id}");
            let odds = flagstone_engine::solver::analyse(position).unwrap().probabilities;
            let lowest = lesson.cells("#SsM*").map(|cell| odds[cell]).fold(1.0, f64::min);
            let is_best =
                |cell: Cell| odds[cell] < lowest + 1e-9 || round.marked_start() == Some(cell);
            assert!(
                lesson.cells("Ss").all(is_best) && lesson.cells("M").all(|cell| odds[cell] == 1.0),
                "{id}"
            );
            assert!(pattern.is_none() || lesson.cells("Ss").all(|cell| odds[cell] == 0.0), "{id}");
            assert!(!lesson.teaches_guessing() || lowest > 0.0);
            if let Some(start) = round.marked_start().filter(|_| lesson.has_coach()) {
                assert_eq!(
                    grade(round.record().board.as_ref().unwrap(), start),
                    Some(Technique::OneNumber)
                );
            }
        }
    }
}
