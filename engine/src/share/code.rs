//! Share codes: a board as a line of letters and digits. `docs/daily.md` gives the format.
//!
//! A code says how long it is, so it can be read out of any text: only letters and digits count,
//! the mark shows where it begins, and whatever follows its checksum is ignored.

use unicode_normalization::UnicodeNormalization;

use super::LaidBoard;
use crate::rules::{Board, Cell, Grid, Shape};

/// No word has these letters in a row, and the L keeps them out of a code's own symbols.
const MARK: &str = "FLST";
const VERSION: u8 = 1;

/// Crockford's Base32, which leaves out the letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SYMBOL_BITS: u32 = 5;
const GROUP: usize = 5;

/// In the order of their numbers in a code, with the bits for width, height and layers.
const SHAPES: [(Shape, [u32; 3]); 3] =
    [(Shape::Square, [10, 10, 0]), (Shape::Hex, [10, 10, 0]), (Shape::Cube, [5, 5, 5])];

/// The most text that is searched: four times the longest code.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("there is no board code in this text")]
    Missing,
    #[error("the code is mistyped or incomplete")]
    Mistyped,
    #[error("the code is mistyped, or needs a newer release")]
    Newer,
    #[error("there are several different codes in this text")]
    Several,
    #[error("the text is too long")]
    TooLong,
}

impl LaidBoard {
    /// The share code. A start cell that holds a mine is left out.
    pub fn code(&self) -> String {
        let (layout, grid) = (&self.board, self.board.grid());
        let mut out = Writer::default();
        out.put(VERSION.into(), SYMBOL_BITS);
        let shape =
            SHAPES.iter().position(|entry| entry.0 == grid.shape()).expect("all are listed");
        out.put(shape, 2);
        for (side, bits) in [grid.width(), grid.height(), grid.layers()].iter().zip(SHAPES[shape].1)
        {
            out.put(side - 1, bits);
        }
        let start = self.start.filter(|&cell| !layout.is_mine(cell));
        out.put(start.map_or(0, |cell| cell + 1), count_bits(grid));
        out.put(layout.mine_count(), count_bits(grid));
        let (low, mut next) = (low_bits(grid, layout.mine_count()), 0);
        for mine in layout.mines() {
            let gap = mine - std::mem::replace(&mut next, mine + 1);
            (0..gap >> low).for_each(|_| out.put(0, 1));
            out.put(1, 1);
            out.put(gap, low);
        }
        let mut symbols = out.symbols;
        symbols.extend(checksum(&symbols));

        let mut code = format!("{MARK}{VERSION}");
        for group in symbols[1..].chunks(GROUP) {
            code.push('-');
            code.extend(group.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])));
        }
        code
    }

    /// The board whose code is somewhere in a text.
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
            let contents = match symbols.first() {
                Some(&VERSION) => read(&symbols).ok_or(CodeError::Mistyped)?,
                Some(2..=9) => return Err(CodeError::Newer),
                // Words can run together into the mark.
                _ => continue,
            };
            if found.as_ref().is_some_and(|earlier| *earlier != contents) {
                return Err(CodeError::Several);
            }
            found = Some(contents);
        }
        let (grid, start, mines) = found.ok_or(CodeError::Missing)?;
        Ok(Self { board: Board::from_mines(grid, mines), start })
    }
}

/// The grid, start and mines that some symbols begin with, if they are sound.
fn read(symbols: &[u8]) -> Option<(Grid, Option<Cell>, Vec<Cell>)> {
    let mut input = Reader { symbols, at: SYMBOL_BITS as usize };
    let (shape, bits) = *SHAPES.get(input.take(2)?)?;
    let [width, height, layers] = bits.map(|bits| input.take(bits));
    let grid = Grid::new(shape, width? + 1, height? + 1, layers? + 1).ok()?;
    let start = input.take(count_bits(grid))?.checked_sub(1);
    let count = input.take(count_bits(grid)).filter(|&count| count < grid.cells())?;
    let (low, mut mines, mut next) = (low_bits(grid, count), Vec::new(), 0);
    for _ in 0..count {
        while input.take(1)? == 0 && next < grid.cells() {
            next += 1 << low;
        }
        next += input.take(low)? + 1;
        mines.push(Some(next - 1).filter(|&mine| mine < grid.cells())?);
    }
    let (body, rest) = symbols.split_at(input.at.div_ceil(SYMBOL_BITS as usize));
    let safe = |cell| cell < grid.cells() && !mines.contains(&cell);
    (rest.starts_with(&checksum(body)) && start.is_none_or(safe)).then_some((grid, start, mines))
}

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

fn checksum(symbols: &[u8]) -> [u8; 7] {
    let sum = crc32fast::hash(symbols);
    [6, 5, 4, 3, 2, 1, 0].map(|place| (sum >> (place * SYMBOL_BITS)) as u8 % 32)
}

/// Packs numbers into symbols, high bit first.
#[derive(Default)]
struct Writer {
    symbols: Vec<u8>,
    /// The unused bits of the last symbol.
    room: u32,
}

impl Writer {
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

struct Reader<'a> {
    symbols: &'a [u8],
    /// In bits.
    at: usize,
}

impl Reader<'_> {
    fn take(&mut self, bits: u32) -> Option<usize> {
        const BITS: usize = SYMBOL_BITS as usize;
        (0..bits).try_fold(0, |number, _| {
            let bit = self.symbols.get(self.at / BITS)? >> (BITS - 1 - self.at % BITS) & 1;
            self.at += 1;
            Some(number << 1 | usize::from(bit))
        })
    }
}
