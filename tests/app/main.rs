//! The built program, used as a player or a script would use it.

mod cli;
mod coach;
mod desktop;
mod home;
mod mouse;
mod persistence;
mod screen;
mod solver;
mod window;
