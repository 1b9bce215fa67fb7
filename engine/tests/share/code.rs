//! A code gives back its board from any text, and a mistyped one gives none.

use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Grid};
use flagstone_engine::share::{CodeError, LaidBoard, MAX_TEXT_BYTES};

const SYMBOLS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn laid_board(grid: &str, mines: usize, seed: u64) -> LaidBoard {
    let grid: Grid = grid.parse().unwrap();
    let rng = &mut Rng::new(seed);
    let start = rng.below(grid.cells());
    LaidBoard { board: uniform(grid, mines, start, Rule::Opening, rng), start: Some(start) }
}

#[test]
fn every_board_comes_back() {
    let rng = &mut Rng::new(4);
    for seed in 0..600 {
        let [width, height, layers] = [32, 32, 8].map(|max| 1 + rng.below(max));
        let grid = match seed % 3 {
            0 => format!("square-{width}x{height}"),
            1 => format!("hex-{width}x{height}"),
            _ => format!("cube-{width}x{height}x{layers}"),
        };
        let cells = grid.parse::<Grid>().unwrap().cells();
        let mut laid = laid_board(&grid, rng.below(cells) >> rng.below(8), seed);
        if seed % 5 == 0 {
            laid.start = None;
        }
        assert_eq!(LaidBoard::find(&laid.code()), Ok(laid));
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
        let laid = laid_board(grid, mines, 1);
        assert!(laid.code().len() <= 240_030, "{grid}");
        assert!(LaidBoard::find(&laid.code()) == Ok(laid), "{grid}");
    }
}

#[test]
fn a_start_on_a_mine_is_left_out() {
    let board = Board::from_mines("square-3x3".parse().unwrap(), [4]);
    assert_eq!(LaidBoard::find(&LaidBoard { board, start: Some(4) }.code()).unwrap().start, None);
}

#[test]
fn a_code_survives_chat_and_mail() {
    let laid = laid_board("square-30x16", 99, 2);
    let code = laid.code();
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
        assert_eq!(LaidBoard::find(&text).as_ref(), Ok(&laid), "{text}");
    }
}

/// Every text that one wrong, added, swapped or missing letter, or a cut, makes of a code.
fn slips(code: &str) -> Vec<String> {
    let mut slips = Vec::new();
    for index in 0..code.len() {
        let before = &code[..index];
        let from = &code[index..];
        let after = &code[index + 1..];
        for symbol in SYMBOLS.chars().chain(['U', '?']) {
            slips.push(format!("{before}{symbol}{after}"));
        }
        for symbol in SYMBOLS.chars() {
            slips.push(format!("{before}{symbol}{from}"));
        }
        for other in 0..index {
            let mut swapped = code.as_bytes().to_vec();
            swapped.swap(index, other);
            slips.push(String::from_utf8(swapped).unwrap());
        }
        slips.push(format!("{before}{after}"));
        slips.push(before.to_owned());
    }
    slips
}

#[test]
fn every_single_slip_is_refused() {
    for (grid, mines) in
        [("square-9x9", 10), ("square-30x16", 99), ("hex-5x4", 17), ("cube-6x6x6", 14)]
    {
        for seed in 0..4 {
            let code = laid_board(grid, mines, seed).code().replace('-', "");
            for text in slips(&code) {
                // A stray letter before or after a whole code is only text around it, and an L
                // passes for a 1.
                let is_intact = text.replace('L', "1").contains(&code.replace('L', "1"));
                assert!(is_intact || LaidBoard::find(&text).is_err(), "{text}");
            }
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let [one, other] = [1, 2].map(|seed| laid_board("square-9x9", 10, seed).code());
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
