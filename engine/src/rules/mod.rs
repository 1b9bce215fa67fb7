//! The rules of Minesweeper, on any neighbour relation.

mod board;
mod grid;
mod minefield;

mod position;
mod setup;

pub use board::Board;
pub use grid::{Cell, Grid, Neighbours, Shape};
pub use minefield::{Action, Minefield, State};

pub use position::{Position, Start, Tile};
pub use setup::{Level, Logic, Luck, Setup};

/// Why a board cannot exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("each side must be from 1 to {max} cells")]
    Side { max: usize },
    #[error("only a cube has layers")]
    Layers,
    #[error("at most {max} mines fit")]
    Mines { max: usize },
    #[error("“{0}” does not describe a board")]
    Syntax(String),
}

/// Stores a type as its `Display` text, and validates it through `FromStr` on the way back.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(input)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
