//! The rules and the game files, tested through the crate's public interface.

mod corpus;
mod damaged_files;
mod diagram;
mod dialects;
mod fouls;
mod openings;
mod other_tools;
mod random_play;
mod reference_judge;
mod round_trips;
mod sgf;
mod spelling;
mod trees;
mod turns;
mod wins;
