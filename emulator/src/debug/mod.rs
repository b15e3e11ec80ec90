//! Debugging: gdb, and reports of faults.
