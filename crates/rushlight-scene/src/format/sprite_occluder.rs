//! A sprite's `occluder` key.

use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{LayerNames, MovingBlocking, with_blocking_keys};
use crate::document::Fault;

#[derive(Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum SpriteOccluder {
    Flag(bool),
    Table(Box<SpriteOccluderTable>),
}

with_blocking_keys! {
    /// How a sprite's opaque texels block light. They are on its own `layers` unless told.
    #[derive(Debug, Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct SpriteOccluderTable {}
}

impl SpriteOccluder {
    /// How the sprite blocks light, if it does.
    pub fn blocking(&self, names: &mut LayerNames) -> Result<Option<MovingBlocking>, Fault> {
        match self {
            Self::Flag(blocks) => Ok(blocks.then(MovingBlocking::default)),
            Self::Table(table) => table.blocking(names).map(Some),
        }
    }
}

impl<'de> Deserialize<'de> for SpriteOccluder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FlagOrTable)
    }
}

struct FlagOrTable;

impl<'de> Visitor<'de> for FlagOrTable {
    type Value = SpriteOccluder;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("true, false or a table such as { height = 16 }")
    }

    fn visit_bool<E: Error>(self, blocks: bool) -> Result<SpriteOccluder, E> {
        Ok(SpriteOccluder::Flag(blocks))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<SpriteOccluder, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(entries)).map(SpriteOccluder::Table)
    }
}
