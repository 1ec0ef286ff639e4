use std::path::Path;

use glam::{Affine3A, EulerRot, Quat};
use rushlight_core::{AlphaMode, Maps, Material, Texture};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Shape, texture::TextureKey};
use crate::{
    document::Fault,
    files::Files,
    format::{Green, WordOr},
    moving::{
        Moment, Moving,
        kinds::{Amount, Color, Factors3, Share, Vector},
        tinted,
    },
};

/// A shape, a glTF model, or your own triangles. A model keeps what its keys here leave out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MeshTable {
    /// A label for the reader of the file.
    name: Option<String>,
    /// A built-in mesh.
    #[schemars(extend("default" = "cube"))]
    pub(super) shape: Option<Shape>,
    /// A `.gltf` or `.glb` model, in place of a shape.
    pub(super) file: Option<String>,
    /// Your own points, in place of a shape.
    pub(super) vertices: Option<Vec<[f64; 3]>>,
    /// Indices of vertices, counter-clockwise from the front. Default: each three in turn.
    pub(super) triangles: Option<Vec<[u32; 3]>>,
    /// Which way each vertex faces. Default: the triangles are flat.
    pub(super) normals: Option<Vec<[f64; 3]>>,
    /// Each vertex's place in a texture, from its top left.
    pub(super) uvs: Option<Vec<[f64; 2]>>,
    /// Each vertex's colour.
    pub(super) colors: Option<Vec<Moving<Color>>>,
    /// Where its origin stands.
    position: Moving<Vector>,
    /// Degrees about the fixed x, then y, then z axes.
    rotation: Moving<Vector>,
    /// A negative factor mirrors it.
    scale: Moving<Factors3>,
    /// Multiplies its colours. Alpha below 1 makes it transparent.
    color: Moving<Color>,
    /// Shows its own colours, whatever the light.
    #[schemars(extend("default" = false))]
    unlit: Option<bool>,
    /// Adds this many times its own colour, whatever the light.
    emissive: Moving<Amount>,
    /// How it mixes with what is behind it.
    blend: SurfaceBlend,
    /// Whether its back faces are drawn.
    #[schemars(extend("default" = false))]
    double_sided: Option<bool>,
    /// How strongly a non-metal reflects. 0 is matte, and 0.5 is most real things.
    #[schemars(extend("default" = 0))]
    specular: Option<Moving<Share>>,
    /// How blurred its reflections are. 0 is a mirror.
    #[schemars(extend("default" = 0.5))]
    roughness: Option<Moving<Share>>,
    /// 1 for a metal.
    #[schemars(extend("default" = 0))]
    metallic: Option<Moving<Share>>,
    /// What alpha means. A number cuts out all that has less.
    #[schemars(extend("default" = "auto"))]
    alpha: Option<Alpha>,
    /// Whether it blocks light.
    pub shadows: bool,
    /// Multiplies its colour.
    texture: Option<TextureKey>,
    /// Tilts its normals.
    normal_map: Option<TextureKey>,
    /// Which way green points in its `normal_map`, or in a model's own.
    normal_green: Green,
    /// Tilts its normals as if red were a height.
    bump_map: Option<TextureKey>,
}

/// How a surface mixes with what is behind it.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SurfaceBlend {
    /// Covers it.
    #[default]
    Over,
    /// Adds colour × alpha, and casts no shadow.
    Add,
}

/// What alpha means, or the least that is not cut out.
pub(super) type Alpha = WordOr<NamedAlpha, Moving<Share>>;

/// A meaning of alpha that has a name.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum NamedAlpha {
    /// Chosen from the colour and the texture.
    Auto,
    /// It is ignored.
    Opaque,
    /// It is how much the surface covers.
    Blend,
}

impl SurfaceBlend {
    /// What `blend` and `alpha` mean together. `own` holds where neither says anything.
    pub fn with(self, alpha: &Option<Alpha>, own: AlphaMode, moment: &Moment) -> AlphaMode {
        match (self, alpha) {
            (Self::Add, _) => AlphaMode::Add,
            (_, None) => own,
            (_, Some(WordOr::Word(NamedAlpha::Auto))) => AlphaMode::Auto,
            (_, Some(WordOr::Word(NamedAlpha::Opaque))) => AlphaMode::Opaque,
            (_, Some(WordOr::Word(NamedAlpha::Blend))) => AlphaMode::Blend,
            (_, Some(WordOr::Value(cutoff))) => AlphaMode::Cutout(cutoff.at(moment)),
        }
    }
}

impl Default for MeshTable {
    fn default() -> Self {
        Self {
            name: None,
            shape: None,
            file: None,
            vertices: None,
            triangles: None,
            normals: None,
            uvs: None,
            colors: None,
            position: Moving::splat(0.0),
            rotation: Moving::splat(0.0),
            scale: Moving::splat(1.0),
            color: Moving::color(rushlight_core::Color::WHITE),
            unlit: None,
            emissive: Moving::splat(0.0),
            blend: SurfaceBlend::default(),
            double_sided: None,
            specular: None,
            roughness: None,
            metallic: None,
            alpha: None,
            shadows: true,
            texture: None,
            normal_map: None,
            normal_green: Green::Up,
            bump_map: None,
        }
    }
}

impl MeshTable {
    pub fn load_textures(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        for (key, texture) in [
            ("texture", &mut self.texture),
            ("normal_map", &mut self.normal_map),
            ("bump_map", &mut self.bump_map),
        ] {
            if let Some(TextureKey(table)) = texture {
                table.load(key, folder, files).map_err(|fault| fault.under(key))?;
            }
        }
        Ok(())
    }

    pub fn pose_is_still(&self) -> bool {
        self.position.is_still() && self.rotation.is_still() && self.scale.is_still()
    }

    pub fn pose(&self, moment: &Moment) -> Affine3A {
        let [x, y, z] = self.rotation.at(moment).to_array().map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::ZYX, z, y, x);
        Affine3A::from_scale_rotation_translation(
            self.scale.at(moment),
            turn,
            self.position.at(moment),
        )
    }

    pub fn finish_is_still(&self) -> bool {
        let cutoff = match &self.alpha {
            Some(WordOr::Value(cutoff)) => Some(cutoff),
            _ => None,
        };
        let shares = [&self.specular, &self.roughness, &self.metallic].into_iter().flatten();
        self.color.is_still()
            && self.emissive.is_still()
            && shares.chain(cutoff).all(Moving::is_still)
    }

    /// Applies all of its material but the textures.
    pub fn finish(&self, material: &mut Material, moment: &Moment) {
        let tint = self.color.at(moment);
        let own_alpha = if tint.a < 1.0 { AlphaMode::Blend } else { material.alpha };
        material.alpha = self.blend.with(&self.alpha, own_alpha, moment);
        material.color = tinted(material.color, tint);
        material.unlit = self.unlit.unwrap_or(material.unlit);
        material.emissive = self.emissive.at(moment);
        material.double_sided = self.double_sided.unwrap_or(material.double_sided);
        material.specular = Moving::at_or(&self.specular, moment, material.specular);
        material.roughness = Moving::at_or(&self.roughness, moment, material.roughness);
        material.metallic = Moving::at_or(&self.metallic, moment, material.metallic);
    }

    pub fn maps_are_still(&self) -> bool {
        self.textures().all(|texture| texture.0.is_still())
    }

    /// The material's maps with its own put in, if it has any.
    pub fn maps(&self, material: &Material, moment: &Moment) -> Option<Maps> {
        let is_flipped = self.normal_green == Green::Down;
        if self.textures().next().is_none() && !(is_flipped && material.maps.is_some()) {
            return None;
        }
        let mut maps = material.maps.as_deref().copied().unwrap_or_default();
        if let Some(TextureKey(table)) = &self.texture {
            maps.color = table.at(moment);
        }
        if let Some(TextureKey(table)) = &self.normal_map {
            maps.normal = table.at(moment);
            maps.normal_strength = Moving::at_or(&table.strength, moment, 1.0);
        }
        if let Some(Texture { remap: [low, high], .. }) =
            maps.normal.as_mut().filter(|_| is_flipped)
        {
            // A model's own map may have been through here before.
            (low.g, high.g) = if self.normal_map.is_some() { (high.g, low.g) } else { (1.0, 0.0) };
        }
        if let Some(TextureKey(table)) = &self.bump_map {
            maps.bump = table.at(moment);
            maps.bump_height = Moving::at_or(&table.height, moment, maps.bump_height);
        }
        Some(maps)
    }

    fn textures(&self) -> impl Iterator<Item = &TextureKey> {
        [&self.texture, &self.normal_map, &self.bump_map].into_iter().flatten()
    }
}
