//! Hex and cube boards in the real window.

use crate::accessibility::Widgets;
use crate::desktop::Desktop;
use crate::screen::Point;
use crate::screen::Seen::{Covered, Flag, Flat, Lit};

#[test]
fn a_hex_game_is_won_by_mouse_and_ranked_in_its_own_table() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--grid hex --size 7x6 --mines 14");
    app.expect_board("hex-7x6");
    app.input("@17 click 1 @away");
    app.expect(&[9, 10, 16, 17, 18, 23, 24], Flat);
    app.clear(&desktop.home.mines());
    desktop.home.expect_history("category, outcome, ranked", &["hex-7x6-14-random won 1"]);
    app.quit();
}

#[test]
fn a_cube_lights_neighbours_in_three_layers_and_is_won() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 4x4x4 --mines 14");
    app.expect_board("cube-4x4x4");
    app.input("@16");
    app.expect(&[0, 1, 4, 5, 17, 20, 21, 32, 33, 36, 37], Lit);
    app.expect(&[2, 18, 48], Covered);
    app.input("@away");
    app.keys("Next f");
    app.expect(&[58], Flag);
    app.keys("f");
    app.input("@0 click 1");
    app.clear(&desktop.home.mines());
    desktop.home.expect_history("category, outcome, ranked", &["cube-4x4x4-14-random won 1"]);
    app.quit();
}

#[test]
fn the_3d_view_takes_clicks_and_a_drag_turns_it_without_revealing() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let mut app = desktop.launch("--size 3x3x3 --mines 20");
    app.expect_board("cube-3x3x3");
    let Point { x, y } = widgets.expect_with_role(&app, "image", "3D view of the cube").centre();
    let middle = format!("mousemove {x} {y}");
    // Tipped as far as it goes, the block shows its first layer. The other way it shows its last.
    for (pull, cell) in [("0 250", 4), ("-- 0 -320", 22)] {
        app.input(&format!("{middle} mousedown 1 mousemove_relative {pull}"));
        app.input(&format!("mouseup 1 {middle} click 3 @away"));
        app.expect(&[cell], Flag);
    }
    let rest: Vec<_> = (0..27).filter(|cell| ![4, 22].contains(cell)).collect();
    app.expect(&rest, Covered);
    app.quit();
}
