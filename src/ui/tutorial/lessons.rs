//! The lessons of How to Play: small real boards, each with one thing to do.

use flagstone_engine::play::{Device, Input, Origin, Round};
use flagstone_engine::rules::{Action, Cell, Layout, Shape, Tile};

use crate::store::Deal;
use crate::text::gettext;

pub struct Lesson {
    pub title: String,
    pub text: String,
    shape: Shape,
    /// Rows apart by `/`. Safe cells: `.` open, `c` open and pointed out, `#` covered, `S` to be
    /// revealed. Mines: `*` covered, `F` flagged, `M` to be flagged.
    plan: &'static str,
}

pub fn all() -> Vec<Lesson> {
    let square = |title, text, plan| Lesson { title, text, shape: Shape::Square, plan };
    vec![
        square(
            gettext("Reveal"),
            gettext(
                "Mines hide under some cells, and you win by revealing all the others. A revealed cell shows how many mines touch it. Click the marked cell.",
            ),
            "*####*#/###S###/#######/#*####*",
        ),
        square(
            gettext("Flag"),
            gettext(
                "The ringed 1 touches only one covered cell, so that is its mine. Flag it: right-click it, hold it, or press F on it.",
            ),
            "M...*#/.c..../......",
        ),
        square(
            gettext("Chord"),
            gettext(
                "The ringed 1 has its flag, so its other neighbours are safe. Click the 1 itself to reveal them all at once.",
            ),
            "SFS/.c./...",
        ),
        square(
            gettext("The 1-1 Pattern"),
            gettext(
                "The 1 at the wall has its mine in one of two cells. The 1 beside it touches both, so its third cell is safe. Reveal that cell.",
            ),
            "*#S*#/cc.../.....",
        ),
        square(
            gettext("The 1-2 Pattern"),
            gettext(
                "The ringed 1 allows only one mine in the cells that it shares with the ringed 2. So the 2’s third cell is a mine. Flag it.",
            ),
            "#*#M#*#/.cc..../.......",
        ),
        square(
            gettext("The 1-2-1 Pattern"),
            gettext(
                "This is 1-2 from both sides. Flag the cell above each ringed 1, and reveal the one above the 2.",
            ),
            "#MSM#/.ccc./.....",
        ),
        square(
            gettext("Counting Mines"),
            gettext(
                "No number touches the corner. But this board has only three mines, and all three are flagged. Reveal the last cell.",
            ),
            "SF../FF../....",
        ),
        Lesson {
            shape: Shape::Hex,
            ..square(
                gettext("Hexagons"),
                gettext(
                    "A hexagon touches only six cells, and the rules are the same. The ringed 1 has its flag: reveal its other neighbour.",
                ),
                "FS*/c../...",
            )
        },
        Lesson {
            shape: Shape::Cube,
            ..square(
                gettext("The Cube"),
                gettext(
                    "In a cube a cell also touches the layers above and below. Point at the ringed 1 to light its neighbours, then reveal the safe one.",
                ),
                "FS*/.../...//c../.../...",
            )
        },
    ]
}

impl Lesson {
    pub fn round(&self) -> Round {
        let mined = self.plan.replace(['F', 'M'], "*").replace(['c', '#', 'S'], ".");
        let layout = Layout::from_text(&mined.replace('/', "\n"), Some(self.shape))
            .expect("a plan is a grid");
        let start = self.cells("S").next().filter(|_| !self.plan.contains('.'));
        let mut round = Deal::Board { layout, start, origin: Origin::File }.round();
        for (symbols, action) in [("F", Action::Flag), (".c", Action::Reveal)] {
            for cell in self.cells(symbols) {
                round.submit(0, Input::Act(Device::Computer, action, cell));
            }
        }
        round
    }

    pub fn clues(&self) -> impl Iterator<Item = Cell> {
        self.cells("c")
    }

    pub fn is_done(&self, round: &Round) -> bool {
        self.cells("S").all(|cell| round.position()[cell].is_open())
            && self.cells("M").all(|cell| round.position()[cell] == Tile::Flag)
    }

    fn cells(&self, symbols: &str) -> impl Iterator<Item = Cell> {
        let all = self.plan.chars().filter(|&symbol| symbol != '/').enumerate();
        all.filter_map(move |(cell, symbol)| symbols.contains(symbol).then_some(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_shows_its_plan_and_asks_only_for_what_can_be_proven() {
        for lesson in all() {
            let (round, title) = (lesson.round(), &lesson.title);
            let position = round.position();
            let open = (0..position.grid().cells()).filter(|&cell| position[cell].is_open());
            assert!(open.eq(lesson.cells(".c")) && !lesson.is_done(&round), "{title}");
            let proven = flagstone_engine::solver::analyse(position).unwrap();
            let safe = |cell| proven.safe.contains(&cell) || round.marked_start() == Some(cell);
            assert!(lesson.cells("S").all(safe), "{title}");
            assert!(lesson.cells("M").all(|cell| proven.mines.contains(&cell)), "{title}");
        }
    }
}
