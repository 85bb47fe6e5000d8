//! Replays: running a solution with its `trace!` calls compiled in, and showing the frames.
//!
//! `common::trace` chooses the frames and writes them as differences. [`capture()`] runs it and
//! reads them back, and [`page`] and [`text()`] draw them.

mod capture;
mod html;
mod recording;
mod text;

pub use capture::{Replay, Request, build, capture};
pub use html::page;
pub use text::text;
