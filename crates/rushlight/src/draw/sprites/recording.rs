//! Records a view's prepared draws.

use std::ops::Range;

use super::{Draw, ViewSprites, backdrop::Backdrop};
use crate::{
    Stats,
    gpu::{Quads, Recorder, size_of_texture},
};

/// How the pass starts.
#[derive(Default)]
pub(super) enum Start {
    /// Over meshes or a finished picture.
    #[default]
    Load,
    /// With a host's picture, which covers the view.
    Covered(wgpu::LoadOp<wgpu::Color>),
    Clear(wgpu::Color),
    Backdrop(Backdrop),
}

impl Draw {
    fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.atlas, &[]);
        pass.set_bind_group(2, &self.inputs, &[]);
        if let Some(cells) = &self.cells {
            pass.set_bind_group(3, cells, &[]);
        }
    }
}

impl ViewSprites {
    /// Draws into the scene, or if no pass follows, into `target`.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        quads: &Quads,
        target: Option<&wgpu::TextureView>,
    ) {
        let Some(canvas) = self.region.map_or(self.scene.as_ref(), |_| target) else { return };
        let part = self.region.filter(|region| region.size != size_of_texture(canvas));
        let load = match (&self.start, part) {
            (Start::Load, _) if self.draws.is_empty() && self.grounds.is_empty() => return,
            (Start::Covered(load), None) => *load,
            (Start::Clear(color) | Start::Backdrop(Backdrop { color, .. }), None) => {
                wgpu::LoadOp::Clear(*color)
            }
            _ => wgpu::LoadOp::Load,
        };
        let (mut pass, stats) = recorder.render_pass("sprites", canvas, load);
        if let Some(part) = part {
            part.frame(&mut pass);
            if let Start::Backdrop(backdrop) = &self.start {
                backdrop.paint(&mut pass, stats);
            }
        }
        pass.set_bind_group(0, &self.group, &[]);
        if let Some(surfaces) = &self.hosted.surfaces {
            pass.set_bind_group(3, surfaces, &[]);
        }
        for ground in &self.grounds {
            ground.bind(&mut pass);
            pass.draw(ground.quads.start * 3..ground.quads.end * 3, 0..1);
            stats.draws += 1;
            stats.vertices += 3;
        }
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
