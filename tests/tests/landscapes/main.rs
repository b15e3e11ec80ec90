//! Worlds from descriptions and from height maps, and `axel8 fly`.

mod descriptions;
mod elevation;
mod fitting;
mod flying;
mod forms;
mod gdal;
mod maps;
mod refusals;
mod sizes;
