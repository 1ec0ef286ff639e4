//! Imports `.gltf` and `.glb` files.

mod accessor;
mod asset;
mod fixtures;
mod json;
mod material;
mod primitive;
mod specular_glossiness;
mod strokes;
mod tree;

use std::{fmt::Display, path::Path};

use glam::{Affine3A, Mat4};
use gltf::json::{Index, Node, Skin};
use rushlight_core::{ImageId, Material, PlacedMesh};
use rustc_hash::FxHashMap;

use self::{asset::Asset, primitive::RestPose, specular_glossiness::Baked, tree::Tree};
use crate::{
    files::{FileError, Files},
    limits,
    model::Model,
};

/// Reads the default scene of a model, and puts its meshes and images among the assets.
pub(crate) fn load(path: &Path, files: &mut Files) -> Result<Model, FileError> {
    files.note(path)?;
    import(path, files).map_err(|flaw| FileError::new(path, flaw.cause, flaw.help))
}

/// What is wrong with a model, and the way out.
struct Flaw {
    cause: String,
    help: String,
}

type Result<T, E = Flaw> = std::result::Result<T, E>;

impl Flaw {
    fn new(cause: String, help: &str) -> Self {
        Self { cause, help: help.to_owned() }
    }

    fn missing(noun: &str, index: usize) -> Self {
        format!("it names {noun} {index}, which does not exist").into()
    }

    fn check_limit(count: u64, most: u64, nouns: &str) -> Result<()> {
        let over = || Self::new(format!("it makes over {most} {nouns}"), "simplify or split it");
        if count <= most { Ok(()) } else { Err(over()) }
    }

    /// Says which part of the file has it.
    fn within(self, noun: &str, index: usize) -> Self {
        Self { cause: format!("{noun} {index}: {}", self.cause), ..self }
    }
}

impl From<String> for Flaw {
    fn from(cause: String) -> Self {
        Self::new(cause, "it is cut off or damaged; export it again as glTF 2.0")
    }
}

impl From<&str> for Flaw {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<FileError> for Flaw {
    fn from(FileError { cause, help }: FileError) -> Self {
        Self { cause, help }
    }
}

/// A mesh's index, its skin's, and the bits of its morph weights.
type PosedMesh = (usize, Option<usize>, Vec<u32>);

/// What has been converted so far, by its index in the file.
struct Importer<'a> {
    asset: &'a Asset<'a>,
    files: &'a mut Files,
    images: FxHashMap<usize, ImageId>,
    materials: FxHashMap<Option<usize>, Material>,
    meshes: FxHashMap<PosedMesh, Vec<PlacedMesh>>,
    /// Keyed by the `Debug` text of what they were baked from, since floats have no hash.
    baked: FxHashMap<String, Baked>,
    /// How many numbers have been read from accessors.
    numbers: u64,
}

fn import(path: &Path, files: &mut Files) -> Result<Model> {
    let asset = &Asset::open(path, files)?;
    let tree = Tree::of(asset)?;
    let (images, materials, meshes, baked) = Default::default();
    let mut importer = Importer { asset, files, images, materials, meshes, baked, numbers: 0 };
    let mut model = Model::default();
    for &index in &tree.shown {
        let (node, place) = (&asset.root.nodes[index], &tree.places[index]);
        // Only its joints move a skinned mesh.
        let transform = if node.skin.is_some() { Affine3A::IDENTITY } else { *place };
        let parts = importer.parts(node, &tree)?.iter().cloned();
        model.parts.extend(parts.map(|part| PlacedMesh { transform, ..part }));
        Flaw::check_limit(model.parts.len() as u64, limits::MESH_PARTS, "mesh parts")?;
        model.lights.extend(fixtures::light(asset, node, place)?);
        model.camera = model.camera.or(fixtures::camera(asset, node, place)?);
    }
    if model.parts.is_empty() {
        importer.warn("its scene has no mesh to draw");
    }
    Ok(model)
}

impl Importer<'_> {
    fn warn(&mut self, warning: impl Display) {
        self.files.warnings.push(format!("{}: {warning}", self.asset.path.display()));
    }

    fn spend(&mut self, numbers: u64) -> Result<()> {
        self.numbers = self.numbers.saturating_add(numbers);
        Flaw::check_limit(self.numbers, limits::MODEL_NUMBERS, "numbers to read")
    }

    /// The primitives of a node's mesh. Nodes that pose a mesh alike share them.
    fn parts(&mut self, node: &Node, tree: &Tree) -> Result<&[PlacedMesh]> {
        let Some(index) = node.mesh else { return Ok(&[]) };
        let mesh = self.asset.get(index, "mesh")?;
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let own_weights = node.weights.iter().flatten().map(|weight| weight.to_bits()).collect();
        let key = (index.value(), node.skin.map(|skin| skin.value()), own_weights);
        if !self.meshes.contains_key(&key) {
            let joints = node.skin.map(|skin| self.joints(skin, tree)).transpose()?;
            let pose = RestPose { weights, joints: joints.as_deref() };
            // Empty primitives and bare joints cost time too, for each pose.
            self.spend((mesh.primitives.len() + 16 * pose.joints.map_or(0, <[_]>::len)) as u64)?;
            let mut parts = Vec::new();
            for primitive in &mesh.primitives {
                let part = self.primitive(primitive, pose);
                parts.extend(part.map_err(|flaw| flaw.within("mesh", index.value()))?);
            }
            self.meshes.insert(key.clone(), parts);
        }
        Ok(&self.meshes[&key])
    }

    fn joints(&mut self, index: Index<Skin>, tree: &Tree) -> Result<Vec<Mat4>> {
        let skin = self.asset.get(index, "skin")?;
        let unbind = match skin.inverse_bind_matrices {
            Some(accessor) => self.floats(accessor)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        let joint = |(node, unbind): (&Index<Node>, &[f32; 16])| {
            self.asset.get(*node, "node")?;
            Ok(tree.places[node.value()] * Mat4::from_cols_array(unbind))
        };
        skin.joints.iter().zip(&unbind).map(joint).collect()
    }
}
