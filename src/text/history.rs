//! Wording for history.
