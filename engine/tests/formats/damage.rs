//! Bad files get an error, and never a panic.

use flagstone_engine::counters::Figures;
use flagstone_engine::formats::{self, Content, Format};
use flagstone_engine::play::{MAX_EVENTS, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Shape;
use strum::VariantArray;

use crate::games::{random_game, samples};
use crate::handmade::{self, RAWVF};

/// Small files of every format.
fn corpus() -> Vec<(String, Vec<u8>)> {
    let mut files = handmade::files();
    let game = Content::Replay(random_game(3, Shape::Square, false).record().clone());
    for &format in Format::VARIANTS {
        let is_file = format.is_replay() || [Format::Mbf, Format::Text].contains(&format);
        if is_file && format.is_writable() {
            let name = format!("ours.{}", format.extensions()[0]);
            files.push((name, formats::write(&game, format).unwrap()));
        }
    }
    files
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_that_are_cut_or_mutated_do_no_harm() {
    let small = samples().into_iter().filter(|sample| sample.bytes.len() < 20_000);
    let files: Vec<_> = small.map(|sample| (sample.name, sample.bytes)).collect();
    check_cuts(files.clone());
    check_mutations(files);
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, name: &str, cause: &str) {
    let error = formats::read(bytes.as_ref(), name, None).map(|read| read.0).unwrap_err();
    assert!(error.to_string().contains(cause), "{name}: {error}");
}

#[test]
fn a_file_that_is_cut_short_is_refused_unless_the_whole_game_is_left() {
    check_cuts(corpus());
}

fn check_cuts(files: Vec<(String, Vec<u8>)>) {
    for (name, bytes) in files.into_iter().filter(|file| !file.0.ends_with("txt")) {
        let figures = |bytes: &[u8]| {
            match formats::read(bytes, &name, None).ok()? {
                (_, Content::Replay(record)) => Some(Figures::of(&Round::new(record).unwrap())),
                // A board has no figures.
                _ => Some(Figures::default()),
            }
        };
        let whole = figures(&bytes);
        for length in (0..bytes.len()).step_by(1 + bytes.len() / 400 * 7) {
            // Text that is cut between two lines can be an honest, unfinished game.
            let between = |end: &u8| b"\r\n)".contains(end) && name.ends_with("rawvf");
            if !bytes[..length].last().is_some_and(between) {
                let part = figures(&bytes[..length]);
                assert!(part.is_none() || part == whole, "{name} cut to {length}");
            }
        }
    }
}

#[test]
fn each_fault_is_named() {
    assert_refused("", "a.avf", "empty");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.png", "any known format");
    assert_refused("**\n**", "a.txt", "at most 3 mines");
    assert_refused([1, 1, 0, 1, 0, 0], "a.mbf", "at most 0 mines");
    assert_refused([2, 2, 0, 1, 2, 0], "a.mbf", "damaged");
    assert_refused([2, 2, 0, 2, 1, 1, 1, 1], "a.mbf", "states 2 mines, but holds 1");
    assert_refused([255, 255, 255, 255, 0, 0], "a.mbf", "cut short");
    assert_refused([9, 0, 0], "a.evf", "unknown version");
    assert_refused(r#"{"version": 2}"#, "a.json", "newer release");
    let edited = |from, to| RAWVF.replace(from, to);
    assert_refused(edited("Width: 3", "Width: 9999999999"), "a.rawvf", "from 1 to 1000");
    assert_refused(edited("Width: 3\n", ""), "a.rawvf", "Width");
    assert_refused(edited("*00", "*0"), "a.rawvf", "line 9");
    assert_refused(edited("0.200 rc (8 8)", "0.200 rc (8 x)"), "a.rawvf", "line 16");
    assert_refused(edited("0.200 rc", "9.200 rc"), "a.rawvf", "line 17");
    assert_refused(RAWVF.split("2.400").next().unwrap(), "a.rawvf", "cut short");

    let mut moved = handmade::evf(0);
    let bitmap = moved.windows(3).position(|bytes| bytes == b"id\x80").unwrap() + 2;
    moved[bitmap] = 0x40;
    assert_refused(moved, "a.evf", "do not lead to its result");
}

#[test]
fn a_replay_with_endless_events_is_refused() {
    let (_, mut bytes) = handmade::files().swap_remove(0);
    bytes.pop();
    bytes.extend([1, 0, 10, 0, 0, 0, 0, 0].repeat(MAX_EVENTS));
    assert_refused(bytes, "a.evf", "too many events");
}

/// `MUTATIONS=10000` makes a longer run of it.
#[test]
fn mutated_files_are_refused_or_can_be_played_and_written() {
    check_mutations(corpus());
}

fn check_mutations(files: Vec<(String, Vec<u8>)>) {
    let rounds = std::env::var("MUTATIONS").map_or(150, |count| count.parse().unwrap());
    for (seed, (name, original)) in (0..).zip(files) {
        let rng = &mut Rng::new(seed);
        for _ in 0..rounds * 1000 / original.len().max(1000) {
            let mut bytes = original.clone();
            for _ in 0..=rng.below(4) {
                mutate(&mut bytes, rng);
            }
            let Ok((_, content)) = formats::read(&bytes, &name, None) else { continue };
            if let Content::Replay(record) = &content {
                let figures = Figures::of(&Round::new(record.clone()).unwrap());
                assert!(figures.bbbv_solved <= figures.bbbv);
            }
            let format = Format::VARIANTS[rng.below(Format::VARIANTS.len())];
            if let Ok(written) = formats::write(&content, format) {
                let name = format!("{name}.{}", format.extensions().first().unwrap_or(&"txt"));
                let (_, again) = formats::read(&written, &name, None).expect(&name);
                assert_eq!(again.board(), content.board(), "{name}");
            }
        }
    }
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // Half the changes fall in the header, where the sizes are.
    let reach = [bytes.len().min(128), bytes.len()][rng.below(2)];
    let start = rng.below(reach + 1);
    let end = bytes.len().min(start + [0, 1, 1, 1, 2, 9][rng.below(6)]);
    let new = match rng.below(8) {
        0 => vec![0; end - start],
        1 => vec![255; end - start],
        2 => Vec::new(),
        3 => ["9", "-", "2147483647", "4294967295", "1e99", "\n"][rng.below(6)].into(),
        4 => bytes[rng.below(start + 1)..start].iter().copied().take(24).collect(),
        _ => (start..end).map(|_| rng.below(256) as u8).collect(),
    };
    bytes.splice(start..end, new);
}
