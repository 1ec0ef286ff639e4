//! Parsers for the values of options. What they refuse ends the run with status 2.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use rushlight::{Image, UVec2, uvec2};

pub fn seconds(text: &str) -> Result<f64, String> {
    within(text, -1e9..=1e9, "a number of seconds")
}

pub fn frames_per_second(text: &str) -> Result<f64, String> {
    within(text, 0.001..=100_000.0, "a number")
}

pub fn frame_count(text: &str) -> Result<u32, String> {
    within(text, 1..=1_000_000, "a whole number")
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("write a width and a height, such as 1280x720")?;
    let side = |text| within(text, 1..=Image::MAX_SIDE, "each side as a whole number of pixels");
    Ok(uvec2(side(width)?, side(height)?))
}

fn within<T>(text: &str, range: RangeInclusive<T>, what: &str) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("write {what} from {} to {}", range.start(), range.end()))
}
