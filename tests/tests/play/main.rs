//! The rules that every host shares, run against `axel8-play` with a shelf in memory.

mod diary;
mod history;
mod no_save_is_lost;
mod scenarios;
mod scripts;
mod shelf;
mod states;
