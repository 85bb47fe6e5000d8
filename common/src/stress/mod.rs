//! What a generator and a reference need for `contest stress`.
