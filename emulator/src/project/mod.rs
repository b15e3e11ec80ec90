//! Opening a project folder as a cartridge, and watching it for changes.
