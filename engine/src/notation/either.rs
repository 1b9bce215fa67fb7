//! Symbols such as `.`, which are a zero to some people and a covered cell to others.

use std::collections::BTreeSet;

use super::symbols::{Alphabet, Meaning, SHAPES};
use super::{Assumed, NotationError};
use crate::rules::{Grid, Position, Tile};
use crate::solver;

/// The position, with each such symbol read in the one way that it can be. `told` settles those
/// that the text does not.
pub fn settle(
    grid: Grid,
    symbols: &[char],
    count: Option<usize>,
    told: &Assumed,
) -> Result<(Position, Assumed), NotationError> {
    let alphabet = Alphabet::of_position(grid.shape());
    let mut tiles = Vec::from_iter(symbols.iter().map(|&symbol| alphabet.tile(symbol)));
    let mut candidates: BTreeSet<char> = symbols.iter().copied().collect();
    candidates.retain(|&symbol| alphabet.tile(symbol) == Tile::Covered);
    let shape_may_be_zero = candidates.len() > 1 && !tiles.contains(&Tile::Open(0));
    let (mut doubtful, mut plain): (Vec<char>, Vec<char>) =
        candidates.into_iter().partition(|&symbol| {
            alphabet.meaning(symbol) == Some(Meaning::Either)
                || (shape_may_be_zero && SHAPES.contains(symbol))
        });
    let mut assumed = Assumed::new();
    while !doubtful.is_empty() {
        let as_zero = |symbol: char| {
            Vec::from_iter(
                tiles
                    .iter()
                    .zip(symbols)
                    .map(|(&tile, &it)| if it == symbol { Tile::Open(0) } else { tile }),
            )
        };
        let fits = |symbol, count| {
            solver::analyse(&Position::from_tiles(grid, count, as_zero(symbol))).is_ok()
        };
        let touches_plain = |symbol| {
            let cells = (0..symbols.len()).filter(|&cell| symbols[cell] == symbol);
            cells.flat_map(|cell| grid.neighbours(cell)).any(|cell| plain.contains(&symbols[cell]))
        };
        let meaning = |symbol: char| match told.iter().find(|it| it.0 == symbol) {
            Some(&(_, tile)) => Some(tile),
            None if tiles.contains(&Tile::Open(0)) || !fits(symbol, None) => Some(Tile::Covered),
            None if !plain.is_empty() && !touches_plain(symbol) => Some(Tile::Open(0)),
            None => (count.is_some() && !fits(symbol, count)).then_some(Tile::Covered),
        };
        let found = doubtful.iter().find_map(|&symbol| Some((symbol, meaning(symbol)?)));
        let (symbol, tile) = found.ok_or(NotationError::Either { symbol: doubtful[0] })?;
        if tile.is_open() {
            tiles = as_zero(symbol)
        } else {
            plain.push(symbol)
        }
        doubtful.retain(|&other| other != symbol);
        assumed.push((symbol, tile));
    }
    Ok((Position::from_tiles(grid, count, tiles), assumed))
}
