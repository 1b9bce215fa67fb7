//! Replays, boards and positions in files and texts, ours and other programs'.
//!
//! [`Replay`], [`Board::parse`](crate::Board::parse) and
//! [`Position::parse`](crate::Position::parse) are the short ways in. [`read()`] takes a file of
//! any kind and says what it holds, and [`write()`] is its inverse.
//!
//! # Adding a format
//!
//! 1. Write a file in this folder, or in `text/` for a text that people paste. It has the reader,
//!    any writer, and a `CODEC` constant that names them and the extensions. `mbf.rs` is the
//!    shortest example. A replay's reader feeds a `Recording`, as `rmv.rs` does. Add its `mod`
//!    line.
//! 2. Add a variant to [`Format`], in `format.rs`.
//! 3. Add its arm to `Format::codec`, in `registry.rs`. That is the engine's only `match` on a
//!    format, and it does not compile without the arm.
//!
//! Detection, `inspect`, `convert` and import then know the format. The application has one more
//! `match`, which gives the format its translated name, in `src/present/files.rs`. A replay that
//! should open from a file manager also needs a MIME type in `data/`.

mod avf;
mod bytes;
mod caveat;
mod codec;
mod content;
mod credits;
mod error;
mod evf;
mod evfs;
mod format;
mod identity;
mod json;
mod mbf;
mod mvf;
mod notes;
mod parse;
mod plain;
mod rawvf;
mod read;
mod recording;
mod registry;
mod replay;
mod rmv;
mod stroke;
mod text;
mod write;

pub use caveat::Caveat;
pub use content::Content;
pub use error::FileError;
pub use format::Format;
pub use identity::is_same_game;
pub use read::read;
pub use replay::{Move, PathPoint, Replay};
pub use write::write;

pub use crate::decode::Region;
