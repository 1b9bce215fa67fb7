//! What a file says of how its game was played: its mode, its options and its source.

use flagstone_engine::formats::{self, Content, FileError, Format, is_same_game};
use flagstone_engine::generate::Rule;
use flagstone_engine::play::{
    Aid, Clicks, Device, Event, GameId, Input, Marks, Origin, Record, Round,
};
use flagstone_engine::rules::{Action, Logic, Luck, Setup, Shape, State, Tile};
use strum::VariantArray;

use crate::games::{played, random_game, real_replays, record};
use crate::handmade::{self, RAWVF};
use crate::support::{shared, shared_lines};

fn written(record: &Record, format: Format) -> Vec<u8> {
    formats::write(&Content::Replay(record.clone()), format).unwrap()
}

fn standing(bytes: &[u8]) -> (bool, bool) {
    let round = played(bytes, "-");
    (round.record().is_board_known(), round.is_assisted())
}

fn with_option(option: &str, events: &str) -> String {
    format!("RawVF_Version: Rev6\n{option}\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n{events}\n")
}

#[test]
fn a_known_board_and_a_cheat_are_read_as_such() {
    for (mode, word, expected) in
        [(0, "Classic", (false, false)), (1, "UPK", (true, false)), (2, "cheat", (false, true))]
    {
        let rawvf = RAWVF.replace("Board:", &format!("Mode: {word}\nBoard:"));
        for bytes in
            [handmade::evf(mode), handmade::rmv(1, mode), handmade::rmv(2, mode), rawvf.into()]
        {
            assert_eq!(standing(&bytes), expected, "{word}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn clones_modes_are_read_too() {
    let mut bytes = std::fs::read(shared("replays/clone-097-expert-01.mvf")).unwrap();
    for (mode, expected) in [(1, (false, false)), (3, (true, false)), (4, (false, true))] {
        bytes[74 + 8] = mode;
        assert_eq!(standing(&bytes), expected);
    }
}

#[test]
fn our_retries_and_helped_games_stay_so_in_every_format() {
    let fresh = random_game(3, Shape::Square, true).record().clone();
    let mut retry = fresh.clone();
    retry.origin = Origin::RETRY;
    let mut helped = fresh.clone();
    helped.events.insert(0, Event(0, Input::Assist(Aid::Hint)));
    for (game, expected) in
        [(fresh, (false, false)), (retry, (true, false)), (helped, (false, true))]
    {
        for format in [Format::Evf, Format::Rawvf, Format::Json] {
            let copy = record(&written(&game, format), "-");
            assert_eq!(standing(&written(&copy, Format::Evf)), expected, "{format}");
        }
    }
}

#[test]
fn a_transcoded_evf_is_marked_and_names_its_source() {
    let evf = written(&record(&handmade::rmv(2, 0), "-"), Format::Evf);
    let programs = format!("Viennasweeper\0Flagstone {}\0utf-8\0Ann\0", env!("CARGO_PKG_VERSION"));
    assert!(evf[1] & 0x08 != 0 && evf[34..].starts_with(programs.as_bytes()));
    let own = written(random_game(3, Shape::Square, true).record(), Format::Json);
    assert_eq!(written(&record(&own, "-"), Format::Evf)[1] & 0x08, 0);
}

#[test]
fn an_early_transcoded_evf_keeps_its_name_date_and_country() {
    let name = encoding_rs::GBK.encode("王嘉宁的扫雷录像").0;
    for (version, date) in [(0, "14.11.2023.22:13:20:0000"), (3, "1700000000")] {
        let about = [&name[..], b"\0\0\0", date.as_bytes(), b"\0\0CN"].concat();
        let first = record(&handmade::early_evf(version, &about), "a.evf");
        for game in [record(&written(&first, Format::Evf), "-"), first] {
            assert_eq!(
                (game.player.as_deref(), game.country.as_deref()),
                (Some("王嘉宁的扫雷录像"), Some("CN"))
            );
            assert!(game.started.unwrap().abs_diff(1_700_000_000_000) < 86_400_000);
        }
    }
}

#[test]
fn rawvf_options_that_change_the_rules_are_played() {
    let opening = "0 lc 3 1\n0 lr 3 1\n";
    for (option, events, [left, right, double]) in [
        // The zero, and then a number whose mine is flagged.
        ("SuperClick: On", "1 lc 3 1\n1 lr 3 1\n2 rc 1 1\n2 rr 1 1\n3 lc 2 1\n3 lr 2 1", [1, 1, 2]),
        ("ElmarTechnique: on", "1 lc 1 2\n2 lr 3 1", [3, 0, 0]),
    ] {
        let round = played(with_option(option, &format!("{opening}{events}")).as_bytes(), "-");
        assert_eq!(
            (round.state(), round.clicks()),
            (State::Won, Clicks { left, right, double }),
            "{option}"
        );
    }
    let text = "SuperFlag: On\nWidth: 4\nHeight: 1\nBoard:\n00*0\n0 lc 1 1\n0 lr 1 1\n1 rc 2 1\n1 rr 2 1\n";
    let round = played(text.as_bytes(), "a.rawvf");
    assert_eq!((round.flags(), round.is_assisted()), (1, true));
}

#[test]
fn rawvf_options_with_no_known_rules_are_refused_by_name() {
    for (name, on, off) in [
        ("NonoMouse", "On", "Off"),
        ("Lives", "2", "1"),
        ("Autoflag", "ON", "off"),
        ("Lawnmower", "On", "Off"),
    ] {
        let read = |value| {
            let text = with_option(&format!("{name}: {value}"), "0 lc 3 1\n0 lr 3 1");
            formats::read(text.as_bytes(), "a.rawvf", None)
        };
        assert!(matches!(read(on), Err(FileError::Unplayable(named)) if named == name));
        assert!(read(off).is_ok());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_samples_of_rawvf_options_give_their_results() {
    let all = shared_lines("exchange/expected.jsonl");
    let games = all.iter().filter(|line| line["kind"] == "replays");
    let files: Vec<_> =
        games.filter(|line| line["file"].as_str().unwrap().ends_with("rawvf")).collect();
    assert_eq!(files.len(), 3);
    for line in files {
        let name = line["file"].as_str().unwrap();
        let round = played(&std::fs::read(shared("exchange").join(name)).unwrap(), name);
        for round in [played(&written(round.record(), Format::Evf), "-"), round] {
            let seconds = f64::from(round.duration()) / 1000.0;
            assert_eq!(
                (round.state(), Some(seconds)),
                (State::Won, line["games"][0]["seconds"].as_f64())
            );
        }
    }
}

fn assert_survives_conversion(games: &[Record]) {
    for (index, game) in games.iter().enumerate() {
        for format in [Format::Evf, Format::Rawvf] {
            assert!(
                is_same_game(game, &record(&written(game, format), "-")),
                "{index} as {format}"
            );
        }
    }
}

#[test]
fn a_converted_game_is_the_same_game_and_another_play_of_its_board_is_not() {
    let games: Vec<_> = (0..200)
        .map(|seed| random_game(seed, Shape::Square, seed % 2 == 0).record().clone())
        .collect();
    assert_survives_conversion(&games);
    let first = record(RAWVF.as_bytes(), "-");
    for other in [
        RAWVF.replace("2.500", "2.600"),
        RAWVF.replace("2023", "2024"),
        RAWVF.replace("0.599 lc 1 2\n0.700 lr 1 2 (8 22)\n", ""),
    ] {
        assert!(!is_same_game(&first, &record(other.as_bytes(), "-")), "{other}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_replays_are_the_same_games_when_converted() {
    let games: Vec<_> = real_replays().map(|sample| record(&sample.bytes, &sample.name)).collect();
    assert_survives_conversion(&games);
}

#[test]
fn the_rules_and_marks_of_a_game_survive_every_format() {
    let standing = |record: &Record| {
        let round = Round::new(record.clone()).unwrap();
        let Marks { paused, aided, classic, .. } = round.marks();
        (record.setup, paused, aided, classic, record.is_board_known(), round.is_assisted())
    };
    for seed in 0..120 {
        let mut game = random_game(seed, Shape::Square, true).record().clone();
        let choice = seed as usize;
        game.setup = match choice % 5 {
            0 => game.setup.with_logic(Some(Logic::Hard)),
            other => game.setup.with_luck(Luck::VARIANTS[other - 1]),
        };
        if seed % 2 == 0 && game.setup.luck() != Luck::NoGuess {
            game.board_options.rule = Rule::Classic;
        }
        if seed % 3 == 0 {
            game.origin = Origin::RETRY;
        }
        if seed % 7 == 0 {
            game.events.insert(0, Event(0, Input::Assist(Aid::Hint)));
        }
        let mut copy = game.clone();
        for format in [Format::Evf, Format::Json, Format::Rawvf, Format::Evfs] {
            copy = record(&written(&copy, format), &format!("copy.{format}"));
            assert_eq!(standing(&copy), standing(&game), "game {seed} as {format}");
        }
    }
}

#[test]
fn another_programs_evf_mode_is_written_as_it_was_read() {
    for mode in [0, 1, 2, 4, 5, 7, 8] {
        let copy = written(&record(&handmade::evf(mode), "-"), Format::Evf);
        assert_eq!(copy[8..10], [0, mode]);
    }
}

#[test]
fn an_earlier_releases_file_is_classic_if_its_first_click_was_no_opening() {
    for (column, rule) in [(2, Rule::Classic), (4, Rule::Opening)] {
        let header = "RawVF_Version: Rev6\nProgram: Flagstone\nWidth: 5\nHeight: 1";
        let game = format!("{header}\nBoard:\n*0000\n0 lc {column} 1\n0 lr {column} 1\n");
        assert_eq!(record(game.as_bytes(), "game.rawvf").first_click_rule(), rule);
    }
}

#[test]
fn the_first_click_rule_comes_back_even_where_the_board_does_not_show_it() {
    for format in [Format::Evf, Format::Rawvf] {
        for rule in [Rule::Classic, Rule::Opening] {
            for luck in [Luck::Random, Luck::Strict] {
                let setup = Setup::default().with_luck(luck);
                let mut game = Record::new(GameId(1), setup, Origin::FRESH, 2);
                game.board_options.rule = rule;
                let mut round = Round::new(game).unwrap();
                round.submit(0, Input::Act(Device::Keyboard, Action::Reveal, 0));
                assert_eq!(round.position()[0], Tile::Open(0), "either rule could give this");

                let copy = record(&written(round.record(), format), "-");
                assert_eq!((copy.first_click_rule(), copy.setup), (rule, setup), "{format}");
            }
        }
    }
}
