//! Replay and board files, and the figures of a game.
