//! The window as a screen reader gets it, over AT-SPI.

use flagstone_engine::rules::{Grid, Position, Tile};
use flagstone_engine::solver::analyse;
use gtk::gio::{self, DBusConnection};
use gtk::glib::variant::{ObjectPath, ToVariant, Variant};

use crate::desktop::{App, Desktop, connect};
use crate::home::eventually;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";

/// A bus name and an object path.
type Node = (String, String);

struct Bus(DBusConnection);

impl Bus {
    fn accessibility(desktop: &Desktop) -> Self {
        let launcher = ("org.a11y.Bus".to_owned(), "/org/a11y/bus".to_owned());
        let address =
            Self(desktop.session_bus()).call(&launcher, "org.a11y.Bus", "GetAddress", None);
        Self(connect(address.unwrap().str().unwrap()))
    }

    fn call(
        &self,
        node: &Node,
        interface: &str,
        method: &str,
        arguments: Option<Variant>,
    ) -> Option<Variant> {
        let (flags, cancel) = (gio::DBusCallFlags::NONE, gio::Cancellable::NONE);
        let reply = self.0.call_sync(
            Some(&node.0),
            &node.1,
            interface,
            method,
            arguments.as_ref(),
            None,
            flags,
            -1,
            cancel,
        );
        Some(reply.ok()?.child_value(0))
    }

    fn name(&self, node: &Node) -> String {
        let arguments = Some((ACCESSIBLE, "Name").to_variant());
        let name = self.call(node, "org.freedesktop.DBus.Properties", "Get", arguments);
        name.and_then(|name| name.as_variant()?.get()).unwrap_or_default()
    }

    /// Every node, with its role.
    fn tree(&self) -> Vec<(Node, String)> {
        let root = ("org.a11y.atspi.Registry".into(), "/org/a11y/atspi/accessible/root".into());
        let (mut pending, mut found) = (vec![root], Vec::new());
        while let Some(node) = pending.pop() {
            let children = self.call(&node, ACCESSIBLE, "GetChildren", None);
            let children: Vec<(String, ObjectPath)> =
                children.and_then(|all| all.get()).unwrap_or_default();
            pending.extend(children.into_iter().map(|(bus, path)| (bus, path.as_str().to_owned())));
            let role =
                self.call(&node, ACCESSIBLE, "GetRoleName", None).and_then(|role| role.get());
            found.push((node, role.unwrap_or_default()));
        }
        found
    }
}

/// A player who knows only what is spoken.
struct Listener<'a> {
    app: App<'a>,
    bus: Bus,
    board: Node,
    grid: Grid,
    cursor: usize,
}

impl Listener<'_> {
    fn press(&self, key: &str) -> String {
        let before = self.bus.name(&self.board);
        self.app.keys(key);
        eventually("speech", || Some(self.bus.name(&self.board)).filter(|now| *now != before))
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
    let bus = Bus::accessibility(&desktop);
    desktop.environment.push(("GTK_A11Y", "atspi".into()));
    let app = desktop.launch("--size 6x5 --mines 6 --no-guess --seed 1");
    let board = eventually("the board", || bus.tree().into_iter().find(|node| node.1 == "grid")).0;
    let tree = bus.tree();
    let buttons: Vec<_> = tree.iter().filter(|node| node.1.ends_with("button")).collect();
    assert!(buttons.len() > 4);
    // GTK 4.8 falls back on the name of the widget's type.
    let names = buttons.iter().map(|node| bus.name(&node.0));
    assert_eq!(names.filter(|name| name.is_empty() || name.starts_with("Gtk")).count(), 0);

    let grid: Grid = "square-6x5".parse().unwrap();
    let mut player = Listener { app, bus, board, grid, cursor: grid.centre() };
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
        let safe = analyse(&Position::new(grid, 6, tiles.clone())).unwrap().safe;
        assert!(!safe.is_empty());
        for cell in safe {
            player.go_to(cell);
            tiles[cell] = player.parse(&player.press("i")).1;
            if !tiles[cell].is_open() && player.press("space").starts_with("You won.") {
                break 'game;
            }
        }
    }
    desktop.home.expect_history("outcome", &["won"]);
    player.app.quit();
}

#[test]
fn a_gtk_that_has_announcements_gets_each_cursor_move_and_toast() {
    let mut desktop = Desktop::new();
    let (home, heard) = (&desktop.home, desktop.home.path("heard"));
    let newer = "#include <stdio.h>\nvoid gtk_accessible_announce(void *widget, const char *text, int priority) {\n\
        FILE *heard = fopen(\"heard\", \"a\"); fprintf(heard, \"%s\\n\", text); fclose(heard); }";
    std::fs::write(home.path("newer.c"), newer).unwrap();
    assert!(
        home.command("cc")
            .args(["-shared", "-fPIC", "-o", "newer.so", "newer.c"])
            .status()
            .unwrap()
            .success()
    );
    desktop.environment.push(("LD_PRELOAD", "./newer.so".into()));
    let app = desktop.launch("--seed 1");
    app.keys("Left Left space");
    desktop.home.mines();
    desktop.activate("copy-code");
    crate::home::until("the announcements", || {
        let heard = std::fs::read_to_string(&heard).unwrap_or_default();
        heard.contains("row 5, column 4: covered\nrow 5, column 3: covered\n")
            && heard.contains("Code copied")
    });
    app.keys("h h");
    crate::home::until("a proof is spoken, with the places of its letters", || {
        let heard = std::fs::read_to_string(&heard).unwrap_or_default();
        heard
            .lines()
            .any(|line| ["(A)", ". A: row ", ". Safe: row "].iter().all(|it| line.contains(it)))
    });
    app.quit();
}
