//! Parsers for the values of options. What they refuse ends the run with status 2.

use std::{ffi::OsString, fmt::Display, ops::RangeInclusive, str::FromStr};

use rushlight::{MAX_COORDINATE, UVec2, Vec2, uvec2, vec2};
use rushlight_scene::limits::OUTPUT_SIDE;

pub fn seconds(text: &str) -> Result<f64, String> {
    within(text, -1e9..=1e9, "a number of seconds")
}

pub fn frames_per_second(text: &str) -> Result<f64, String> {
    within(text, 0.001..=100_000.0, "a number")
}

pub fn factor(text: &str) -> Result<f32, String> {
    within(text, 0.001..=1000.0, "a number")
}

pub fn frame_count(text: &str) -> Result<u32, String> {
    within(text, 1..=1_000_000, "a whole number")
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("write a width and a height, such as 1280x720")?;
    let side = |text| within(text, 1..=OUTPUT_SIDE, "each side as a whole number of pixels");
    Ok(uvec2(side(width)?, side(height)?))
}

pub fn point(text: &str) -> Result<Vec2, String> {
    let (x, y) =
        text.split_once(',').ok_or("write x and y with a comma between, such as 120,80")?;
    let part =
        |text: &str| within(text.trim(), -MAX_COORDINATE..=MAX_COORDINATE, "each as a number");
    Ok(vec2(part(x)?, part(y)?))
}

/// Puts a space before a point such as `-5,3`, which clap would take for an option. Telling clap
/// to allow hyphens would make points of all the options that follow.
pub fn shield_point(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && point(text).is_ok() => format!(" {text}").into(),
        _ => argument,
    }
}

pub fn within<T>(text: &str, range: RangeInclusive<T>, what: &str) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("write {what} from {} to {}", range.start(), range.end()))
}
