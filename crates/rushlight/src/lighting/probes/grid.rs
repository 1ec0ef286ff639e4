//! Where the cells of global illumination lie. They are fixed to the world, and a view takes
//! those that it sees and a margin.

use glam::{DVec2, I64Vec2, Mat2, UVec2, Vec2};
use rushlight_core::{Camera, Frame, Gi};

use crate::{Error, screen::Screen};

/// A cell is this many texels wide. Its probe lies in the middle of its first.
pub(crate) const TEXELS: u32 = 2;
const MOST_CELLS: u64 = 2048;
/// Under 1, so that cells do not change size as the zoom wavers about 1.
const LEAST_CELL_PIXELS: f64 = 0.75;
/// Textures grow by this many cells.
const ROOM_STEP: u32 = 32;

pub(crate) struct Grid {
    pub cells: UVec2,
    /// The cells that textures have room for.
    pub room: UVec2,
    /// Which of the world's cells is the first.
    pub first: I64Vec2,
    /// Its pixels are the texels of `room`.
    pub screen: Screen,
    /// The middle and half the size, in texels, of the box outside which nothing counts. It moves
    /// smoothly with the camera.
    pub window: [Vec2; 2],
    /// Over how many texels within that box things fade in.
    pub fade: f32,
}

impl Grid {
    /// `room` is kept if it will do, so that zooming and turning seldom need new textures.
    pub fn new(view: &Screen, gi: Gi, room: UVec2) -> Result<Self, Error> {
        let (zoom, resolution) = (f64::from(view.camera.zoom), f64::from(gi.resolution));
        let longer = f64::from(view.upscale.size.max_element()) / f64::from(view.upscale.factor);
        let cell = ((longer / resolution).max(LEAST_CELL_PIXELS) / zoom).log2().ceil().exp2();
        let margin = f64::from(gi.margin) * longer.max(resolution) / zoom / cell;
        let half_view = view.world_from_view().abs().as_dmat2() * view.size.as_dvec2() / 2.0 / cell;
        let reach = half_view + margin + 1.0;
        // Rays from the outermost cells read past the textures, so those lie outside the window.
        let cells = (2.0 * reach).ceil().as_uvec2() + 4;
        let what =
            "the number of cells across global illumination (lower `resolution` or `margin`)";
        Error::check_size(what, cells.max_element().into(), MOST_CELLS)?;
        let needed = cells.map(|side| side.next_multiple_of(ROOM_STEP));
        let is_wasteful = room.max(needed).element_product() > 2 * needed.element_product();
        let room = if is_wasteful { needed } else { room.max(needed) };

        let middle = view.camera.center.as_dvec2() / cell;
        let first = (middle - cells.as_dvec2() / 2.0 + 0.5).floor();
        let center = ((first + room.as_dvec2() / 2.0) * cell).as_vec2();
        let camera = Camera { center, zoom: (f64::from(TEXELS) / cell) as f32, rotation: 0.0 };
        Ok(Self {
            cells,
            room,
            first: first.as_i64vec2(),
            screen: Screen::new(camera, room * TEXELS, None, &Frame::default()),
            window: [middle - first, reach].map(|cells| cells.as_vec2() * TEXELS as f32),
            fade: (margin / 3.0).max(1.0) as f32 * TEXELS as f32,
        })
    }

    pub fn mapping(&self) -> Mapping {
        Mapping { corner: self.screen.top_left(), zoom: self.screen.camera.zoom }
    }
}

/// Places the world among a grid's texels.
#[derive(Clone, Copy)]
pub(crate) struct Mapping {
    corner: DVec2,
    zoom: f32,
}

impl Mapping {
    /// A step among a screen's pixels in texels, and where its top left corner lies.
    pub fn texel_from_pixel(self, screen: &Screen) -> (Mat2, Vec2) {
        let corner = (screen.top_left() - self.corner).as_vec2() * self.zoom;
        (screen.world_from_view() * self.zoom, corner)
    }
}
