//! What one pass takes and gives, and the ways in which it can be turned.

/// A board, or a part of one.
#[derive(Clone)]
pub struct Sheet {
    pub codes: Vec<i32>,
    /// Layers, rows and columns.
    pub shape: [usize; 3],
    /// All its mines, marked or not. For a part of a board, its share of them.
    pub mines: f32,
    /// It is untouched, and the first cell will be an opening.
    pub promised: bool,
    pub whole: bool,
}

/// What the network makes of a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opinion {
    pub log_odds: f32,
    pub preference: f32,
}

/// One of the ways to turn a board that keep the neighbours of every grid.
#[derive(Clone, Copy)]
pub struct Turn {
    half: bool,
    /// Rows become columns.
    swap: bool,
}

impl Turn {
    pub const ALL: [Self; 4] = [
        Self { half: false, swap: false },
        Self { half: true, swap: true },
        Self { half: true, swap: false },
        Self { half: false, swap: true },
    ];

    /// The turned sheet, and where each place of the first has gone.
    pub fn apply(self, sheet: &Sheet) -> (Sheet, Vec<usize>) {
        let (Self { half, swap }, [layers, height, width]) = (self, sheet.shape);
        let mirror = |at: usize, side: usize| if half { side - 1 - at } else { at };
        let goes = |place: usize| {
            let row = mirror(place / width % height, height);
            let column = mirror(place % width, width);
            let layer = place - place % (width * height);
            layer + if swap { column * height + row } else { row * width + column }
        };
        let places: Vec<usize> = (0..sheet.codes.len()).map(goes).collect();
        let mut turned = sheet.clone();
        places.iter().zip(&sheet.codes).for_each(|(&place, &code)| turned.codes[place] = code);
        if swap {
            turned.shape = [layers, width, height];
        }
        (turned, places)
    }
}
