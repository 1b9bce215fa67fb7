//! The named patterns, in every rotation and mirror.

use std::collections::BTreeSet;

use flagstone_engine::proof::{CoinFlip, Pattern, Proof, Target};
use flagstone_engine::rules::{Cell, Grid, Position, Shape, Tile};

use crate::positions::{covered, position, scattered};
use crate::proofs::{ANY, check};
use crate::support::shared_lines;

/// A position in one of its eight turns, and where each of its cells has gone.
fn turned(position: &Position, turn: u8) -> (Position, Vec<Cell>) {
    let old = position.grid();
    let mirrors_columns = turn & 1 != 0;
    let mirrors_rows = turn & 2 != 0;
    let transposes = turn & 4 != 0;
    let (width, height) =
        if transposes { (old.height(), old.width()) } else { (old.width(), old.height()) };
    let grid = Grid::new(Shape::Square, width, height, 1).unwrap();
    let mut places = Vec::new();
    let mut tiles = vec![Tile::Covered; old.cells()];
    for cell in 0..old.cells() {
        let (mut column, mut row, _) = old.coordinates(cell);
        if mirrors_columns {
            column = old.width() - 1 - column;
        }
        if mirrors_rows {
            row = old.height() - 1 - row;
        }
        if transposes {
            std::mem::swap(&mut column, &mut row);
        }
        let place = grid.cell(column, row, 0).unwrap();
        tiles[place] = position[cell];
        places.push(place);
    }
    (Position::with_mines(grid, position.assumed_mines(), tiles), places)
}

#[test]
#[ignore = "needs ../shared"]
fn each_pattern_has_its_name_in_every_turn() {
    let mut names = BTreeSet::new();
    for line in shared_lines("patterns.jsonl") {
        let name = line["name"].as_str().unwrap();
        let mines = line["mines"].as_u64().unwrap();
        let original = position(line["position"].as_str().unwrap(), mines as usize);
        for turn in 0..8 {
            let (position, places) = turned(&original, turn);
            let cells = |key: &str| -> Vec<Cell> {
                let listed = line[key].as_array().unwrap();
                listed.iter().map(|cell| places[cell.as_u64().unwrap() as usize]).collect()
            };
            let safe = cells("safe");
            let mines = cells("mine_cells");
            let target =
                if safe.is_empty() { mines.first().copied().map(Target::Cell) } else { Some(ANY) };
            let found = match target {
                None => CoinFlip::among(&position, covered(&position)).unwrap().pattern,
                Some(target) => {
                    let proof = Proof::of(&position, target).expect(name);
                    check(&proof, &position, target);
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
    let mines: BTreeSet<Cell> = proof.steps().iter().flat_map(|step| step.mines.clone()).collect();
    assert_eq!(proof.pattern(), Pattern::OneTwoOne);
    assert_eq!(proof.last().safe, [1, 3, 5]);
    assert_eq!(mines, [2, 4].into());
}

#[test]
fn hexagons_and_cubes_have_only_general_names() {
    let general = BTreeSet::from([
        Pattern::B1,
        Pattern::B2,
        Pattern::TwoNumbers,
        Pattern::Chain,
        Pattern::MineCounting,
        Pattern::Combinations,
    ]);
    for grid in ["hex-10x10", "cube-4x4x4"] {
        let mut names = BTreeSet::new();
        for seed in 0..400 {
            let (_, position) = scattered(grid.parse().unwrap(), 0.25, 0.3, seed);
            if let Some(proof) = Proof::of(&position, ANY) {
                names.extend(proof.steps().iter().map(|step| step.kind));
            }
        }
        assert!(names.contains(&Pattern::TwoNumbers) && names.is_subset(&general), "{names:?}");
    }
}
