//! The bits that a shader is specialised by, written once for both Rust and WGSL.

/// Defines each `NAME = bit` as a constant, and `FEATURES_WGSL` as the same for a shader.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident = $bit:literal;)+) => {
        $($(#[$doc])* pub(super) const $name: u32 = 1 << $bit;)+
        pub(super) const FEATURES_WGSL: &str =
            concat!($("const ", stringify!($name), " = 1u << ", $bit, "u;\n"),+);
    };
}

pub(crate) use features;

/// A feature's bit, or none.
pub(crate) fn when(condition: bool, feature: u32) -> u32 {
    if condition { feature } else { 0 }
}
