//! Meshes in three dimensions. The axes are glTF's: right-handed, with y up.

mod camera;
mod light;
mod material;
mod mesh;
mod shapes;
mod texture;

use glam::{Affine3A, Vec2, Vec3};

pub use self::{
    camera::{Camera3d, Projection},
    light::{Light3d, Light3dKind},
    material::{AlphaMode, Maps, Material},
    mesh::{Box3, Mesh, Vertex},
    texture::{Projector, Texture, TextureFilter, TextureValue, Wrap},
};
use crate::{Color, ImageId, MeshId, TexelRect};

/// The 3D part of a [`Frame`](crate::Frame). It shares the frame's ambient light, background and
/// effects, and the frame's 2D drawings lie over it. With it, all blending is linear.
#[derive(Clone, Debug, PartialEq)]
pub struct World3d {
    /// Where it is seen from.
    pub camera: Camera3d,
    /// Meshes. Those with the same mesh and [`Maps`] are drawn together.
    pub meshes: Vec<PlacedMesh>,
    /// Sprites that stand in it.
    pub billboards: Vec<Billboard>,
    /// Any number of lights.
    pub lights: Vec<Light3d>,
    /// Drawn in place of the background, and seen in reflections.
    pub sky: Option<Sky>,
    /// How transparent surfaces are mixed.
    pub transparency: Transparency,
    /// Smooths edges with four samples to a pixel.
    pub antialias: bool,
}

impl Default for World3d {
    fn default() -> Self {
        Self {
            camera: Camera3d::default(),
            meshes: Vec::new(),
            billboards: Vec::new(),
            lights: Vec::new(),
            sky: None,
            transparency: Transparency::default(),
            antialias: true,
        }
    }
}

/// A [`Mesh`] in a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMesh {
    /// The mesh.
    pub mesh: MeshId,
    /// Takes the mesh's coordinates to the world's. It may mirror.
    pub transform: Affine3A,
    /// What it is made of.
    pub material: Material,
    /// Whether it blocks light. A transparent surface does so where its alpha is above one half.
    pub casts_shadows: bool,
}

impl PlacedMesh {
    /// The mesh in a matte colour.
    pub fn new(mesh: MeshId, transform: Affine3A, color: Color) -> Self {
        Self {
            mesh,
            transform,
            material: Material { color, ..Material::default() },
            casts_shadows: true,
        }
    }
}

/// A sprite that turns to face the camera. It takes light, and turns to each light to cast its shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Billboard {
    /// Its picture.
    pub image: ImageId,
    /// The part of the image to draw. Default: all of it.
    pub rect: Option<TexelRect>,
    /// Where its origin stands.
    pub position: Vec3,
    /// Its width and height in the world. A negative width mirrors it.
    pub size: Vec2,
    /// The pivot, as a share of its size from the top left.
    pub origin: Vec2,
    /// Turns only about y, like a tree. Otherwise it also tilts, like a spark.
    pub upright: bool,
    /// Multiplies its texels.
    pub color: Color,
    /// What its alpha means.
    pub alpha: AlphaMode,
    /// How it is sampled.
    pub filter: TextureFilter,
    /// Shows its own colours, whatever the light.
    pub unlit: bool,
    /// Adds this many times its own colour.
    pub emissive: f32,
    /// Whether it blocks light.
    pub casts_shadows: bool,
}

impl Billboard {
    /// An upright cut-out that stands on `position` with the middle of its bottom edge.
    pub fn new(image: ImageId, position: Vec3, size: Vec2) -> Self {
        Self {
            image,
            rect: None,
            position,
            size,
            origin: Vec2::new(0.5, 1.0),
            upright: true,
            color: Color::WHITE,
            alpha: AlphaMode::Cutout(0.5),
            filter: TextureFilter::Nearest,
            unlit: false,
            emissive: 0.0,
            casts_shadows: true,
        }
    }
}

/// A cube map at infinite distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Equal squares for +x, −x, +y, −y, +z and −z, in the usual layout of a cube map. As in most
    /// engines, the +z face is what a camera that looks along −z sees, unmirrored.
    pub faces: [ImageId; 6],
    /// Multiplies its light. Must not be negative.
    pub intensity: f32,
}

/// How transparent surfaces are mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transparency {
    /// Right for crossing surfaces in any order and at any depth. Coplanar ones keep their order.
    #[default]
    Exact,
    /// Depth peeling of this many layers, from 1 to [`MAX_PEELS`](Self::MAX_PEELS), for a fixed
    /// cost and memory. Deeper and coplanar layers are left out.
    Peel(u32),
    /// Whole objects, back to front by their centres. Wrong where they cross.
    Sorted,
    /// Each surface covers a share of the pixels equal to its alpha.
    ScreenDoor,
}

impl Transparency {
    /// The most layers that can be peeled.
    pub const MAX_PEELS: u32 = 64;
}
