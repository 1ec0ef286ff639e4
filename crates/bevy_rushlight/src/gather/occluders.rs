//! Places occluders' shapes in the world.

use std::f32::consts::TAU;

use bevy::{ecs::query::QueryData, prelude::*};
use rushlight::Occluder;

use super::{
    Cameras, Mirror, Presence,
    art::{Art, ArtItem},
    kept::{self, Kept, Stamp},
    walls::{Kind, WallStore},
};
use crate::{Occluder2d, OccluderShape, Surface2d, Wall2d, axes::Place, complaints::Fault};

/// How many corners a circle has once it is squashed or part of a wall.
const CIRCLE_CORNERS: u32 = 32;

#[derive(QueryData)]
pub struct PlacedOccluder {
    occluder: Ref<'static, Occluder2d>,
    wall: Option<Ref<'static, Wall2d>>,
    surface: Option<Ref<'static, Surface2d>>,
    art: Art,
    at: Presence,
}

impl PlacedOccluderItem<'_, '_> {
    fn stamp(&self, mirror: &Mirror) -> Stamp {
        let Self { occluder, wall, surface, art, at } = self;
        let mut stamp = Stamp::of(occluder, at);
        stamp.wall =
            [wall.as_ref().map(Ref::last_changed), at.layers.as_ref().map(Ref::last_changed)];
        match occluder.shape {
            OccluderShape::Sprite => {
                stamp.surface = surface.as_ref().map(Ref::last_changed);
                Stamp { art: art.stamp(mirror), lost_images: mirror.library.lost_images, ..stamp }
            }
            OccluderShape::Tiles(_) => Stamp { art: art.stamp(mirror), ..stamp },
            _ => stamp,
        }
    }

    fn wall(&self) -> Option<Wall2d> {
        self.wall.as_deref().copied().or_else(|| {
            let is_tiles = matches!(self.occluder.shape, OccluderShape::Tiles(_));
            let chunk = self.art.chunk().filter(|_| is_tiles)?;
            Some(Wall2d { tile: chunk.tile_display_size.max_element() as f32, ..default() })
        })
    }
}

pub fn add(
    mut occluders: Query<(PlacedOccluder, &mut Kept<Occluder>)>,
    mut cameras: Cameras,
    mut mirror: Mirror,
    mut walls: Local<WallStore>,
    mut shapes: Local<Vec<Occluder>>,
) {
    for (entity, mut kept) in &mut occluders {
        let PlacedOccluderItem { occluder, surface, art, at, .. } = &entity;
        let (stamp, wall) = (entity.stamp(&mirror), entity.wall());
        if !at.visibility.get()
            || kept.stamp == Some(stamp) && (wall.is_none() || walls.keep(at.entity))
        {
            continue;
        }
        let (kept, blocking) = (&mut *kept, occluder.blocking());
        kept.entries.clear();
        shapes.clear();
        kept.stamp = mirror.checked(at.entity, "Occluder2d", |mirror| {
            // A wall is made of a sprite as it lies.
            let surface = surface.as_ref().filter(|_| wall.is_none());
            let template = surface.map(|it| it.stance(mirror)).transpose()?.unwrap_or_default();
            place(&occluder.shape, (art, &template), at.place(), mirror, &mut shapes)?;
            shapes.iter().try_for_each(Occluder::validate)?;
            blocking.validate()?;
            match wall.map(|wall| Kind { wall, blocking, layers: at.layers().clone() }) {
                Some(kind) => {
                    walls.replace(at.entity, kind, &shapes, &mut mirror.library.assets)?;
                }
                None => kept.entries.extend(shapes.drain(..).map(|shape| {
                    let height = blocking.height.or(shape.blocking().height);
                    shape.with(rushlight::Blocking { height, ..blocking })
                })),
            }
            Ok(stamp)
        });
    }
    let placed = || occluders.iter().map(|(entity, kept)| (entity.at, kept));
    kept::hand_out(&mut cameras, |frame| &mut frame.occluders, placed);
    walls.sweep(&mut mirror.library.assets);
    for (layers, placed) in walls.placed() {
        for mut camera in &mut cameras {
            if let Some(frame) = camera.for_layers(layers) {
                frame.walls.push(placed);
            }
        }
    }
}

fn place(
    shape: &OccluderShape,
    (art, template): (&ArtItem, &rushlight::Sprite),
    place: Place,
    mirror: &mut Mirror,
    shapes: &mut Vec<Occluder>,
) -> Result<(), Fault> {
    let placed = |corners: &[Vec2]| corners.iter().map(|&corner| place.point(corner)).collect();
    match *shape {
        OccluderShape::Sprite => art.pieces(place, template, mirror, |sprite, assets| {
            shapes.push(Occluder::of_sprite(&sprite, assets)?);
            Ok(())
        })?,
        OccluderShape::Rectangle(size) => {
            Occluder::rect(0.0, 0.0, size.x, size.y).validate()?;
            shapes.push(rectangle(Rect { min: size / -2.0, max: size / 2.0 }, place));
        }
        OccluderShape::Circle(radius) => {
            Occluder::Circle { center: Vec2::ZERO, radius }.validate()?;
            let [across, down] = [place.0.x_axis, place.0.y_axis];
            let is_round = (across.length() - down.length()).abs() <= across.length() * 1e-4;
            shapes.push(match is_round {
                true => {
                    Occluder::Circle { center: place.position(), radius: radius * across.length() }
                }
                false => Occluder::Polygon(circle(radius).map(|at| place.point(at)).collect()),
            });
        }
        OccluderShape::Polygon(ref corners) => shapes.push(Occluder::Polygon(placed(corners))),
        OccluderShape::Line(ref corners) => shapes.push(Occluder::Line(placed(corners))),
        OccluderShape::Tiles(ref indices) => {
            let problem = "names tiles, but the entity has no `TilemapChunk`";
            art.chunk().ok_or_else(|| Fault::new("shape", problem))?;
            let solid = art.tiles().filter(|(_, tile)| indices.contains(&tile.tileset_index));
            shapes.extend(solid.map(|(cell, _)| rectangle(cell, place)));
        }
    }
    Ok(())
}

fn rectangle(Rect { min, max }: Rect, place: Place) -> Occluder {
    let corners = rushlight::Rect { min, max }.corners().map(|corner| place.point(corner));
    if place.0.x_axis.y == 0.0 && place.0.y_axis.x == 0.0 && place.0.is_finite() {
        Occluder::Rect(rushlight::Rect::around(corners))
    } else {
        Occluder::Polygon(corners.into())
    }
}

pub fn circle(radius: f32) -> impl Iterator<Item = Vec2> {
    let angle = |corner| TAU * corner as f32 / CIRCLE_CORNERS as f32;
    (0..CIRCLE_CORNERS).map(move |corner| Vec2::from_angle(angle(corner)) * radius)
}
