//! The built program, used as a player or a script would use it.

mod attention;
mod cli;
mod coach;
mod daily;
mod desktop;
mod drills;
mod endurance;
mod exchange;
mod files;
mod grids;
mod history;
mod home;
mod mouse;
mod neural;
mod persistence;
mod portal;
mod race;
mod reader;
mod replay;
mod samples;
mod screen;
mod solver;
mod speed;
mod terminal;
mod window;
