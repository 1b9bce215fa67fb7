//! A dialog.
