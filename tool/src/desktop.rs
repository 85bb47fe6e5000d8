//! The clipboard and the browser.
