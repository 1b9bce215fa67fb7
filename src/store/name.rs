//! Players' names as they are stored.

use flagstone_engine::play::{MAX_NAME_CHARS, tidy_name};

/// A name from a file, a database or the settings, as it may be shown and kept.
pub fn clean_name(name: &str) -> String {
    tidy_name(name, MAX_NAME_CHARS).unwrap_or_default()
}
