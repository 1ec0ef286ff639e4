//! What the rushlight renderer draws, as plain data that needs no GPU and no files.
//!
//! A [`Frame`] says what is in one picture. What is big and still lives in [`Assets`] and is
//! named by a handle. In the world, x points right and y down, one unit is one pixel at zoom 1,
//! and angles are degrees, clockwise on screen from +x.

mod assets;
mod camera;
mod color;
mod coverage;
mod debug;
mod depth;
mod error;
mod flare;
mod fog;
mod frame;
mod gi;
mod image;
mod layers;
mod light;
mod light_source;
mod motion;
mod occluder;
mod outlines;
mod output;
mod post;
mod query;
mod rect;
mod relief;
mod retro;
#[doc(hidden)]
pub mod shadow;
mod silhouette;
mod sprite;
mod standing;
mod surface;
mod tiles;
mod validate;
mod walls;
mod world3d;

pub use assets::{
    Assets, FogMemoryId, FootprintId, Identity, ImageId, MeshId, SurfaceId, TileLayerId, TilesetId,
    WallsId, WeakIdentity,
};
pub use camera::Camera;
pub use color::{Color, linear_from_srgb, srgb_from_linear};
pub use coverage::Coverage;
pub use debug::DebugView;
pub use depth::Depth;
pub use error::InputError;
pub use flare::{Flare, FlarePreset, Ghost, GhostShape};
pub use fog::{Fog, FogMemory, FogUndo, FogWindow, Sight, Viewer};
pub use frame::{Blending, Drawing, Frame};
pub use gi::Gi;
pub use glam::{self, IVec2, UVec2, Vec2, Vec3, ivec2, uvec2, vec2, vec3};
pub use image::{Image, TexelRect};
pub use layers::Layers;
pub use light::{Cone, Cookie, Falloff, Light, LightBlend, LightShape, Step, Sun};
pub use light_source::{LightSource, Profile, RaySlope};
pub use motion::{flicker, orbit, pulse, seed_for_copy, smoothstep};
pub use occluder::{Blocking, Occluder};
pub use outlines::{Outline, OutlineKind};
pub use output::{Gamma, Output, ToneMap};
pub use post::{Bloom, CustomPass, Palette, Pinhole};
pub use query::Query;
pub use rect::Rect;
pub use relief::Relief;
pub use retro::{Darkness, Dither, Pattern};
pub use shadow::OccluderSet;
pub use silhouette::Silhouette;
pub use sprite::{Blend, Filter, Shading, Sprite, Style};
pub use standing::{Card, CardRecord, Facing, Footprint, Receiver, Rim, Span, Stand, Stencil};
pub use surface::Surface;
pub use tiles::{
    Axis, Grid, Lattice, Layout, Parity, PlacedTiles, Strip, Tile, TileFrame, TileKind, TileLayer,
    TileSprite, TileStance, Tileset, WallTile,
};
pub use validate::MAX_COORDINATE;
pub use walls::{
    FootSamples, Footing, JoinedWalls, PlacedWalls, WallFace, WallId, WallOutline, WallOutlines,
    Walls,
};
pub use world3d::{
    AlphaMode, Billboard, Box3, Camera3d, Light3d, Light3dKind, Maps, Material, Mesh, PlacedMesh,
    Projection, Projector, Sky, Texture, TextureFilter, TextureValue, Transparency, Vertex,
    World3d, Wrap,
};
