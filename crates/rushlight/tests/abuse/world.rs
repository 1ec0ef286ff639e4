//! Random 3D worlds.

use rushlight::{
    glam::{Affine2, Affine3A, Quat},
    *,
};

use crate::{
    dice::Dice,
    store::{Store, any},
};

pub fn world(dice: &mut Dice, store: &Store) -> World3d {
    use Transparency::*;
    let projections = [
        Projection::Perspective { fov: dice.positive(60.0).min(179.0) },
        Projection::Orthographic { height: dice.positive(4.0) },
    ];
    let (eye, target, up) = (dice.point3(), dice.point3(), dice.point3());
    World3d {
        camera: Camera3d { eye, target, up, projection: dice.pick(projections) },
        meshes: dice.list(0..4, |dice| {
            let turn = Quat::from_rotation_y(dice.signed(6.0));
            PlacedMesh {
                mesh: any(&store.meshes, dice),
                transform: Affine3A::from_scale_rotation_translation(
                    dice.point3(),
                    turn,
                    dice.point3(),
                ),
                material: material(dice, store),
                casts_shadows: dice.chance(0.8),
            }
        }),
        billboards: dice.list(0..2, |dice| Billboard {
            origin: dice.scale(),
            upright: dice.chance(0.5),
            alpha: alpha(dice),
            ..Billboard::new(any(&store.images, dice), dice.point3(), dice.size(2.0))
        }),
        lights: dice.list(0..3, light),
        sky: dice.maybe(0.1, |dice| Sky {
            faces: [any(&store.images, dice); 6],
            intensity: dice.amount(1.0),
        }),
        transparency: dice.pick([Exact, Exact, Peel(2), Sorted, ScreenDoor]),
        antialias: dice.chance(0.5),
    }
}

fn alpha(dice: &mut Dice) -> AlphaMode {
    let cutout = AlphaMode::Cutout(dice.up_to(1.0));
    dice.pick([AlphaMode::Auto, AlphaMode::Opaque, cutout, AlphaMode::Blend, AlphaMode::Add])
}

fn material(dice: &mut Dice, store: &Store) -> Material {
    let texture = |dice: &mut Dice| {
        use {Projector::*, TextureValue::*};
        let values = [Image(any(&store.images, dice)), Checker, Noise];
        Texture {
            projector: dice.pick([Uv, Planar, Cylindrical, Spherical, Triplanar]),
            matrix: Affine2::from_scale(dice.scale()),
            wrap: [dice.pick([Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border]); 2],
            ..Texture::new(dice.pick(values))
        }
    };
    let maps = |dice: &mut Dice| Maps {
        color: dice.maybe(0.6, texture),
        normal: dice.maybe(0.3, texture),
        normal_strength: dice.signed(2.0),
        bump: dice.maybe(0.3, texture),
        bump_height: dice.signed(0.1),
        ..Maps::default()
    };
    Material {
        color: dice.color(),
        alpha: alpha(dice),
        unlit: dice.chance(0.1),
        emissive: dice.amount(1.0),
        emission: dice.color(),
        specular: dice.up_to(1.0),
        metallic: dice.up_to(1.0),
        roughness: dice.up_to(1.0),
        double_sided: dice.chance(0.5),
        maps: dice.maybe(0.3, maps).map(Into::into),
    }
}

fn light(dice: &mut Dice) -> Light3d {
    let outer = dice.up_to(170.0);
    let spot = Light3dKind::Spot { inner: outer * dice.up_to(1.0), outer };
    Light3d {
        kind: dice.pick([Light3dKind::Sun, Light3dKind::Point, spot]),
        position: dice.point3(),
        direction: dice.point3(),
        color: dice.color(),
        intensity: dice.amount(2.0),
        reach: dice.maybe(0.3, |dice| dice.amount(9.0)),
        shadows: dice.chance(0.7),
        softness: dice.maybe(0.3, |dice| dice.up_to(20.0)).unwrap_or(0.0),
    }
}
