//! What a user of the library asks of a position: its analysis, its best move and its proofs.

use flagstone_engine::logic::Technique;
use flagstone_engine::proof::{CoinFlip, Pattern, Proof, Target};
use flagstone_engine::rules::Tile;
use flagstone_engine::{Analysis, Error, Grid, Group, Position, Rule};
use serde_json::json;
use strum::VariantArray;

fn position(text: &str, mines: usize) -> Position {
    Position::from_text(text, None, mines).unwrap()
}

fn grid(name: &str) -> Grid {
    name.parse().unwrap()
}

#[test]
fn an_analysis_has_the_proven_cells_and_the_odds() {
    let analysis = position("####\n112#\n001#", 3).analyse().unwrap();
    assert_eq!(analysis.safe, [1, 2]);
    assert_eq!(analysis.mines, [0, 3]);
    assert_eq!(analysis.probabilities[7], 0.5);
}

#[test]
fn an_analysis_without_a_mine_count_is_counted_but_not_exact() {
    let with_count = position("####\n112#\n001#", 3);
    let analysis = with_count.analyse().unwrap();
    assert!(analysis.counted && analysis.exact);

    let without_count = Position::from_tiles(with_count.grid(), None, with_count.tiles().to_vec());
    let analysis = without_count.analyse().unwrap();
    assert!(analysis.counted && !analysis.exact);
}

#[test]
fn the_best_move_is_a_safe_cell_or_else_a_guess() {
    assert_eq!(position("####\n112#\n001#", 3).best_move(), Ok(Some(1)));
    assert_eq!(position("##\n11", 1).best_move(), Ok(Some(0)));
    assert_eq!(position("##\n22", 2).best_move(), Ok(None));
}

#[test]
fn the_first_click_rule_matters_only_while_nothing_is_open() {
    let blank = Position::blank(grid("square-30x16"), 99);
    assert_eq!(blank.best_move_with_rule(Rule::Classic), Ok(Some(0)));
    assert_eq!(blank.best_move_with_rule(Rule::Opening), Ok(Some(93)));

    let begun = position("####\n112#\n001#", 3);
    for rule in [Rule::Classic, Rule::Opening] {
        assert_eq!(begun.best_move_with_rule(rule), begun.best_move());
    }
}

#[test]
fn a_proof_names_its_pattern_and_its_numbers() {
    let position = position("####\n112#\n001#", 3);
    let proof = position.prove(2).unwrap().unwrap();
    assert_eq!(proof[0].pattern, "1-1");
    assert_eq!(proof[0].kind, Pattern::OneOne);
    assert_eq!(proof[0].numbers, [4, 5]);
    assert_eq!(position.prove(7), Ok(None));
}

#[test]
fn only_a_covered_cell_can_be_proven() {
    let position = position("####\n112#\n001#", 3);
    for cell in [4, 12, usize::MAX] {
        assert_eq!(position.prove(cell), Err(Error::NotCovered(cell)));
    }
}

#[test]
fn the_next_proof_ends_on_a_safe_cell() {
    let proof = position("####\n####\n112#\n001#", 3).next_proof().unwrap().unwrap();
    assert_eq!(proof.last().safe, [6]);
    assert_eq!(position("##\n11", 1).next_proof(), Ok(None));
}

#[test]
fn an_impossible_position_is_an_error_to_every_method() {
    let square = grid("square-2x2");
    let too_high = vec![Tile::Covered, Tile::Covered, Tile::Open(u8::MAX), Tile::Open(1)];
    let positions = [
        Position::blank(square, 5),
        Position::blank(square, usize::MAX),
        Position::from_tiles(square, None, too_high),
    ];
    for position in positions {
        assert_eq!(position.analyse(), Err(Error::Impossible));
        assert_eq!(position.best_move(), Err(Error::Impossible));
        assert_eq!(position.best_move_with_rule(Rule::Opening), Err(Error::Impossible));
        assert_eq!(position.prove(0), Err(Error::Impossible));
        assert_eq!(position.next_proof(), Err(Error::Impossible));
    }
}

#[test]
fn empty_full_and_uncounted_boards_have_answers() {
    for name in ["square-1x1", "square-1x5", "square-3x3", "hex-3x3", "cube-2x2x2"] {
        let grid = grid(name);
        let cells = grid.cells();
        for mines in [None, Some(0), Some(cells - 1), Some(cells)] {
            let blank = Position::from_tiles(grid, mines, vec![Tile::Covered; cells]);
            let has_move = mines != Some(cells);
            assert_eq!(blank.best_move().unwrap().is_some(), has_move);
            assert_eq!(blank.best_move_with_rule(Rule::Opening).unwrap().is_some(), has_move);
            assert_eq!(blank.next_proof().unwrap().is_some(), mines == Some(0));
            assert!(blank.prove(0).is_ok());
        }
        for mines in [None, Some(0)] {
            let open = Position::from_tiles(grid, mines, vec![Tile::Open(0); cells]);
            assert_eq!(open.analyse().unwrap().probabilities, vec![0.0; cells]);
            assert_eq!(open.best_move(), Ok(None));
            assert_eq!(open.best_move_with_rule(Rule::Opening), Ok(None));
            assert_eq!(open.next_proof(), Ok(None));
        }
    }
}

#[test]
fn a_cell_off_the_grid_has_no_proof_and_no_coin_flip() {
    let position = position("####\n112#\n001#", 3);
    let analysis = position.analyse().unwrap();
    for target in [Target::Cell(12), Target::Safe { near: Some(usize::MAX) }] {
        assert_eq!(Proof::of(&position, target), None);
        assert_eq!(Proof::after(&position, &analysis, target), None);
    }
    assert_eq!(CoinFlip::at(&position, 12), None);
}

#[test]
fn patterns_and_techniques_are_read_back_from_their_names() {
    for &pattern in Pattern::VARIANTS {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
        assert_eq!(json!(pattern), json!(pattern.to_string()));
        assert_eq!(serde_json::from_value::<Pattern>(json!(pattern)).unwrap(), pattern);

        let technique = pattern.technique();
        assert_eq!(technique.to_string().parse(), Ok(technique));
        assert_eq!(json!(technique), json!(technique.to_string()));
    }
    assert!("1-9".parse::<Pattern>().is_err());
    assert_eq!("two-numbers".parse(), Ok(Technique::TwoNumbers));
}

#[test]
fn an_analysis_and_a_proof_can_be_written_as_json() {
    let position = position("####\n112#\n001#", 3);
    let analysis = position.analyse().unwrap();
    assert_eq!(serde_json::from_value::<Analysis>(json!(analysis)).unwrap(), analysis);

    let proof = position.prove(2).unwrap().unwrap();
    assert_eq!(json!(proof)[0]["pattern"], "1-1");
    assert_eq!(json!(proof)[0]["numbers"], json!([4, 5]));
    let groups = proof[0].groups();
    assert_eq!(serde_json::from_value::<Vec<Group>>(json!(groups)).unwrap(), groups);
}

#[test]
fn an_analysis_whose_safe_cells_were_taken_out_still_gives_a_move() {
    let position = position("0####\n#####\n#####", 2);
    let mut analysis = position.analyse().unwrap();
    analysis.safe.clear();
    let cell = analysis.best_move(&position).unwrap();
    assert_eq!(analysis.probabilities[cell], 0.0);
}
