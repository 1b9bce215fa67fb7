//! The named patterns, in every rotation and mirror.

use std::collections::BTreeSet;

use flagstone_engine::proof::{CoinFlip, Pattern, Proof, Target};
use flagstone_engine::rules::{Cell, Grid, Position, Shape, Tile};

use crate::positions::{covered, position};
use crate::proofs::{ANY, check};
use crate::support::shared_lines;

/// A position in one of its eight turns, and where each of its cells has gone.
fn turned(position: &Position, turn: u8) -> (Position, Vec<Cell>) {
    let old = position.grid();
    let (width, height) = (old.width(), old.height());
    let sides = if turn & 4 == 0 { (width, height) } else { (height, width) };
    let grid = Grid::new(Shape::Square, sides.0, sides.1, 1).unwrap();
    let place = |cell| {
        let (x, y, _) = old.coordinates(cell);
        let (x, y) = (
            if turn & 1 == 0 { x } else { width - 1 - x },
            if turn & 2 == 0 { y } else { height - 1 - y },
        );
        if turn & 4 == 0 { grid.cell(x, y, 0) } else { grid.cell(y, x, 0) }.unwrap()
    };
    let places: Vec<Cell> = (0..old.cells()).map(place).collect();
    let mut tiles = vec![Tile::Covered; old.cells()];
    places.iter().enumerate().for_each(|(cell, &place)| tiles[place] = position[cell]);
    (Position::with_mines(grid, position.assumed_mines(), tiles), places)
}

#[test]
#[ignore = "needs ../shared"]
fn each_pattern_has_its_name_in_every_turn() {
    let mut names = BTreeSet::new();
    for line in shared_lines("patterns.jsonl") {
        let (name, mines) = (line["name"].as_str().unwrap(), line["mines"].as_u64().unwrap());
        let original = position(line["position"].as_str().unwrap(), mines as usize);
        for turn in 0..8 {
            let (position, places) = turned(&original, turn);
            let cells = |key: &str| {
                Vec::from_iter(
                    line[key]
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|it| places[it.as_u64().unwrap() as usize]),
                )
            };
            let (safe, mines) = (cells("safe"), cells("mine_cells"));
            let goal =
                if safe.is_empty() { mines.first().copied().map(Target::Cell) } else { Some(ANY) };
            let found = match goal {
                None => CoinFlip::among(&position, covered(&position)).unwrap().pattern,
                Some(goal) => {
                    let proof = Proof::of(&position, goal).expect(name);
                    check(&proof, &position, goal);
                    proof.pattern()
                }
            };
            assert_eq!(<&str>::from(found), name, "turn {turn}:\n{}", position.to_text());
            names.insert(found);
        }
    }
    // All but the general name for a pair.
    assert_eq!(names.len() + 1, <Pattern as strum::VariantArray>::VARIANTS.len());
}

#[test]
fn a_1_2_1_is_one_proof_of_all_its_cells() {
    let proof = Proof::of(&position("######### #2121211# #1000001#", 8), Target::Cell(1)).unwrap();
    let mines = proof.steps().iter().flat_map(|step| step.mines.clone());
    assert_eq!((proof.pattern(), &proof.last().safe[..]), (Pattern::OneTwoOne, &[1, 3, 5][..]));
    assert_eq!(BTreeSet::from_iter(mines), [2, 4].into());
}

#[test]
fn hexagons_and_cubes_have_only_general_names() {
    use Pattern::*;
    for grid in ["hex-10x10", "cube-4x4x4"] {
        let (mut names, goal) = (BTreeSet::new(), ANY);
        for seed in 0..400 {
            let (_, position) = crate::positions::scattered(grid.parse().unwrap(), 0.25, 0.3, seed);
            names.extend(
                Proof::of(&position, goal).iter().flat_map(Proof::steps).map(|step| step.kind),
            );
        }
        assert!(
            names.contains(&TwoNumbers)
                && names.is_subset(&[B1, B2, TwoNumbers, Chain, MineCounting, Combinations].into()),
            "{names:?}"
        );
    }
}
