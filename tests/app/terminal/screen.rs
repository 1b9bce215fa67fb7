//! The full-screen game.

use std::fs;

use flagstone_engine::rules::Board;

use super::tmux::{HOVER, LEFT, RIGHT, Tmux, WHEEL_DOWN};
use crate::home::{Home, until};

/// Visits every cell, and opens the safe ones.
pub fn sweep(tmux: &Tmux, layout: &Board) {
    let grid = layout.grid();
    let keys = (0..grid.cells()).map(|cell| {
        let step = match grid.coordinates(cell) {
            (0, 0, 0) => &format!("Home {}", "Up PPage ".repeat(grid.height().max(grid.layers()))),
            (0, 0, _) => &format!("NPage Home {}", "Up ".repeat(grid.height())),
            (0, ..) => "Home Down",
            _ => "Right",
        };
        format!("{step} {} ", if layout.is_mine(cell) { "" } else { "Space" })
    });
    keys.collect::<Vec<_>>().chunks(50).for_each(|keys| tmux.keys(&keys.concat()));
}

/// Plays a board whose 1 in the corner proves the mine beside it, once the far side is open.
fn play_small_board(home: &Home, tmux: &Tmux, environment: &str) {
    fs::write(home.path("board"), ".*...\n.....\n.....\n").unwrap();
    tmux.start(environment, "--board board");
    tmux.expect("? Help");
}

#[test]
fn each_grid_is_won_by_keyboard_and_enters_the_scores() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    for board in ["8x8 --mines 18", "8x8 --mines 18 --grid hex", "4x4x4 --mines 20"] {
        tmux.play(&format!("--size {board}"));
        tmux.keys("Home Space");
        sweep(&tmux, &home.mines());
        tmux.expect("A new best");
        tmux.keys("s");
        tmux.expect("no flags");
        tmux.keys("q");
        tmux.expect_status(0);
        tmux.expect_restored();
        assert!(!tmux.text().contains("dconf"));
    }
    let scores = home.json("scores --json");
    let categories: Vec<_> = scores.iter().map(|score| &score["category"]).collect();
    assert_eq!(categories, ["square-8x8-18-random", "hex-8x8-18-random", "cube-4x4x4-20-random"]);
    assert!(home.saves().is_empty());
}

#[test]
fn hex_rows_are_offset_and_the_mouse_wins_on_them() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--grid hex --size 6x6 --mines 14");
    let cells = tmux.expect_count('■', 36);
    assert_eq!((cells[6].0 * 2, cells[12].0), (cells[0].0 + cells[1].0, cells[0].0));
    tmux.click(LEFT, cells[0]);
    let mines = home.mines();
    for (cell, &place) in cells.iter().enumerate() {
        tmux.click(if mines.is_mine(cell) { RIGHT } else { LEFT }, place);
    }
    tmux.expect("A new best");
    tmux.click(LEFT, tmux.expect("New Game"));
    tmux.expect_count('■', 36);
}

#[test]
fn the_mouse_follows_the_windows_rules() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    play_small_board(&home, &tmux, "");
    let cells = tmux.expect_count('■', 15);
    // A press on the mine that is dragged away reveals where it is released.
    tmux.mouse(LEFT, true, cells[1]);
    tmux.expect(":-o");
    tmux.mouse(LEFT, false, cells[14]);
    tmux.expect_count('■', 2);
    // The 1.5 click: right flags the mine and stays down, and left chords.
    tmux.mouse(RIGHT, true, cells[1]);
    tmux.expect("Mines 0");
    tmux.click(LEFT, cells[5]);
    tmux.expect("You won");
    home.expect_history("origin, outcome, practice", &["file won 1"]);
}

#[test]
fn a_cube_lights_the_neighbours_in_three_layers_even_with_no_colour() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.start("NO_COLOR=1", "--size 4x4x4 --mines 5");
    tmux.expect_count('□', 26);
    assert_eq!(tmux.expect("Layer 1").1, tmux.expect("Layer 4").1);
    tmux.keys("NPage");
    tmux.expect_count('□', 17);
    let (x, y) = tmux.expect("Layer 1");
    tmux.mouse(HOVER, true, (x, y + 1));
    tmux.expect_count('□', 8);
    assert!(!tmux.run(&["capture-pane", "-p", "-e"]).contains("8;5;"));
    tmux.resize(40, 24);
    until("wrapped layers", || tmux.expect("Layer 1").1 < tmux.expect("Layer 4").1);
}

#[test]
fn a_large_board_scrolls_and_outlives_any_size_of_terminal() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--size 1000x1000 --mines 200000 --seed 1");
    assert!(tmux.run(&["capture-pane", "-p", "-e"]).contains("8;5;"));
    tmux.keys("End NPage f");
    tmux.expect("row 1000, column 1000");
    tmux.expect("■ F");
    tmux.expect("━");
    tmux.expect("┃");
    tmux.resize(1, 1);
    tmux.resize(15, 5);
    tmux.expect("too small");
    tmux.resize(24, 8);
    tmux.expect("■ F");
    tmux.resize(120, 40);
    tmux.keys("Home PPage f");
    let corner = tmux.expect("F ■");
    tmux.mouse(WHEEL_DOWN, true, corner);
    until("a scrolled board", || !tmux.text().contains("F ■"));
    tmux.mouse(HOVER, true, corner);
    tmux.expect("row 4, column 1");
}

#[test]
fn help_comes_in_stages_and_a_loss_is_judged_and_undone() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    play_small_board(&home, &tmux, "NO_COLOR=1");
    tmux.keys("End NPage Space h");
    tmux.expect("There is a safe move");
    tmux.expect("1A");
    tmux.keys("h");
    tmux.expect_count('!', 1);
    tmux.expect("✓");
    tmux.keys("e");
    tmux.expect("Step 1 of 2");
    tmux.expect_count('✓', 0);
    tmux.keys("Escape");
    tmux.expect_count('!', 0);
    tmux.keys("o");
    tmux.expect("✓  !");
    tmux.keys("Home PPage Right Space");
    tmux.expect("You lost");
    tmux.expect("This had to be a mine");
    tmux.keys("u f m");
    tmux.expect("■ [F] 0");
    tmux.keys("Left Space");
    tmux.expect("Practice games stay out of the high scores");
    tmux.keys("F3");
    tmux.expect_count('■', 15);
    home.expect_history("origin, outcome", &["file lost", "continued won"]);
}

#[test]
fn the_computer_gives_its_reasons_until_the_player_takes_over() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--no-guess --level expert --seed 1");
    tmux.keys("Space");
    tmux.expect("Moves 1");
    tmux.keys("w");
    tmux.expect("Speed 1×");
    until("a reason", || tmux.text().contains(['!', '✓']));
    tmux.keys("Escape");
    tmux.expect("F Flag");
    tmux.keys("1 w w w w");
    tmux.expect("The computer won");
    home.expect_history("outcome, practice", &["abandoned 1", "won 1"]);
}

#[test]
fn a_game_left_for_another_board_can_be_had_back() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("");
    tmux.keys("3 Space g");
    tmux.expect("Game in progress abandoned");
    tmux.keys("u ?");
    tmux.expect("Quit; an unfinished game is saved");
    tmux.keys("Escape");
    // A key that came too soon after Escape would be read as Alt and that key.
    tmux.expect("F Flag");
    tmux.expect("Moves 1");
    tmux.keys("g 2 l Space");
    tmux.expect("No guess is needed");
    home.expect_saved("\"hex-");
    tmux.keys("q");
    home.expect_history("category, outcome", &["square-30x16-99-random abandoned"]);
}

#[test]
fn a_search_for_a_board_can_be_cancelled() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--size 1000x1000 --mines 300000 --no-guess");
    tmux.keys("Space Left");
    tmux.expect("Looking for a board");
    tmux.keys("Escape");
    tmux.expect("row 501, column 500");
    tmux.expect("Moves 0");
}

#[test]
fn too_many_mines_for_no_guessing_brings_an_offer_of_fewer() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--size 8x8 --mines 61 --no-guess");
    tmux.keys("Space");
    tmux.expect("Too many mines");
    tmux.keys("y Space");
    tmux.expect("Moves 1");
}

#[test]
fn letter_keys_work_on_cyrillic_and_greek_keyboards() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--seed 1");
    tmux.keys("Space End NPage а");
    tmux.expect("Mines 9");
    tmux.keys("φ");
    tmux.expect("Mines 10");
}

#[test]
fn it_has_the_lessons_the_computer_players_and_the_ghosts() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--no-guess --seed 1");
    for (keys, text) in [
        ("t Space", "Well done!"),
        ("Tab", "Numbers · 2 of 5"),
        ("Escape", "Click any cell"),
        ("w a", "A Network"),
        ("a", "A Basic"),
        ("v", "Your Best"),
        ("3", "Get ready"),
        ("b", "Beginner"),
    ] {
        tmux.keys(keys);
        tmux.expect(text);
    }
}

#[test]
fn an_interrupt_in_plain_mode_takes_no_time_back() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.start("", "--plain --level expert");
    tmux.expect("Moves: 0");
    tmux.type_line("8 15");
    crate::home::until("a second of thought is saved", || {
        let text = home.saves().first().and_then(|save| std::fs::read_to_string(save).ok());
        text.is_some_and(|text| text.contains("\"clock\":1") && text.lines().count() > 1)
    });
    tmux.signal("INT");
    home.expect_saved("pause");
}
