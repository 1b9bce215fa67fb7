//! Races over a network.
