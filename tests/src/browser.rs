//! Driving Chromium.
