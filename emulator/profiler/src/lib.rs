//! Shows where the cycles of an AXEL-8 cartridge go: counts in, reports out.
