use bevy::prelude::*;

use super::LightLayers;
use crate::{complaints::Fault, gather::Mirror};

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
    /// Takes the light at its feet, so that a shadow on the floor behind it is not painted across
    /// its head. They are at its anchor if that is below its middle, or else at its bottom edge.
    pub standing: bool,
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
            standing: false,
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
            emissive: self.emissive,
            ..default()
        };
        let surface = (maps.maps() != [None; 3]).then(|| mirror.library.surface(maps));
        let sprite =
            rushlight::Sprite { surface, standing: Some(self.standing), style, ..default() };
        sprite.validate(mirror.assets())?;
        Ok(sprite)
    }
}
