//! Lights the faces of walls.
//!
//! Light is measured on the [ground] along each side of a wall. Each side then spreads its light
//! over the part of the wall that it reaches, fading with distance, and the brightest side wins.

mod ground;
mod tops;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rushlight_core::{Assets, FootSamples, Frame, Rect, WallFace};

pub(crate) use self::ground::{GROUND_WGSL, Ground, SAMPLES_IN_A_RUN};
use self::tops::{Raise, TopPass};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Quads, Recorder,
        RenderPipeline, RenderState, Slot, Table, size_of_texture, when,
    },
    lighting::{buffer::LightBuffer, standing::Panels},
    screen::Screen,
};

const SOURCES: &[&str] =
    &[COMMON_WGSL, FEATURES_WGSL, Table::WGSL, GROUND_WGSL, include_str!("walls.wgsl")];

crate::gpu::features! {
    FOG = 0;
}

/// Beams are this many pixels fatter than they should be. The rasteriser rounds positions, and would
/// otherwise leave cracks between them, and miss pixels that the shadows count as just in the wall.
const FRINGE: f32 = 1.0 / 128.0;

/// A convex part of a wall and the side that lights it, in pixels, as `walls.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Beam {
    corners: [Vec2; 4],
    /// Of the part of the side that is in view.
    start: Vec2,
    along: Vec2,
    length: f32,
    inverse_depth: f32,
    /// As in [`FootSamples`].
    first: f32,
    inverse_spacing: f32,
    limits: [f32; 2],
    /// The number of its first sample in the [`Ground`], and how many follow that.
    samples: [u32; 2],
}

pub(crate) struct WallPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
    tops: TopPass,
}

#[derive(Default)]
pub(crate) struct ViewWalls {
    ground: Ground,
    beams: Vec<Beam>,
    table: Table,
    /// The table, once it is uploaded for this frame.
    uploaded: Option<Binding>,
    size: UVec2,
    /// With these, the light buffers are the standing atlas.
    panels: Option<Panels>,
}

/// The walls' faces in the planes of one light buffer.
#[derive(Default)]
pub(crate) struct ViewFaces {
    planes: [Plane; 3],
    draws: Vec<(wgpu::TextureView, RenderPipeline, wgpu::BindGroup, Option<Raise>)>,
}

#[derive(Default)]
struct Plane {
    view_size: Option<wgpu::Buffer>,
    /// For spreading, and for raising the tops.
    bindings: [BindingSet; 2],
    /// Where the light is spread, if not in the plane itself.
    canvas: Option<wgpu::TextureView>,
}

impl WallPass {
    pub fn new(gpu: &Gpu) -> Self {
        let slots = [Slot::Uniform, Slot::Table, Slot::Texture, Slot::Texture, Slot::Texture];
        let layout = Slot::layout(gpu, "walls", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        Self {
            program: Program::new(gpu, "walls", SOURCES, &[&layout]),
            layout,
            tops: TopPass::new(gpu),
        }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.tops.pipeline(gpu);
        for has_fog in [false, true] {
            self.pipeline(gpu, has_fog);
        }
    }

    fn pipeline(&mut self, gpu: &mut Gpu, has_fog: bool) -> RenderPipeline {
        let state = RenderState::new("spread", "fade", HDR_FORMAT).blended(RenderState::BRIGHTEST);
        self.program.render(gpu, state, when(has_fog, FOG))
    }

    /// Lets the walls' faces in `buffer` take what their ground gets, from the sides in `sight`.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        walls: &mut ViewWalls,
        faces: &mut ViewFaces,
        buffer: &LightBuffer,
        sight: Option<(&LightBuffer, &ViewFaces)>,
    ) -> Result<(), Error> {
        faces.draws.clear();
        if walls.beams.is_empty() || buffer.is_unchanged() {
            return Ok(());
        }
        let sight = sight.and_then(|(sight, faces)| {
            let spread = faces.planes[0].canvas.as_ref().filter(|_| walls.panels.is_some());
            sight.ground().first().zip(sight.planes().first().map(|plane| spread.unwrap_or(plane)))
        });
        let pipeline = self.pipeline(gpu, sight.is_some());
        let sight = <[_; 2]>::from(sight.unzip()).map(|texture| gpu.or_black(texture));
        let beams = walls.upload(gpu)?;
        let planes = buffer.planes().iter().zip(buffer.ground());
        for ((plane, ground), kept) in planes.zip(&mut faces.planes) {
            let (mut target, mut raise) = (plane.clone(), None);
            if let Some(panels) = &walls.panels {
                target = TopPass::canvas(gpu, &mut kept.canvas, walls.size);
                raise =
                    Some(self.tops.prepare(gpu, &mut kept.bindings[1], [&target, plane], panels));
            }
            let size = size_of_texture(&target).as_vec2();
            let size = gpu.uniform(&mut kept.view_size, "view size", &[size]).into();
            let bound = [&[size, beams.clone(), ground.into()][..], &sight].concat();
            let group = kept.bindings[0].bind(gpu, "walls", &self.layout, &bound);
            faces.draws.push((target, pipeline.clone(), group, raise));
        }
        Ok(())
    }
}

impl ViewWalls {
    /// Starts a frame with no walls.
    pub fn restart(&mut self, screen: &Screen, panels: Option<Panels>) {
        self.ground.runs.clear();
        self.ground.margin = 0.0;
        self.beams.clear();
        (self.uploaded, self.size, self.panels) = (None, screen.size, panels);
    }

    /// Finds the walls in view, and the ground that lights them.
    pub fn outline(&mut self, screen: &Screen, assets: &Assets, frame: &Frame, are_raised: bool) {
        if frame.lights.is_empty() && frame.fog.is_none() && frame.gi.is_none() {
            return;
        }
        let (center, pixel) = (screen.camera.center, screen.camera.zoom.recip());
        let area = screen.visible.moved(-center).grown(pixel);
        for walls in frame.joined_walls(assets).iter().filter(|walls| walls.depth > 0.0) {
            walls.visit_faces(center.as_dvec2(), area, |start, face| {
                // A raised wall's picture leaves specks of its ground bare along its foot. The light
                // of the sides behind must stop short of those.
                let is_behind = are_raised && face.along.x >= 0.0;
                let shift = screen.view_from_world.y_axis * -face.standoff * f32::from(is_behind);
                self.add_face(screen, [screen.pixel(start), shift], face, walls.depth);
            });
        }
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads, faces: &ViewFaces) {
        for (target, pipeline, group, raise) in &faces.draws {
            let cleared = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
            let load = if raise.is_some() { cleared } else { wgpu::LoadOp::Load };
            let (mut pass, stats) = recorder.render_pass("walls", target, load);
            pass.set_bind_group(0, group, &[]);
            pass.set_pipeline(pipeline);
            quads.draw(&mut pass, stats, 0..self.beams.len() as u32);
            drop(pass);
            raise.iter().for_each(|raise| raise.record(recorder));
        }
    }

    fn upload(&mut self, gpu: &mut Gpu) -> Result<Binding, Error> {
        if let Some(uploaded) = &self.uploaded {
            return Ok(uploaded.clone());
        }
        let table = self.table.fill(gpu, "the number of parts of walls in view", &self.beams)?;
        Ok(self.uploaded.insert(table.into()).clone())
    }

    /// `start` and the `shift` of its beams are in pixels, and `depth` is in world units.
    fn add_face(
        &mut self,
        screen: &Screen,
        [start, shift]: [Vec2; 2],
        face: &WallFace,
        depth: f32,
    ) {
        let (view, zoom) = (screen.bounds(), screen.camera.zoom);
        let step = screen.view_from_world * face.along;
        let along = step / zoom;
        let (middle, reach) =
            ((view.center() - start).dot(along), view.size().dot(along.abs()) / 2.0);
        let seen @ [from, to] =
            [middle - reach, middle + reach].map(|run| (run / zoom).clamp(0.0, face.length));
        let FootSamples { first, spacing, count, limits } = face.samples(seen, start, step);
        // At a great zoom, rounding may make more than the view has room for.
        let count = count.min(4 * reach as u32 + 4);
        let foot = start + step * first - step.perp() * face.standoff;
        let beam = Beam {
            corners: Zeroable::zeroed(),
            start: start + shift + step * from,
            along,
            length: (to - from) * zoom,
            inverse_depth: (depth * zoom).recip().min(1e30),
            first: (first - from) * zoom,
            inverse_spacing: (spacing * zoom).recip(),
            limits,
            samples: [self.ground.add(foot, step * spacing, limits, count), count - 1],
        };
        let rounding = 4.0 * f32::EPSILON * (start.abs().max_element() + face.length * zoom);
        let quads = face.quads((FRINGE + rounding) / zoom);
        let quads =
            quads.map(|quad| quad.map(|corner| start + shift + screen.view_from_world * corner));
        let in_view = quads.filter(|&corners| Rect::around(corners).overlaps(view));
        self.beams.extend(in_view.map(|corners| Beam { corners, ..beam }));
        self.ground.margin = self.ground.margin.max((depth + 2.0 * face.standoff) * zoom + 2.0);
    }
}
