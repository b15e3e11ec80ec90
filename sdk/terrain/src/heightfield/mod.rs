//! Jeff Weeks' heightfields.
