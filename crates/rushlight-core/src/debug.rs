//! Ways to look inside a frame.

/// Shows one ingredient of a [`Frame`](crate::Frame) in place of its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugView {
    /// The light alone, as if every surface were white.
    Light,
    /// The outlines of walls in blue and of other occluders in orange, over the dimmed art.
    Occluders,
    /// Each surface's normal as a colour: on screen with green up in 2D, and in the world in 3D.
    Normals,
    /// White where there is sight, grey where it is remembered, and black where it is unexplored.
    Fog,
    /// The layers of 3D shadow maps side by side, brighter where nearer to the light. 2D shadows
    /// need no maps, so there it shows all that each light reaches, without its falloff.
    ShadowMaps,
    /// The halo alone, at a strength of 1.
    Bloom,
    /// How many 2D lights and edges each tile of 8×8 pixels is shaded with, in the colours of
    /// [`COST_COLORS`](Self::COST_COLORS).
    TileCost,
}

impl DebugView {
    /// The sRGB colours for a cost of 1, 4, 16, 64, and 256 or more.
    pub const COST_COLORS: [[u8; 3]; 5] =
        [[30, 60, 200], [0, 190, 190], [90, 210, 40], [250, 200, 0], [240, 30, 30]];
}
