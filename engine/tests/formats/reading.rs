//! Other programs' files give the figures that those programs give.

use flagstone_engine::formats::{self, Content, Format};
use flagstone_engine::play::{Clicks, Origin, Round};
use flagstone_engine::rules::{Luck, Shape, State, Tile};
use serde_json::json;

use crate::games::{played, random_game, record, samples};
use crate::handmade::{self, RAWVF};
use crate::support::layout;

#[track_caller]
fn assert_is_anns_game(round: &Round, name: &str) {
    assert_eq!((round.state(), round.duration()), (State::Won, 2500), "{name}");
    assert_eq!(round.clicks(), Clicks { left: 2, right: 1, double: 1 }, "{name}");
    assert_eq!(round.record().board, Some(layout("*.. ...")), "{name}");
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_give_their_expected_figures() {
    for sample in samples() {
        let (format, content) = formats::read(&sample.bytes, &sample.name, None).unwrap();
        let board = content.board().unwrap();
        let mut found = json!({
            "file": sample.name, "format": format.to_string(), "mines": board.mine_count(),
            "width": board.grid().width(), "height": board.grid().height(), "bbbv": board.bbbv(),
        });
        if let Content::Replay(record) = content {
            let round = Round::new(record).unwrap();
            let Clicks { left, right, double } = round.clicks();
            found["seconds"] = json!(f64::from(round.duration()) / 1000.0);
            found["won"] = json!(round.state() == State::Won);
            found["left"] = json!(left);
            found["right"] = json!(right);
            found["double"] = json!(double);
        }
        for (field, expected) in sample.expected.as_object().unwrap() {
            assert_eq!(&found[field], expected, "{field} of {}", sample.name);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_give_their_players_and_clones_stored_time() {
    for sample in samples() {
        let (player, ms) = match &*sample.name {
            "arbiter-beginner-02-gbk.avf" => ("王嘉宁", 9200),
            "vienna-v1-expert-03-utf8.rmv" => ("aaȑaa Kolar", 34_884),
            "meta-v4-beginner-01-pause.evf" => ("匿", 504_985),
            "raw-rev3-custom-30x16.rawvf" => ("双击设置姓名", 10_612),
            // Its first release is at 10 ms, but its clock began at 0.
            "clone-097-expert-01.mvf" => ("Yang Shanghai", 36_790),
            _ => continue,
        };
        let round = played(&sample.bytes, &sample.name);
        assert_eq!((round.record().player.as_deref(), round.duration()), (Some(player), ms));
    }
}

#[test]
fn every_version_of_every_format_gives_the_same_game() {
    for (name, bytes) in handmade::files() {
        let round = played(&bytes, &name);
        assert_is_anns_game(&round, &name);
        let record = round.record();
        assert_eq!((record.origin, record.start), (Origin::IMPORTED, Some(3)), "{name}");
        let player = if name.starts_with("nameless") { None } else { Some("Ann") };
        assert_eq!(record.player.as_deref(), player, "{name}");
        // Arbiter's date is of the same day, but has another time.
        let slack = if name.ends_with("avf") { 86_400_000 * 2 } else { 0 };
        let dated = record.started.is_some_and(|ms| ms.abs_diff(1_700_000_000_000) <= slack);
        assert_eq!(dated, !name.ends_with("mvf"), "{name}");
    }
}

#[test]
fn a_replay_is_known_by_its_content_whatever_its_name() {
    for (name, bytes) in handmade::files() {
        let expected = formats::read(&bytes, &name, None).unwrap();
        for wrong in [&name.to_uppercase(), "-", "game.txt", "game.avf", "game.mbf", "game.json"] {
            assert_eq!(formats::read(&bytes, wrong, None).unwrap(), expected, "{name} as {wrong}");
        }
    }
}

#[test]
fn a_game_has_one_id_in_any_format_and_another_game_has_another() {
    let ids: Vec<_> = handmade::files().iter().map(|file| record(&file.1, &file.0).id).collect();
    let (rawvf, others) = ids.split_last().unwrap();
    assert!(others.iter().all(|id| *id == others[0]), "{others:?}");
    // Its first press is 50 ms earlier.
    assert_ne!(*rawvf, others[0]);
}

#[test]
fn a_no_guess_mode_is_kept_as_the_luck_rule() {
    assert_eq!(record(&handmade::evf(5), "a.evf").setup.luck(), Luck::NoGuess);
}

#[test]
fn rawvf_reads_as_editors_and_other_programs_save_it() {
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 10] = [
        RAWVF.replace('\n', "\r\n\r\n").into(),
        RAWVF.replace('\n', "\r").into(),
        RAWVF.to_uppercase().into(),
        RAWVF.replace(' ', "\t").replace('\n', " \n  ").into(),
        RAWVF.replace('.', ",").into(),
        RAWVF.replace("Events:\n", "").trim_end().into(),
        RAWVF.replace("RawVF_Version: Rev6\n", "").into(),
        format!("\u{feff}My best game\n\n{RAWVF}").into(),
        utf16(format!("\u{feff}{RAWVF}")),
        RAWVF.replace("Width", "Level: Expert\nWidth").into(),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_is_anns_game(&played(bytes, "game.txt"), &format!("variant {index}"));
    }
}

#[test]
fn rawvf_has_a_cell_size_a_shift_key_and_a_switch_for_question_marks() {
    let text = "Width: 3\nHeight: 2\nSquareSize: 100\nBoard:\n*00\n000\n\
        0 lr (0 150)\n1 mt\n1 rc (0 0)\n1 rr (0 0)\n2 sc (0 150)\n2 lr (0 150)\n\
        3 rc (0 0)\n3 rr (0 0)\n";
    let round = played(text.as_bytes(), "a.rawvf");
    assert_eq!(round.position().to_text(), "#1#\n11#");
    assert_eq!(round.position()[0], Tile::Question);
}

#[test]
fn a_flag_from_before_the_start_is_one_right_click() {
    let text = RAWVF.replace("0.000 start", "-1 pf (8 8)").replace("0.200 rc (8 8)\n", "");
    let text = text.replace("0.599 lc 1 2", "0.599 lc 1 2\n0.6 rc 1 2");
    assert_is_anns_game(&played(text.as_bytes(), "a.rawvf"), "pf");
}

#[test]
fn our_own_replay_keeps_its_id_but_cannot_rank() {
    let mut original = random_game(1, Shape::Cube, false).record().clone();
    original.player = Some(format!(" A\u{1b}\u{202e}\n{}", "n".repeat(500)));
    let bytes = formats::write(&Content::Replay(original.clone()), Format::Json).unwrap();
    original.program = Some("Flagstone".into());
    original.origin = Origin::IMPORTED;
    original.player = Some(format!("A {}", "n".repeat(98)));
    assert_eq!(record(&["\u{feff}".as_bytes(), &bytes].concat(), "a.flagstone"), original);
}
