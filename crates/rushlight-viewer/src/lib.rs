//! The window behind `rushlight view`.
