//! A puzzle in the real window, by keyboard and mouse, as a screen reader hears it.

use flagstone::present::activity::puzzle;
use flagstone_coach::path::{Chapter, PathPuzzle, Puzzle};
use flagstone_engine::rules::{Cell, Grid};

use crate::desktop::{App, Desktop};
use crate::screen_reader::ScreenReader;

/// Cells that clear a puzzle, each proven safe by those before it.
pub fn proven_reveals(puzzle: &Puzzle) -> Vec<Cell> {
    let mut opened = puzzle.opened();
    let given = opened.len();
    let next = |opened: &[Cell]| {
        let position = puzzle.board().opened(opened).unwrap();
        position.analyse().unwrap().safe.first().copied()
    };
    while let Some(cell) = next(&opened) {
        opened.push(cell);
    }
    opened.split_off(given)
}

fn press_at(app: &App, grid: Grid, cell: Cell, key: &str) {
    let (column, row, _) = grid.coordinates(cell);
    app.keys(&format!("Home Prior {}{}{key}", "Right ".repeat(column), "Down ".repeat(row)));
}

fn solve(app: &App, puzzle: &Puzzle) {
    for cell in proven_reveals(puzzle) {
        press_at(app, puzzle.board().grid(), cell, "Return");
    }
}

fn continue_from_home(app: &App, reader: &ScreenReader, next: PathPuzzle) {
    app.keys("alt+Home");
    reader.widgets.expect(app, &format!("Next on the path: {}", puzzle::title(next)));
    app.keys("Return");
}

#[test]
fn a_newcomer_is_guided_refused_and_led_on_by_enter_and_finds_the_puzzle_as_it_was() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let first = PathPuzzle::default();
    let second = first.next().unwrap().puzzle();
    let app = desktop.launch("");
    reader.widgets.click(&app, "How to Play");
    reader.hear("You win by revealing all the others.");
    solve(&app, &first.puzzle());
    reader.hear("3 of 3 stars");
    app.keys("Return");
    app.expect_focus("Numbers");

    let mine = second.board().mines().find(|mine| !second.flagged().contains(mine)).unwrap();
    press_at(&app, second.board().grid(), mine, "space");
    reader.hear("so it stays covered");
    reader.widgets.expect(&app, "2 of 3 stars");
    app.keys("Escape");
    app.quit();

    let app = desktop.launch("");
    continue_from_home(&app, &reader, first.next().unwrap());
    reader.widgets.expect(&app, "2 of 3 stars");
    reader.widgets.click(&app, "Start Again");
    reader.widgets.expect(&app, "2 of 3 stars");
    reader.widgets.click(&app, "Skip");
    app.expect_focus("Flags");
    app.keys("Escape Escape");
    app.quit();
}

/// Solves the third chapter's last puzzle, and goes on to that chapter's end.
fn at_the_end_of_a_chapter<'a>(desktop: &'a Desktop, reader: &ScreenReader) -> App<'a> {
    let last = PathPuzzle::of_chapter(Chapter::OneTwo).last().unwrap();
    let done: Vec<&str> = PathPuzzle::all().filter(|&own| own < last).map(PathPuzzle::id).collect();
    desktop.set("lessons-done", &format!("{done:?}").replace(' ', ""));
    let app = desktop.launch("");
    continue_from_home(&app, reader, last);
    app.expect_focus("The 1-2 Pattern");
    solve(&app, &last.puzzle());
    reader.hear("Perfect!");
    app.keys("Return");
    reader.widgets.expect(&app, "Today’s Board");
    app
}

#[test]
fn the_end_of_a_chapter_leads_through_the_map_to_the_next() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = at_the_end_of_a_chapter(&desktop, &reader);
    app.keys("Return");
    app.expect_focus("The Path");
    reader.hear("You are here");
    app.keys("Return");
    app.expect_focus("The 1-2-1 Pattern");
    app.keys("Escape");
    app.expect_focus("The Path");
    app.keys("Escape");
    app.expect_focus("Home");
    app.keys("Escape");
    app.quit();
}

#[test]
fn the_end_of_a_chapter_leads_to_the_daily_board() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = at_the_end_of_a_chapter(&desktop, &reader);
    reader.widgets.click(&app, "Today’s Board");
    app.expect_focus("Flagstone");
    reader.widgets.expect(&app, "Small Daily");
    app.quit();
}
