//! The window as a screen reader gets it, over AT-SPI.

use flagstone_engine::rules::{Grid, Position, Tile};
use flagstone_engine::solver::analyse;

use crate::desktop::{App, Desktop};
use crate::ear::{Ear, Orca};
use crate::home::{eventually, until};

/// What a new game's window says.
const FIRST: &str = "Practice";

/// A player who knows only what is spoken.
struct Listener<'a> {
    app: App<'a>,
    ear: Ear,
    grid: Grid,
    cursor: usize,
}

impl Listener<'_> {
    fn press(&self, key: &str) -> String {
        self.ear.forget();
        self.app.keys(key);
        self.ear.hear(if key == "m" { "Time" } else { "row " })
    }

    /// Reads “row 3, column 5: covered”.
    fn parse(&self, speech: &str) -> (usize, Tile) {
        let words: Vec<&str> =
            speech.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
        let [.., "row", row, "column", column, content] = words[..] else { panic!("{speech}") };
        let [row, column] = [row, column].map(|number| number.parse::<usize>().unwrap() - 1);
        (self.grid.cell(column, row, 0).unwrap(), content.parse().map_or(Tile::Covered, Tile::Open))
    }

    fn go_to(&mut self, cell: usize) {
        while self.cursor != cell {
            let (from, to) = (self.grid.coordinates(self.cursor), self.grid.coordinates(cell));
            let keys = [
                (to.0 < from.0, "Left"),
                (to.0 > from.0, "Right"),
                (to.1 < from.1, "Up"),
                (true, "Down"),
            ];
            self.cursor = self.parse(&self.press(keys.iter().find(|key| key.0).unwrap().1)).0;
        }
    }
}

#[test]
fn a_game_is_won_knowing_only_what_is_spoken_and_every_button_has_a_name() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let app = desktop.launch("--size 6x5 --mines 6 --no-guess --seed 1");
    ear.hear(FIRST);
    ear.expect_named_buttons();

    let grid: Grid = "square-6x5".parse().unwrap();
    let mut player = Listener { app, ear, grid, cursor: grid.centre() };
    assert_eq!(player.press("m"), "6×5, 6 mines. Mines left: 6. Time: 0:00.");
    assert!(player.press("space").contains(" cells opened. row 3, column 4: 0"));
    player.app.keys("o j");
    eventually("spoken odds", || player.press("n").contains("covered, risk ").then_some(()));
    player.app.keys("o");
    eventually("no odds", || (!player.press("n").contains("risk")).then_some(()));
    let mut tiles = vec![Tile::Covered; grid.cells()];
    'game: loop {
        // Visits each unfinished number, and hears its neighbours.
        let mut seen = Vec::new();
        loop {
            let (cell, tile) = player.parse(&player.press("j"));
            (player.cursor, tiles[cell]) = (cell, tile);
            if seen.contains(&cell) {
                break;
            }
            seen.push(cell);
            for (near, tile) in player.press("n").split(';').map(|part| player.parse(part)) {
                tiles[near] = tile;
            }
        }
        // Open cells that were never heard of count as covered, and come out as safe.
        let safe = analyse(&Position::with_mines(grid, 6, tiles.clone())).unwrap().safe;
        assert!(!safe.is_empty());
        for cell in safe {
            player.go_to(cell);
            tiles[cell] = player.parse(&player.press("i")).1;
            if !tiles[cell].is_open() && player.press("space").starts_with("You won.") {
                break 'game;
            }
        }
    }
    player.ear.hear("You won with help in");
    desktop.home.expect_history("outcome", &["won"]);
    player.app.quit();
}

#[test]
fn every_orca_says_each_cell_and_message_once_and_knows_where_the_cursor_is() {
    for orca in [Orca::SpeaksEverything, Orca::IgnoresAnnouncements, Orca::SkipsSimilar] {
        let mut desktop = Desktop::new();
        let ear = Ear::of(orca, &mut desktop);
        let app = desktop.launch("--seed 1");
        ear.hear(FIRST);
        for (key, row, column) in [("Left", 5, 4), ("Left", 5, 3), ("Up", 4, 3), ("i", 4, 3)] {
            let cell = format!("row {row}, column {column}: covered");
            app.keys(key);
            let heard = ear.hear_all_until(&cell);
            assert_eq!(ear.where_am_i(), cell, "{orca:?}");
            assert_eq!(heard, [cell], "{orca:?}");
        }
        for _ in 0..2 {
            app.keys("m");
            assert_eq!(ear.hear_all_until("Mines left").len(), 1, "{orca:?}");
            assert_eq!(ear.where_am_i(), "row 4, column 3: covered", "{orca:?}");
        }
        app.keys("Down");
        assert_eq!(ear.hear_all_until("row 5").len(), 1, "{orca:?}");
    }
}

#[test]
fn the_label_follows_what_is_typed_on_the_analysis_board() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let app = desktop.launch("");
    desktop.activate("analysis");
    app.expect_focus("Analysis Board");
    for (keys, cell) in
        [("Home Page_Up 1", "row 1, column 2: covered"), ("plus", "row 1, column 2: 0")]
    {
        app.keys(keys);
        until(cell, || {
            ear.forget();
            ear.where_am_i().starts_with(cell)
        });
    }
}

#[test]
fn proofs_messages_and_the_analysis_board_are_spoken() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let app = desktop.launch("--seed 1");
    ear.hear(FIRST);
    app.keys("Left Left space");
    ear.hear("cells opened. row 5, column 3");
    desktop.activate("copy-code");
    ear.hear("Code copied");
    app.keys("h h");
    let proof = ear.hear(". Safe: row ");
    assert!(proof.contains("(A)") && proof.contains(". A: row "), "{proof}");

    app.keys("F8");
    app.expect_focus("Analysis Board");
    ear.hear(". Safe: row ");
    ear.expect_named_buttons();
    app.keys("Home 8");
    ear.hear("This position is impossible");
    app.keys("ctrl+z");
    ear.hear(". Safe: row ");
}

#[test]
fn a_lesson_and_a_drill_are_spoken() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let app = desktop.launch("");
    app.keys("F1");
    assert_eq!(ear.hear("Click the marked cell").matches("Click the marked cell").count(), 1);
    ear.expect_named_buttons();
    app.keys("Escape");
    app.expect_focus("Flagstone");
    let done =
        desktop.command("dconf write /org/flagstone/Flagstone/tutorial-offered true").status();
    assert!(done.unwrap().success());
    app.quit();

    let app = desktop.launch("");
    app.keys("F1");
    app.expect_focus("Learn");
    ear.expect_named_buttons();
    ear.forget();
    app.keys("Return");
    ear.hear("Reveal ");
    app.keys("j n");
    ear.hear("covered");
}

#[test]
fn a_countdown_is_spoken() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let app = desktop.launch("");
    app.keys("ctrl+r");
    app.expect_focus("Race");
    ear.expect_named_buttons();
    app.keys("alt+s");
    for words in ["The race starts in 3", "2", "1", "Go! row "] {
        ear.hear(words);
    }
}
