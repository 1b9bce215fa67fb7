//! Translated text that more than one front end shows.

pub mod analysis;
pub mod clicks;
pub mod coaching;
pub mod counters;
pub mod daily;
pub mod dates;
pub mod drills;
pub mod errors;
pub mod files;
pub mod help;
pub mod hints;
pub mod history;
pub mod lessons;
pub mod names;
pub mod neural;
pub mod page;
pub mod proof;
pub mod race;
pub mod result;
pub mod review;
pub mod status;
pub mod training;
pub mod wasted;

pub use crate::i18n::{Values, gettext, gettext_f, ngettext_f, printable, printable_json};
