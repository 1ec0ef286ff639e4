//! One layer of a loaded map.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use rushlight_core::{Color, Grid, Layers, Rect, Sprite, Style, TileLayerId};
use rustc_hash::FxHashMap;

use super::{backdrop::Backdrop, fixtures::Brought, properties};
use crate::{
    document::Failure,
    format::{LayerNames, LayerTable, MovingBlocking, shading},
    moving::{
        Moving,
        kinds::{Number, Share},
    },
    tiled::{Look, Role},
};

#[derive(Debug)]
pub(super) struct Layer {
    pub look: Look,
    pub visible: bool,
    pub z: Moving<Number>,
    pub depth: Option<Moving<Share>>,
    pub sort_by_y: bool,
    pub style: Style,
    /// The indices of the wall filters that look at it.
    pub filters: Vec<usize>,
    /// What its properties, and those of its groups, say of its walls.
    pub blocking: MovingBlocking,
    pub content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Tiles { tiles: TileLayerId, lay: Lay, brought: FxHashMap<IVec2, Brought> },
    Objects(Vec<TileObject>),
    Image(Option<Backdrop>),
}

/// How a layer's tiles lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lay {
    pub grid: Grid,
    /// The size at which a texel is drawn.
    pub zoom: f32,
    /// Shifts the pictures, but not the walls.
    pub nudge: Vec2,
    /// What lies across its edge is cut off there.
    pub clip: Option<Rect>,
    pub role: Role,
}

#[derive(Debug)]
pub(super) struct TileObject {
    /// Placed on the map. Its picture and style are filled in for each frame.
    pub sprite: Sprite,
    /// `None` if the sprite has its own picture.
    pub kind: Option<u32>,
    pub opacity: f32,
}

impl Layer {
    /// What is said of a layer wins over what is said of its groups.
    pub fn new(
        mut look: Look,
        content: Content,
        filters: Vec<usize>,
        (map_z, changes): (&Moving<Number>, &BTreeMap<String, LayerTable>),
        mut sort_by_y: bool,
        names: &mut LayerNames,
    ) -> Result<Self, Failure> {
        let (mut visible, mut z, mut unlit, mut lit) = (true, map_z, false, None);
        let (mut hide_in_fog, mut overlay, mut layers) = (false, false, Layers::FIRST);
        let (mut blocking, mut depth) = (MovingBlocking::default(), None);
        for heading in &look.lineage {
            let named = heading.names().map(|name| changes.get_key_value(name));
            visible &= heading.visible;
            blocking = properties::blocking(&heading.marks, names)?.over(&blocking);
            for (name, change) in named.into_iter().flatten() {
                visible = change.visible.unwrap_or(visible);
                z = change.z.as_ref().unwrap_or(z);
                sort_by_y = change.sort_by_y.unwrap_or(sort_by_y);
                depth = change.depth.clone().or(depth);
                unlit = change.unlit.unwrap_or(unlit);
                lit = change.lit.or(lit);
                hide_in_fog = change.hide_in_fog.unwrap_or(hide_in_fog);
                overlay = change.overlay.unwrap_or(overlay);
                if let Some(set) = &change.layers {
                    layers = set
                        .occupy(names)
                        .map_err(|it| it.under("layers").under(name).under("layers"))?;
                }
            }
        }
        if overlay {
            look.parallax = Vec2::ONE;
        }
        let style = Style {
            parallax: look.parallax,
            color: Color::srgb(look.tint.x, look.tint.y, look.tint.z).with_alpha(look.tint.w),
            blend: look.blend,
            shading: shading(unlit, lit),
            hide_in_fog,
            overlay,
            layers,
            ..Style::default()
        };
        sort_by_y &= !overlay;
        Ok(Self {
            look,
            visible,
            z: z.clone(),
            depth,
            sort_by_y,
            style,
            filters,
            blocking,
            content,
        })
    }

    /// The share of the camera's movement by which it is shifted in the world.
    pub fn lag(&self) -> Vec2 {
        1.0 - self.look.parallax
    }
}
