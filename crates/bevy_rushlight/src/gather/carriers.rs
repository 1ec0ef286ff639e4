//! Finds the lights and viewers that a standing sprite carries: its own, and its children's.

use bevy::prelude::*;

use super::{Mirror, Presence, art::Art};
use crate::{Light2d, Surface2d, Viewer2d};

type Carried = Or<(With<Light2d>, With<Viewer2d>)>;

pub fn find(
    carried: Query<(Entity, Option<&ChildOf>), Carried>,
    sprites: Query<(Presence, Art, &Surface2d), With<Sprite>>,
    mut mirror: Mirror,
) {
    mirror.library.carriers.clear();
    for (entity, parent) in &carried {
        let owners = [entity].into_iter().chain(parent.map(ChildOf::parent));
        let mut standing = owners.filter_map(|it| sprites.get(it).ok()).filter(|it| it.2.standing);
        let Some((at, art, surface)) = standing.next() else { continue };
        let mut foot = None;
        // A fault of the sprite's is reported where it is drawn.
        _ = surface.stance(&mut mirror).and_then(|template| {
            art.pieces(at.place(), &template, &mut mirror, |sprite, assets| {
                sprite.validate(assets)?;
                foot.get_or_insert(sprite.foot(assets));
                Ok(())
            })
        });
        mirror.library.carriers.extend(foot.map(|foot| (entity, foot)));
    }
}

/// A height that is not the default one is kept.
pub fn carry_light(light: &mut rushlight::Light, foot: Vec2) {
    let height = light.height;
    light.carry(foot);
    if height != rushlight::Light::default().height {
        light.height = height;
    }
}

pub fn carry_viewer(viewer: &mut rushlight::Viewer, foot: Vec2) {
    let height = viewer.height;
    viewer.carry(foot);
    if height != rushlight::Viewer::default().height {
        viewer.height = height;
    }
}
