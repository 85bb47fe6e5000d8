//! `contest replay` and `trace!`, from a solution's source to the page in a browser.

#[path = "../support/mod.rs"]
mod support;

mod browser;
mod command;
mod fixtures;
mod keys;
mod page;
mod scale;
mod solutions;
