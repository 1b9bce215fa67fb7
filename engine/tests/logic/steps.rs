//! The steps that hints are made of: sound, easiest first, and true in every detail.

use std::collections::BTreeSet;

use flagstone_engine::generate::grade;
use flagstone_engine::logic::{Step, Technique, next_steps};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Layout, Position, State, Tile};
use proptest::prelude::*;

use crate::definition::{TECHNIQUES, easiest};
use crate::grades::games;
use crate::positions::{covered, fitting, position, small_games};
use crate::support::{grids, seeded};

fn hardest(steps: &[Step]) -> Option<Technique> {
    steps.iter().map(|step| step.technique).max()
}

fn with_flags(position: &Position, mut flag: impl FnMut(Cell) -> bool) -> Position {
    let mut tiles = position.tiles().to_vec();
    covered(position)
        .into_iter()
        .filter(|&cell| flag(cell))
        .for_each(|cell| tiles[cell] = Tile::Flag);
    Position::new(position.grid(), position.mines(), tiles)
}

/// Plays by hints alone, with no flags, and shows `visit` each position and its steps.
fn play(layout: &Layout, start: Cell, mut visit: impl FnMut(&Position, &[Step])) -> bool {
    let mut board = Board::with_layout(layout.clone());
    board.apply(Action::Reveal, start);
    while board.state() == State::Playing {
        let steps = next_steps(board.position()).unwrap_or_default();
        visit(board.position(), &steps);
        let Some(last) = steps.last() else { break };
        last.cells.iter().for_each(|&cell| drop(board.apply(Action::Reveal, cell)));
    }
    board.state() == State::Won
}

/// Checks all that the fields of [`Step`] promise, and that the wording of hints relies on.
fn check(steps: &[Step], position: &Position, layout: &Layout) {
    let grid = position.grid();
    let context = || format!("{steps:?} with {} mines in\n{}", layout.mines(), position.to_text());
    let mut shown = BTreeSet::new();
    for (place, step) in steps.iter().enumerate() {
        assert_eq!(step.mines, place + 1 < steps.len(), "{}", context());
        let is_right = |&cell: &Cell| {
            !position[cell].is_open()
                && layout.is_mine(cell) == step.mines
                && !shown.contains(&cell)
        };
        assert!(!step.cells.is_empty() && step.cells.iter().all(is_right), "{}", context());
        let is_known = |&cell: &Cell| {
            shown.contains(&cell) || position[cell] == Tile::Flag && layout.is_mine(cell)
        };
        assert!(step.known.iter().all(is_known), "{}", context());

        // What each number lacks, and the cells where that could be.
        let clue = |&number: &Cell| {
            let around = grid.neighbours(number).into_iter().filter(|&c| !position[c].is_open());
            let (known, rest): (BTreeSet<Cell>, _) = around.partition(|c| step.known.contains(c));
            (usize::from(position[number].number().unwrap()) - known.len(), rest)
        };
        let clues: Vec<(usize, BTreeSet<Cell>)> = step.numbers.iter().map(clue).collect();
        let cells: BTreeSet<Cell> = step.cells.iter().copied().collect();
        let touches =
            |&cell: &Cell| step.numbers.iter().any(|&n| grid.neighbours(n).contains(&cell));
        let is_true = match (step.technique, &clues[..]) {
            (Technique::OneNumber, [(lacks, rest)]) => {
                cells == *rest
                    && *lacks == if step.mines { rest.len() } else { 0 }
                    && step.count == 0
            }
            (Technique::TwoNumbers, [(other_lacks, other), (own_lacks, own)]) => {
                cells == own - other
                    && step.count > 0
                    && match step.mines {
                        true => {
                            step.count == *other_lacks && *own_lacks == step.count + cells.len()
                        }
                        false => {
                            step.count == *own_lacks
                                && *other_lacks == step.count + (other - own).len()
                        }
                    }
            }
            (Technique::Chain, [_, _, _] | [_, _, _, _]) => {
                step.count == 0 && follows(step, &clues)
            }
            (Technique::MineCount, _) if clues.len() <= 4 => {
                let rest = covered(position).into_iter().filter(|c| !step.known.contains(c));
                let all = [clues.clone(), vec![(step.count, rest.collect())]].concat();
                step.count + step.known.len() == position.mines() && follows(step, &all)
            }
            _ => false,
        };
        assert!(is_true, "step {place} of {}", context());
        assert!(step.technique == Technique::MineCount || step.known.iter().all(touches));
        shown.extend(cells);
    }
    let is_used = |place: usize| {
        let uses = |later: &Step| steps[place].cells.iter().any(|cell| later.known.contains(cell));
        steps[place + 1..].iter().any(uses)
    };
    assert!((1..steps.len()).all(|place| is_used(place - 1)), "{}", context());
}

/// Whether these clues alone, each added or subtracted, decide a step's cells.
fn follows(step: &Step, clues: &[(usize, BTreeSet<Cell>)]) -> bool {
    let cells: BTreeSet<Cell> = clues.iter().flat_map(|(_, cells)| cells.clone()).collect();
    (0..1 << clues.len()).any(|signs: usize| {
        let signed = || clues.iter().enumerate().map(|(i, clue)| ([1, -1][signs >> i & 1], clue));
        let weight = |cell: &Cell| -> isize {
            signed().filter(|(_, clue)| clue.1.contains(cell)).map(|(sign, _)| sign).sum()
        };
        let total: isize = signed().map(|(sign, clue)| sign * clue.0 as isize).sum();
        total == cells.iter().map(|cell| weight(cell).max(0)).sum::<isize>()
            && step
                .cells
                .iter()
                .all(|cell| weight(cell).signum() == if step.mines { 1 } else { -1 })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_step_holds_in_every_layout_that_fits_whatever_is_flagged((_, position) in small_games(), seed: u64) {
        let rng = &mut Rng::new(seed);
        let flagged = with_flags(&position, |_| rng.below(3) == 0);
        let steps = next_steps(&flagged);
        prop_assert_eq!(steps.is_some(), easiest(&position).is_some());
        for layout in fitting(&position) {
            check(steps.as_deref().unwrap_or_default(), &flagged, &layout);
        }
    }

    #[test]
    fn numbers_that_no_layout_fits_give_no_empty_step(grid in grids(6), mines in 0..12usize, seed: u64) {
        let rng = &mut Rng::new(seed);
        let tiles = [Tile::Covered, Tile::Covered, Tile::Flag, Tile::Open(1), Tile::Open(2)];
        let tiles = (0..grid.cells()).map(|_| tiles[rng.below(tiles.len())]).collect();
        let steps = next_steps(&Position::new(grid, mines, tiles));
        prop_assert!(steps.iter().flatten().all(|step| !step.cells.is_empty()));
    }
}

#[test]
fn the_easiest_way_comes_first() {
    let mut seen = BTreeSet::new();
    for (grid, mines) in [("square-7x6", 10), ("hex-6x6", 9), ("cube-4x3x3", 8)] {
        for (layout, start) in games(grid, mines, 150) {
            play(&layout, start, |position, steps| {
                let expected = easiest(position).map(|(technique, _)| technique);
                assert_eq!(hardest(steps), expected, "\n{}", position.to_text());
                seen.extend(expected);
            });
        }
    }
    assert!(seen.into_iter().eq(TECHNIQUES));
}

#[test]
fn hints_clear_exactly_the_graded_boards_with_steps_that_are_true() {
    let mut seen = BTreeSet::new();
    for (grid, mines, count) in
        [("square-12x12", 30, 150), ("hex-10x10", 22, 150), ("cube-4x4x4", 14, 60)]
    {
        for (layout, start) in games(grid, mines, count) {
            let (rng, mut needed) = (&mut Rng::new(1), Some(Technique::OneNumber));
            let won = play(&layout, start, |position, steps| {
                needed = needed.max(hardest(steps));
                check(steps, position, &layout);
                seen.extend(steps.iter().map(|step| (step.technique, step.mines)));

                let odds = |cell| if layout.is_mine(cell) { 0.6 } else { 0.02 };
                let flagged = with_flags(position, |cell| rng.fraction() < odds(cell));
                let with_flags = next_steps(&flagged).unwrap_or_default();
                check(&with_flags, &flagged, &layout);
                assert_eq!(with_flags.is_empty(), steps.is_empty());
                assert!(hardest(&with_flags) <= hardest(steps), "\n{}", flagged.to_text());
            });
            assert_eq!(needed.filter(|_| won), grade(&layout, start), "{layout} from {start}");
        }
    }
    assert_eq!(seen.len(), 2 * TECHNIQUES.len(), "{seen:?}");
}

#[test]
fn a_mine_takes_a_step_until_it_is_flagged() {
    let bare = position("1#1# 111#", 1);
    let outline = |position: &Position| -> Vec<(bool, Vec<Cell>)> {
        next_steps(position).unwrap().into_iter().map(|step| (step.mines, step.known)).collect()
    };
    assert_eq!(outline(&bare), [(true, vec![]), (false, vec![1])]);
    assert_eq!(outline(&with_flags(&bare, |cell| cell == 1)), [(false, vec![1])]);
}

#[test]
fn a_flag_that_is_not_proven_is_not_trusted() {
    let coin_flip = position("01# 01#", 1);
    assert_eq!(next_steps(&with_flags(&coin_flip, |cell| cell == 2)), None);
}
