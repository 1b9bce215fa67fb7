//! Wording for files.
