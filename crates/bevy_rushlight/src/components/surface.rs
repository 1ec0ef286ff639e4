use bevy::prelude::*;

use super::LightLayers;
use crate::{axes, complaints::Fault, gather::Mirror};

/// How the entity's `Sprite` or `TilemapChunk` takes light. Without it, that is flat, matte and on
/// the first layer.
///
/// Each map is laid out as the sprite's whole image is, or as the tileset's layers are.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility)]
pub struct Surface2d {
    /// Which light it takes.
    pub shading: Shading,
    /// It takes the lights whose `lights` has one of these layers.
    pub layers: LightLayers,
    /// How far behind the world's plane it is, from 0 to 1, for the camera's
    /// [`DepthFade`](crate::DepthFade). Above 0, no shadows fall on it.
    pub depth: f32,
    /// Stands it upright on its base line, which runs through its anchor if that is below its
    /// middle, and otherwise along its bottom edge. It then carries its own and its children's
    /// lights and viewers, and never blocks those.
    pub standing: bool,
    /// Makes a standing sprite a block, with faces and a top.
    pub footprint: Option<Footprint2d>,
    /// The share that a standing sprite takes of a light straight behind it.
    pub backlight: f32,
    /// Adds this much of a light behind it, on the edges that face the light.
    pub rim: f32,
    /// How far the entity has jumped or flown up. Its shadow stays on the ground below.
    pub lift: f32,
    /// Adds this many times its own colour, whatever the light.
    pub emissive: f32,
    /// Red is right and green is up. Its bytes are read as they are, whether or not it was loaded
    /// as sRGB.
    pub normal_map: Option<Handle<Image>>,
    /// Multiplies the normals' tilt. A negative value turns bumps into dents.
    pub normal_strength: f32,
    /// The colour of the highlights. Without it there are none.
    pub specular_map: Option<Handle<Image>>,
    /// Multiplies the highlights.
    pub specular_strength: f32,
    /// Greater makes highlights smaller.
    pub shininess: f32,
    /// Colour that is added whatever the light.
    pub emissive_map: Option<Handle<Image>>,
    /// Multiplies that colour.
    pub emissive_strength: f32,
}

/// The ground that a block stands on.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug)]
pub struct Footprint2d {
    /// A closed outline of three or more corners, about the entity's origin.
    pub outline: Vec<Vec2>,
    /// How tall its faces are drawn. What is above them is its top.
    pub height: f32,
}

/// Which light a surface takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum Shading {
    /// Ambient light and the lights.
    #[default]
    Lit,
    /// Ambient light only, as suits a distant backdrop.
    Ambient,
    /// None: it shows its own colours.
    Unlit,
}

impl Default for Surface2d {
    fn default() -> Self {
        let maps = rushlight::Surface::default();
        Self {
            shading: default(),
            layers: LightLayers::FIRST,
            depth: 0.0,
            standing: false,
            footprint: None,
            backlight: rushlight::Sprite::default().backlight,
            rim: 0.0,
            lift: 0.0,
            emissive: 0.0,
            normal_map: None,
            normal_strength: maps.normal_strength,
            specular_map: None,
            specular_strength: maps.specular_strength,
            shininess: maps.shininess,
            emissive_map: None,
            emissive_strength: maps.emissive_strength,
        }
    }
}

impl Surface2d {
    /// Shows its own colours.
    pub fn unlit() -> Self {
        Self { shading: Shading::Unlit, ..default() }
    }

    /// Adds this many times its own colour.
    pub fn emissive(emissive: f32) -> Self {
        Self { emissive, ..default() }
    }

    /// With a normal map.
    pub fn normal_map(normal_map: Handle<Image>) -> Self {
        Self { normal_map: Some(normal_map), ..default() }
    }

    /// A sprite that stands in this way, and has no shape yet.
    pub(crate) fn stance(&self, mirror: &mut Mirror) -> Result<rushlight::Sprite, Fault> {
        let footprint = self.footprint.as_ref().map(|Footprint2d { outline, height }| {
            let outline: Vec<_> = outline.iter().map(|&corner| axes::flip(corner)).collect();
            rushlight::Footprint::polygon(&outline, *height)
        });
        let footprint =
            footprint.transpose()?.map(|it| mirror.library.assets.footprints.insert(it));
        let Self { standing, backlight, rim, lift, .. } = *self;
        Ok(rushlight::Sprite {
            standing: Some(standing),
            footprint,
            backlight,
            rim,
            lift,
            ..default()
        })
    }

    /// A sprite that takes light in this way, and has no shape yet.
    pub(crate) fn convert(&self, mirror: &mut Mirror) -> Result<rushlight::Sprite, Fault> {
        let maps = rushlight::Surface {
            normal_map: mirror.optional_image("normal_map", &self.normal_map)?,
            normal_strength: self.normal_strength,
            specular_map: mirror.optional_image("specular_map", &self.specular_map)?,
            specular_strength: self.specular_strength,
            shininess: self.shininess,
            emissive_map: mirror.optional_image("emissive_map", &self.emissive_map)?,
            emissive_strength: self.emissive_strength,
        };
        let style = rushlight::Style {
            shading: match self.shading {
                Shading::Lit => rushlight::Shading::Lit,
                Shading::Ambient => rushlight::Shading::Ambient,
                Shading::Unlit => rushlight::Shading::Unlit,
            },
            layers: rushlight::Layers(self.layers.0),
            depth: Some(self.depth),
            emissive: self.emissive,
            ..default()
        };
        let surface = (maps.maps() != [None; 3]).then(|| mirror.library.surface(maps));
        let sprite = rushlight::Sprite { surface, style, ..self.stance(mirror)? };
        sprite.validate(mirror.assets())?;
        Ok(sprite)
    }
}
