//! Files that are dragged onto the window from another program.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use gtk::{gdk, gio, glib, prelude::*};

use crate::desktop::Desktop;
use crate::ear::Ear;
use crate::home::{Process, eventually};

/// Set in a second run of a test, which then plays the file manager.
const DRAGGED: &str = "DRAGGED_ADDRESS";

/// A small window in the screen's corner that offers only to move a file. It prints whether GTK
/// tells it to delete the file, and exits.
fn be_the_file_manager_if_asked() {
    let Ok(address) = std::env::var(DRAGGED) else { return };
    gtk::init().unwrap();
    let list = glib::Bytes::from_owned(format!("{address}\r\n"));
    let source = gtk::DragSource::builder()
        .actions(gdk::DragAction::MOVE)
        .content(&gdk::ContentProvider::for_bytes("text/uri-list", &list))
        .build();
    source.connect_drag_end(|_, _, delete| {
        println!("\ndelete: {delete}");
        std::process::exit(0);
    });
    let window = gtk::Window::builder().title("Files").decorated(false).build();
    window.set_default_size(60, 60);
    window.add_controller(source);
    window.present();
    glib::MainLoop::new(None, false).run();
}

/// Drags an address onto the game, and tells whether the file manager would then delete its file.
fn drag_to_move(desktop: &Desktop, address: &str) -> bool {
    let test = std::thread::current().name().unwrap().to_owned();
    let mut command = desktop.home.command(std::env::current_exe().unwrap().to_str().unwrap());
    command.args([&test, "--exact", "--nocapture"]).envs(desktop.environment.clone());
    command.envs([(DRAGGED, address), ("GSK_RENDERER", "cairo"), ("GTK_A11Y", "none")]);
    let mut manager = Process(command.stdout(Stdio::piped()).spawn().unwrap());
    let window = eventually("the file manager", || {
        Some(desktop.input("search --onlyvisible --name ^Files$")).filter(|id| !id.is_empty())
    });
    desktop.input(&format!("windowmove --sync {window} 0 0"));
    eventually("its first frame", || (!desktop.screen().is_bare(30, 30)).then_some(()));
    let path =
        (1..=10).map(|step| format!("sleep 0.1 mousemove {} {}", 20 + 60 * step, 20 + 40 * step));
    let path = path.collect::<Vec<_>>().join(" ");
    desktop.input(&format!(
        "mousemove 20 20 mousedown 1 sleep 0.3 mousemove 40 40 {path} sleep 0.5 mouseup 1"
    ));
    eventually("the end of the drag", || manager.0.try_wait().unwrap());
    let mut lines = BufReader::new(manager.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find_map(|line| line.strip_prefix("delete: ")?.parse().ok()).unwrap()
}

#[test]
fn a_drag_that_offers_only_a_move_opens_the_file_and_leaves_it_where_it_is() {
    be_the_file_manager_if_asked();
    let desktop = Desktop::new();
    let file = desktop.home.path("board.txt");
    std::fs::write(&file, "*..*.\n.....\n.....\n").unwrap();
    let mut app = desktop.launch("");
    assert!(!drag_to_move(&desktop, &gio::File::for_path(&file).uri()));
    app.expect_board("square-5x3");
}

#[test]
fn a_file_on_a_share_that_is_not_mounted_is_neither_text_nor_a_local_file() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    // With no GVfs to ask, no share is mounted and nothing goes to a network.
    desktop.environment.push(("GIO_USE_VFS", "local".into()));
    let namesake = desktop.home.path("board.txt");
    std::fs::write(&namesake, "*..*.\n.....\n.....\n").unwrap();
    std::fs::write(
        desktop.home.path("list"),
        format!("smb://share.invalid{}\r\n", namesake.display()),
    )
    .unwrap();
    let app = desktop.launch("");
    ear.hear("Click any cell");
    let mut copy = desktop.command("xclip -quiet -selection clipboard -t text/uri-list list");
    let _clipboard = Process(copy.stderr(Stdio::null()).spawn().unwrap());
    eventually("a full clipboard", || {
        let mut paste = desktop.command("xclip -o -selection clipboard -t text/uri-list");
        paste.output().unwrap().status.success().then_some(())
    });
    app.keys("ctrl+v");
    ear.hear("Copy “board.txt” to this computer first");
}
