//! The standing atlas: a texel for each pixel of each standing drawing in view, also where another
//! covers it. So what shows through a card keeps its own light.
//!
//! Each drawing has a *panel*, which is a box of the view's pixels. Panels take the atlas's 8×8 tiles
//! one after another, row by row, so nothing has to be packed:
//!
//! ```text
//!    the view            the atlas          the ground's screen
//!  ┌─────────┐      ┌───────────────┐
//!  │ a b   g │      │ a b c d e f g │         ┌─────────┐
//!  │ c d   h │      │ h . . . . . . │         │ ───   ─ │ ◄─ base lines
//!  └ e f ────┘      └───────────────┘         └─────────┘
//! ```
//!
//! Lights and edges are binned on a screen that just holds the panels' ground points, in view or
//! not. Each texel is then shaded by the lists of the tile that its ground point lies in.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{Rect, Span, Stand, Stencil};
use rustc_hash::FxHashMap;

use crate::{
    Error,
    gpu::{Gpu, Table, Texel, fingerprint},
    screen::Screen,
};

/// What a shader needs to read the panels. It must have defined its lanes.
pub(crate) const PANEL_WGSL: &str = include_str!("panel.wgsl");
pub(crate) const ONE_LANE_WGSL: &str = include_str!("one_lane.wgsl");

const TILE: u32 = 8;
/// A software driver shades this many texels side by side, best by one tile's lists.
const LANES: f32 = 4.0;
/// Panels that overlap more than this many times over are lit more coarsely.
const MOST_OVERDRAW: u64 = 4;
/// However small the view, this many tiles are lit at full resolution.
const LEAST_BUDGET: u64 = 1 << 16;
/// The ground's screen may be this many pixels larger than the view. Past that its tiles grow.
const MOST_OVER: u32 = 1024;
const WHAT: &str = "the number of standing sprites in view";

/// One standing drawing in view.
pub(crate) struct Upright {
    pub stand: Stand,
    /// Its foot as it is drawn, in the view's pixels.
    pub drawn_foot: Vec2,
    /// Its foot in the world, from the camera's centre.
    pub foot: Vec2,
    /// The view's pixels that it may cover.
    pub area: Rect,
}

/// Where a panel lies in the view and in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct PanelPlace {
    pub corner: UVec2,
    /// In the atlas's texels.
    pub size: UVec2,
    pub first_tile: u32,
}

/// As in `panel.wgsl`, with a gap between texels. Offsets are in the world, from its foot.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Panel {
    /// The foot, and one unit to the right, in the pixels of the ground's screen.
    foot: Vec2,
    axis: Vec2,

    /// The offset of its first texel's corner, and from one texel to the next.
    corner: Vec2,
    step: Vec2,

    first_tile: u32,
    /// Its tiles across.
    columns: u32,
    /// The texel of the table where its spans start.
    first_span: u32,
    span_count: u32,

    /// These are as in [`Stand`].
    height: f32,
    backlight: f32,
    facing: u32,
    is_pinned: u32,

    /// In the pixels of the ground's screen.
    own: [Vec2; 2],

    cell_from_offset: [f32; 4],

    cell_origin: Vec2,
    rim: f32,
    rim_width: f32,

    /// Its place among [`Panels::stencils`].
    stencil: u32,
    stencil_size: u32,
    /// From its first column to its last.
    x_range: [f32; 2],

    /// These are as in [`Stand`] too.
    standoff: f32,
    top_shift: f32,
    foreshortening: f32,
    padding: u32,
}

/// A frame's panels on the device.
#[derive(Clone)]
pub(crate) struct Panels {
    /// The tiles across the atlas, then each tile's panel, the panels and their spans.
    pub table: wgpu::TextureView,
    /// That of the atlas.
    pub size: UVec2,
    /// The part of it that is used.
    pub used: UVec2,
    /// Its texels to a pixel of the view.
    pub scale: f32,
    /// Those of the panels that have a rim.
    pub stencils: Vec<Arc<Stencil>>,
    /// Whether any is of a wall.
    pub has_walls: bool,
    pub fingerprint: u64,
}

#[derive(Default)]
pub(crate) struct StandingAtlas {
    /// Filled anew for each frame.
    pub uprights: Vec<Upright>,
    /// One for each of those.
    pub places: Vec<PanelPlace>,
    /// Across and down.
    tiles: UVec2,
    texels: Vec<Texel>,
    table: Table,
}

impl StandingAtlas {
    /// Gives each upright its place. Returns the panels and the ground's screen, if there are any.
    pub fn lay_out(
        &mut self,
        gpu: &mut Gpu,
        view: &Screen,
        foreshortening: f32,
    ) -> Result<Option<(Panels, Screen)>, Error> {
        if self.uprights.is_empty() {
            return Ok(None);
        }
        let longest = gpu.limits.max_texture_dimension_2d / TILE;
        let room = u64::from(longest).pow(2);
        Error::check_size(WHAT, self.uprights.len() as u64, room)?;
        let wanted =
            MOST_OVERDRAW * view.size.as_u64vec2().element_product() / u64::from(TILE * TILE);
        let budget = wanted.max(LEAST_BUDGET).max(self.uprights.len() as u64).min(room);
        let mut scale = 1.0;
        while self.place(view, scale) > budget {
            scale /= 2.0;
        }
        let used = self.resize(self.place_count(), longest);
        let ground = self.ground_screen(view, gpu.limits.max_texture_dimension_2d);
        let stencils = self.write(view, &ground, scale, foreshortening);
        let numbers: Vec<_> = stencils.iter().map(|it| it.identity.number()).collect();
        let panels = Panels {
            table: self.table.fill(gpu, WHAT, &self.texels)?,
            size: self.tiles * TILE,
            used: used * TILE,
            scale,
            stencils,
            has_walls: self.uprights.iter().any(|upright| upright.stand.standoff > 0.0),
            fingerprint: fingerprint(numbers, &self.texels),
        };
        Ok(Some((panels, ground)))
    }

    /// Returns the tiles that they take at this scale.
    fn place(&mut self, view: &Screen, scale: f32) -> u64 {
        let mut tiles = 0;
        self.places.clear();
        self.places.extend(self.uprights.iter().map(|upright| {
            let area = upright.area.intersection(view.bounds());
            let lanes = Vec2::new(LANES, 1.0);
            let corner = ((area.min / lanes).floor() * lanes).min(view.size.as_vec2() - 1.0);
            let size = ((area.max - corner) * scale).ceil().as_uvec2().max(UVec2::ONE);
            let place = PanelPlace { corner: corner.as_uvec2(), size, first_tile: tiles as u32 };
            tiles += u64::from(place.tiles().element_product());
            place
        }));
        tiles
    }

    fn place_count(&self) -> u32 {
        self.places.last().map_or(0, |last| last.first_tile + last.tiles().element_product())
    }

    /// Keeps its size if that will do, so that textures last. Returns the tiles that are used.
    fn resize(&mut self, count: u32, longest: u32) -> UVec2 {
        let held = self.tiles.element_product();
        if held < count || held > (8 * count).max(1 << 12) {
            let roomy = (count + count / 2).max(1 << 8);
            // A software driver's workgroups take 4×2 tiles.
            let columns = roomy.isqrt().next_multiple_of(4).min(longest);
            self.tiles = uvec2(columns, roomy.div_ceil(columns).next_multiple_of(2).min(longest));
        }
        self.tiles.with_y(count.div_ceil(self.tiles.x))
    }

    /// It lies on the view's own tiles, so a card's tile has its ground points in one of them.
    fn ground_screen(&self, view: &Screen, longest: u32) -> Screen {
        let world_from_view = view.world_from_view();
        let ground = self.uprights.iter().zip(&self.places).flat_map(|(upright, place)| {
            let area = Rect {
                min: place.corner.as_vec2(),
                max: upright.area.max.min(view.size.as_vec2()),
            };
            let drawn = area.corners().map(|at| world_from_view * (at - upright.drawn_foot));
            let ground = upright.stand.ground_under(Rect::around(drawn));
            ground.corners().map(|at| view.pixel(upright.foot + at))
        });
        let rounding = 2.0 * f32::EPSILON * view.camera.center.abs().max_element();
        let Rect { min, max } = Rect::around(ground).grown(2.0 + rounding * view.camera.zoom);
        let corner = (min / TILE as f32).floor() * TILE as f32;
        let span = (max - corner).max(Vec2::ONE);
        let most = (view.size + MOST_OVER).min(UVec2::splat(longest));
        let scale = (most.as_vec2() / span).min_element().min(1.0);
        view.part(corner, (span * scale).ceil().as_uvec2().clamp(UVec2::ONE, most), scale)
    }

    /// Fills the table, and returns the rims' stencils.
    fn write(
        &mut self,
        view: &Screen,
        ground: &Screen,
        scale: f32,
        foreshortening: f32,
    ) -> Vec<Arc<Stencil>> {
        const PANEL: usize = size_of::<Panel>() / size_of::<Texel>();
        let Self { uprights, places, tiles, texels, .. } = self;
        let no_panel = 1 + tiles.element_product().div_ceil(4) as usize;
        texels.clear();
        texels.push([tiles.x, 0, 0, 0]);
        texels.resize(no_panel, [no_panel as u32; 4]);
        texels.resize(no_panel + PANEL, [0; 4]);
        let (mut stencils, mut known) = (Vec::new(), FxHashMap::default());
        let (world_from_view, to_ground) =
            (view.world_from_view(), view.camera.center - ground.camera.center);
        for (Upright { stand, drawn_foot, foot, .. }, place) in uprights.iter().zip(places) {
            let (at, first_tile) = (texels.len(), place.first_tile);
            let own = stand.own.corners().map(|at| ground.pixel(foot + to_ground + at));
            let own = if stand.own.is_empty() { Rect::EMPTY } else { Rect::around(own) };
            let mut panel = Panel {
                foot: ground.pixel(foot + to_ground + stand.shift),
                axis: ground.view_from_world.x_axis,
                corner: world_from_view * (place.corner.as_vec2() - drawn_foot),
                step: world_from_view.x_axis / scale,
                first_tile,
                columns: place.tiles().x,
                first_span: (at + PANEL) as u32,
                span_count: stand.spans.len() as u32,
                height: stand.height,
                backlight: stand.backlight,
                facing: stand.facing as u32,
                is_pinned: stand.is_pinned.into(),
                own: [own.min, own.max],
                x_range: stand.columns(),
                standoff: stand.standoff,
                top_shift: stand.top_shift,
                foreshortening,
                ..Zeroable::zeroed()
            };
            if let Some(rim) = &stand.rim {
                panel.cell_from_offset = rim.cell_from_offset.matrix2.to_cols_array();
                panel.cell_origin = rim.cell_from_offset.translation;
                (panel.rim, panel.rim_width) = (rim.strength, rim.width);
                panel.stencil_size = rim.stencil.packed_size();
                panel.stencil = *known.entry(rim.stencil.identity.number()).or_insert_with(|| {
                    stencils.push(Arc::clone(&rim.stencil));
                    stencils.len() as u32 - 1
                });
            }
            let its_tiles = &mut texels.as_flattened_mut()[4 + first_tile as usize..];
            its_tiles[..place.tiles().element_product() as usize].fill(at as u32);
            texels.extend_from_slice(bytemuck::cast_slice(&[panel]));
            texels.extend_from_slice(bytemuck::cast_slice::<Span, _>(&stand.spans));
        }
        stencils
    }
}

impl PanelPlace {
    fn tiles(&self) -> UVec2 {
        (self.size + TILE - 1) / TILE
    }
}

crate::gpu::mirrors! {
    [Table::WGSL, ONE_LANE_WGSL, PANEL_WGSL];
    struct Panel {
        foot, axis, corner, step, first_tile, columns, first_span, span_count, height, backlight,
        facing, is_pinned, own, cell_from_offset, cell_origin, rim, rim_width, stencil,
        stencil_size, x_range, standoff, top_shift, foreshortening,
    }
    const GROUND = rushlight_core::Facing::Ground as u32, CARD = rushlight_core::Facing::Card as u32,
        BLOCK = rushlight_core::Facing::Face as u32, INSET = Stand::INSET, PANEL_TILE = TILE;
}
