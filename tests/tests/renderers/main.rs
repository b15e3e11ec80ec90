//! The `axel` and `free` renderers on the emulated machine, and the world's queries, against an exact
//! ray caster. Run with `--include-ignored --nocapture` for the figures in the manual.

mod accuracy;
mod budgets;
mod edits;
mod objects;
mod queries;
mod stage;
mod worlds;
