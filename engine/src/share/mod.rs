//! Boards that people have in common: the daily challenge and share codes.
