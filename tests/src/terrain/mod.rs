//! Test worlds, and an exact ray caster to compare renderers with.
