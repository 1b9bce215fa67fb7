//! What a tool maker gets from a `Replay`, and from parsing a board or a position.

use flagstone_engine::counters::Counter;
use flagstone_engine::formats::{Caveat, FileError, Format, Region, Replay};
use flagstone_engine::notation::Given;
use flagstone_engine::play::{
    Aid, Button, Device, Event, Input, OnMine, Options, Origin, Point, Record, Round, Stakes,
};
use flagstone_engine::rules::{Action, Shape, State, Tile};
use flagstone_engine::{Board, Error, Luck, Position, Rule};
use jiff::tz::{TimeZone, offset};
use strum::VariantArray;

use crate::games::{random_game, real_replays};
use crate::handmade::RAWVF;
use crate::support::{layout, round_on, shared_lines};

const WRITTEN: [Format; 3] = [Format::Json, Format::Evf, Format::Rawvf];

#[track_caller]
fn read(bytes: &[u8]) -> Replay {
    Replay::read(bytes, "").unwrap().remove(0)
}

fn reveal(ms: u32, cell: usize) -> Event {
    Event(ms, Input::Act(Device::Keyboard, Action::Reveal, cell))
}

/// A ranked game with the classic first click, that is won in a second, by two reveals.
fn won() -> Record {
    let mut record = round_on(layout("*.. ..."), Options::default()).into_record();
    record.board_options.rule = Rule::Classic;
    record.events = vec![reveal(0, 2), reveal(1000, 3)];
    record
}

/// The reasons why a ranking would refuse a game.
fn caveats(game: &Replay) -> Vec<Caveat> {
    let caveats = game.caveats();
    assert_eq!(game.is_clean(), caveats.is_empty());
    caveats
}

#[test]
fn help_a_known_board_a_pause_an_aid_and_a_sparing_rule_show_in_every_export() {
    let edited = |edit: fn(&mut Record)| {
        let mut record = won();
        edit(&mut record);
        record
    };
    let under = |luck| {
        let mut record = won();
        record.setup = record.setup.with_luck(luck);
        record
    };
    let paused = edited(|record| {
        record.events.insert(1, Event(500, Input::Pause));
        record.events.insert(2, Event(500, Input::Resume));
    });
    let hinted = edited(|record| record.events.insert(1, Event(9, Input::Assist(Aid::Hint))));
    let by_computer =
        edited(|record| record.events[1].1 = Input::Act(Device::Computer, Action::Reveal, 3));
    for (record, expected) in [
        (won(), &[][..]),
        (hinted, &[Caveat::Assisted]),
        (by_computer, &[Caveat::Assisted]),
        (edited(|record| record.origin = Origin::RETRY), &[Caveat::KnownBoard]),
        (edited(|record| record.origin = Origin::SEED), &[Caveat::KnownBoard]),
        (paused, &[Caveat::Paused]),
        (edited(|record| record.options.auto_flag = true), &[Caveat::Aided]),
        (edited(|record| record.board_options.rule = Rule::Opening), &[Caveat::Opening]),
        (under(Luck::NoGuess), &[Caveat::Luck(Luck::NoGuess)]),
        (under(Luck::Forgiving), &[Caveat::Luck(Luck::Forgiving)]),
        (under(Luck::Strict), &[Caveat::Luck(Luck::Strict)]),
    ] {
        let game = Replay::from_record(record).unwrap();
        assert_eq!(caveats(&game), expected);
        for format in WRITTEN {
            let copy = read(&game.write(format).unwrap());
            assert_eq!(caveats(&copy), expected, "{format}");
            assert!(copy.won && copy.seconds == 1.0, "{format}");
        }
    }
}

#[test]
fn a_board_that_was_picked_for_its_3bv_is_not_clean() {
    let mut record = won();
    record.board_options.bbbv = Some((1, 2));
    assert_eq!(caveats(&read(&record.to_json())), [Caveat::ChosenBbbv]);
}

#[test]
fn a_game_whose_mines_only_freeze_is_not_clean_and_only_json_holds_a_hit() {
    let mut record = won();
    record.origin = Origin::new("match", Stakes::Competitive).unwrap();
    record.on_mine = OnMine::Freeze;
    let unhurt = Replay::from_record(record.clone()).unwrap();
    assert_eq!(caveats(&read(&unhurt.write(Format::Json).unwrap())), [Caveat::MinesFreeze]);

    record.events = vec![reveal(0, 2), reveal(100, 0), reveal(6000, 3)];
    let hurt = Replay::from_record(record).unwrap();
    let copy = read(&hurt.write(Format::Json).unwrap());
    assert!(copy.won && copy.freezes_on_mine() && !copy.is_clean());
    for format in [Format::Evf, Format::Rawvf] {
        assert!(matches!(hurt.write(format), Err(FileError::Survived(_))));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn other_programs_games_have_their_standing_their_path_and_their_counters() {
    let known = shared_lines("replays/counters.jsonl");
    for sample in real_replays() {
        let name = sample.name;
        let game = Replay::read(&sample.bytes, &name).unwrap().remove(0);
        let expected: &[_] = match name.as_str() {
            // This one's header says “Mode: upk”.
            "raw-rev3-custom-30x16.rawvf" => &[Caveat::KnownBoard],
            // This one has mode 5, and the next two have mode 10.
            "meta-v3-beginner-01-nf-utf8.evf" => &[Caveat::Luck(Luck::NoGuess), Caveat::Opening],
            "meta-v4-custom-60x36.evf" | "meta-v4-custom-8x8-loss.evf" => {
                &[Caveat::Luck(Luck::Forgiving)]
            }
            _ => &[],
        };
        assert_eq!(caveats(&game), expected, "{name}");
        assert!(game.path().map(|at| at.seconds).is_sorted(), "{name}");
        assert_eq!(game.path().last().unwrap().seconds, game.seconds, "{name}");
        assert!(game.program().is_some() || name.ends_with("rawvf"), "{name}");
        let Some(line) = known.iter().find(|line| line["file"] == name) else { continue };
        for (counter, value) in game.counters() {
            if let Some(expected) = line[counter.to_string()].as_f64() {
                assert!((value.unwrap() - expected).abs() < 2e-6, "{name}: {counter}");
            }
        }
    }
}

#[test]
fn a_replay_gives_what_its_file_says() {
    let file = RAWVF.replace("Player:", "Program: Sweeper\nVersion: 2\nCountry: NZ\nPlayer:");
    let game = read(file.as_bytes());
    assert_eq!((game.program(), game.country()), (Some("Sweeper 2"), Some("NZ")));
    assert_eq!(game.date().unwrap().as_second(), 1_700_000_000);
    assert_eq!((game.state(), game.clicks, game.figures().ms), (State::Won, [2, 1, 1], 2500));

    let moves: Vec<_> =
        game.moves().map(|(made, _)| (made.seconds, made.action, made.cell)).collect();
    let expected = [
        (0.0, Action::Reveal, 3),
        (0.2, Action::Flag, 0),
        (0.7, Action::Chord, 3),
        (2.5, Action::Reveal, 2),
    ];
    assert_eq!(moves, expected);

    let path: Vec<_> = game.path().map(|at| (at.seconds, at.point, at.is_press)).collect();
    assert_eq!(path[..2], [(-0.05, Point(50, 150), true), (0.0, Point(50, 150), false)]);
    assert_eq!(path.len(), 9);

    let counters = game.counters();
    assert_eq!(counters.len(), Counter::VARIANTS.len() - 1);
    assert!(counters.iter().all(|&(counter, value)| game.counter(counter) == value));
    assert!(game.board.counters().iter().all(|counter| counters.contains(counter)));
    assert_eq!(game.counter(Counter::FewestClicks), Some(game.board.fewest_clicks().clicks as f64));
}

#[test]
fn a_right_press_that_flags_around_a_number_is_a_move_on_that_number() {
    let mut round = round_on(layout("..*."), Options { flag_chord: true, ..Options::default() });
    round.submit(0, reveal(0, 0).1);
    round.submit(10, Input::Press(Button::Right, Point(150, 50)));
    let (last, _) = Replay::from_round(&round).unwrap().moves().last().unwrap();
    assert_eq!((last.action, last.cell), (Action::Flag, 1));
}

#[test]
fn any_game_that_was_played_makes_a_replay() {
    for (seed, &shape) in (0..90).zip(Shape::VARIANTS.iter().cycle()) {
        let round: Round = random_game(seed, shape, false);
        let game = Replay::from_round(&round).unwrap();
        assert_eq!(game.record(), round.record());
        assert_eq!(game.moves().count(), round.moves() as usize);
        assert_eq!(game.counter(Counter::Seconds), Some(game.seconds));
        let json = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<Replay>(&json).unwrap(), game);
        for &format in Format::VARIANTS {
            let holds_it = format.check(game.board.grid()).is_ok() && format != Format::Mine;
            assert_eq!(game.write(format).is_ok(), holds_it, "game {seed} as {format}");
        }
    }
}

#[test]
fn a_record_that_makes_no_game_is_an_error() {
    let no_mines = Record::new(won().id, won().setup, Origin::FRESH, 0);
    assert!(matches!(Replay::from_record(no_mines), Err(FileError::NoMines)));

    let mut off_board = won();
    off_board.events.push(reveal(2000, usize::MAX));
    assert!(serde_json::from_slice::<Replay>(&off_board.to_json()).is_err());
    assert!(matches!(Replay::from_record(off_board), Err(FileError::Record(_))));

    let mut unplayed = won();
    unplayed.events.clear();
    unplayed.started = Some(i64::MAX);
    let game = Replay::from_record(unplayed).unwrap();
    assert_eq!((game.moves().count(), game.path().count(), game.date()), (0, 0, None));
    assert!(game.counters().contains(&(Counter::Ioe, None)));
    assert!(matches!(game.write(Format::Evf), Err(FileError::NoMoves)));

    assert_eq!(Replay::read(b"*.\n..", ""), Err(Error::Unreadable("it has no moves".into())));
    assert!(Replay::read(&vec![b' '; 65 << 20], "").unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn a_short_name_is_read_by_the_given_region_and_by_none_otherwise() {
    let file = b"Player: \xc0\xee\xcb\xc4\nWidth: 2\nHeight: 1\nBoard:\n*0\n0 lc 2 1\n0 lr 2 1\n";
    let player = |locale| {
        let given = Given { region: Region::from_locale(locale), ..Given::default() };
        Replay::read_with(file, "a.rawvf", given).unwrap().remove(0).player.unwrap()
    };
    assert_eq!(player("zh_CN.UTF-8"), "李四");
    assert_ne!(player("ru_RU.UTF-8"), "李四");
    assert_eq!(Replay::read(file, "a.rawvf").unwrap()[0].player, Some(player("C")));
    for locale in ["", "C.UTF-8", "zh", "zh_", "es_419", "x_é"] {
        assert_eq!(Region::from_locale(locale), Given::default().region, "{locale}");
    }
}

#[test]
fn a_date_with_no_time_zone_is_in_the_given_one_and_in_utc_otherwise() {
    let file = RAWVF.replace("20Z", "20");
    assert_eq!(read(file.as_bytes()).date().unwrap().as_second(), 1_700_000_000);
    let given = Given { time_zone: Some(TimeZone::fixed(offset(1))), ..Given::default() };
    let game = Replay::read_with(file.as_bytes(), "", given).unwrap().remove(0);
    assert_eq!(game.date().unwrap().as_second(), 1_700_000_000 - 3600);
}

#[test]
fn boards_and_positions_are_read_back_from_their_display() {
    for (seed, &shape) in (0..60).zip(Shape::VARIANTS.iter().cycle()) {
        let round = random_game(seed, shape, true);
        let board = round.record().board.clone().unwrap();
        assert_eq!(board.to_string().parse::<Board>(), Ok(board));
        let position = round.position().plain();
        assert_eq!(position.to_string().parse::<Position>(), Ok(position));
    }
    assert_eq!(Position::parse("F1\n##", Some(1)).unwrap()[0], Tile::Flag);
    assert!(Position::parse("Mines: 2\n#1\n##", Some(1)).is_err());
    assert!(Position::parse("*.\n..", None).is_err() && Board::parse("#1\n##").is_err());
}
