//! Records a view's prepared draws.

use std::ops::Range;

use super::{Draw, ViewSprites};
use crate::{
    Stats,
    gpu::{Quads, Recorder},
};

impl Draw {
    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.atlas, &[]);
        pass.set_bind_group(2, &self.inputs, &[]);
        if let Some(cells) = &self.cells {
            pass.set_bind_group(3, cells, &[]);
        }
    }
}

impl ViewSprites {
    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        self.beyond.record(recorder, quads);
        let has_work = self.background.is_some() || !self.draws.is_empty();
        let (Some(scene), true) = (&self.scene, has_work) else { return };
        let load = self.background.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let (mut pass, stats) = recorder.render_pass("sprites", scene, load, None);
        self.draw(&mut pass, stats, quads, &self.draws);
    }

    /// Whether it is drawn by [`record_onto`](Self::record_onto), with no pass after it.
    pub fn is_direct(&self) -> bool {
        self.direct.is_some()
    }

    pub fn record_onto(&self, recorder: &mut Recorder, quads: &Quads, target: &wgpu::TextureView) {
        let Some(direct) = &self.direct else { return };
        self.beyond.record(recorder, quads);
        let (mut pass, stats) = direct.begin(recorder, target);
        self.draw(&mut pass, stats, quads, &self.draws);
    }

    /// How many draws hide some flare.
    pub fn cover_count(&self) -> usize {
        self.covers.len()
    }

    /// The first of those draws that hides a flare at `z`. All later ones do too.
    pub fn covers_from(&self, z: f32) -> usize {
        self.covers.partition_point(|&(hides_up_to, _)| hides_up_to < z)
    }

    /// Multiplies the pass's target by what some of those draws let through.
    pub fn draw_covers(
        &self,
        pass: &mut wgpu::RenderPass,
        stats: &mut Stats,
        quads: &Quads,
        covers: Range<usize>,
    ) {
        self.draw(pass, stats, quads, self.covers[covers].iter().map(|(_, draw)| draw));
    }

    pub(super) fn draw<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        stats: &mut Stats,
        quads: &Quads,
        draws: impl IntoIterator<Item = &'a Draw>,
    ) {
        pass.set_bind_group(0, &self.group, &[]);
        for draw in draws {
            draw.bind(pass);
            quads.draw(pass, stats, draw.quads.clone());
        }
    }
}
