//! What the player keeps: settings, saves, states and replays.
