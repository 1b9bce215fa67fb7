//! Wording for daily.
