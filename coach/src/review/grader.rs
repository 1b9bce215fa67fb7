//! Replays a record and grades each action as it comes.

use rustc_hash::FxHashMap;

use super::{Grade, Judged, Review, sight};
use crate::verdict::{Guess, Verdict, verdict};
use flagstone_engine::logic;
use flagstone_engine::play::{Event, Record, Round};
use flagstone_engine::proof::{CoinFlip, Pattern};
use flagstone_engine::rules::{Action, Cell, Position, State, Tile};
use flagstone_engine::solver::Tracker;

/// About two seconds, in the solver's steps.
const BUDGET: usize = 400_000_000;

/// The cells that may be gone over for patterns: every move of a 100×100 board's worth.
const SEARCH: usize = 20_000_000;
/// The steps that a verdict is charged for each cell of the board, beyond counting layouts.
const VERDICT: usize = 25;

/// Grades a game as far as it was played. `None` if the record is inconsistent.
pub fn review(record: &Record) -> Option<Review> {
    let (round, events) = Round::rewound(record.clone()).ok()?;
    let mut grader = Grader::new(round)?;
    for (index, event) in events.into_iter().enumerate() {
        flagstone_engine::work::progress(index, record.events.len());
        grader.play(index, event)?;
    }
    grader.blame_flags();
    Some(Review { scene: grader.round.scene().cloned(), ..grader.review })
}

/// The move that lost a game, graded as in its review, but with no `thought`.
pub fn loss(round: &Round) -> Option<Judged> {
    round.scene()?;
    let (mut before, mut events) = Round::rewound(round.record().clone()).ok()?;
    let last = events.pop()?;
    events.iter().for_each(|&event| drop(before.replay(event)));
    let mut grader = Grader { previous: last.0, ..Grader::new(before)? };
    grader.play(events.len(), last)?;
    grader.review.moves.pop()
}

/// The first of the cells with the highest risk, and that risk.
fn riskiest(tracker: &mut Tracker, cells: impl Iterator<Item = Cell>) -> Option<(Cell, f64)> {
    let mut worst = None;
    for cell in cells {
        let risk = tracker.risk(cell).ok()?;
        if worst.is_none_or(|(_, highest)| risk > highest) {
            worst = Some((cell, risk));
        }
    }
    worst
}

struct Grader {
    round: Round,
    /// It hears of a move only once that is graded.
    tracker: Tracker,
    review: Review,
    /// For each cell, the last of the moves that flagged it.
    flagged: FxHashMap<Cell, usize>,
    /// When the last action was.
    previous: u32,
    /// The steps spent outside the tracker.
    work: usize,
    /// The cells that have been gone over in search of patterns.
    searched: usize,
}

/// A grade, the cell that earned it, and the pattern if that is known by then.
struct Finding(Grade, Cell, Option<Pattern>);

impl Grader {
    fn new(round: Round) -> Option<Self> {
        Some(Self {
            tracker: Tracker::of(round.position()).ok()?,
            round,
            review: Review { moves: Vec::new(), complete: true, scene: None, misled_by: None },
            flagged: FxHashMap::default(),
            previous: 0,
            work: 0,
            searched: 0,
        })
    }
    fn play(&mut self, index: usize, event: Event) -> Option<()> {
        let Event(time, input) = event;
        let listening = !self.round.is_paused() && !self.round.state().is_over();
        let Some((action, cell)) = self.round.intent(input).filter(|_| listening) else {
            self.round.replay(event);
            return Some(());
        };
        let (begun, start) = (self.round.state() == State::Playing, self.round.marked_start());
        let targets = self.round.position().targets(action, cell);
        let (struck, flags) = (self.round.struck().len(), self.round.would_flag(action, cell));
        let changed = self.round.replay(event);
        let fatal = self.round.state() == State::Lost;
        let since = std::mem::replace(&mut self.previous, time);
        let plain = |grade| Some(Finding(grade, cell, None));
        let finding = match action {
            _ if changed.is_empty() => plain(Grade::Wasted),
            _ if flags => Some(Finding(Grade::Mark, cell, Some(Pattern::B1))),
            Action::Reveal if !begun => plain(self.first_reveal(cell, start)),
            Action::Reveal | Action::Chord => self.reveal(action, &targets, &changed),
            Action::Flag => plain(self.flag(cell, begun)),
            Action::Question => plain(self.question(cell)),
            Action::Unflag => plain(Grade::Mark),
        };
        if let Some(Finding(grade, target, pattern)) = finding {
            let is_decided = match grade {
                Grade::Proven | Grade::Blunder => true,
                Grade::Mark | Grade::WrongFlag => action == Action::Flag && begun,
                _ => false,
            };
            let pattern = if is_decided { self.pattern(target, &changed) } else { pattern };
            let (number, thought) = (self.round.moves(), if begun { time - since } else { 0 });
            self.review.moves.push(Judged {
                event: index,
                number,
                time,
                thought,
                action,
                cell,
                target,
                pattern,
                grade,
                fatal,
            });
        }
        self.round.struck()[struck..].iter().for_each(|&mine| self.tracker.learn_mine(mine));
        self.tracker.follow(self.round.position(), &changed).ok()
    }

    /// Where the mines were laid beforehand, only the marked start is sure to be safe.
    fn first_reveal(&self, cell: Cell, start: Option<Cell>) -> Grade {
        let setup = self.round.setup();
        let risk = setup.mines() as f64 / setup.grid().cells() as f64;
        match start.filter(|&start| start != cell) {
            Some(safe) => Grade::NeedlessGuess { risk, safe },
            None if self.round.state() == State::Lost => Grade::ForcedGuess(Guess::blind(risk)),
            None => Grade::Opening,
        }
    }

    /// Grades the move that has just opened `targets`, unless the budget is spent.
    fn reveal(&mut self, action: Action, targets: &[Cell], changed: &[Cell]) -> Option<Finding> {
        if targets.iter().all(|&cell| self.tracker.knows_safe(cell)) {
            return Some(Finding(Grade::Proven, targets[0], None));
        }
        let fatal = self.round.state() == State::Lost;
        if !fatal && !self.can_afford() {
            return None;
        }
        let judged = match fatal {
            true => self.round.exploded().collect(),
            false => targets.to_vec(),
        };
        let (cell, risk) = riskiest(&mut self.tracker, judged.into_iter())?;
        if risk == 0.0 {
            return Some(Finding(Grade::Proven, cell, None));
        }
        let before = undone(self.round.position(), changed);
        self.work += VERDICT * before.grid().cells();
        let luck = self.round.setup().luck();
        let forgivable = luck.moves_mines() && action == Action::Reveal && !fatal;
        let (grade, pattern) = match verdict(&mut self.tracker, &before, cell, luck, fatal)? {
            Verdict::ProvenMine => (Grade::Blunder, None),
            Verdict::Forced(guess) if guess.undecidable => {
                let flip = CoinFlip::tracked(&mut self.tracker, &before, cell);
                let guess =
                    if forgivable { Guess { risk: 0.0, lowest: 0.0, ..guess } } else { guess };
                (Grade::ForcedGuess(guess), flip.map(|flip| flip.pattern))
            }
            _ if forgivable && !logic::has_safe_move(&before) => {
                (Grade::ForcedGuess(Guess::blind(0.0)), None)
            }
            // Past the solver's budget, a person's logic may prove what counting did not.
            Verdict::Needless { safe, .. } if safe == cell => (Grade::Proven, None),
            Verdict::Needless { safe, pattern } => (Grade::NeedlessGuess { risk, safe }, pattern),
            Verdict::Forced(guess) => (Grade::ForcedGuess(guess), None),
        };
        Some(Finding(grade, cell, pattern))
    }

    /// What proved a cell of the move that was just made, if anything did.
    fn pattern(&mut self, cell: Cell, changed: &[Cell]) -> Option<Pattern> {
        let position = self.round.position();
        sight::at_a_glance(&self.tracker, position, changed, cell).or_else(|| {
            // Patterns give way to grades where the budget is short.
            self.searched += position.grid().cells();
            let affordable = self.searched < SEARCH && self.work + self.tracker.work() < BUDGET / 2;
            let is_proven = affordable && matches!(self.tracker.risk(cell), Ok(0.0 | 1.0));
            is_proven
                .then(|| sight::by_proof(&mut self.tracker, &undone(position, changed), cell))?
        })
    }

    fn flag(&mut self, cell: Cell, begun: bool) -> Grade {
        self.flagged.insert(cell, self.review.moves.len());
        let wrong = match &self.round.record().board {
            // The mines may have been laid, or moved, after the flag was placed.
            _ if !begun => false,
            Some(layout) if layout.is_mine(cell) => false,
            _ if !self.round.setup().luck().moves_mines() => true,
            _ => self.can_afford() && self.tracker.risk(cell) == Ok(0.0),
        };
        if wrong { Grade::WrongFlag } else { Grade::Mark }
    }

    /// The way to a question mark leads through a flag, which was never meant as one.
    fn question(&mut self, cell: Cell) -> Grade {
        if let Some(last) = self.review.moves.last_mut()
            && (last.action, last.cell) == (Action::Flag, cell)
        {
            last.grade = Grade::Mark;
        }
        Grade::Mark
    }

    /// Marks the flags that a loss has crossed out, and finds the first that misled a chord.
    fn blame_flags(&mut self) {
        let position = self.round.position();
        let crossed = |cell: Cell| position[cell] == Tile::WrongFlag;
        for (_, &at) in self.flagged.iter().filter(|&(&cell, _)| crossed(cell)) {
            self.review.moves[at].grade = Grade::WrongFlag;
        }
        let chord = self.review.moves.last().filter(|last| last.action == Action::Chord);
        let around = chord.into_iter().flat_map(|chord| position.grid().neighbours(chord.cell));
        self.review.misled_by = around
            .filter(|&cell| crossed(cell))
            .filter_map(|c| self.flagged.get(&c))
            .min()
            .copied();
    }

    fn can_afford(&mut self) -> bool {
        self.review.complete &= self.work + self.tracker.work() < BUDGET;
        self.review.complete
    }
}

/// The position before a move that opened cells. Copying it at every move would be too slow.
fn undone(after: &Position, changed: &[Cell]) -> Position {
    let mut tiles = after.tiles().to_vec();
    for &cell in changed {
        tiles[cell] = if tiles[cell] == Tile::WrongFlag { Tile::Flag } else { Tile::Covered };
    }
    Position::with_mines(after.grid(), after.assumed_mines(), tiles)
}
