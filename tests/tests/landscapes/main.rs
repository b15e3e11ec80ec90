//! Worlds from descriptions and from height maps, and `axel8 fly`.

mod descriptions;
mod fitting;
mod flying;
mod forms;
mod maps;
mod refusals;
