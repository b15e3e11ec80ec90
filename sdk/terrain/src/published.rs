//! AXEL, as its article lists it.
