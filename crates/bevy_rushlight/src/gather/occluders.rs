//! Places occluders' shapes in the world.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rushlight::Occluder;

use super::{
    Cameras, Mirror, Presence,
    art::{Art, ArtItem},
    walls::{Kind, WallStore},
};
use crate::{Occluder2d, OccluderShape, Wall2d, axes::Place, complaints::Fault};

/// How many corners a circle has once it is squashed or part of a wall.
const CIRCLE_CORNERS: u32 = 32;

pub fn add(
    occluders: Query<(Ref<Occluder2d>, Option<&Wall2d>, Art, Presence)>,
    mut cameras: Cameras,
    mut mirror: Mirror,
    mut walls: Local<WallStore>,
    mut shapes: Local<Vec<Occluder>>,
) {
    for (occluder, wall, art, at) in occluders.iter().filter(|(.., at)| at.visibility.get()) {
        let wall = wall.copied().or_else(|| {
            let chunk =
                art.chunk().filter(|_| matches!(occluder.shape, OccluderShape::Tiles(_)))?;
            Some(Wall2d { tile: chunk.tile_display_size.max_element() as f32, ..default() })
        });
        let blocking = occluder.blocking();
        let kind = wall.map(|wall| Kind { wall, blocking, layers: at.layers().clone() });
        let is_changed = || {
            let is_traced = occluder.shape == OccluderShape::Sprite;
            occluder.is_changed()
                || at.transform.is_changed()
                || art.is_changed()
                || is_traced && mirror.library.has_lost_images
        };
        if kind.as_ref().is_some_and(|kind| !is_changed() && walls.keep(at.entity, kind)) {
            continue;
        }
        shapes.clear();
        mirror.checked(at.entity, "Occluder2d", |mirror| {
            place(&occluder.shape, &art, at.place(), mirror, &mut shapes)?;
            shapes.iter().try_for_each(Occluder::validate)?;
            blocking.validate()?;
            if let Some(kind) = kind {
                return walls.replace(at.entity, kind, &shapes, &mut mirror.library.assets);
            }
            for mut camera in &mut cameras {
                if let Some(frame) = camera.for_layers(at.layers()) {
                    frame.occluders.extend(shapes.iter().map(|shape| shape.clone().with(blocking)));
                }
            }
            Ok(())
        });
    }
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
    art: &ArtItem,
    place: Place,
    mirror: &mut Mirror,
    shapes: &mut Vec<Occluder>,
) -> Result<(), Fault> {
    let placed = |corners: &[Vec2]| corners.iter().map(|&corner| place.point(corner)).collect();
    match *shape {
        OccluderShape::Sprite => art.pieces(place, &default(), mirror, |sprite, assets| {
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
