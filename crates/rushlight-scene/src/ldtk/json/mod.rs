//! The fields of LDtk's files that are in use. What older versions lack is optional.

mod lenient;
mod level;
mod project;

use std::sync::Arc;

use serde::Deserialize;

use self::lenient::Lenient;
pub(super) use self::{lenient::number_in, level::*, project::*};
use crate::error::{Place, Result, Source};

pub(super) const SAVE_AGAIN: &str = "open the project in LDtk and save it again";

/// Reads `part`, which is a slice of the source's text, and gives its place.
pub(super) fn parse<'a, T: Deserialize<'a>>(
    source: &Arc<Source>,
    part: &'a str,
    what: &str,
) -> Result<(T, Place)> {
    let mut json = serde_json::Deserializer::from_str(part);
    let value = T::deserialize(Lenient(&mut json)).and_then(|value| json.end().map(|()| value));
    let value = value.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let place = source.place_of_json_error(part, &error);
        place.error(format!("this is not a valid LDtk {what}: {cause}")).help(SAVE_AGAIN)
    })?;
    Ok((value, source.place_of(part.as_bytes())))
}

/// A length in pixels that is not zero.
pub(super) type Side = std::num::NonZeroU16;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Rgb(pub [u8; 4]);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        crate::tiled::color_bytes(&text).map(Self).ok_or("a colour must be #RRGGBB")
    }
}
