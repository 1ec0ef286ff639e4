//! Random frames, over every feature.

use rushlight::*;

use crate::{
    dice::Dice,
    store::{Store, any},
    world::world,
};

const SHADER: &str = "fn effect(pixel: vec2f) -> vec4f { return picture(pixel) / pass_value(0); }";

pub fn frame(dice: &mut Dice, store: &Store) -> Frame {
    let image = |dice: &mut Dice| any(&store.images, dice);
    let mut frame = Frame {
        background: dice.color(),
        ambient: dice.color(),
        blending: dice.pick([Blending::Srgb, Blending::Linear]),
        time: dice.signed(9.0).into(),
        parallax_origin: dice.point(),
        foreshortening: dice.pick([1.0, 1.0, 0.5, Frame::LEAST_FORESHORTENING]),
        depth: dice.maybe(0.15, |dice| Depth { light: dice.up_to(1.0), tint: dice.color() }),
        lights: dice.list(0..4, |dice| light(dice, store)),
        occluders: dice.list(0..4, occluder),
        walls: dice.list(0..3, |dice| PlacedWalls {
            position: dice.scale(),
            depth: dice.up_to(PlacedWalls::MAX_DEPTH) / dice.pick([1.0, 512.0, 512.0, 512.0]),
            blocking: blocking(dice),
            ..PlacedWalls::new(any(&store.walls, dice))
        }),
        gi: dice.maybe(0.15, |dice| Gi {
            bounces: dice.random.u32(..3),
            resolution: dice.pick([16, 17, 64]),
            margin: dice.up_to(1.0),
        }),
        dither: dice.maybe(0.15, |dice| {
            let patterns = [Pattern::None, Pattern::Bayer4, Pattern::Image(image(dice))];
            Dither {
                levels: dice.pick([2, 5, 256]),
                pattern: dice.pick(patterns),
                dot: dice.positive(2.0),
            }
        }),
        fog: dice.maybe(0.3, |dice| Fog {
            memory: dice.maybe(0.8, |dice| any(&store.memories, dice)),
            remembered: dice.up_to(1.0),
            desaturate: dice.up_to(1.0),
            needs_light: dice.maybe(0.3, |dice| dice.amount(1.0)).unwrap_or(0.0),
        }),
        viewers: dice.list(0..3, |dice| viewer(dice, store)),
        flares: dice.maybe(0.15, |dice| flare(dice, store)).into_iter().collect(),
        bloom: dice.maybe(0.15, |dice| Bloom {
            threshold: dice.amount(1.0),
            knee: dice.up_to(1.0),
            strength: dice.amount(1.0),
        }),
        palette: dice.maybe(0.1, |dice| Palette {
            dither: dice.chance(0.5),
            ..Palette::new(dice.list(1..5, |dice| [dice.random.u8(..); 3]))
        }),
        pinhole: dice.maybe(0.1, |dice| Pinhole {
            center: dice.point(),
            radius: dice.amount(40.0),
            color: dice.color(),
        }),
        debug: dice.maybe(0.05, |dice| {
            use DebugView::*;
            dice.pick([Light, Occluders, Normals, Fog, ShadowMaps, Bloom, TileCost])
        }),
        pixel_art: dice.chance(0.15),
        world3d: dice.maybe(0.15, |dice| world(dice, store)),
        ..Frame::default()
    };
    if dice.chance(0.2) {
        let tone_map =
            dice.pick([ToneMap::None, ToneMap::Neutral, ToneMap::Agx, ToneMap::Reinhard]);
        let gamma = dice.maybe(0.3, |dice| Gamma::Exponent(dice.positive(0.5))).unwrap_or_default();
        frame.output = Output { exposure: dice.amount(2.0), tone_map, gamma };
        frame.darkness = Darkness { color: dice.color(), opacity: dice.up_to(1.0) };
    }
    if dice.chance(0.05) {
        let (wgsl, values) = (dice.pick([SHADER, SHADER, "fn"]).into(), [dice.signed(2.0); 8]);
        frame.custom_passes.push(CustomPass { name: "divide".into(), wgsl, values });
    }
    frame.draw(Sprite::solid(Color::WHITE, Vec2::splat(-99.0), Vec2::splat(299.0)));
    for sprite in dice.list(0..3, |dice| sprite(dice, store)) {
        let traced = Occluder::of_sprite(&sprite, &store.assets).ok().filter(|_| dice.chance(0.4));
        frame.occluders.extend(traced.map(|traced| traced.with(blocking(dice))));
        frame.draw(sprite);
    }
    if dice.chance(0.5) {
        let layer = any(&store.layers, dice);
        let sort_by_y = dice.chance(0.3);
        frame.draw(PlacedTiles { layer, position: dice.scale(), sort_by_y, style: style(dice) });
    }
    frame
}

fn style(dice: &mut Dice) -> Style {
    use Blend::*;
    Style {
        depth: dice.maybe(0.15, |dice| dice.up_to(1.0)),
        z: dice.signed(2.0),
        parallax: dice.maybe(0.2, Dice::scale).unwrap_or(Vec2::ONE),
        color: dice.color(),
        blend: dice.pick([Over, Over, Over, Over, Add, Subtract, Multiply, ScreenDoor]),
        filter: dice.pick([Filter::Nearest, Filter::Linear]),
        shading: dice.pick([Shading::Auto, Shading::Lit, Shading::Lit, Shading::Unlit]),
        layers: dice.layers(),
        emissive: dice.maybe(0.3, |dice| dice.amount(3.0)).unwrap_or(0.0),
        hide_in_fog: dice.chance(0.2),
        overlay: dice.chance(0.05),
    }
}

fn sprite(dice: &mut Dice, store: &Store) -> Sprite {
    Sprite {
        image: dice.maybe(0.8, |dice| any(&store.images, dice)),
        rect: dice.maybe(0.1, |dice| TexelRect::new(dice.pick([0, 0, 0, 4, u32::MAX]), 0, 1, 1)),
        surface: dice.maybe(0.3, |dice| any(&store.surfaces, dice)),
        size: dice.maybe(0.7, |dice| dice.size(32.0)),
        position: dice.point(),
        origin: dice.scale(),
        scale: dice.scale(),
        rotation: dice.signed(360.0),
        sort_by_y: dice.chance(0.3),
        standing: dice.maybe(0.2, |dice| dice.chance(0.5)),
        footprint: dice.maybe(0.2, |dice| any(&store.footprints, dice)),
        backlight: dice.up_to(1.0),
        rim: dice.maybe(0.2, |dice| dice.amount(2.0)).unwrap_or(0.0),
        lift: dice.maybe(0.2, |dice| dice.amount(16.0)).unwrap_or(0.0),
        style: style(dice),
    }
}

fn cone(dice: &mut Dice) -> Cone {
    let outer = dice.up_to(360.0);
    Cone { direction: dice.signed(360.0), inner: outer * dice.up_to(1.0), outer }
}

fn light(dice: &mut Dice, store: &Store) -> Light {
    let shape = match dice.random.u8(..6) {
        0 => LightShape::Line(dice.points(2).into()),
        1 => LightShape::Polygon(dice.points(3).into()),
        2 => LightShape::Sun(Sun {
            direction: dice.signed(360.0),
            elevation: dice.up_to(90.0),
            softness: dice.up_to(90.0),
        }),
        _ => LightShape::Disc,
    };
    let mut steps =
        dice.list(1..4, |dice| Step { up_to: dice.up_to(1.0), level: dice.amount(1.0) });
    steps.sort_by(|a, b| a.up_to.total_cmp(&b.up_to));
    let falloffs = [Falloff::Steps(steps[..].into()), Falloff::Curve(steps.into()), Falloff::Flat];
    use LightBlend::*;
    Light {
        position: dice.point(),
        shape,
        color: dice.color(),
        intensity: dice.amount(2.0),
        reach: dice.amount(128.0),
        radius: dice.amount(16.0),
        height: dice.amount(32.0),
        shadows: dice.chance(0.9),
        shadowed_by: dice.layers(),
        lights: dice.layers(),
        cookie: dice.maybe(0.15, |dice| Cookie {
            image: any(&store.images, dice),
            rotation: dice.signed(360.0),
            scale: dice.scale(),
        }),
        haze: dice.maybe(0.1, |dice| dice.amount(1.0)).unwrap_or(0.0),
        cone: dice.maybe(0.2, cone),
        falloff: dice.maybe(0.2, |dice| dice.pick(falloffs)).unwrap_or_default(),
        snap: dice.maybe(0.1, |dice| dice.positive(8.0)),
        blend: dice.pick([Add, Add, Add, Add, Brightest, Subtract]),
        hide_in_fog: dice.chance(0.1),
        carrier: dice.maybe(0.1, Dice::point),
    }
}

pub fn viewer(dice: &mut Dice, store: &Store) -> Viewer {
    Viewer {
        position: dice.point(),
        reach: dice.amount(64.0),
        softness: dice.up_to(1.0),
        mask: dice.maybe(0.15, |dice| any(&store.images, dice)),
        cone: dice.maybe(0.3, cone),
        blocked: dice.chance(0.9),
        blocked_by: dice.layers(),
        height: dice.amount(16.0),
        carrier: dice.maybe(0.1, Dice::point),
    }
}

fn blocking(dice: &mut Dice) -> Blocking {
    let glass = |dice: &mut Dice| Color::linear(dice.up_to(1.0), dice.up_to(1.0), dice.up_to(1.0));
    Blocking {
        height: dice.maybe(0.2, |dice| dice.amount(32.0)),
        tint: dice.maybe(0.2, glass).unwrap_or(Color::BLACK),
        layers: dice.layers(),
        shades_itself: dice.chance(0.2),
        one_sided: dice.chance(0.2),
        opacity: dice.maybe(0.1, |dice| dice.up_to(1.0)).unwrap_or(1.0),
    }
}

fn occluder(dice: &mut Dice) -> Occluder {
    let shape = match dice.random.u8(..4) {
        0 => Occluder::Rect(dice.rect()),
        1 => Occluder::Polygon(dice.points(3)),
        2 => Occluder::Line(dice.points(2)),
        _ => Occluder::Circle { center: dice.point(), radius: dice.amount(16.0) },
    };
    shape.with(blocking(dice))
}

fn flare(dice: &mut Dice, store: &Store) -> Flare {
    let ghost = |dice: &mut Dice| Ghost {
        at: dice.signed(2.0),
        size: dice.size(32.0),
        rotation: dice.signed(360.0),
        color: dice.color(),
        shape: dice.pick([GhostShape::Hexagon, GhostShape::Ring, GhostShape::Star]),
        image: dice.maybe(0.3, |dice| any(&store.images, dice)),
    };
    Flare {
        position: dice.point(),
        position3d: dice.maybe(0.2, Dice::point3),
        z: dice.signed(2.0),
        parallax: dice.scale(),
        probe: dice.positive(16.0),
        boost: dice.amount(2.0),
        hide_at_center: dice.chance(0.3),
        hide_in_fog: dice.chance(0.3),
        color: dice.color(),
        intensity: dice.amount(2.0),
        glow: dice.maybe(0.3, |dice| dice.amount(64.0)),
        ghosts: dice.maybe(0.5, |dice| dice.list(0..3, ghost)),
        ..Flare::default()
    }
}
