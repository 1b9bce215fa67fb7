//! A finished game, graded move by move.
