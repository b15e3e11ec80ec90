//! Worlds, from descriptions and from height maps.
