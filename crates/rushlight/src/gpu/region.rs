use glam::UVec2;
use rushlight_core::Rect;

/// A rectangle of whole pixels in a texture.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Region {
    /// The pixels that `rect` touches in a texture of this size, and at least one.
    pub fn around(rect: Rect, room: UVec2) -> Self {
        let corner = rect.min.as_uvec2().min(room - 1);
        Self { corner, size: rect.max.ceil().as_uvec2().clamp(corner + 1, room) - corner }
    }

    /// Keeps the pass from changing anything outside.
    pub fn confine(self, pass: &mut wgpu::RenderPass) {
        pass.set_scissor_rect(self.corner.x, self.corner.y, self.size.x, self.size.y);
    }

    /// Also fits what the pass draws into it.
    pub fn frame(self, pass: &mut wgpu::RenderPass) {
        let [corner, size] = [self.corner, self.size].map(|pair| pair.as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        self.confine(pass);
    }
}
