//! The kinds of file, and what each can hold.

use strum::VariantArray;

use super::FileError;
use crate::rules::{Grid, Shape};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// Our own replay: a [`Record`](crate::play::Record).
    Json,
    Avf,
    Evf,
    Mvf,
    Rawvf,
    Rmv,
    Evfs,
    Mbf,
    Text,
    /// JSMinesweeper's position.
    Mine,
    /// Metasweeper's board or position as text, and as a list of rows.
    Board,
    Array,
    /// JSMinesweeper's to a position, or a ZiNi calculator's to a board.
    Link,
    Tatham,
    /// MBF as hexadecimal text.
    Hex,
    /// Our own share code.
    Code,
}

impl Format {
    /// Without the dot. The first is the usual one. Texts that are only pasted have none.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Json => &["flagstone", "json"],
            Self::Avf => &["avf"],
            Self::Evf => &["evf"],
            Self::Mvf => &["mvf"],
            Self::Rawvf => &["rawvf"],
            Self::Rmv => &["rmv"],
            Self::Mbf => &["mbf", "abf"],
            Self::Text => &["txt"],
            Self::Evfs => &["evfs"],
            Self::Mine => &["mine"],
            Self::Board => &["board"],
            Self::Array | Self::Link | Self::Tatham | Self::Hex | Self::Code => &[],
        }
    }

    /// Whether it holds moves, and not only a board.
    pub fn is_replay(self) -> bool {
        matches!(
            self,
            Self::Json | Self::Avf | Self::Evf | Self::Mvf | Self::Rawvf | Self::Rmv | Self::Evfs
        )
    }

    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Avf | Self::Mvf | Self::Rmv)
    }

    /// Why a board of this grid cannot be written, if it cannot.
    pub fn check(self, grid: Grid) -> Result<(), FileError> {
        let max = u8::MAX.into();
        match self {
            _ if !self.is_writable() => Err(FileError::ReadOnly(self)),
            Self::Json | Self::Text | Self::Code => Ok(()),
            _ if grid.shape() != Shape::Square => Err(FileError::NotSquare(self)),
            Self::Evf | Self::Evfs | Self::Mbf | Self::Hex
                if grid.width().max(grid.height()) > max =>
            {
                Err(FileError::TooLarge { format: self, max })
            }
            _ => Ok(()),
        }
    }

    /// By the extension of a file's name or path, in either letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
        Self::VARIANTS.iter().copied().find(|format| format.extensions().contains(&&*extension))
    }
}
