//! Driving the real window under Xvfb.
