//! The tables of a scene file. Their doc comments are the descriptions in the JSON Schema.

mod animation;
mod blocking;
mod cone;
mod depth;
mod either;
mod falloff;
mod flare;
mod fog;
mod footprint;
mod gi;
mod image_file;
mod layers;
mod light;
mod light_shape;
mod map;
mod occluder;
mod palette;
mod post;
mod retro;
mod sprite;
mod sprite_occluder;
mod surface;
mod texel_rect;
mod world;

use rushlight_core::{Blending, Gamma, Output, ToneMap};
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    animation::{AnimationTable, Art},
    blocking::{MovingBlocking, with_blocking_keys},
    depth::DepthTable,
    either::WordOr,
    flare::FlareTable,
    fog::{FogTable, ViewerTable, check_fog_cells},
    footprint::FootprintTable,
    gi::GiTable,
    layers::{LayerChoice, LayerNames, LayerSet},
    light::LightTable,
    map::{LayerTable, MapTable, WallFilter, WallShape},
    occluder::{OccluderTable, PlacedShape},
    palette::{LoadedPalette, PaletteTable},
    post::{BloomTable, Pass, PassTable, PinholeTable},
    retro::{DarknessTable, DitherTable},
    sprite::{Anchor, SpriteTable, shading},
    sprite_occluder::SpriteOccluder,
    surface::{Green, MapKey, SurfaceKeys, SurfaceTable, with_surface_keys},
    texel_rect::{check_rect, rect_within},
    world::{
        BillboardTable, Camera3dTable, Geometry, Light3dTable, LoadedSky, MeshTable, Shape,
        SkyTable, TransparencyMode,
    },
};
use crate::moving::{
    Moment, Moving,
    kinds::{Amount, Color, Number, Position, Ratio},
};

/// The newest version of the format.
pub(crate) const VERSION: u32 = 1;

/// The JSON Schema of scene files, with descriptions and defaults.
pub fn schema() -> serde_json::Value {
    // TOML has no null, so a key that is left out has no default to show.
    let drop_null_default = RecursiveTransform(|schema: &mut Schema| {
        if schema.get("default").is_some_and(serde_json::Value::is_null) {
            schema.remove("default");
        }
    });
    let settings = SchemaSettings::draft2020_12().with_transform(drop_null_default);
    settings.into_generator().into_root_schema_for::<SceneFile>().to_value()
}

/// A scene. In 2D, x points right and y down, and angles are degrees, clockwise from +x.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "rushlight scene")]
pub(crate) struct SceneFile {
    /// The version of the format.
    #[schemars(range(min = 1, max = VERSION))]
    pub version: u32,
    /// The output's width and height in pixels. Default: [1280, 720], or the size of the only map.
    #[schemars(inner(range(min = 1, max = crate::limits::OUTPUT_SIDE)))]
    pub size: Option<[u32; 2]>,
    /// Behind everything, and never lit. May be transparent.
    pub background: Moving<Color>,
    /// Light that reaches everywhere. Default: white, or black if the scene has a light or `gi`.
    pub ambient: Option<Moving<Color>>,
    /// The space in which sprites and layers mix.
    pub blending: Blending,
    /// The default of `sort_by_y` for every sprite, tile object and LDtk entity.
    pub sort_by_y: bool,
    /// Lengths along y on the ground are drawn this much shorter. Default: tile height / tile width
    /// if the first map is isometric or staggered, and otherwise 1.
    #[schemars(range(min = rushlight_core::Frame::LEAST_FORESHORTENING, max = 1))]
    pub foreshortening: Option<f32>,
    /// Renders one pixel to a world unit, and enlarges that by the zoom rounded to a whole number.
    pub pixel_art: bool,
    /// Which part of the world is shown.
    pub camera: CameraTable,
    /// How light becomes bytes.
    pub output: OutputTable,
    /// Tiled maps and LDtk projects.
    pub map: Vec<MapTable>,
    /// Images and solid rectangles.
    pub sprite: Vec<SpriteTable>,
    /// Shapes that block light and draw nothing.
    pub occluder: Vec<OccluderTable>,
    /// Point, cone, line and polygon lights, and suns.
    pub light: Vec<LightTable>,
    /// Global illumination.
    pub gi: Option<GiTable>,
    /// Lights and tints parallax layers by how far away they are.
    pub depth: Option<DepthTable>,
    /// What covers the unlit.
    pub darkness: DarknessTable,
    /// Dithered light.
    pub dither: Option<DitherTable>,
    /// Fog of war. A viewer turns it on too.
    pub fog: Option<FogTable>,
    /// Who sees through the fog.
    pub viewer: Vec<ViewerTable>,
    /// Lens flares.
    pub flare: Vec<FlareTable>,
    /// A halo around what is bright.
    pub bloom: Option<BloomTable>,
    /// Your own shaders, run in this order after bloom.
    pub pass: Vec<PassTable>,
    /// The only colours that the picture may have.
    pub palette: Option<PaletteTable>,
    /// A circle outside which the picture is covered.
    pub pinhole: Option<PinholeTable>,
    /// How transparent 3D surfaces are mixed.
    pub transparency: TransparencyMode,
    /// How many layers `transparency = "peel"` keeps.
    #[schemars(range(min = 1, max = rushlight_core::Transparency::MAX_PEELS))]
    pub peel_layers: u32,
    /// Smooths the edges of meshes with four samples to a pixel.
    pub antialias: bool,
    /// Where the 3D scene is seen from.
    pub camera3d: Option<Camera3dTable>,
    /// Shapes, glTF models and your own triangles.
    pub mesh: Vec<MeshTable>,
    /// Sprites that stand among the meshes.
    pub billboard: Vec<BillboardTable>,
    /// Suns, spots and point lights.
    pub light3d: Vec<Light3dTable>,
    /// What lies behind the meshes, and is seen in reflections.
    pub sky: Option<SkyTable>,
}

impl Default for SceneFile {
    fn default() -> Self {
        Self {
            version: VERSION,
            size: None,
            background: Moving::color(rushlight_core::Color::BLACK),
            ambient: None,
            blending: Blending::default(),
            sort_by_y: false,
            foreshortening: None,
            pixel_art: false,
            camera: CameraTable::default(),
            output: OutputTable::default(),
            map: Vec::new(),
            sprite: Vec::new(),
            occluder: Vec::new(),
            light: Vec::new(),
            gi: None,
            depth: None,
            darkness: DarknessTable::default(),
            dither: None,
            fog: None,
            viewer: Vec::new(),
            flare: Vec::new(),
            bloom: None,
            pass: Vec::new(),
            palette: None,
            pinhole: None,
            transparency: TransparencyMode::default(),
            peel_layers: 4,
            antialias: true,
            camera3d: None,
            mesh: Vec::new(),
            billboard: Vec::new(),
            light3d: Vec::new(),
            sky: None,
        }
    }
}

/// Which part of the world is shown.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CameraTable {
    /// The world point in the middle of the view. Default: half of `size`.
    pub center: Option<Moving<Position>>,
    /// Pixels per world unit.
    #[schemars(extend("default" = 1))]
    pub zoom: Option<Moving<Ratio>>,
    /// Degrees that the camera is turned clockwise.
    pub rotation: Moving<Number>,
    /// The centre at which parallax shifts nothing. Default: that of the default camera.
    pub parallax_origin: Option<[f32; 2]>,
}

impl Default for CameraTable {
    fn default() -> Self {
        Self { center: None, zoom: None, rotation: Moving::splat(0.0), parallax_origin: None }
    }
}

/// How light becomes bytes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OutputTable {
    /// Multiplies linear light.
    exposure: Moving<Amount>,
    /// How light above 1 is brought into range.
    tone_map: ToneMap,
    /// "srgb", or an exponent g, which writes 255 · linear^g.
    gamma: WordOr<Curve, Moving<Ratio>>,
}

/// A curve that has a name.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Curve {
    Srgb,
}

impl Default for OutputTable {
    fn default() -> Self {
        let Output { exposure, tone_map, .. } = Output::default();
        Self { exposure: Moving::splat(exposure), tone_map, gamma: WordOr::Word(Curve::Srgb) }
    }
}

impl OutputTable {
    pub fn at(&self, moment: &Moment) -> Output {
        let gamma = match &self.gamma {
            WordOr::Word(Curve::Srgb) => Gamma::Srgb,
            WordOr::Value(exponent) => Gamma::Exponent(exponent.at(moment)),
        };
        Output { exposure: self.exposure.at(moment), tone_map: self.tone_map, gamma }
    }
}
