//! A grid as plain text, with numbered rows and columns.

use std::io::{self, Write};

use flagstone_engine::rules::{Cell, Grid};

use crate::present::gettext_f;

/// Each cell gets at least `width` columns, its gap included.
pub fn write(
    out: &mut impl Write,
    grid: Grid,
    width: usize,
    text: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let digits = |number: usize| number.to_string().len();
    let (margin, mut width) = (digits(grid.height()) + 1, width.max(digits(grid.width()) + 1));
    if grid.is_staggered() {
        width = width.next_multiple_of(2);
    }
    for first in (0..grid.cells()).step_by(grid.width()) {
        let (_, row, layer) = grid.coordinates(first);
        if row == 0 {
            if grid.is_layered() {
                writeln!(out, "{}", gettext_f("Layer {layer}", &[("layer", &(layer + 1))]))?;
            }
            let columns: String =
                (1..=grid.width()).map(|column| format!("{column:>width$}")).collect();
            writeln!(out, "{:margin$}{columns}", "")?;
        }
        let shift = if grid.is_staggered() && row % 2 == 1 { width / 2 } else { 0 };
        let cells: String =
            (first..first + grid.width()).map(|cell| format!("{:>width$}", text(cell))).collect();
        writeln!(out, "{:>margin$}{:shift$}{cells}", format!("{}|", row + 1), "")?;
    }
    Ok(())
}
