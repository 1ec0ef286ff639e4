use std::ops::{BitOr, Not};

/// A set of up to 32 layers, one bit each. They say what a light lights and what shadows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Layers(pub u32);

impl Layers {
    /// How many layers there are.
    pub const COUNT: u32 = u32::BITS;
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Layer 0, which drawings and occluders are on unless told otherwise.
    pub const FIRST: Self = Self(1);

    /// One layer, counted from 0. There is none from [`COUNT`](Self::COUNT) on.
    pub const fn only(layer: u32) -> Self {
        Self(1_u32.unbounded_shl(layer))
    }

    /// Whether the sets share a layer.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
