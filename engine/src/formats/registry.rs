//! Which file reads and writes each format, and what follows from that.

use strum::VariantArray;

use super::codec::{Codec, ReadFn, WriteFn};
use super::{FileError, Format, avf, evf, evfs, json, mbf, mvf, rawvf, rmv, text};
use crate::rules::Grid;

impl Format {
    pub(super) fn codec(self) -> Codec {
        match self {
            Self::Json => json::CODEC,
            Self::Avf => avf::CODEC,
            Self::Evf => evf::CODEC,
            Self::Mvf => mvf::CODEC,
            Self::Rawvf => rawvf::CODEC,
            Self::Rmv => rmv::CODEC,
            Self::Evfs => evfs::CODEC,
            Self::Mbf => mbf::CODEC,
            Self::Text => text::typed::CODEC,
            Self::Mine => text::mine::CODEC,
            Self::Board => text::board::CODEC,
            Self::Array => text::array::CODEC,
            Self::Link => text::link::CODEC,
            Self::Tatham => text::tatham::CODEC,
            Self::Hex => text::hex::CODEC,
            Self::Code => text::code::CODEC,
        }
    }

    /// The format of a file's name or path, by its extension in either letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let (_stem, extension) = name.rsplit_once('.')?;
        let extension = extension.to_ascii_lowercase();
        let mut formats = Self::VARIANTS.iter().copied();
        formats.find(|format| format.extensions().contains(&extension.as_str()))
    }

    /// Its extensions without the dot, the usual one first. A text that is only pasted has none.
    pub fn extensions(self) -> &'static [&'static str] {
        self.codec().extensions
    }

    /// Whether it holds moves, and not only a board or a position.
    pub fn is_replay(self) -> bool {
        match self.codec().reader {
            ReadFn::Game(_) | ReadFn::TextGame(_) | ReadFn::Games(_) => true,
            ReadFn::Board(_) | ReadFn::Pasted { .. } => false,
        }
    }

    /// Whether it can be written as well as read.
    pub fn is_writable(self) -> bool {
        !matches!(self.codec().writer, WriteFn::None)
    }

    /// Checks that a board of this grid can be written in it.
    ///
    /// # Errors
    /// [`FileError::ReadOnly`], [`FileError::NotSquare`] or [`FileError::TooLarge`].
    pub fn check(self, grid: Grid) -> Result<(), FileError> {
        if !self.is_writable() {
            return Err(FileError::ReadOnly(self));
        }
        self.codec().grids.check(self, grid)
    }
}
