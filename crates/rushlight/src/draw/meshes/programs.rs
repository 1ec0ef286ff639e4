//! The mesh shaders, and the pipeline that each pass takes from them.

use wgpu::{BindGroupLayout, CompareFunction, Face};

use super::{DEPTH_FORMAT, buffers::VERTEX_LAYOUT, features::*, objects::Kind, transparency};
use crate::{
    draw::{dither::DITHER_WGSL, sprites::COVER_FORMAT},
    gpu::{
        COMMON_WGSL, Gpu, HDR_FORMAT, Program, QUICK_SRGB_WGSL, Raster, RenderPipeline,
        RenderState, Table,
    },
};

/// The sources of a shader that places and textures surfaces, and then does more.
macro_rules! sources {
    (lit $($more:literal),+) => {
        sources!(
            DITHER_WGSL, QUICK_SRGB_WGSL, include_str!("surface/relief.wgsl"),
            include_str!("shadows/shadow.wgsl"), include_str!("lighting.wgsl"),
            $(include_str!($more)),+
        )
    };
    ($($more:expr),+) => {
        &[
            COMMON_WGSL, FEATURES_WGSL, Table::WGSL, include_str!("geometry.wgsl"),
            include_str!("surface/texture.wgsl"), $($more),+
        ]
    };
}

const BLOCKING: &[&str] = sources!(include_str!("blocking.wgsl"));
const SOLID: &[&str] = sources!(lit "solid.wgsl");
pub(super) const LISTED: &[&str] =
    sources!(lit "transparency/behind.wgsl", "transparency/pool.wgsl");
const PEELED: &[&str] = sources!(lit "transparency/behind.wgsl", "transparency/peel.wgsl");

/// What a pass does with the objects.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// From outside all the objects, the far side of a closed one can be left out.
    Shadow {
        is_outside: bool,
    },
    FlareCover,
    /// Writes depth. Transparent objects become screen doors.
    Solid,
    /// Blends in the order given, back faces first.
    Blended,
    /// Adds fragments to the pixels' lists.
    Listed,
    Peeled,
}

impl Style {
    fn is_shadow(self) -> bool {
        matches!(self, Self::Shadow { .. })
    }

    pub fn only_blocks(self) -> bool {
        self.is_shadow() || self == Self::FlareCover
    }

    /// What this style needs of a kind. The less that is, the more objects share a draw.
    pub fn essence(self, kind: Kind) -> Kind {
        if !self.only_blocks() {
            return kind;
        }
        let needs_alpha = kind.is_masked();
        // Light is stopped by a face from either side.
        let is_double_sided = kind.is_double_sided || self.is_shadow();
        Kind {
            features: kind.features & if needs_alpha { FOR_ALPHA } else { BILLBOARD },
            surface: if needs_alpha { kind.surface } else { 0 },
            is_double_sided,
            is_mirrored: kind.is_mirrored,
            mesh: kind.mesh,
        }
    }
}

pub(super) struct Programs {
    blocking: Program,
    solid: Program,
    pub listed: Program,
    pub peeled: Program,
}

impl Programs {
    /// `lit` has the layouts of the frame, of a surface and of the lights.
    pub fn new(gpu: &Gpu, lit: [&BindGroupLayout; 3], transparency: &transparency::Shared) -> Self {
        let [listed, peeled] = [&transparency.list_layout, &transparency.peel_layout]
            .map(|last| [&lit[..], &[last]].concat());
        Self {
            blocking: Program::new(gpu, "shadows and flare covers", BLOCKING, &lit[..2]),
            solid: Program::new(gpu, "meshes", SOLID, &lit),
            listed: Program::new(gpu, "transparent lists", LISTED, &listed),
            peeled: Program::new(gpu, "peeled layers", PEELED, &peeled),
        }
    }

    /// `samples` is that of the picture.
    pub fn for_objects(
        &mut self,
        gpu: &mut Gpu,
        kind: Kind,
        cull_mode: Option<Face>,
        style: Style,
        samples: u32,
    ) -> RenderPipeline {
        let Self { blocking, solid, listed, peeled } = self;
        let plain = |fragment, format| RenderState::new("place", fragment, format);
        let blended = |fragment, format| plain(fragment, format).blended(RenderState::OVER);
        let [tests, writes] = [false, true].map(|it| depth(it, CompareFunction::GreaterEqual));
        let (program, state, depth, samples) = match (style, kind.is_masked()) {
            (Style::Shadow { .. }, false) => (
                blocking,
                RenderState::new("outline", "cast_whole_shadow", DEPTH_FORMAT),
                writes,
                1,
            ),
            (Style::Shadow { .. }, true) => {
                (blocking, plain("cast_shadow", DEPTH_FORMAT), writes, 1)
            }
            (Style::FlareCover, _) => (blocking, blended("hide_flare", COVER_FORMAT), None, 1),
            (Style::Solid, false) => (solid, plain("opaque", HDR_FORMAT), writes, samples),
            (Style::Solid, true) => (solid, plain("masked", HDR_FORMAT), writes, samples),
            (Style::Blended, _) => (solid, blended("blended", HDR_FORMAT), tests, samples),
            (Style::Listed, _) => (listed, blended("enlist", HDR_FORMAT), None, samples),
            (Style::Peeled, _) => (peeled, plain("peel", HDR_FORMAT), writes, 1),
        };
        let front_face = if kind.is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
        let primitive = wgpu::PrimitiveState { cull_mode, front_face, ..Default::default() };
        let raster = Raster { buffers: VERTEX_LAYOUT, primitive, depth, samples, targets: 1 };
        program.render_with(gpu, state, raster, kind.features | when(samples > 1, MULTISAMPLED))
    }

    pub fn for_sky(&mut self, gpu: &mut Gpu, samples: u32) -> RenderPipeline {
        let state = RenderState::new("far_plane", "backdrop", HDR_FORMAT);
        let depth = depth(false, CompareFunction::GreaterEqual);
        self.solid.render_with(gpu, state, Raster { depth, samples, ..Raster::default() }, SKY)
    }

    pub fn for_wiping(&mut self, gpu: &mut Gpu) -> RenderPipeline {
        let state = RenderState::whole_view("cast_whole_shadow", DEPTH_FORMAT);
        let depth = depth(true, CompareFunction::Always);
        self.blocking.render_with(gpu, state, Raster { depth, ..Raster::default() }, 0)
    }
}

fn depth(writes: bool, compare: CompareFunction) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    })
}
