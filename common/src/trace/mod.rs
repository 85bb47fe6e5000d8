//! Marking the steps of a simulation for `contest replay`.
