//! Tells the library of the sprites and tiles that are more than flat ground to it.
//!
//! Bevy draws them all. The library needs those that take light in their own way, those that lie
//! over such a one or over a flare, and for global illumination, those that give light back.

use bevy::{prelude::*, sprite_render::TilemapChunk};

use super::{
    CameraFrame, Cameras, Mirror, Presence,
    art::{self, Art},
    chunks::ChunkStore,
};
use crate::{HiddenInFog, Occluder2d, Surface2d};

type Shown = Or<(With<Sprite>, With<TilemapChunk>)>;
type Bare = (With<Surface2d>, Without<Sprite>, Without<TilemapChunk>);
type Manner =
    (&'static ViewVisibility, Option<&'static Surface2d>, Has<Occluder2d>, Has<HiddenInFog>);
type Special = Or<(With<Surface2d>, With<HiddenInFog>)>;

pub fn add(
    surfaces: Query<(Presence, &ViewVisibility, Has<Surface2d>), Special>,
    shown: Query<(Presence, Art, Manner), Shown>,
    bare: Query<Entity, Bare>,
    mut cameras: Cameras,
    mut mirror: Mirror,
    mut chunks: Local<ChunkStore>,
) {
    for entity in &bare {
        mirror.checked::<()>(entity, "Surface2d", |_| Err(art::missing()));
    }
    for mut camera in &mut cameras {
        let CameraFrame { frame: Some(frame), layers, owners, .. } = &mut *camera else {
            continue;
        };
        owners.clear();
        // What hides in fog may be darker than what is remembered, so it too takes light in its own way.
        let special =
            surfaces.iter().filter(|(.., has_surface)| *has_surface || frame.fog.is_some());
        let in_view = special.filter(|(at, in_view, _)| in_view.get() && at.exists_for(layers));
        let farthest = (in_view.map(|(at, ..)| at.transform.translation().z))
            .chain(frame.flares.iter().map(|flare| flare.z))
            .fold(f32::INFINITY, f32::min);
        if farthest == f32::INFINITY && frame.gi.is_none() {
            continue;
        }
        for (at, art, (in_view, surface, blocks, hides)) in &shown {
            let z = at.transform.translation().z;
            let gives_light = frame.gi.is_some() && (surface.is_some() || blocks);
            if !(gives_light || in_view.get() && z >= farthest) || !at.exists_for(layers) {
                continue;
            }
            let mut template = surface
                .and_then(|it| mirror.checked(at.entity, "Surface2d", |mirror| it.convert(mirror)))
                .unwrap_or_default();
            (template.style.z, template.style.hide_in_fog) = (z, hides);
            if let Some(tiles) = chunks.layer((&at, &art), &template, &mut mirror) {
                frame.draw(tiles);
                owners.push(at.entity);
                continue;
            }
            mirror.checked(at.entity, "outline", |mirror| {
                art.pieces(at.place(), &template, mirror, |sprite, assets| {
                    sprite.validate(assets)?;
                    frame.draw(sprite);
                    owners.push(at.entity);
                    Ok(())
                })
            });
        }
    }
    chunks.sweep(&mut mirror.library.assets);
}
