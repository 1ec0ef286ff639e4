//! A Tiled or LDtk map in a scene: its layers, walls and lights, ready for each frame.

mod backdrop;
mod build;
mod cards;
mod catalog;
mod crop;
mod edit;
mod filter;
mod fixtures;
mod layer;
mod lights;
mod objects;
mod place;
mod pose;
mod properties;
mod read;
mod stance;
mod surfaces;
mod survey;

use glam::{UVec2, Vec2};
use rushlight_core::{
    Assets, Camera, Frame, Occluder, PlacedTiles, PlacedWalls, Rect, Sprite, Style,
};

pub use self::survey::{MapSurvey, UsedTiles};
use self::{
    catalog::Catalog,
    crop::Crops,
    filter::Filters,
    fixtures::{Body, Fixtures},
    layer::{Content, Layer, TileObject},
};
use crate::{
    error::Place,
    format::{LightTable, MovingBlocking},
    moving::{
        Moment, Moving, Signal, in_range,
        kinds::{Depth, Position},
    },
    surfaces::MovingSurfaces,
    tiled::Role,
};

/// A tile to put in a map, named as Tiled shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapTile<'a> {
    /// The name of one of the map's tilesets, or of an LDtk IntGrid layer.
    pub tileset: &'a str,
    /// The tile's id, from 0 in that tileset, or the IntGrid value.
    pub id: u32,
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// Swaps x and y before the flips. On a hexagonal map it turns the tile by 60° instead.
    pub transpose: bool,
}

impl<'a> MapTile<'a> {
    /// A tile that is not flipped.
    pub fn new(tileset: &'a str, id: u32) -> Self {
        Self { tileset, id, flip_x: false, flip_y: false, transpose: false }
    }
}

#[derive(Debug)]
pub(crate) struct Map {
    place: Place,
    /// What Tiled exports as a picture of the map.
    pub bounds: Rect,
    pub position: Moving<Position>,
    /// The view's centre, on the map, at which no layer is shifted. Default: the frame's.
    pub parallax_origin: Option<Vec2>,
    background: Option<[u8; 4]>,
    wall_depth: Moving<Depth>,
    face_height: Option<f32>,
    catalog: Catalog,
    crops: Crops,
    filters: Filters,
    fixtures: Fixtures,
    layers: Vec<Layer>,
    surfaces: MovingSurfaces,
}

impl Map {
    pub fn has_lights(&self) -> bool {
        self.fixtures.lights.values().any(|(layer, _)| self.layers[*layer].visible)
    }

    /// How squashed its diamonds are, if it has any.
    pub fn foreshortening(&self) -> f32 {
        let (geometry, least) = (self.catalog.geometry, Frame::LEAST_FORESHORTENING);
        let Vec2 { x: width, y: height } = geometry.grid.cell_size;
        if geometry.has_diamonds() { (height / width).clamp(least, 1.0) } else { 1.0 }
    }

    /// Whether it has an animated tile, or a light that moves or flickers.
    pub fn moves(&self, assets: &Assets) -> bool {
        let mut signals = self.light_tables().flat_map(|(light, _)| light.signals());
        signals.any(|signal| signal.still().is_none())
            || assets.tilesets[self.catalog.kinds].kinds.iter().any(|it| !it.animation.is_empty())
    }

    /// Draws the map in a frame whose `parallax_origin` is set, as seen in a view of `size`.
    pub fn draw(
        &self,
        moment: &Moment,
        (camera, size): (&Camera, UVec2),
        assets: &Assets,
        frame: &mut Frame,
    ) {
        self.surfaces.fill(moment, assets, frame);
        let origin_of = self.origins(moment, frame);
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            let depth = layer.depth.as_ref().map(|depth| depth.at(moment));
            let style = Style { z: layer.z.at(moment), depth, ..layer.style };
            let origin = origin_of(layer) + layer.look.offset;
            match &layer.content {
                Content::Tiles { lay, .. } if lay.role == (Role::Values { is_drawn: false }) => {}
                Content::Tiles { tiles, lay, .. } => {
                    let position = in_range(origin + lay.nudge + self.catalog.geometry.grid_origin);
                    let sort_by_y = layer.sort_by_y;
                    frame.draw(PlacedTiles { layer: *tiles, position, sort_by_y, style });
                }
                Content::Objects(objects) => {
                    let kinds = &assets.tilesets[self.catalog.kinds];
                    for TileObject { sprite, kind, opacity } in objects {
                        let shown =
                            kind.map(|it| kinds.shown_at(&kinds.kinds[it as usize], moment.time));
                        let color = style.color.with_alpha(style.color.a * opacity);
                        frame.draw(Sprite {
                            image: shown.map(|it| it.image).or(sprite.image),
                            rect: shown.map(|it| it.rect).or(sprite.rect),
                            surface: shown.map_or(sprite.surface, |it| it.surface),
                            position: in_range(sprite.position + origin_of(layer)),
                            style: Style { color, ..style },
                            ..*sprite
                        });
                    }
                }
                Content::Image(Some(backdrop)) => {
                    let camera = if style.overlay { &Camera::covering(size) } else { camera };
                    let shift = frame.parallax_shift(style.parallax, camera);
                    backdrop.draw(origin, camera.visible_bounds(size).moved(-shift), style, frame);
                }
                Content::Image(None) => {}
            }
        }
    }

    /// Adds its lights to a frame whose `parallax_origin` is set.
    pub fn add_lights(&self, moment: &Moment, camera: &Camera, frame: &mut Frame) {
        let origin_of = self.origins(moment, frame);
        for (layer, lamp) in self.fixtures.lights.values() {
            let layer = &self.layers[*layer];
            if layer.visible {
                let origin = origin_of(layer) + frame.parallax_shift(layer.style.parallax, camera);
                let light = lamp.add_to(&mut frame.lights, moment, origin);
                light.hide_in_fog |= layer.style.hide_in_fog && lamp.table.hide_in_fog.is_none();
            }
        }
    }

    /// Adds what blocks light and sight.
    pub fn add_walls(&self, moment: &Moment, assets: &Assets, frame: &mut Frame) {
        let position = self.position.at(moment);
        for (line, blocking) in self.fixtures.lines.values() {
            let points = line.iter().map(|point| in_range(position + point));
            frame.occluders.push(Occluder::Line(points.collect()).with(blocking.at(moment)));
        }
        self.add_cards(moment, assets, frame);
        let (depth, kinds) = (self.wall_depth.at(moment), &assets.tilesets[self.catalog.kinds]);
        for &Body { walls, ref blocking, ref step } in &self.fixtures.bodies {
            let stands = step.as_ref().is_none_or(|step| step.is_shown(kinds, moment.time));
            if stands && !assets.walls[walls].is_empty() {
                frame.walls.push(PlacedWalls {
                    walls,
                    position,
                    depth,
                    blocking: blocking.at(moment),
                });
            }
        }
    }

    /// All that changes its walls.
    pub fn wall_signals(&self) -> impl Iterator<Item = &Signal> {
        let Fixtures { bodies, lines, cards, .. } = &self.fixtures;
        let blockings = bodies.iter().map(|it| &it.blocking).chain(lines.values().map(|it| &it.1));
        [self.position.signal(), self.wall_depth.signal()]
            .into_iter()
            .chain(blockings.flat_map(MovingBlocking::signals))
            .chain(cards.signals())
            .chain(bodies.iter().filter_map(|body| Some(&body.step.as_ref()?.clock)))
    }

    /// Its lights, each with whether the camera moves it.
    pub fn light_tables(&self) -> impl Iterator<Item = (&LightTable, bool)> {
        let lights = self.fixtures.lights.values();
        lights.map(|(layer, lamp)| (&*lamp.table, self.layers[*layer].lag() != Vec2::ZERO))
    }

    /// Gives where a layer's origin lies, before the renderer shifts it.
    fn origins(&self, moment: &Moment, frame: &Frame) -> impl Fn(&Layer) -> Vec2 + use<> {
        let position = self.position.at(moment);
        // The renderer shifts layers about the frame's origin, which may not be the map's.
        let correction = self.parallax_origin.map(|it| frame.parallax_origin - (position + it));
        move |layer| {
            position
                + correction.map_or(Vec2::ZERO, |it| it - layer.look.parallax_origin) * layer.lag()
        }
    }
}
