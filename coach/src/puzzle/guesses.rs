//! Finding the guesses in a lesson, so that luck is never taken for understanding.
//!
//! A lesson's board is tiny, so playing it again and solving it takes no time.

use flagstone_engine::play::{Device, Input, Round};
use flagstone_engine::rules::{Cell, Position, State, Tile};
use flagstone_engine::solver::Analysis;

use super::Lesson;

impl Lesson {
    /// The first cell that was opened although nothing showed it to be the right one. A whole
    /// board with a coach is played like any game, so it has none.
    pub fn first_guess(self, round: &Round) -> Option<Cell> {
        if self.has_coach() {
            return None;
        }
        let (mut replay, events) = Round::rewound(round.record().clone()).ok()?;
        for event in events {
            let sets_up_the_board = matches!(event.1, Input::Act(Device::Computer, ..));
            if let Some((action, cell)) = replay.intent(event.1)
                && !sets_up_the_board
            {
                let targets = replay.position().targets(action, cell);
                if let Some(guess) = targets.into_iter().find(|&cell| self.is_guess(&replay, cell))
                {
                    return Some(guess);
                }
            }
            replay.replay(event);
        }
        None
    }

    /// The flags on cells that nothing shows to be mines.
    pub fn guessed_flags(self, round: &Round) -> Vec<Cell> {
        if self.has_coach() || round.state().is_over() {
            return Vec::new();
        }
        let position = round.position();
        let mines = self.analyse(position).mines;
        (0..position.grid().cells())
            .filter(|&cell| position[cell] == Tile::Flag && !mines.contains(&cell))
            .collect()
    }

    /// The risks that it shows on the covered cells of its first position, if it is about guessing.
    pub fn shown_risks(self) -> Vec<(Cell, f64)> {
        if !self.teaches_guessing() {
            return Vec::new();
        }
        let position = self.position();
        let risks = self.analyse(&position).probabilities;
        position.covered().map(|cell| (cell, risks[cell])).collect()
    }

    fn is_guess(self, round: &Round, cell: Cell) -> bool {
        if round.state() == State::Ready {
            return round.marked_start() != Some(cell);
        }
        let position = round.position();
        let risks = self.analyse(position).probabilities;
        if !self.teaches_guessing() {
            return risks[cell] > 0.0;
        }
        let is_safer =
            |other: Cell| !position[other].is_open() && risks[other] < risks[cell] - 1e-9;
        (0..risks.len()).any(is_safer)
    }

    /// What the player can know, which takes in the mine count only where the lesson gives it.
    fn analyse(self, position: &Position) -> Analysis {
        let uses_count =
            self.teaches_guessing() || self.data().pattern.as_deref() == Some("mine counting");
        let count = if uses_count { position.mines() } else { None };
        let known = Position::from_tiles(position.grid(), count, position.tiles().to_vec());
        known.analyse().expect("a position from a real game is possible")
    }
}
