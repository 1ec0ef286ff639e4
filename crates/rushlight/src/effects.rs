//! The one list of a frame's effects, in the order that they are drawn.

use rushlight_core::{Frame, Output};

/// When an effect is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// With the light and the drawings.
    Scene,
    /// Over the finished scene, in a pass of its own.
    Lens,
    /// By the output pass, or the passes that lead to it.
    Output,
}

pub(crate) struct Effect {
    /// As an error names it.
    pub name: &'static str,
    pub stage: Stage,
    /// Whether a pixel depends on the view's bounds or on far parts of it.
    pub needs_whole_frame: bool,
    is_on: fn(&Frame) -> bool,
    turn_off: fn(&mut Frame),
}

/// Defines `EFFECTS` from each effect's field of `Frame`, and has the compiler check that all the
/// other fields are named too.
macro_rules! effects {
    (
        $($field:ident: $name:literal, $stage:ident, $whole:literal, $is_on:expr;)+
        [$($other:ident),+ $(,)?]
    ) => {
        const EFFECTS: &[Effect] = &[$(Effect {
            name: $name,
            stage: Stage::$stage,
            needs_whole_frame: $whole,
            is_on: |Frame { $field, .. }| $is_on,
            turn_off: |frame| frame.$field = Default::default(),
        }),+];
        const _: fn(&Frame) = |Frame { $($field: _,)+ $($other: _),+ }| {};
    };
}

effects! {
    // Its field, its name, its stage, whether it needs the whole frame, and whether it is on.
    gi: "global illumination", Scene, true, gi.is_some();
    fog: "fog of war", Scene, false, fog.is_some();
    dither: "dithered light", Scene, false, dither.is_some();
    // Shadow maps are fitted to what is in view.
    world3d: "a 3D world", Scene, true, world3d.is_some();
    debug: "a debug view", Scene, true, debug.is_some();
    flares: "a lens flare", Lens, true, !flares.is_empty();
    bloom: "bloom", Output, true, bloom.is_some_and(|bloom| bloom.strength > 0.0);
    custom_passes: "a custom pass", Output, true, !custom_passes.is_empty();
    output: "exposure, a tone map or gamma", Output, false, *output != Output::default();
    pinhole: "a pinhole", Output, false, pinhole.is_some();
    palette: "a palette", Output, false, palette.is_some();

    // The rest of a frame.
    [
        background, ambient, blending, time, parallax_origin, foreshortening, depth, drawings,
        changed_surfaces, lights, occluders, occluder_sets, walls, darkness, viewers, pixel_art,
        overlay_scale,
    ]
}

/// Those that a frame has.
pub(crate) fn of(frame: &Frame) -> impl Iterator<Item = &'static Effect> {
    EFFECTS.iter().filter(|effect| (effect.is_on)(frame))
}

/// A copy of a frame with no effect that comes after its scene.
pub(crate) fn scene_of(frame: &Frame) -> Frame {
    let mut scene = frame.clone();
    let later = EFFECTS.iter().filter(|effect| effect.stage > Stage::Scene);
    later.for_each(|effect| (effect.turn_off)(&mut scene));
    scene
}
