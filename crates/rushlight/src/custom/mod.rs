//! The user's own full-screen passes.

mod check;

pub use check::check_custom_pass;
