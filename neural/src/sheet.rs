//! What one pass takes and gives, and the ways in which it can be turned.

/// A board, or a part of one.
#[derive(Clone)]
pub struct Sheet {
    /// A code for each place, as [`Plane::codes`](crate::Plane::codes) gives them.
    pub codes: Vec<i32>,
    /// Layers, rows and columns.
    pub shape: [usize; 3],
    /// All its mines, marked or not. For a part of a board, its share of them.
    pub mines: f32,
    /// Whether the board is untouched, and the first cell will be an opening.
    pub promised: bool,
    /// Whether `mines` is a count to reason with, and not only a guide to the density.
    pub whole: bool,
}

/// What the network makes of a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opinion {
    /// The logarithm of the odds of a mine.
    pub log_odds: f32,
    /// How much it would like to guess here. Only the order matters.
    pub preference: f32,
}

/// One of the ways to turn a board that keep the neighbours of every grid.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// Whether the board is turned upside down.
    half_turn: bool,
    /// Whether rows become columns.
    transpose: bool,
}

impl Symmetry {
    pub const ALL: [Self; 4] = [
        Self { half_turn: false, transpose: false },
        Self { half_turn: true, transpose: true },
        Self { half_turn: true, transpose: false },
        Self { half_turn: false, transpose: true },
    ];

    /// The turned sheet, and for each place of the original, the place that it has gone to.
    pub fn apply(self, sheet: &Sheet) -> (Sheet, Vec<usize>) {
        let [layers, height, width] = sheet.shape;
        let mut turned = sheet.clone();
        let mut destinations = Vec::with_capacity(sheet.codes.len());
        for (place, &code) in sheet.codes.iter().enumerate() {
            let mut row = place / width % height;
            let mut column = place % width;
            if self.half_turn {
                row = height - 1 - row;
                column = width - 1 - column;
            }
            let layer_start = place - place % (width * height);
            let offset = if self.transpose { column * height + row } else { row * width + column };
            turned.codes[layer_start + offset] = code;
            destinations.push(layer_start + offset);
        }
        if self.transpose {
            turned.shape = [layers, width, height];
        }
        (turned, destinations)
    }
}
