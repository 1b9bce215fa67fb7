//! Replays in the history: each game once, marked as its file marks it, and judged truly.

use super::*;

#[test]
fn a_known_board_is_marked_so_even_if_it_was_imported_before() {
    let home = Home::new();
    let mut record = game(1, WIN, 100);
    said(&home, &format!("import {}", replay(&home, &record)));
    record.origin = Origin::RETRY;
    said(&home, &format!("convert {} retry.evf", replay(&home, &record)));
    assert!(said(&home, "inspect retry.evf").contains("known board"));
    said(&home, "import retry.evf");
    assert_eq!(fields(&home, "stats", "known_board assisted ranked"), ["true false false"]);
    assert!(said(&home, "stats").contains("imported, known board"));
}

#[test]
fn a_short_name_is_read_in_the_encoding_of_the_locales_region() {
    let home = Home::new();
    for (locale, bytes, name) in [
        ("zh_CN.UTF-8", &b"\xc0\xee\xcb\xc4"[..], "李四"),
        ("ru_RU.UTF-8", b"\xce\xeb\xfc\xe3\xe0", "Ольга"),
        ("zh_CN.UTF-8", "Zoë".as_bytes(), "Zoë"),
    ] {
        let game = b"\nWidth: 2\nHeight: 1\nBoard:\n*0\n0 lc 2 1\n0 lr 2 1\n";
        fs::write(home.path("a.rawvf"), [b"Player: ", bytes, game].concat()).unwrap();
        let mut command = home.command(BINARY);
        command.env_remove("LC_ALL").env("LANG", locale).args(["inspect", "--json", "a.rawvf"]);
        let line: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_eq!(line["player"], name);
    }
}

#[test]
fn what_convert_writes_inspect_reads() {
    let home = Home::new();
    let mut record = game(1, WIN, 100);
    let wander =
        (0..800_000).map(|n| Event(0, Input::Move(flagstone_engine::play::Point(n % 600, 50))));
    record.events.splice(1..1, wander);
    let name = replay(&home, &record);
    assert!(fs::metadata(home.path(&name)).unwrap().len() > 16 << 20);
    said(&home, &format!("convert {name} long.rawvf"));
    assert_eq!(fields(&home, "inspect long.rawvf", "won"), ["true"]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_losses_that_were_misjudged_have_their_causes() {
    let home = Home::new();
    said(&home, &format!("import {}", shared("faults/needless-guess.flagstone").display()));
    for (name, verdict) in [
        ("poor-guess", "there was a better cell"),
        ("early-50-50", "No number could have told you"),
    ] {
        let moves = fs::read_to_string(shared(&format!("faults/{name}-moves.txt"))).unwrap();
        let board = shared(&format!("faults/{name}-board.txt"));
        let out = home.pipe(&format!("play --plain --board {}", board.display()), &moves);
        assert!(out.contains(verdict), "{out}");
    }
    reviewed(&home);
    assert_eq!(fields(&home, "stats", "cause"), ["needless-guess", "poor-guess", "bad-luck"]);
}
