//! The lessons of How to Play: small real boards, each with one thing to do. Nothing is stored.

use flagstone_engine::play::{Device, Event, GameId, Input, Origin, Record};
use flagstone_engine::proof::{Goal, Proof};
use flagstone_engine::rules::{Action, Cell, Layout, Luck, Position, Setup, Shape, Tile};
use strum::VariantArray;

use super::{Keeping, Mode, Rules};
use crate::session::{Command, NewBoard, Session};

pub struct Lessons;

impl Rules for Lessons {
    fn keeping(&self) -> Keeping {
        Keeping::Nothing
    }

    fn is_interlude(&self) -> bool {
        true
    }

    /// They teach the usual controls.
    fn follows_preferences(&self) -> bool {
        false
    }

    /// Either would make a game of its own out of the lesson's board.
    fn allows(&self, _: &Session, command: &Command) -> bool {
        !matches!(command, Command::Retry | Command::Undo | Command::Pause | Command::TogglePause)
            && !command.gives_help()
    }
}

impl Session {
    pub fn lesson(&self) -> Option<Lesson> {
        let number = self.game.round().record().seed as usize;
        Lesson::VARIANTS.get(number).copied().filter(|_| self.mode() == Mode::Lesson)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Lesson {
    #[default]
    Reveal,
    Flag,
    Chord,
    OneOne,
    OneTwo,
    OneTwoOne,
    Counting,
    Hexagons,
    Cube,
}

impl Lesson {
    /// Rows apart by `/`. Safe cells: `.` open, `#` covered, `S` to be
    /// revealed. Mines: `*` covered, `F` flagged, `M` to be flagged.
    fn plan(self) -> (Shape, &'static str) {
        match self {
            Self::Reveal => (Shape::Square, "*####*#/###S###/#######/#*####*"),
            Self::Flag => (Shape::Square, "M...*#/....../......"),
            Self::Chord => (Shape::Square, "SFS/.../..."),
            Self::OneOne => (Shape::Square, "*#S*#/...../....."),
            Self::OneTwo => (Shape::Square, "#*#M*#*#/......../........"),
            Self::OneTwoOne => (Shape::Square, "*##MSM##*/*.......*/#.......#"),
            Self::Counting => (Shape::Square, "SF../FF../...."),
            Self::Hexagons => (Shape::Hex, "FS*/.../..."),
            Self::Cube => (Shape::Cube, "FS*/.../...//.../.../..."),
        }
    }

    /// The lesson so many places on, or back.
    pub fn step(self, by: isize) -> Option<Self> {
        Self::VARIANTS.get((self as usize).checked_add_signed(by)?).copied()
    }

    /// The proof of what it asks for, and the position that it starts from. The boards are tiny.
    pub fn proof(self) -> Option<(Proof, Position)> {
        let position = NewBoard::Lesson(self).round().position().clone();
        let target = self.cells("S").chain(self.cells("M")).next()?;
        Some((Proof::of(&position, Goal::Cell(target))?, position))
    }

    pub fn is_done(self, position: &Position) -> bool {
        self.cells("S").all(|cell| position[cell].is_open())
            && self.cells("M").all(|cell| position[cell] == Tile::Flag)
    }

    pub(in crate::session) fn record(self, id: GameId) -> Record {
        let (shape, plan) = self.plan();
        let mined = plan.replace(['F', 'M'], "*").replace(['#', 'S'], ".").replace('/', "\n");
        let layout = Layout::from_text(&mined, Some(shape)).expect("a plan is a grid");
        let setup =
            Setup::new(layout.grid(), layout.mines(), Luck::Random).expect("a plan has safe cells");
        let mut record = Record::new(id, setup, Origin::Lesson, self as u64);
        (record.layout, record.start) =
            (Some(layout), self.cells("S").next().filter(|_| !plan.contains('.')));
        for (symbols, action) in [("F", Action::Flag), (".", Action::Reveal)] {
            record.events.extend(
                self.cells(symbols)
                    .map(|cell| Event(0, Input::Act(Device::Computer, action, cell))),
            );
        }
        record
    }

    fn cells(self, symbols: &str) -> impl Iterator<Item = Cell> {
        let all = self.plan().1.chars().filter(|&symbol| symbol != '/').enumerate();
        all.filter_map(move |(cell, symbol)| symbols.contains(symbol).then_some(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn every_lesson_shows_its_plan_and_asks_only_for_what_can_be_proven() {
        for &lesson in Lesson::VARIANTS {
            let round = NewBoard::Lesson(lesson).round();
            let position = round.position();
            let open = (0..position.grid().cells()).filter(|&cell| position[cell].is_open());
            assert!(open.eq(lesson.cells(".")) && !lesson.is_done(position), "{lesson:?}");
            let pattern = lesson.proof().map(|(proof, _)| <&str>::from(proof.pattern()));
            let taught = ["", "B1", "B2", "1-1", "1-2C", "1-2-1", "mine counting", "B2", "B2"];
            assert_eq!(pattern.unwrap_or_default(), taught[lesson as usize]);
            let proven = flagstone_engine::solver::analyse(position).unwrap();
            let safe = |cell| proven.safe.contains(&cell) || round.marked_start() == Some(cell);
            assert!(lesson.cells("S").all(safe), "{lesson:?}");
            assert!(lesson.cells("M").all(|cell| proven.mines.contains(&cell)), "{lesson:?}");
        }
    }
}
