//! Says a workload in Bevy's components.

use std::iter::zip;

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    sprite::Anchor,
    sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData},
};
use bevy_rushlight::*;
use rushlight::{self as rl, Drawing, ImageId};

use crate::{offscreen::image_of, workload::Workload};

/// The side of a tile map's chunks, in tiles.
const CHUNK: i32 = 64;

/// In each pose, for an entity that moves.
#[derive(Component)]
pub struct Places(pub [Vec3; 2]);

/// In each pose, for a light that flickers.
#[derive(Component)]
pub struct Intensities(pub [f32; 2]);

pub fn y_up(point: Vec2) -> Vec2 {
    vec2(point.x, -point.y)
}

fn color(rl::Color { r, g, b, a }: rl::Color) -> Color {
    Color::linear_rgba(r, g, b, a)
}

pub fn spawn(
    InRef(workload): InRef<Workload>,
    camera: Single<Entity, With<Camera>>,
    mut commands: Commands,
    mut assets: ResMut<Assets<Image>>,
) {
    equip(commands.entity(*camera), workload);
    let copy = |image: &rl::Image| image_of(image.size(), image.rgba().to_vec());
    let images = workload.assets().images.iter().map(|(id, it)| (id, assets.add(copy(it))));
    let images = images.collect();
    let mut stage = Stage { workload, commands: commands.reborrow(), assets: &mut assets, images };

    let [first, second] = &workload.poses;
    for (light, later) in zip(&first.lights, &second.lights) {
        stage.light(light, later);
    }
    for occluders in zip(&first.occluders, &second.occluders) {
        stage.occluder(occluders.into());
    }
    for (viewer, later) in zip(&first.viewers, &second.viewers) {
        let eyes = Viewer2d { reach: viewer.reach, ..default() };
        stage.place([viewer.position, later.position], 0.0).insert(eyes);
    }
    for (flare, later) in zip(&first.flares, &second.flares) {
        let glare = Flare2d { intensity: flare.intensity, probe: flare.probe, ..default() };
        stage.place([flare.position, later.position], flare.z).insert(glare);
    }
    // Bevy has only z to order by. The scenes' own are whole numbers.
    let mut drawings = Vec::from_iter(zip(&first.drawings, &second.drawings));
    drawings.sort_by_key(|(drawing, _)| drawing.depth_key());
    for (rank, &(drawing, later)) in drawings.iter().enumerate() {
        let z = drawing.style().z + rank as f32 / drawings.len() as f32;
        match (drawing, later) {
            (Drawing::Sprite(sprite), Drawing::Sprite(later)) => stage.sprite(sprite, later, z),
            (Drawing::Tiles(tiles), _) | (_, Drawing::Tiles(tiles)) => stage.tiles(tiles, z),
        }
    }
}

fn equip(mut camera: EntityCommands, workload: &Workload) {
    let frame = &workload.poses[0];
    let center = Transform::from_translation(y_up(workload.camera.center).extend(0.0));
    camera.insert((Lighting2d::ambient(color(frame.ambient)), center));
    if frame.fog.is_some() {
        camera.insert(FogOfWar::default());
    }
    if let Some(rl::Bloom { threshold, knee, strength }) = frame.bloom {
        camera.insert(LightBloom { threshold, knee, strength });
    }
    if let Some(rl::Depth { light, tint }) = frame.depth {
        camera.insert(DepthFade { light, tint: color(tint) });
    }
    if let Some(rl::Gi { bounces, resolution, margin }) = frame.gi {
        camera.insert(GlobalIllumination { bounces, resolution, margin });
    }
    if let Some(rl::Dither { levels, .. }) = frame.dither {
        camera.insert(LightDither { levels, ..default() });
    }
    if let Some(palette) = &frame.palette {
        let colors = palette.colors.iter().map(|&[r, g, b]| Color::srgb_u8(r, g, b));
        camera.insert(ColorPalette { colors: colors.collect(), ..default() });
    }
}

struct Stage<'a, 'w> {
    workload: &'a Workload,
    commands: Commands<'w, 'a>,
    assets: &'a mut Assets<Image>,
    images: HashMap<ImageId, Handle<Image>>,
}

impl Stage<'_, '_> {
    fn place(&mut self, places: [Vec2; 2], z: f32) -> EntityCommands<'_> {
        let places @ [first, second] = places.map(|place| y_up(place).extend(z));
        let mut entity = self.commands.spawn(Transform::from_translation(first));
        entity.insert_if(Places(places), || first != second);
        entity
    }

    fn image(&self, image: Option<ImageId>) -> Option<Handle<Image>> {
        image.map(|image| self.images[&image].clone())
    }

    fn light(&mut self, light: &rl::Light, later: &rl::Light) {
        let corners = || light.shape.corners().iter().copied().map(y_up).collect();
        let shape = match light.shape {
            rl::LightShape::Disc => LightShape::Disc,
            rl::LightShape::Line(_) => LightShape::Line(corners()),
            rl::LightShape::Polygon(_) => LightShape::Polygon(corners()),
            rl::LightShape::Sun(sun) => LightShape::Sun {
                elevation: sun.elevation.to_radians(),
                softness: sun.softness.to_radians(),
            },
        };
        let rl::Light { intensity, reach, radius, .. } = *light;
        let (color, cookie) = (color(light.color), self.image(light.cookie.map(|it| it.image)));
        let mut entity = self.place([light.position, later.position], 0.0);
        entity.insert(Light2d { shape, color, intensity, reach, radius, cookie, ..default() });
        entity
            .insert_if(Intensities([intensity, later.intensity]), || intensity != later.intensity);
        if let rl::LightShape::Sun(sun) = light.shape {
            entity.insert(Transform::from_rotation(Quat::from_rotation_z(
                -sun.direction.to_radians(),
            )));
        }
    }

    /// Those that are traced come with their sprites.
    fn occluder(&mut self, poses @ [occluder, _]: [&rl::Occluder; 2]) {
        let rl::Occluder::Rect(rect) = occluder.shape() else { return };
        let (size, rl::Blocking { height, tint, .. }) = (rect.size(), occluder.blocking());
        let block =
            Occluder2d { height, tint: color(tint), ..Occluder2d::rectangle(size.x, size.y) };
        self.place(poses.map(|it| it.bounds().center()), 0.0).insert(block);
    }

    fn sprite(&mut self, sprite: &rl::Sprite, later: &rl::Sprite, z: f32) {
        let workload = self.workload;
        let shown = Sprite {
            image: self.image(sprite.image).unwrap_or_default(),
            color: color(sprite.style.color),
            custom_size: sprite.size,
            ..default()
        };
        let texels = sprite.image.map(|image| workload.assets().images[image].size().as_vec2());
        let size = sprite.size.or(texels).unwrap_or(Vec2::ONE);
        let footprint =
            sprite.footprint.map(|id| &workload.assets().footprints[id]).map(|it| Footprint2d {
                outline: it.outline().iter().copied().map(y_up).collect(),
                height: it.height(),
            });
        let surface = Surface2d {
            standing: sprite.stands(),
            footprint,
            depth: sprite.style.depth.unwrap_or_default(),
            emissive: sprite.style.emissive,
            normal_map: self.image(workload.normal_map(sprite.surface)),
            ..default()
        };
        let is_plain = surface == default();
        self.place([sprite.position, later.position], z)
            .insert((shown, Anchor(y_up(sprite.origin / size - 0.5))))
            .insert_if(surface, || !is_plain)
            .insert_if(Occluder2d::sprite(), || workload.blocks(sprite, &workload.poses[0]));
    }

    fn tiles(&mut self, placed: &rl::PlacedTiles, z: f32) {
        let workload = self.workload;
        let layer = workload.map_layer(placed);
        let Some(&rl::TileKind { image, surface, .. }) = layer.kinds.first() else { return };
        let normals = workload.normal_map(surface).map(|normals| self.stack(normals, layer.kinds));
        let chunk = TilemapChunk {
            chunk_size: UVec2::splat(CHUNK as u32),
            tile_display_size: layer.cell_size.as_uvec2(),
            tileset: self.stack(image, layer.kinds),
            alpha_mode: AlphaMode2d::Blend,
        };
        let mut chunks = HashMap::new();
        for &(cell, kind) in &layer.cells {
            let (key, at) = (cell / CHUNK, cell % CHUNK);
            let tiles = chunks.entry(key).or_insert_with(|| vec![None; CHUNK.pow(2) as usize]);
            let from_bottom = (CHUNK - 1 - at.y) * CHUNK + at.x;
            tiles[from_bottom as usize] = Some(TileData::from_tileset_index(kind as u16));
        }
        for (key, tiles) in chunks {
            let middle = placed.position + (key.as_vec2() + 0.5) * CHUNK as f32 * layer.cell_size;
            self.place([middle; 2], z)
                .insert((chunk.clone(), TilemapChunkTileData(tiles)))
                .insert_if(Occluder2d::tiles(0..layer.kinds.len() as u16), || layer.is_wall)
                .insert_if(Surface2d { normal_map: normals.clone(), ..default() }, || {
                    normals.is_some()
                });
        }
    }

    /// The kinds' parts of an image, as the layers of an array.
    fn stack(&mut self, image: ImageId, kinds: &[rl::TileKind]) -> Handle<Image> {
        let (image, count) = (&self.workload.assets().images[image], kinds.len() as u32);
        let texels = kinds.iter().flat_map(|&rl::TileKind { rect, .. }| {
            let rows = image.rgba().chunks(4 * image.size().x as usize).skip(rect.min.y as usize);
            let columns = 4 * rect.min.x as usize..4 * (rect.min.x + rect.size.x) as usize;
            rows.take(rect.size.y as usize).flat_map(move |row| &row[columns.clone()])
        });
        let mut stack = image_of(kinds[0].rect.size * uvec2(1, count), texels.copied().collect());
        stack.reinterpret_stacked_2d_as_array(count).expect("the kinds are of one size");
        self.assets.add(stack)
    }
}
