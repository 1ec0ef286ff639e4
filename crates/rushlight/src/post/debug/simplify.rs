//! Takes out of a frame what would hide the ingredient that is to be shown.

use glam::{Vec2, vec2};
use rushlight_core::{
    Assets, Blend, Blending, Bloom, Color, Darkness, DebugView, Drawing, Falloff, Fog, Frame,
    Layers, Light, LightBlend, MAX_COORDINATE, Output, Shading, Sprite, Style, Sun,
};

use crate::{effects, screen::Screen};

const WALLS: Color = Color::linear(0.15, 0.6, 1.0);
const OCCLUDERS: Color = Color::linear(1.0, 0.4, 0.05);

pub(crate) fn simplified(
    view: DebugView,
    frame: &Frame,
    assets: &Assets,
    screen: &Screen,
) -> Frame {
    let mut simple =
        Frame { background: Color::BLACK, output: frame.output, ..effects::scene_of(frame) };
    simple.drawings.retain(|drawing| !drawing.style().overlay);
    if view == DebugView::Bloom {
        simple.background = frame.background.with_alpha(1.0);
        simple.flares.clone_from(&frame.flares);
        simple.bloom = frame.bloom.map(|bloom| Bloom { strength: 1.0, ..bloom });
        simple.output.exposure *= f32::from(frame.bloom.is_some());
        return simple;
    }
    (simple.fog, simple.darkness) = (None, Darkness::default());
    simple.lights.iter_mut().for_each(|light| light.haze = 0.0);
    simple.depth.iter_mut().for_each(|depth| depth.tint.a = 0.0);
    simple.world3d.iter_mut().for_each(|world| world.sky = None);
    if view != DebugView::Light {
        (simple.output, simple.dither, simple.gi) = (Output::default(), None, None);
    }
    let cover = |z, shading, color| {
        let area = screen.visible.grown(1.0);
        let sprite = Sprite::solid(color, area.min, area.size());
        Sprite { style: Style { z, shading, ..sprite.style }, ..sprite }
    };
    let is_flat = frame.world3d.is_none();
    let covers_what_is_behind =
        |it: &Drawing| matches!(it.style().blend, Blend::Over | Blend::ScreenDoor);
    match view {
        DebugView::Light => {
            simple.drawings.retain(covers_what_is_behind);
            let floor = is_flat.then(|| cover(-MAX_COORDINATE, Shading::Lit, Color::WHITE).into());
            simple.drawings.splice(..0, floor);
        }
        DebugView::Occluders => {
            (simple.ambient, simple.lights) = (Color::WHITE, Vec::new());
            simple.draw(cover(MAX_COORDINATE, Shading::Unlit, Color::BLACK.with_alpha(0.65)));
            trace_blockers(frame, assets, screen, &mut simple.drawings);
        }
        DebugView::Normals => {
            simple.drawings.retain(covers_what_is_behind);
            shade_all(&mut simple, Shading::Lit);
            // Normal maps are read only where some light falls.
            simple.lights = vec![Light { shadows: false, ..Sun::default().into() }];
        }
        DebugView::Fog => {
            simple.fog = frame.fog.map(|fog| Fog { remembered: 0.2, desaturate: 0.0, ..fog });
            simple.draw(cover(MAX_COORDINATE, Shading::Unlit, Color::WHITE.with_alpha(0.85)));
        }
        DebugView::ShadowMaps if is_flat => {
            simple.ambient = Color::BLACK;
            simple.drawings = vec![cover(0.0, Shading::Lit, Color::WHITE).into()];
            for light in &mut simple.lights {
                (light.falloff, light.intensity, light.lights) = (Falloff::Flat, 0.2, Layers::ALL);
            }
        }
        DebugView::TileCost => {
            shade_all(&mut simple, Shading::Unlit);
            simple.blending = Blending::Linear;
            for light in &mut simple.lights {
                (light.blend, light.lights) = (LightBlend::Add, Layers::ALL);
            }
        }
        _ => {}
    }
    simple
}

fn shade_all(frame: &mut Frame, shading: Shading) {
    frame.drawings.iter_mut().for_each(|drawing| drawing.style_mut().shading = shading);
}

/// Draws each edge in view as a thin sprite.
fn trace_blockers(frame: &Frame, assets: &Assets, screen: &Screen, drawings: &mut Vec<Drawing>) {
    let width = if screen.upscale.factor > 1 { 1.0 } else { 2.0 } / screen.camera.zoom;
    let mut line = |color, from: Vec2, to: Vec2| {
        let sprite = Sprite::solid(color, from, vec2(from.distance(to) + width, width));
        let style = Style { z: MAX_COORDINATE, shading: Shading::Unlit, ..sprite.style };
        let (origin, rotation) = (Vec2::splat(width / 2.0), (to - from).to_angle().to_degrees());
        drawings.push(Sprite { origin, rotation, style, ..sprite }.into());
    };
    for walls in frame.joined_walls(assets) {
        for outline in walls.outlines_in(screen.visible.moved(-walls.position)).iter() {
            outline.sides_from(-walls.position.as_dvec2()).for_each(|[a, b]| line(WALLS, a, b));
        }
    }
    let in_view = frame.all_occluders().filter(|it| it.bounds().overlaps(screen.visible));
    for run in in_view.flat_map(|occluder| occluder.outlines_under(frame.foreshortening)) {
        run.windows(2).for_each(|ends| line(OCCLUDERS, ends[0], ends[1]));
    }
}
