//! Lights that a map declares.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use glam::{Affine2, Mat2, Vec2};
use rushlight_core::{Light, LightShape};
use rustc_hash::FxHashSet;

use super::{pose::Pose, properties};
use crate::{
    error::{Place, Result},
    files::Files,
    format::LightTable,
    moving::{Moment, in_range},
    tiled::{Object, Property, Shape, turn},
};

/// A light at its place on a tile or on the map.
#[derive(Clone, Debug)]
pub(super) struct MapLight {
    pub table: Arc<LightTable>,
    /// Where it was declared.
    pub place: Place,
    position: Vec2,
    /// The polyline or polygon that it was drawn as, already turned and measured from `position`.
    drawn: Option<LightShape>,
    /// Degrees added to its directions, after mirroring.
    turn: f32,
    /// Whether it is flipped top to bottom.
    mirrored: bool,
    pub salt: u64,
    /// The foot of the standing tile that it comes from, on the map.
    pub carrier: Option<Vec2>,
}

/// What to make of a property that is not one of a light's keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strays {
    Refuse,
    /// A tile has other uses than to shine, so only what looks like a slip is refused.
    LeaveToGame,
}

impl MapLight {
    /// An image is looked for in `folder`, or else beside the file that names it.
    pub fn read<'a>(
        properties: impl IntoIterator<Item = &'a Property>,
        strays: Strays,
        (place, folder): (&Place, Option<&Path>),
        files: &mut Files,
    ) -> Result<Self> {
        let properties: Vec<_> = properties.into_iter().collect();
        // A class serves the game too, so its members are treated as a tile's properties are.
        let members = properties.iter().filter(|it| it.is_default).map(|it| it.name.to_lowercase());
        let members: FxHashSet<_> = members.collect();
        let mut entries = properties::entries(properties);
        let image = entries.iter().rfind(|(key, _)| key == "image").map(|(_, it)| &it.place);
        let is_idle = |key: &str| image.is_none() && matches!(key, "rotation" | "scale");
        entries.retain(|(key, _)| {
            let is_ours = strays == Strays::Refuse && !members.contains(key);
            is_ours || (resembles_a_key(key) && !is_idle(key))
        });
        let folder = folder.unwrap_or(image.unwrap_or(place).source.folder());
        let table = properties::read("light", &entries, place, |mut table: LightTable| {
            table.load(folder, files).map(|()| Arc::new(table))
        })?;
        let texts = entries.iter().map(|(key, property)| (key.clone(), property.value.clone()));
        let written = (folder.to_owned(), texts.collect());
        let table = files.light_tables.entry(written).or_insert(table).clone();
        let (place, position) = (place.clone(), Vec2::ZERO);
        Ok(Self {
            table,
            place,
            position,
            drawn: None,
            turn: 0.0,
            mirrored: false,
            salt: 0,
            carrier: None,
        })
    }

    pub fn standing(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Where it is drawn on its tile or on the map.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Gives it an object's middle and turn, and its shape if that is a polyline or a polygon.
    pub fn shaped_by(self, object: &Object, projection: Affine2) -> Result<Self> {
        let position = object.center(projection);
        let lamp = Self { position, turn: object.rotation, ..self };
        let is_drawn = matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_));
        let Some(outline) = object.outline(projection).filter(|_| is_drawn) else {
            return Ok(lamp);
        };
        if let Some(key) = lamp.table.shape_keys().next() {
            let cause = format!("this light has a shape of its own, and the property `{key}` too");
            return Err(object.place.error(cause).help("remove it, or make the light a point"));
        }
        let (count, most) = (outline.points.len(), LightShape::MAX_CORNERS);
        if count > most {
            let cause = format!("this light has {count} points, but the limit is {most}");
            return Err(object.place.error(cause).help("simplify it, or split it in two"));
        }
        let corners = outline.points.iter().map(|point| in_range(point - position)).collect();
        let shape = if outline.closed { LightShape::Polygon } else { LightShape::Line };
        Ok(Self { drawn: Some(shape(corners)), ..lamp })
    }

    /// Carries it from a tile's texels to the map.
    pub fn on(&self, pose: &Pose) -> Self {
        let (flip_x, flip_y) = (pose.scale.x < 0.0, pose.scale.y < 0.0);
        let own_turn = if flip_x != flip_y { -self.turn } else { self.turn };
        let map_from_texel = pose.map_from_texel();
        Self {
            position: map_from_texel.transform_point2(self.position),
            drawn: self.drawn.clone().map(|shape| transformed(shape, map_from_texel.matrix2)),
            turn: pose.rotation + if flip_x { 180.0 } else { 0.0 } + own_turn,
            mirrored: self.mirrored != (flip_x != flip_y),
            salt: u64::from(pose.center.x.to_bits()) << 32 | u64::from(pose.center.y.to_bits()),
            ..self.clone()
        }
    }

    /// Adds the light, with the map's origin at `origin`. It is large, so it is changed in place.
    pub fn add_to<'a>(
        &self,
        lights: &'a mut Vec<Light>,
        moment: &Moment,
        origin: Vec2,
    ) -> &'a mut Light {
        let light = lights.push_mut(self.table.at(&Moment { salt: self.salt, ..*moment }));
        let is_turned = self.turn != 0.0 || self.mirrored;
        let offset = if is_turned { self.orient(light) } else { light.position };
        if !self.table.position.signal().follows(|_| true) {
            light.position = in_range(origin + self.position + offset);
            if let Some(foot) = self.carrier {
                self.table.carry(light, in_range(origin + foot), moment);
            }
        }
        if let Some(drawn) = &self.drawn {
            light.shape = drawn.clone();
        }
        light
    }

    /// Turns and mirrors all of a light but its position, and returns that turned.
    fn orient(&self, light: &mut Light) -> Vec2 {
        let side = if self.mirrored { -1.0 } else { 1.0 };
        let posed = turn(self.turn) * Mat2::from_diagonal(Vec2::new(1.0, side));
        let turned = |direction: &mut f32| *direction = (self.turn + side * *direction) % 360.0;
        light.shape = transformed(light.shape.clone(), posed);
        if let LightShape::Sun(sun) = &mut light.shape {
            turned(&mut sun.direction);
        }
        if let Some(cone) = &mut light.cone {
            turned(&mut cone.direction);
        }
        if let Some(cookie) = &mut light.cookie {
            turned(&mut cookie.rotation);
            cookie.scale.y *= side;
        }
        posed * light.position
    }
}

/// Moves the corners of a line or polygon.
fn transformed(shape: LightShape, matrix: Mat2) -> LightShape {
    let all = |corners: &[Vec2]| corners.iter().map(|&at| in_range(matrix * at)).collect();
    match shape {
        LightShape::Line(run) if matrix != Mat2::IDENTITY => LightShape::Line(all(&run)),
        LightShape::Polygon(rim) if matrix != Mat2::IDENTITY => LightShape::Polygon(all(&rim)),
        shape => shape,
    }
}

fn resembles_a_key(name: &str) -> bool {
    /// Games have properties a letter from these, such as `life`, `light` and `sum`.
    const ONLY_EXACT: [&str; 6] = ["haze", "image", "lights", "line", "scale", "sun"];
    static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let schema = schemars::schema_for!(LightTable);
        let keys = schema.get("properties").and_then(|keys| keys.as_object());
        keys.into_iter().flat_map(|keys| keys.keys().cloned()).collect()
    });
    let name = name.split('.').next().unwrap_or(name);
    // `weight` is one letter from `height`, but a slip seldom comes at the start of a word.
    KEYS.iter().any(|key| {
        let slack = usize::from(!ONLY_EXACT.contains(&key.as_str()));
        key.get(..1) == name.get(..1) && strsim::osa_distance(name, key) <= slack
    })
}
