//! Talking to judges.
