//! Models from their files to the screen, and the scene that sorts them with sprites, lines and
//! particles.

mod costs;
mod exact;
mod files;
mod gunship;
mod pictures;
mod shapes;
mod stage;
