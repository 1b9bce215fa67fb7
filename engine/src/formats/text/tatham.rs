//! The game IDs of Simon Tatham's Mines.

use data_encoding::HEXLOWER_PERMISSIVE;

use super::Found;
use crate::formats::bytes::square;
use crate::formats::{Content, FileError};
use crate::rules::{Board, Cell, Grid};
use crate::share::LaidBoard;

pub(super) fn read(word: &str) -> Found {
    // The puzzle's web page has an ID after its address.
    let id = word.rsplit_once(".html#").map_or(word, |(_, id)| id);
    id.starts_with(|it: char| it.is_ascii_digit()).then_some(())?;
    let id = id.to_lowercase().replace("%23", "#").replace("%3a", ":").replace("%2c", ",");
    let (head, rest) = id.split_at(id.find([':', '#'])?);
    let number =
        |text: &str| text.split(|it: char| !it.is_ascii_digit()).next()?.parse::<usize>().ok();
    let after_width = head.trim_start_matches(|it: char| it.is_ascii_digit());
    let (width, stated) = (number(head)?, after_width.strip_prefix('x').and_then(number));
    let is_seed = rest.strip_prefix(":r").is_some_and(|rest| number(rest).is_some())
        || (rest.starts_with('#') && head.contains('n'));
    if !head.chars().all(|it| it.is_ascii_alphanumeric()) || (rest.starts_with('#') && !is_seed) {
        return None;
    } else if is_seed {
        return Some(Err(FileError::Seed));
    }
    let (start, data) = match rest[1..].splitn(3, ',').collect::<Vec<_>>()[..] {
        [column, row, data] => (Some((column.parse().ok()?, row.parse().ok()?)), data),
        _ => (None, &rest[1..]),
    };
    let (digits, height) = (data.strip_prefix(['m', 'u']).unwrap_or(data), stated.unwrap_or(width));
    // A time of day or a row's label has a colon too.
    let is_whole = Some(digits.len()) == width.checked_mul(height).map(|cells| cells.div_ceil(4));
    let is_id = (is_whole && digits.len() > 3 && height > 3)
        || ((stated.is_some() || start.is_some()) && (is_whole || digits.len() > 3));
    (is_id && digits.chars().all(|it| it.is_ascii_alphanumeric())).then(|| {
        let grid = square(width, height)?;
        is_whole.then_some(()).ok_or(FileError::Truncated)?;
        let padded = format!("{digits}{}", "0".repeat(digits.len() % 2));
        let mut bitmap =
            HEXLOWER_PERMISSIVE.decode(padded.as_bytes()).map_err(|_| FileError::Damaged)?;
        if data.starts_with('m') {
            [true, false].into_iter().for_each(|second| mask(&mut bitmap, grid, second));
        }
        let layout = Board::from_bitmap(grid, &bitmap).ok_or(FileError::Damaged)?;
        let cell = |(column, row)| {
            grid.cell(column, row, 0)
                .filter(|&cell| !layout.is_mine(cell))
                .ok_or(FileError::Damaged)
        };
        Ok(Content::Board(LaidBoard { start: start.map(cell).transpose()?, board: layout }))
    })
}

/// Mixes one half of a bitmap with hashes of the other.
fn mask(bitmap: &mut [u8], grid: Grid, second: bool) {
    let (a, b) = bitmap.split_at_mut(bitmap.len() / 2);
    let (target, source) = if second { (b, a) } else { (a, b) };
    let start = sha1_smol::Sha1::from(source);
    let stream = (0_u32..).flat_map(|counter| {
        let mut hash = start.clone();
        hash.update(counter.to_string().as_bytes());
        hash.digest().bytes()
    });
    target.iter_mut().zip(stream).for_each(|(byte, noise)| *byte ^= noise);
    bitmap[bitmap.len() - 1] &= 0xff << (8 * bitmap.len() - grid.cells());
}

/// It is masked, so that it gives no mine away at a glance.
pub fn write(layout: &Board, start: Option<Cell>) -> String {
    let (grid, mut bitmap) = (layout.grid(), layout.bitmap());
    [false, true].into_iter().for_each(|second| mask(&mut bitmap, grid, second));
    let start = start.filter(|&cell| !layout.is_mine(cell)).map(|cell| grid.coordinates(cell));
    let start = start.map(|(column, row, _)| format!("{column},{row},")).unwrap_or_default();
    format!(
        "{}x{}:{start}m{}",
        grid.width(),
        grid.height(),
        &HEXLOWER_PERMISSIVE.encode(&bitmap)[..grid.cells().div_ceil(4)]
    )
}
