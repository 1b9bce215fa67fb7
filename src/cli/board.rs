//! The options that choose a board.

use anyhow::{Result, anyhow, bail};
use flagstone_engine::rules::{Grid, Level, Luck, Setup, Shape};

use crate::store::Deal;
use crate::text::{gettext, names};

#[derive(clap::Args, Default, PartialEq)]
pub struct BoardArgs {
    #[arg(long, value_parser = level, conflicts_with_all = ["size", "mines"])]
    #[arg(help = gettext("A preset: beginner, intermediate or expert"))]
    level: Option<Level>,
    #[arg(long, value_name = "WxH", value_parser = size, requires = "mines")]
    #[arg(help = gettext("The size of a custom board"))]
    size: Option<Size>,
    #[arg(long, value_name = "N", requires = "size", allow_negative_numbers = true)]
    #[arg(help = gettext("The number of mines on a custom board"))]
    mines: Option<usize>,
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = gettext("With the first click, fixes where the mines are"))]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
struct Size(usize, usize);

fn level(text: &str) -> Result<Level> {
    text.trim().parse().map_err(|_| anyhow!(gettext("expected beginner, intermediate or expert")))
}

fn size(text: &str) -> Result<Size> {
    let sides: Result<Vec<usize>, _> =
        text.split(['x', 'X', '×', '*']).map(|side| side.trim().parse()).collect();
    match sides.as_deref() {
        Ok(&[width, height]) => Ok(Size(width, height)),
        _ => bail!(gettext("expected a size such as 30x16")),
    }
}

impl BoardArgs {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn setup(&self) -> Result<Setup> {
        let (shape, luck) = (Shape::Square, Luck::Random);
        let Some((Size(width, height), mines)) = self.size.zip(self.mines) else {
            return Ok(Setup::preset(shape, self.level.unwrap_or_default(), luck));
        };
        Grid::new(shape, width, height, 1)
            .and_then(|grid| Setup::new(grid, mines, luck))
            .map_err(|error| anyhow!(names::board_error(&error)))
    }

    pub fn deal(&self) -> Result<Deal> {
        let setup = self.setup()?;
        Ok(self.seed.map_or(Deal::Fresh(setup), |seed| Deal::Seeded(setup, seed)))
    }
}
