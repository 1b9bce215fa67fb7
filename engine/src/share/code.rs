//! Share codes: a board as a line of letters and digits. `docs/daily.md` gives the format.
//!
//! A code says how long it is, so it can be read out of any text: only letters and digits count,
//! the mark shows where it begins, and whatever follows its checksum is ignored.

use unicode_normalization::UnicodeNormalization;

use super::LaidBoard;
use crate::Error;
use crate::rules::{Board, Cell, Grid, Shape};

/// What a code begins with. No word has these letters in a row, and the L keeps them out of a
/// code's own symbols.
const MARK: &str = "FLST";
/// The format's version, which is a code's first symbol.
const VERSION: u8 = 1;

/// Crockford's Base32, which leaves out the letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The bits that a symbol holds.
const SYMBOL_BITS: u32 = 5;
/// The symbols between two hyphens.
const GROUP_LEN: usize = 5;

/// The shapes in the order of their numbers in a code, each with the bits for its width, height and
/// layers.
const SHAPES: [(Shape, [u32; 3]); 3] =
    [(Shape::Square, [10, 10, 0]), (Shape::Hex, [10, 10, 0]), (Shape::Cube, [5, 5, 5])];

/// The most text that is searched: four times the longest code.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Why a text gives no board. It converts into [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum CodeError {
    /// Nothing in it begins like a code.
    #[error("there is no board code in this text")]
    Missing,
    /// A code's symbols do not match its checksum.
    #[error("the code is mistyped or incomplete")]
    Mistyped,
    /// A code has a version that this release does not know.
    #[error("the code is mistyped, or needs a newer release")]
    Newer,
    /// It has codes of different boards.
    #[error("there are several different codes in this text")]
    Several,
    /// It is longer than [`MAX_TEXT_BYTES`].
    #[error("the text is too long")]
    TooLong,
}

impl From<CodeError> for Error {
    fn from(error: CodeError) -> Self {
        Self::unreadable(error)
    }
}

impl LaidBoard {
    /// The share code. A start that is not a safe cell is left out.
    pub fn code(&self) -> String {
        let mut symbols = self.symbols();
        symbols.extend(checksum(&symbols));
        let mut code = format!("{MARK}{VERSION}");
        for group in symbols[1..].chunks(GROUP_LEN) {
            code.push('-');
            code.extend(group.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])));
        }
        code
    }

    /// A code's symbols up to its checksum.
    fn symbols(&self) -> Vec<u8> {
        let board = &self.board;
        let grid = board.grid();
        let mut out = BitWriter::default();
        out.put(VERSION.into(), SYMBOL_BITS);

        let shape_index = SHAPES.iter().position(|&(shape, _)| shape == grid.shape());
        let shape_index = shape_index.expect("every shape is listed");
        out.put(shape_index, 2);
        let (_, side_bits) = SHAPES[shape_index];
        let sides: [usize; 3] = grid.size().into();
        for (side, bits) in sides.into_iter().zip(side_bits) {
            out.put(side - 1, bits);
        }

        let start = self.start.filter(|&cell| board.number(cell).is_some());
        out.put(start.map_or(0, |cell| cell + 1), count_bits(grid));
        out.put(board.mine_count(), count_bits(grid));

        // Each gap between mines is a Rice code: its high part in unary, and then its low bits.
        let low_bits = low_bits(grid, board.mine_count());
        let mut next = 0;
        for mine in board.mines() {
            let gap = mine - next;
            for _ in 0..gap >> low_bits {
                out.put(0, 1);
            }
            out.put(1, 1);
            out.put(gap, low_bits);
            next = mine + 1;
        }
        out.symbols
    }

    /// The board whose code is somewhere in a text, in small letters or capitals, on any lines.
    ///
    /// # Errors
    /// Unless the text has the code of exactly one board, and no damaged code.
    pub fn find(text: &str) -> Result<Self, CodeError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(CodeError::TooLong);
        }
        // A Chinese or Japanese keyboard types full-width letters, which this makes plain.
        let letters = text.nfkc().filter(char::is_ascii_alphanumeric);
        let plain: String = letters.map(|letter| letter.to_ascii_uppercase()).collect();
        let mut found = None;
        for candidate in plain.split(MARK).skip(1) {
            let symbols: Vec<u8> = candidate.bytes().map_while(symbol).collect();
            let decoded = match symbols.first() {
                Some(&VERSION) => decode(&symbols).ok_or(CodeError::Mistyped)?,
                Some(2..=9) => return Err(CodeError::Newer),
                // Words can run together into the mark.
                _ => continue,
            };
            if found.as_ref().is_some_and(|earlier| *earlier != decoded) {
                return Err(CodeError::Several);
            }
            found = Some(decoded);
        }
        let Decoded { grid, start, mines } = found.ok_or(CodeError::Missing)?;
        Ok(Self { board: Board::from_mines(grid, mines), start })
    }
}

/// What a code says. It is not yet a board, because a text may repeat a huge board's short code
/// thousands of times.
#[derive(PartialEq)]
struct Decoded {
    grid: Grid,
    start: Option<Cell>,
    mines: Vec<Cell>,
}

/// The code that some symbols begin with, if it is sound.
fn decode(symbols: &[u8]) -> Option<Decoded> {
    let mut input = BitReader { symbols, offset: SYMBOL_BITS as usize };
    let (shape, [width_bits, height_bits, layer_bits]) = *SHAPES.get(input.take(2)?)?;
    let width = input.take(width_bits)? + 1;
    let height = input.take(height_bits)? + 1;
    let layers = input.take(layer_bits)? + 1;
    let grid = Grid::new(shape, width, height, layers).ok()?;
    let start = input.take(count_bits(grid))?.checked_sub(1);
    let count = input.take(count_bits(grid))?;
    if count >= grid.cells() {
        return None;
    }

    let low_bits = low_bits(grid, count);
    let mut mines = Vec::new();
    let mut next = 0;
    for _ in 0..count {
        while input.take(1)? == 0 && next < grid.cells() {
            next += 1 << low_bits;
        }
        let mine = next + input.take(low_bits)?;
        if mine >= grid.cells() {
            return None;
        }
        mines.push(mine);
        next = mine + 1;
    }

    let (body, rest) = symbols.split_at(input.offset.div_ceil(SYMBOL_BITS as usize));
    let is_start_safe = start.is_none_or(|cell| cell < grid.cells() && !mines.contains(&cell));
    if !is_start_safe || !rest.starts_with(&checksum(body)) {
        return None;
    }
    Some(Decoded { grid, start, mines })
}

/// A capital's or a digit's value. A letter that passes for a digit is read as that.
fn symbol(letter: u8) -> Option<u8> {
    let meant = match letter {
        b'O' => b'0',
        b'I' | b'L' => b'1',
        other => other,
    };
    ALPHABET.iter().position(|&known| known == meant).map(|value| value as u8)
}

/// The bits that hold any number from 0 to the number of cells.
fn count_bits(grid: Grid) -> u32 {
    grid.cells().ilog2() + 1
}

/// The Rice parameter of the gaps between mines. With it no board takes more than a bit a cell.
fn low_bits(grid: Grid, mines: usize) -> u32 {
    ((grid.cells() - mines) / mines.max(1)).max(1).ilog2()
}

/// The CRC-32 of some symbols, as symbols.
fn checksum(symbols: &[u8]) -> [u8; 7] {
    let sum = crc32fast::hash(symbols);
    [6, 5, 4, 3, 2, 1, 0].map(|place| (sum >> (place * SYMBOL_BITS)) as u8 % 32)
}

/// Packs numbers into symbols, high bit first.
#[derive(Default)]
struct BitWriter {
    symbols: Vec<u8>,
    /// The unused bits of the last symbol.
    room: u32,
}

impl BitWriter {
    /// Appends a number's lowest `bits` bits.
    fn put(&mut self, number: usize, bits: u32) {
        for place in (0..bits).rev() {
            if self.room == 0 {
                self.symbols.push(0);
                self.room = SYMBOL_BITS;
            }
            self.room -= 1;
            let last = self.symbols.len() - 1;
            self.symbols[last] |= ((number >> place) as u8 & 1) << self.room;
        }
    }
}

/// Takes numbers out of symbols, high bit first.
struct BitReader<'a> {
    symbols: &'a [u8],
    /// How many bits have been read.
    offset: usize,
}

impl BitReader<'_> {
    /// The number in the next so many bits. `None` if the symbols end first.
    fn take(&mut self, bits: u32) -> Option<usize> {
        const BITS: usize = SYMBOL_BITS as usize;
        let mut number = 0;
        for _ in 0..bits {
            let symbol = self.symbols.get(self.offset / BITS)?;
            let bit = (symbol >> (BITS - 1 - self.offset % BITS)) & 1;
            number = (number << 1) | usize::from(bit);
            self.offset += 1;
        }
        Some(number)
    }
}
