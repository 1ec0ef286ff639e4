//! Lights that a map declares.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use rushlight_core::Light;

use super::pose::Pose;
use crate::{
    document::{self, Document, Fault},
    error::{Place, Result},
    format::LightTable,
    moving::{Moment, in_range},
    tiled::{Property, turn},
};

/// A light at its place on a tile or on the map.
#[derive(Clone, Debug)]
pub(super) struct Lamp {
    pub table: Arc<LightTable>,
    /// Where it was declared.
    pub place: Place,
    position: Vec2,
    /// Degrees added to its cone's direction, after mirroring.
    turn: f32,
    /// Whether it is flipped top to bottom.
    mirrored: bool,
    pub salt: u64,
}

/// What to make of a property that is not one of a light's keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strays {
    Refuse,
    /// A tile has other uses than to shine, so only what looks like a slip is refused.
    LeaveToGame,
}

impl Lamp {
    pub fn read<'a>(
        properties: impl IntoIterator<Item = &'a Property>,
        strays: Strays,
        place: &Place,
    ) -> Result<Self> {
        let mut document = Document::empty();
        let mut sources = Vec::new();
        for property in properties.into_iter().filter(|property| !property.value.is_empty()) {
            let key = property.name.to_lowercase();
            if strays == Strays::LeaveToGame && !resembles_a_key(&key) {
                continue;
            }
            let value = document::value(&property.value).map_err(|error| {
                let cause = format!("`{key}` is not valid TOML: {}", error.message());
                property.place.error(cause).help("write it as in a scene file")
            })?;
            let path =
                document.set(&key, value).map_err(|fault| explain(fault, &property.place))?;
            sources.push((path, &property.place));
        }
        let table = document.read::<LightTable>().and_then(|table| table.check().map(|()| table));
        let table = table.map_err(|fault| {
            let shares = |path: &[String]| path.iter().zip(fault.path()).all(|(a, b)| a == b);
            let source = sources.iter().rfind(|(path, _)| shares(path));
            explain(fault, source.map_or(place, |(_, place)| place))
        })?;
        let (table, place) = (Arc::new(table), place.clone());
        Ok(Self { table, place, position: Vec2::ZERO, turn: 0.0, mirrored: false, salt: 0 })
    }

    pub fn standing(self, position: Vec2, turn: f32) -> Self {
        Self { position, turn, ..self }
    }

    /// Carries it from a tile's texels to the map.
    pub fn on(&self, pose: &Pose) -> Self {
        let (flip_x, flip_y) = (pose.scale.x < 0.0, pose.scale.y < 0.0);
        let own_turn = if flip_x != flip_y { -self.turn } else { self.turn };
        Self {
            position: pose.map_from_texel().transform_point2(self.position),
            turn: pose.rotation + if flip_x { 180.0 } else { 0.0 } + own_turn,
            mirrored: self.mirrored != (flip_x != flip_y),
            salt: u64::from(pose.center.x.to_bits()) << 32 | u64::from(pose.center.y.to_bits()),
            ..self.clone()
        }
    }

    /// The light, with the map's origin at `origin`.
    pub fn at(&self, moment: &Moment, origin: Vec2) -> Light {
        let mut light = self.table.at(&Moment { salt: self.salt, ..*moment });
        let side = if self.mirrored { -1.0 } else { 1.0 };
        let mut follows = false;
        self.table.position.signal().visit_leaders(&mut |_| follows = true);
        if !follows {
            let offset = turn(self.turn) * (light.position * Vec2::new(1.0, side));
            light.position = in_range(origin + self.position + offset);
        }
        if let Some(cone) = &mut light.cone {
            cone.direction = (self.turn + side * cone.direction) % 360.0;
        }
        light
    }
}

pub(super) fn explain(fault: Fault, place: &Place) -> crate::Error {
    let fault = fault.under("light");
    fault.add_way_out(place.error(&fault))
}

fn resembles_a_key(name: &str) -> bool {
    static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let schema = schemars::schema_for!(LightTable);
        let keys = schema.get("properties").and_then(|keys| keys.as_object());
        keys.into_iter().flat_map(|keys| keys.keys().cloned()).collect()
    });
    let name = name.split('.').next().unwrap_or(name);
    // `weight` is one letter from `height`, but a slip seldom comes at the start of a word.
    let is_close =
        |key: &String| key.get(..1) == name.get(..1) && strsim::osa_distance(name, key) <= 1;
    KEYS.iter().any(is_close) || Fault::is_unsupported_key("light", name)
}
