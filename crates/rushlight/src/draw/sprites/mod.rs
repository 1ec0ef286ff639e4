//! Draws sprites and tile layers, lit as they blend, into the view's HDR scene.
//!
//! If no pass follows, they go straight onto the target. That gives the same picture if none of
//! them mixes with what is behind it, as in much pixel art, or if they light a [host's](hosted).

mod abutting;
mod backdrop;
mod batch;
mod cells;
mod context;
mod draws;
mod features;
mod hosted;
mod inputs;
mod materials;
mod recording;
mod records;
mod sources;
mod standing;
mod upload;

use rushlight_core::{Blend, Blending};

pub use self::hosted::HostPicture;
use self::{
    backdrop::Backdrop,
    batch::Batch,
    cells::CellStore,
    draws::{Draw, Entry, blended, painted},
    features::FEATURES_WGSL,
    hosted::Hosted,
    inputs::Inputs,
    recording::Start,
};
pub(crate) use self::{
    backdrop::background, context::SpriteContext, hosted::Host, materials::ViewMaterials,
    standing::StandingLight,
};
use crate::{
    Error,
    draw::{ROUND_WGSL, dither::DITHER_WGSL},
    gpu::{
        BindingSet, GENERAL_WGSL, Gpu, Program, QUICK_SRGB_WGSL, Region, RenderState, Scene, Slot,
        Table, atlas::Atlas,
    },
};

/// The format of the texture that [`ViewSprites::draw_covers`] draws into.
pub(crate) const COVER_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R16Float;

const SOURCES: &[&str] = &[
    GENERAL_WGSL,
    FEATURES_WGSL,
    Table::WGSL,
    QUICK_SRGB_WGSL,
    DITHER_WGSL,
    ROUND_WGSL,
    include_str!("vertex.wgsl"),
    include_str!("fragment.wgsl"),
    include_str!("surface.wgsl"),
    include_str!("materials.wgsl"),
    include_str!("hosted.wgsl"),
];

pub(crate) struct SpritePass {
    layout: wgpu::BindGroupLayout,
    input_layout: wgpu::BindGroupLayout,
    /// For sprites and for tiles, each with its vertex entry points for plain quads and for surfaces.
    programs: [(Program, [&'static str; 2]); 2],
    /// Lights a host's picture by its surface buffer, which the layout is for.
    by_surfaces: (Program, wgpu::BindGroupLayout),
    backdrop: Program,
    cells: CellStore,
}

#[derive(Default)]
pub(crate) struct ViewSprites {
    batch: Batch,
    settings: Option<wgpu::Buffer>,
    records: Table,
    inputs: Inputs,
    hosted: Hosted,
    bindings: BindingSet,
    scene: Option<wgpu::TextureView>,
    group: Option<wgpu::BindGroup>,
    /// Its part of the target, if it is drawn straight onto that and not into `scene`.
    region: Option<Region>,
    start: Start,
    /// Each covers the view, before the drawings.
    grounds: Vec<Draw>,
    draws: Vec<Draw>,
    /// The draws that hide flares, each with the greatest `z` of a flare that it hides.
    covers: Vec<(f32, Draw)>,
}

impl ViewSprites {
    /// Sorts and places the context's drawings. Returns the indices of those of the overlay, which it
    /// leaves out.
    pub fn gather(&mut self, context: &mut SpriteContext) -> Result<&[u32], Error> {
        self.batch.fill(context)?;
        Ok(&self.batch.overlay)
    }
}

impl SpritePass {
    pub fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        use Slot::{Sampler, Table, Texture, Uniform, VertexTable};
        // With the other groups, that makes the 16 textures that OpenGL has in all.
        let slots = [Uniform, VertexTable, Sampler, Texture, Table, Texture];
        let layout = Slot::layout(gpu, "sprites", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let (cells, input_layout) = (CellStore::new(gpu), Inputs::layout(gpu));
        let layouts = [&layout, &atlas.layout, &input_layout, &cells.layout];
        let label = "host's surfaces";
        let surfaces = Slot::layout(gpu, label, wgpu::ShaderStages::FRAGMENT, &[Texture]);
        let with_surfaces = [layouts[0], layouts[1], layouts[2], &surfaces];
        Self {
            by_surfaces: (Program::new(gpu, label, SOURCES, &with_surfaces), surfaces),
            programs: [
                (
                    Program::new(gpu, "sprites", SOURCES, &layouts[..3]),
                    ["place_sprite", "place_surface_sprite"],
                ),
                (
                    Program::new(gpu, "tiles", SOURCES, &layouts),
                    ["place_tile", "place_surface_tile"],
                ),
            ],
            backdrop: Backdrop::program(gpu),
            layout,
            input_layout,
            cells,
        }
    }

    /// Follows [`ViewSprites::gather`]. Returns the texture that will hold the scene, unless this pass writes the target itself.
    pub fn prepare(
        &mut self,
        view: &mut ViewSprites,
        mut context: SpriteContext,
    ) -> Result<Option<Scene>, Error> {
        self.cells.sweep();
        let is_hosted = context.host.is_some();
        // Mixing drawings in bytes would round at each one.
        context.bare_target.take_if(|_| !is_hosted && !view.batch.is_cut_out(context.assets));
        let (format, mut draws, mut covers) = (context.format(), Vec::new(), Vec::new());
        self.make_draws(view, &mut context, |run, draw| {
            draws.push(draw(Entry::painting(run), painted(format, run.blend, is_hosted)));
            if run.blend == Blend::Subtract && !is_hosted {
                // Float targets do not clamp, so what went below black is raised to it.
                draws.push(draw(Entry::BLACK, blended(format, RenderState::BRIGHTEST)));
            } else if run.blend == Blend::Over && run.hides_up_to.is_finite() {
                let cover = draw(Entry::Plain("cover"), blended(COVER_FORMAT, RenderState::OVER));
                covers.push((run.hides_up_to, cover));
            }
        })?;
        (view.draws, view.covers) = (draws, covers);
        view.grounds.clear();
        self.prepare_grounds(view, &mut context);
        let is_veiled = self.prepare_veiled_backdrop(view, &mut context);

        let SpriteContext { gpu, screen, frame, bare_target, is_over_a_picture, .. } = context;
        view.region = bare_target.map(|target| target.region);
        view.start = match bare_target {
            _ if is_hosted => Start::Covered(gpu.load_to_overwrite()),
            _ if is_over_a_picture => Start::Load,
            Some(_) => Start::Backdrop(Backdrop::new(gpu, &mut self.backdrop, format, frame)),
            None if is_veiled => Start::Clear(wgpu::Color::TRANSPARENT),
            None => Start::Clear(background(frame)),
        };
        let is_encoded = !is_hosted && frame.effective_blending() == Blending::Srgb;
        Ok(bare_target.is_none().then(|| Scene {
            texture: gpu.canvas(&mut view.scene, "scene", screen.size, format),
            is_encoded,
        }))
    }
}
