//! Exact analysis of a position, and the players built on it.
