//! Proofs: sound, easiest first, and each step true from only what it cites.

use std::collections::{BTreeMap, BTreeSet};

use flagstone_engine::generate::grade;
use flagstone_engine::logic::{Technique, has_safe_move};
use flagstone_engine::proof::{
    Conclusion, Group, Inference, Pattern, Premise, Proof, Step, Target,
};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Minefield, Position, State, Tile};
use flagstone_engine::solver::analyse;
use proptest::prelude::*;

use crate::definition::{TECHNIQUES, easiest};
use crate::grades::games;
use crate::positions::{covered, position, small_games};
use crate::support::{grids, seeded};

pub const ANY: Target = Target::Safe { near: None };

fn with_flags(position: &Position, mut flag: impl FnMut(Cell) -> bool) -> Position {
    let mut tiles = position.tiles().to_vec();
    covered(position)
        .into_iter()
        .filter(|&cell| flag(cell))
        .for_each(|cell| tiles[cell] = Tile::Flag);
    Position::with_mines(position.grid(), position.assumed_mines(), tiles)
}

/// Plays by hints alone, with no flags, and shows `visit` each position and its proof.
fn play(layout: &Board, start: Cell, mut visit: impl FnMut(&Position, Option<&Proof>)) -> bool {
    let mut board = Minefield::with_layout(layout.clone());
    board.apply(Action::Reveal, start);
    while board.state() == State::Playing {
        let proof = Proof::of(board.position(), ANY);
        visit(board.position(), proof.as_ref());
        let Some(proof) = proof else { break };
        proof.last().safe.iter().for_each(|&cell| drop(board.apply(Action::Reveal, cell)));
    }
    board.state() == State::Won
}

/// A source's covered cells, and the mines among them.
fn around(position: &Position, source: Premise) -> (Vec<Cell>, usize) {
    let Premise::Number(number) = source else {
        return (covered(position), position.assumed_mines());
    };
    let cells = position.grid().neighbours(number).into_iter();
    (
        cells.filter(|&cell| !position[cell].is_open()).collect(),
        position[number].number().unwrap().into(),
    )
}

fn proven_flags(position: &Position, goal: Target) -> BTreeMap<Cell, bool> {
    let mines = analyse(position).unwrap().mines.into_iter();
    mines
        .filter(|&cell| position[cell] == Tile::Flag && goal != Target::Cell(cell))
        .map(|cell| (cell, true))
        .collect()
}

/// Tries every way to mine the covered cells. Each that fits a step's own sources and the steps
/// before it must fit all that the step says.
fn check_by_brute_force(proof: &Proof, position: &Position, goal: Target) {
    let cells = covered(position);
    let mask =
        |some: &[Cell]| some.iter().map(|cell| 1 << cells.binary_search(cell).unwrap()).sum();
    let range = |some: &[Cell], least: usize, most: usize| (mask(some), least as u32..=most as u32);
    let fits = |ranges: &[(u32, std::ops::RangeInclusive<u32>)], mines: u32| {
        ranges.iter().all(|(cells, range)| range.contains(&(mines & cells).count_ones()))
    };
    let flags = Vec::from_iter(proven_flags(position, goal).into_keys());
    let mut before = vec![range(&flags, flags.len(), flags.len())];
    for step in proof.steps() {
        let sources =
            step.numbers().map(Premise::Number).chain(step.uses_total().then_some(Premise::Total));
        let cited: Vec<_> = sources
            .map(|it| around(position, it))
            .map(|(cells, mines)| range(&cells, mines, mines))
            .collect();
        let mut said: Vec<_> =
            step.groups().iter().map(|it| range(&it.cells, it.least(), it.most())).collect();
        said.extend([
            range(&step.safe, 0, 0),
            range(&step.mines, step.mines.len(), step.mines.len()),
        ]);
        let mut fitting = (0..1 << cells.len())
            .filter(|&mines| fits(&cited, mines) && fits(&before, mines))
            .peekable();
        assert!(
            fitting.peek().is_some() && fitting.all(|mines| fits(&said, mines)),
            "{step:#?} in\n{}",
            position.to_text()
        );
        before.extend(said);
    }
}

/// Whether a reading is the one inference that its sentence and its picture make it out to be.
fn is_plain(
    reading: &Inference,
    position: &Position,
    known: &BTreeMap<Cell, bool>,
    groups: &[Group],
) -> bool {
    let Inference { source, need, mined, cleared, given, rest, conclusion: outcome } = reading;
    let (cells, mines) = around(position, *source);
    let grouped = given.iter().chain(reading.group()).flat_map(|group| &group.cells);
    let mut parts: Vec<Cell> = grouped.chain(mined).chain(cleared).chain(rest).copied().collect();
    parts.sort_unstable();
    let least = need.saturating_sub(given.iter().map(Group::most).sum());
    let most = need - given.iter().map(Group::least).sum::<usize>();
    parts == cells
        && need + mined.len() == mines
        && mined.iter().all(|cell| known.get(cell) == Some(&true))
        && cleared.iter().all(|cell| known.get(cell) == Some(&false))
        && given.iter().all(|group| groups.contains(group))
        && match outcome {
            Conclusion::Safe => most == 0 && !rest.is_empty(),
            Conclusion::Mines => least == rest.len() && !rest.is_empty(),
            Conclusion::Group(group) => {
                group.least() <= least.saturating_sub(rest.len())
                    && group.most() >= most.min(group.cells.len())
            }
        }
}

fn is_ring(step: &Step) -> bool {
    step.decides() && step.inferences.iter().all(|reading| reading.group().is_some())
}

/// Checks each reading of a proof, on a board of any size, and that it reaches its goal.
pub fn check(proof: &Proof, position: &Position, goal: Target) {
    let (mut known, mut groups, odds) =
        (proven_flags(position, goal), Vec::new(), analyse(position).unwrap());
    let context =
        || format!("{proof:#?} with {} mines in\n{}", position.assumed_mines(), position.to_text());
    for step in proof.steps() {
        for reading in &step.inferences {
            assert!(is_plain(reading, position, &known, &groups), "{reading:?} of {}", context());
            groups.extend(reading.group().cloned());
        }
        assert!(step.safe.iter().all(|cell| odds.safe.contains(cell)), "{}", context());
        assert!(step.mines.iter().all(|cell| odds.mines.contains(cell)), "{}", context());
        let is_short = step.inferences.len() <= 2 || step.uses_total() || step.kind == Pattern::B1;
        assert!(is_short || is_ring(step), "{}", context());
        let has_letter =
            |it: &Inference| it.source == Premise::Total || step.letters.contains(&it.source);
        assert!(
            step.letters.is_empty() || step.earlier.iter().chain(&step.inferences).all(has_letter)
        );
        for (cells, mine) in [(&step.safe, false), (&step.mines, true)] {
            assert!(cells.iter().all(|&cell| known.insert(cell, mine).is_none()), "{}", context());
        }
    }
    let Step { safe, mines, .. } = proof.last();
    let is_reached = match goal {
        Target::Safe { .. } => !safe.is_empty(),
        Target::Cell(cell) => safe.contains(&cell) || mines.contains(&cell),
    };
    assert!(is_reached, "{}", context());
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_step_follows_from_what_it_cites_whatever_is_flagged((_, bare) in small_games(), seed: u64) {
        let rng = &mut Rng::new(seed);
        prop_assert_eq!(Proof::of(&bare, ANY).is_some(), easiest(&bare).is_some());
        prop_assert_eq!(has_safe_move(&bare), easiest(&bare).is_some());
        let (flagged, cells) = (with_flags(&bare, |_| rng.below(3) == 0), covered(&bare));
        let cell = cells.get(rng.below(cells.len().max(1))).copied();
        for position in [&bare, &flagged] {
            for goal in [ANY, Target::Safe { near: cell }].into_iter().chain(cell.map(Target::Cell)) {
                let proof = Proof::of(position, goal);
                prop_assert!(proof.is_some() || matches!(goal, Target::Cell(_)) || !has_safe_move(position));
                if let Some(proof) = proof {
                    check(&proof, position, goal);
                    check_by_brute_force(&proof, position, goal);
                }
            }
        }
    }

    #[test]
    fn numbers_that_no_layout_fits_give_no_empty_proof(grid in grids(6), mines in 0..12usize, seed: u64) {
        let rng = &mut Rng::new(seed);
        let tiles = [Tile::Covered, Tile::Covered, Tile::Open(1), Tile::Open(2)];
        let tiles = (0..grid.cells()).map(|_| tiles[rng.below(tiles.len())]).collect();
        let proof = Proof::of(&Position::with_mines(grid, mines, tiles), ANY);
        prop_assert!(proof.is_none_or(|proof| !proof.last().safe.is_empty()));
    }
}

#[test]
fn the_easiest_way_comes_first() {
    let mut seen = BTreeSet::new();
    for (grid, mines) in [("square-7x6", 10), ("hex-6x6", 9), ("cube-4x3x3", 8)] {
        for (layout, start) in games(grid, mines, 150) {
            play(&layout, start, |position, proof| {
                let expected = easiest(position).map(|(technique, _)| technique);
                assert_eq!(proof.map(Proof::technique), expected, "\n{}", position.to_text());
                seen.extend(expected);
            });
        }
    }
    assert!(seen.into_iter().eq(TECHNIQUES));
}

#[test]
fn hints_clear_exactly_the_graded_boards_with_steps_that_are_true() {
    let (mut seen, mut steps, mut rings) = (BTreeSet::new(), 0, 0);
    for (grid, mines, count) in
        [("square-12x12", 30, 150), ("hex-10x10", 22, 150), ("cube-4x4x4", 14, 60)]
    {
        for (layout, start) in games(grid, mines, count) {
            let (rng, mut needed) = (&mut Rng::new(1), Some(Technique::OneNumber));
            let won = play(&layout, start, |position, proof| {
                let Some(proof) = proof else { return };
                needed = needed.max(Some(proof.technique()));
                check(proof, position, ANY);
                seen.insert(proof.technique());
                steps += proof.steps().len();
                rings += proof.steps().iter().filter(|step| is_ring(step)).count();
                let odds = |cell| if layout.is_mine(cell) { 0.6 } else { 0.02 };
                let flagged = with_flags(position, |cell| rng.fraction() < odds(cell));
                let with_flags = Proof::of(&flagged, ANY).unwrap();
                check(&with_flags, &flagged, ANY);
                assert!(with_flags.technique() <= proof.technique(), "\n{}", flagged.to_text());
                let mines = analyse(position).unwrap().mines;
                let goal = Target::Cell(
                    *mines.get(rng.below(mines.len() + 1)).unwrap_or(&proof.last().safe[0]),
                );
                Proof::of(&flagged, goal).inspect(|proof| check(proof, &flagged, goal));
            });
            assert_eq!(needed.filter(|_| won), grade(&layout, start), "{layout} from {start}");
        }
    }
    assert!(seen.into_iter().eq(TECHNIQUES));
    assert!(rings * 500 < steps, "{rings} of {steps} steps are bare sums");
}

#[test]
fn a_mine_takes_a_step_until_it_is_flagged() {
    let bare = position("1#1# 111#", 1);
    let outline = |position: &Position| {
        Vec::from_iter(Proof::of(position, ANY).unwrap().steps().iter().map(|step| step.kind))
    };
    assert_eq!(outline(&bare), [Pattern::B1, Pattern::B2]);
    assert_eq!(outline(&with_flags(&bare, |cell| cell == 1)), [Pattern::B2]);
}

#[test]
fn a_flag_that_is_not_proven_is_not_trusted() {
    let coin_flip = position("01# 01#", 1);
    assert_eq!(Proof::of(&with_flags(&coin_flip, |cell| cell == 2), ANY), None);
}

#[test]
fn a_pair_at_hand_comes_before_a_single_number_far_away() {
    let position = position("################ 112############0 001#############", 9);
    let safe = |near| Proof::of(&position, Target::Safe { near }).unwrap().last().safe.clone();
    assert!(safe(Some(0)).iter().all(|cell| cell % 16 < 6), "{:?}", safe(Some(0)));
    assert!(safe(Some(15)).iter().all(|cell| cell % 16 > 10));
    assert_eq!(safe(None), safe(Some(15)));
}
