//! Records a view's prepared meshes.

use super::{ViewMeshes, draws::Draws};
use crate::{
    Stats,
    gpu::{ColorTarget, Recorder},
};

/// What the passes of one frame share as they are recorded.
pub(super) struct Prepared {
    /// These three are the first bind groups.
    pub shared: wgpu::BindGroup,
    pub plain_surface: wgpu::BindGroup,
    pub lighting: wgpu::BindGroup,
    pub scene: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
    pub background: wgpu::Color,
    /// What writes depth, then what is blended in order.
    pub direct: Vec<Draws>,
    /// What hides each 3D flare.
    pub covers: Vec<Draws>,
}

impl Prepared {
    /// The picture as a pass's target. The last such pass resolves it.
    pub fn color(&self, load: wgpu::LoadOp<wgpu::Color>, is_last: bool) -> ColorTarget<'_> {
        match &self.multisampled {
            Some(samples) => (samples, is_last.then_some(&self.scene), load),
            None => (&self.scene, None, load),
        }
    }

    /// Binds all four groups of a transparent pass.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, last: &wgpu::BindGroup) {
        pass.set_bind_group(0, &self.shared, &[0, 0]);
        for (index, group) in (1..).zip([&self.plain_surface, &self.lighting, last]) {
            pass.set_bind_group(index, group, &[]);
        }
    }
}

impl ViewMeshes {
    pub fn record(&self, recorder: &mut Recorder) {
        let Some(frame) = &self.prepared else { return };
        self.lighting.shadows.record(recorder, &frame.shared);
        let color =
            frame.color(wgpu::LoadOp::Clear(frame.background), !self.transparency.resolves());
        let store = match self.transparency.reads_depth() {
            true => wgpu::StoreOp::Store,
            false => wgpu::StoreOp::Discard,
        };
        let depth = (&frame.depth, wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
        let (mut pass, stats) = recorder.pass("meshes", Some(color), Some(depth));
        pass.set_bind_group(2, &frame.lighting, &[]);
        frame.direct.iter().for_each(|draws| draws.record(&mut pass, stats, &frame.shared));
        drop(pass);
        self.transparency.record(recorder, frame);
    }

    /// Multiplies the pass's target by what the meshes in front of one 3D flare let through.
    pub fn draw_cover(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats, flare: usize) {
        if let Some(frame) = &self.prepared {
            frame.covers[flare].record(pass, stats, &frame.shared);
        }
    }
}
