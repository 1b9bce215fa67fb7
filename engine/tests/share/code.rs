//! A code gives back its board from any text, and a mistyped one gives none.

use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Grid};
use flagstone_engine::share::{CodeError, LaidBoard, MAX_TEXT_BYTES};

const SYMBOLS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn puzzle(grid: &str, mines: usize, seed: u64) -> LaidBoard {
    let (grid, rng): (Grid, _) = (grid.parse().unwrap(), &mut Rng::new(seed));
    let start = rng.below(grid.cells());
    LaidBoard { board: uniform(grid, mines, start, Rule::Opening, rng), start: Some(start) }
}

#[test]
fn every_board_comes_back() {
    let rng = &mut Rng::new(4);
    for seed in 0..600 {
        let [width, height, layers] = [32, 32, 8].map(|most| 1 + rng.below(most));
        let grid = match seed % 3 {
            0 => format!("square-{width}x{height}"),
            1 => format!("hex-{width}x{height}"),
            _ => format!("cube-{width}x{height}x{layers}"),
        };
        let cells = grid.parse::<Grid>().unwrap().cells();
        let mut puzzle = puzzle(&grid, rng.below(cells) >> rng.below(8), seed);
        puzzle.start = puzzle.start.filter(|_| seed % 5 > 0);
        assert_eq!(LaidBoard::find(&puzzle.code()), Ok(puzzle));
    }
}

#[test]
fn the_smallest_and_largest_boards_come_back_within_the_stated_length() {
    for (grid, mines) in [
        ("square-1x1", 0),
        ("square-1000x1000", 1),
        ("square-1000x1000", 206_250),
        ("hex-1000x1000", 999_999),
        ("cube-32x32x32", 3000),
    ] {
        let puzzle = puzzle(grid, mines, 1);
        assert!(puzzle.code().len() <= 240_030, "{grid}");
        assert!(LaidBoard::find(&puzzle.code()) == Ok(puzzle), "{grid}");
    }
}

#[test]
fn a_start_on_a_mine_is_left_out() {
    let layout = Board::from_mines("square-3x3".parse().unwrap(), [4]);
    assert_eq!(
        LaidBoard::find(&LaidBoard { board: layout, start: Some(4) }.code()).unwrap().start,
        None
    );
}

#[test]
fn a_code_survives_chat_and_mail() {
    let puzzle = puzzle("square-30x16", 99, 2);
    let code = puzzle.code();
    let broken = |width, with| {
        let lines = code.as_bytes().chunks(width).map(|line| std::str::from_utf8(line).unwrap());
        lines.collect::<Vec<_>>().join(with)
    };
    for text in [
        code.to_lowercase(),
        code.replace('-', ""),
        code.replace('-', "\u{a0}– "),
        code.replace('0', "O").replace('1', "l"),
        code.chars().filter_map(|c| char::from_u32(u32::from(c) + 0xfee0)).collect(),
        broken(1, " "),
        broken(3, "\u{200b}\u{ad}"),
        format!("\u{feff}“{code}”\r\n"),
        format!("Try this one:{code}and tell me your time. 42 s here, with 1 flag!"),
        format!("On Monday you wrote:\r\n> > {}\r\n> -- \r\nThanks", broken(37, "\r\n> > ")),
        format!("Subject: {code}\n\nThe NFL started late, so: `{code}`"),
    ] {
        assert_eq!(LaidBoard::find(&text).as_ref(), Ok(&puzzle), "{text}");
    }
}

#[test]
fn every_single_slip_is_refused() {
    for (grid, mines) in
        [("square-9x9", 10), ("square-30x16", 99), ("hex-5x4", 17), ("cube-6x6x6", 14)]
    {
        for seed in 0..4 {
            let whole = puzzle(grid, mines, seed).code().replace('-', "");
            let code: Vec<char> = whole.chars().collect();
            let refuse = |slip: &dyn Fn(&mut Vec<char>)| {
                let mut typed = code.clone();
                slip(&mut typed);
                let text: String = typed.iter().collect();
                // A stray letter before or after a whole code is text around it.
                // And an L passes for a 1.
                assert!(
                    text.replace('L', "1").contains(&whole.replace('L', "1"))
                        || LaidBoard::find(&text).is_err(),
                    "{text}"
                );
            };
            for at in 0..code.len() {
                for symbol in SYMBOLS.chars().chain(['U', '?']) {
                    refuse(&|typed| typed[at] = symbol);
                }
                SYMBOLS.chars().for_each(|symbol| refuse(&|typed| typed.insert(at, symbol)));
                (0..at).for_each(|other| refuse(&|typed| typed.swap(at, other)));
                refuse(&|typed| _ = typed.remove(at));
                refuse(&|typed| typed.truncate(at));
            }
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let [one, other] = [1, 2].map(|seed| puzzle("square-9x9", 10, seed).code());
    for (text, cause) in [
        (String::new(), CodeError::Missing),
        ("Flagstone Daily 2027-03-14".into(), CodeError::Missing),
        (one[..20].into(), CodeError::Mistyped),
        (format!("{}, or else {other}", &one[..20]), CodeError::Mistyped),
        (one.replace("FLST1", "FLST2"), CodeError::Newer),
        (format!("{one}\n{other}"), CodeError::Several),
        (" ".repeat(MAX_TEXT_BYTES) + &one, CodeError::TooLong),
    ] {
        assert_eq!(LaidBoard::find(&text), Err(cause));
    }
}

#[test]
fn random_symbols_are_never_a_board() {
    let rng = &mut Rng::new(9);
    for _ in 0..20_000 {
        // Mostly zeros, which make boards small enough to be read to their end.
        let pick = |_| SYMBOLS.as_bytes()[rng.below(32) * rng.below(2)] as char;
        let text = format!("FLST1{}", (0..60).map(pick).collect::<String>());
        assert_eq!(LaidBoard::find(&text), Err(CodeError::Mistyped), "{text}");
    }
}
