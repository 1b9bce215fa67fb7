//! Tests of daily.
