//! Positions that are too tangled for their layouts to be counted.

use std::fs;

use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Position, Tile};
use serde_json::{Value, json};

use crate::cli::assert_refused;
use crate::home::{Home, shared};

fn sum_of_odds(answer: &Value) -> f64 {
    answer["probabilities"].as_array().unwrap().iter().map(|odds| odds.as_f64().unwrap()).sum()
}

#[test]
fn the_solver_makes_no_guess_that_strict_would_punish() {
    let score =
        Home::new().json("autoplay --grid cube --level expert --strict --games 1 --seed 7 --json");
    assert_eq!(score[0]["wins"], 1);
}

#[test]
#[ignore = "reads ../shared"]
fn the_safe_cells_and_the_best_move_agree_with_the_proof() {
    let home = Home::new();
    let position = fs::read_to_string(shared("faults/7c74263/best-misses-proof.txt")).unwrap();
    let question = json!({"grid": "cube", "mines": 30, "position": position}).to_string();
    for (arguments, input) in
        [("solve - --grid cube --mines 30 --json", &position), ("solve --stream", &question)]
    {
        let output = home.pipe(&format!("{arguments} --explain"), input);
        let answer: Value = serde_json::from_str(&output).unwrap();
        let proven = answer["proof"][2]["safe"].as_array().unwrap();
        assert_eq!(proven, &[160, 167, 174]);
        assert!(proven.iter().all(|cell| answer["safe"].as_array().unwrap().contains(cell)));
        assert!(proven.contains(&answer["best"]), "{}", answer["best"]);
    }
}

#[test]
fn a_mine_count_is_refused_or_else_the_odds_add_up_to_it() {
    let grid = "square-120x120".parse().unwrap();
    let mut rng = Rng::new(1);
    let mut mines = Vec::new();
    for cell in 0..14_400 {
        if rng.fraction() < 0.2 {
            mines.push(cell);
        }
    }
    let board = Board::from_mines(grid, mines);
    let tile = |cell| {
        let is_open = !board.is_mine(cell) && rng.fraction() < 0.3;
        if is_open { Tile::Open(board.mines_around(cell)) } else { Tile::Covered }
    };
    let position = Position::with_mines(grid, board.mine_count(), (0..14_400).map(tile).collect());
    let home = Home::new();
    home.write("position", position.to_text());

    for mines in [board.mine_count() / 3, 2 * board.mine_count()] {
        assert_refused(&home, &format!("solve position --mines {mines}"), "impossible position");
    }
    for mines in [board.mine_count() - 400, board.mine_count(), board.mine_count() + 800] {
        let answer = &home.json(&format!("solve position --mines {mines} --json"))[0];
        assert_eq!(answer["exact"], false);
        assert!((sum_of_odds(answer) - mines as f64).abs() < 0.01, "{mines}");
    }
}
