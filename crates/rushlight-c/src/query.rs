//! Questions for gameplay, which need no GPU.

use std::mem::MaybeUninit;

use rushlight as rl;

use crate::{
    fog::Viewer,
    foreign::{Range, answer, buffer, choices, given},
    status::{Result, Status},
    values::{Color, Vec2},
    world::{World, ask, inspect},
};

/// What is known of a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Sight {
    /// In sight now.
    Visible,
    /// Seen before.
    Remembered,
    /// Never seen.
    Unexplored,
}

choices!(Sight = Sight: Visible, Remembered, Unexplored);

/// What there is at a point.
#[repr(C)]
pub struct Reading {
    /// The linear light on flat ground, ambient included.
    light: Color,
    /// Whether it is in sight, remembered or unexplored.
    sight: Sight,
    /// How clearly it is seen now, from 0 to 1.
    sight_level: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Reads the light and sight at points, on screen or off, for something on these `layers`; 1 is the
/// usual layer. `readings` has room for `capacity`. Shadows are worked out once, and kept
/// until the world changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_probe(
    world: Option<&World>,
    points: Range<Vec2>,
    layers: u32,
    readings: *mut MaybeUninit<Reading>,
    capacity: usize,
) -> Status {
    ask(world, |_, query| {
        let points = points.items("points")?.iter().map(|point| point.checked("points"));
        let points = points.collect::<Result<Vec<_>>>()?;
        // SAFETY: The caller vouches for it.
        let readings = unsafe { buffer(readings, capacity, points.len(), "readings") }?;
        for (point, reading) in points.into_iter().zip(readings) {
            let [r, g, b] = query.light_on(rl::Layers(layers), point);
            reading.write(Reading {
                light: Color { r, g, b, a: 1.0 },
                sight: query.sight(point).into(),
                sight_level: query.sight_level(point),
                reserved: [0; 4],
            });
        }
        Ok(())
    })
}

/// Reads the linear light in the air at `height` above a ground point, ambient included.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_light_above(
    world: Option<&World>,
    ground: Vec2,
    height: f32,
    layers: u32,
    out: Option<&mut MaybeUninit<Color>>,
) -> Status {
    ask(world, |_, query| {
        let [r, g, b] = query.light_above(rl::Layers(layers), ground.checked("ground")?, height);
        answer(out, || Ok(Color { r, g, b, a: 1.0 }))
    })
}

/// Tells whether a point lies in one of the frame's walls, as for collisions.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_is_in_wall(
    world: Option<&World>,
    point: Vec2,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    inspect(world, |world| {
        answer(out, || Ok(world.frame.is_in_wall(point.checked("point")?, world.assets())))
    })
}

/// Tells whether nothing opaque stands between two points.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_line_of_sight(
    world: Option<&World>,
    from: Vec2,
    to: Vec2,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    ask(world, |_, query| {
        answer(out, || Ok(query.line_of_sight(from.checked("from")?, to.checked("to")?)))
    })
}

/// Tells how clearly a viewer sees a point, from 0 to 1. It need not be one of the frame's.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_sees(
    world: Option<&World>,
    viewer: Option<&Viewer>,
    point: Vec2,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(world, |world, query| {
        let viewer = given(viewer, "viewer")?.read(&world.handles)?;
        answer(out, || Ok(query.sees(&viewer, point.into())?))
    })
}

/// Writes the outline, clockwise, of all that a viewer sees. `count` gets the number of corners
/// also if `capacity` is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_visibility_polygon(
    world: Option<&World>,
    viewer: Option<&Viewer>,
    corners: *mut MaybeUninit<Vec2>,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    ask(world, |world, query| {
        let viewer = given(viewer, "viewer")?.read(&world.handles)?;
        let polygon = query.visibility_polygon(&viewer)?;
        given(count, "count")?.write(polygon.len());
        // SAFETY: The caller vouches for it.
        let corners = unsafe { buffer(corners, capacity, polygon.len(), "corners") }?;
        for (corner, found) in corners.iter_mut().zip(polygon) {
            corner.write(found.into());
        }
        Ok(())
    })
}
