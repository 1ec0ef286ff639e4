//! Begins passes in the host's encoder, and counts and times them.

use std::ops::Range;

use super::{Gpu, Stats};

/// Takes a timestamp at the start of a frame and at the end of each pass. The device needs
/// [`TIMESTAMP_QUERY`](wgpu::Features::TIMESTAMP_QUERY).
pub struct PassTimer {
    queries: wgpu::QuerySet,
    passes: Vec<&'static str>,
}

impl PassTimer {
    /// The most timestamps that are taken between two calls of [`resolve`](Self::resolve).
    pub const CAPACITY: u32 = 256;
    /// The size of the buffer that [`resolve`](Self::resolve) needs.
    pub const BUFFER_SIZE: u64 = Self::CAPACITY as u64 * 8;

    /// A timer with no passes yet.
    pub fn new(device: &wgpu::Device) -> Self {
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("pass times"),
            ty: wgpu::QueryType::Timestamp,
            count: Self::CAPACITY,
        });
        Self { queries, passes: Vec::new() }
    }

    /// Has the timestamps written to `buffer` as `u64` ticks, and names each. A pass lasts from the
    /// timestamp before it to its own.
    pub fn resolve(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
    ) -> Vec<&'static str> {
        encoder.resolve_query_set(&self.queries, 0..self.passes.len() as u32, buffer, 0);
        std::mem::take(&mut self.passes)
    }

    fn stamp(&mut self, pass: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let place = self.passes.len() as u32;
        (place < Self::CAPACITY).then(|| {
            self.passes.push(pass);
            (&self.queries, place)
        })
    }
}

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
        let (mut pass, stats) = self.render_pass(label, target, load, None);
        pass.set_bind_group(0, group, &[]);
        draw_whole_view(&mut pass, stats, pipeline);
    }

    /// A pass over `target`. A stencil starts at zero and is not kept.
    pub fn render_pass(
        &mut self,
        label: &'static str,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        stencil: Option<&wgpu::TextureView>,
    ) -> (wgpu::RenderPass<'_>, &mut Stats) {
        let stencil_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard });
        let stencil = stencil.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: None,
            stencil_ops,
        });
        self.begin(label, Some((target, None, load)), stencil)
    }

    /// A pass with colour, depth or both.
    pub fn mesh_pass(
        &mut self,
        label: &'static str,
        color: Option<ColorTarget>,
        depth: Option<(&wgpu::TextureView, wgpu::LoadOp<f32>)>,
    ) -> (wgpu::RenderPass<'_>, &mut Stats) {
        let depth = depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        });
        self.begin(label, color, depth)
    }

    fn begin(
        &mut self,
        label: &'static str,
        color: Option<ColorTarget>,
        depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment>,
    ) -> (wgpu::RenderPass<'_>, &mut Stats) {
        self.stats.passes += 1;
        let timed = self.timer.as_deref_mut().and_then(|timer| timer.stamp(label));
        let color = color.map(|(view, resolve_target, load)| {
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
        });
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: color.as_slice(),
            depth_stencil_attachment,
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

/// Draws quads whose vertex shader finds quad `index / 4`, corner `index % 4`, in a table.
/// Instancing would leave most lanes idle at four vertices an instance.
pub(crate) struct Quads(wgpu::Buffer);

impl Quads {
    /// As many as 16-bit indices can reach.
    const PER_DRAW: u32 = 1 << 14;

    pub fn new(gpu: &mut Gpu) -> Self {
        let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<u16> = (0..Self::PER_DRAW).flat_map(corners).collect();
        let usage = wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("quad indices", size_of_val(&indices[..]) as u64, usage);
        gpu.write_buffer(&buffer, &indices);
        Self(buffer)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats, quads: Range<u32>) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
        for first in quads.clone().step_by(Self::PER_DRAW as usize) {
            let count = (quads.end - first).min(Self::PER_DRAW);
            pass.draw_indexed(0..count * 6, (first * 4) as i32, 0..1);
            stats.draws += 1;
            stats.vertices += u64::from(count) * 4;
        }
    }
}
