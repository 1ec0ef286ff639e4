//! Begins passes in the host's encoder, and counts and times them.

use super::{PassTimer, Stats};

/// What a pass draws into, what that is resolved into, and how it starts.
pub(crate) type ColorTarget<'a> =
    (&'a wgpu::TextureView, Option<&'a wgpu::TextureView>, wgpu::LoadOp<wgpu::Color>);

pub(crate) struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: Option<&'a mut PassTimer>,
    pub stats: &'a mut Stats,
}

impl Recorder<'_> {
    /// A pass's own start is no use: software drivers stamp it only once its work is done.
    pub fn start_clock(&mut self) {
        if self.timer.is_some() {
            self.compute_pass("start");
        }
    }

    pub fn compute_pass(&mut self, label: &'static str) -> (wgpu::ComputePass<'_>, &mut Stats) {
        self.stats.passes += 1;
        let timed = self.timer.as_deref_mut().and_then(|timer| timer.stamp(label));
        let timestamp_writes = timed.map(|(query_set, place)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(place),
        });
        let descriptor = wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes };
        (self.encoder.begin_compute_pass(&descriptor), self.stats)
    }

    pub fn whole_view_pass(
        &mut self,
        label: &'static str,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        pipeline: &wgpu::RenderPipeline,
        group: &wgpu::BindGroup,
    ) {
        let (mut pass, stats) = self.render_pass(label, target, load);
        pass.set_bind_group(0, group, &[]);
        draw_whole_view(&mut pass, stats, pipeline);
    }

    /// A pass over `target`.
    pub fn render_pass(
        &mut self,
        label: &'static str,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> (wgpu::RenderPass<'_>, &mut Stats) {
        self.pass(label, [(target, None, load)], None)
    }

    /// A pass with any number of colour targets, and perhaps depth.
    pub fn pass<'t>(
        &mut self,
        label: &'static str,
        colors: impl IntoIterator<Item = ColorTarget<'t>>,
        depth: Option<(&wgpu::TextureView, wgpu::Operations<f32>)>,
    ) -> (wgpu::RenderPass<'_>, &mut Stats) {
        let depth = depth.map(|(view, ops)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(ops),
            stencil_ops: None,
        });
        self.stats.passes += 1;
        let timed = self.timer.as_deref_mut().and_then(|timer| timer.stamp(label));
        let colors = colors.into_iter().map(|(view, resolve_target, load)| {
            // Once samples are resolved, a tile-based GPU need never write them to memory.
            let store = resolve_target.map_or(wgpu::StoreOp::Store, |_| wgpu::StoreOp::Discard);
            let ops = wgpu::Operations { load, store };
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
        });
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            timestamp_writes: timed.map(|(query_set, place)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: None,
                end_of_pass_write_index: Some(place),
            }),
            ..Default::default()
        });
        (pass, self.stats)
    }
}

/// Draws the one triangle that covers a target.
pub(crate) fn draw_whole_view(
    pass: &mut wgpu::RenderPass,
    stats: &mut Stats,
    pipeline: &wgpu::RenderPipeline,
) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
    stats.draws += 1;
    stats.vertices += 3;
}
