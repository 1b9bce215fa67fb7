//! Races over real sockets on loopback, and against ghosts.

mod discovery;
mod ghosts;
mod guards;
mod namespace;
mod proxy;
mod rejoin;
mod room;
mod rules;
mod support;
