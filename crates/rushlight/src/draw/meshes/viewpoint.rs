use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};

use super::COPLANAR;

/// What a draw is seen from, padded to the alignment of a uniform's offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Viewpoint {
    clip_from_world: Mat4,
    origin: Vec4,
    backward: Vec3,
    pub limit: f32,
    padding: [Vec4; 10],
}

impl Viewpoint {
    pub fn new(clip_from_world: Mat4, origin: Vec4, backward: Vec3, limit: f32) -> Self {
        Self { clip_from_world, origin, backward, limit, padding: [Vec4::ZERO; 10] }
    }

    /// Makes what is drawn win the depth test against what lies in its own plane, or lose it.
    pub fn winning_ties(self, wins: bool) -> Self {
        let scale = 1.0 + if wins { COPLANAR } else { -COPLANAR };
        Self {
            clip_from_world: Mat4::from_scale(Vec3::ONE.with_z(scale)) * self.clip_from_world,
            ..self
        }
    }
}

crate::gpu::mirrors! {
    super::programs::LISTED;
    struct Viewpoint { clip_from_world, origin, backward, limit }
    const COPLANAR;
}
