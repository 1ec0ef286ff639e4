//! A view's 3D lights, their shadows and the sky, bound for `lighting.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, Vec4};
use rushlight_core::{Box3, DebugView, Frame, Light3d, Light3dKind, TextureFilter, World3d, Wrap};

use super::{
    draws::Drawer,
    features::*,
    lens::Lens,
    shadows::{LightMaps, ViewShadows},
    source::{axis, origin, spread},
};
use crate::{
    Error,
    draw::dither::{DitherSettings, ViewDither},
    gpu::{Binding, BindingSet, Gpu, Slot, Table, Texel, size_of_texture},
};

/// The side in pixels of the squares that lights with a reach are listed by.
const SQUARE: u32 = 64;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    ambient: Vec3,
    sky_intensity: f32,
    /// The direction of the sky at clip position (1, 0) and (0, 1), from that at the centre.
    sky_right: Vec4,
    sky_up: Vec4,
    boundless_lights: u32,
    square_columns: u32,
    shadow_texel: Vec2,
    first_light: Record,
    dither: DitherSettings,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    /// Where it is: a point if w is 1, or a direction if w is 0.
    origin: Vec4,
    color: Vec3,
    inverse_reach_squared: f32,
    axis: Vec3,
    spread: f32,
    /// The cosines of the half widths of its cone.
    cone: Vec2,
    first_tile: u32,
    /// How many maps it has, and above 16 bits the level of a sun's first cascade, from −256.
    tiles: u32,
}

pub(super) struct Shared {
    pub layout: wgpu::BindGroupLayout,
    nearer_or_equal: wgpu::Sampler,
}

impl Shared {
    pub fn new(gpu: &Gpu) -> Self {
        use Slot::{Comparison, Cube, DepthArray, NearestSampler, Sampler, Table, Uniform};
        let slots = [
            Uniform,
            Table,
            Table,
            Table,
            DepthArray,
            Comparison,
            Cube,
            Sampler,
            Table,
            NearestSampler,
        ];
        let nearer_or_equal = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow maps"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        Self {
            layout: Slot::layout(gpu, "3D lights", wgpu::ShaderStages::FRAGMENT, &slots),
            nearer_or_equal,
        }
    }
}

#[derive(Default)]
pub(super) struct ViewLighting {
    pub shadows: ViewShadows,
    settings: Option<wgpu::Buffer>,
    lights: Table,
    lists: Table,
    bindings: BindingSet,
}

impl ViewLighting {
    /// Returns the bind group, and sets the features that lit surfaces need.
    pub fn prepare(
        &mut self,
        drawer: &mut Drawer,
        shared: &Shared,
        lens: &Lens,
        visible: &[u32],
        (frame, world): (&Frame, &World3d),
        dither: &ViewDither,
    ) -> Result<wgpu::BindGroup, Error> {
        let view = lens.volume(lens.whole_view(), [0.0, f32::INFINITY]);
        let shines = |light: &&Light3d| {
            light.color.rgb() * light.intensity != Vec3::ZERO
                && bounds(light, lens)
                    .is_none_or(|bounds| bounds.size().x > 0.0 && view.touches(bounds))
        };
        let mut lights: Vec<Light3d> = world.lights.iter().filter(shines).copied().collect();
        lights.sort_by_key(|light| bounds(light, lens).is_some());
        let boundless = lights.partition_point(|light| bounds(light, lens).is_none());
        let (maps, [tiles, atlas]) = self.shadows.prepare(drawer, lens, visible, &lights)?;
        let shadowed = || lights.iter().zip(&maps).filter(|(_, maps)| !maps.tiles.is_empty());
        drawer.lighting_features = when(!lights.is_empty(), LIGHTS)
            | when(lights.iter().any(|light| light.kind != Light3dKind::Sun), LOCAL_LIGHTS)
            | when(boundless < lights.len(), LISTED_LIGHTS)
            | when(shadowed().next().is_some(), SHADOWS)
            | when(shadowed().any(|(light, _)| light.softness > 0.0), SOFT_SHADOWS)
            | when(world.sky.is_some(), SKY)
            | when(frame.debug == Some(DebugView::Light), SHOWS_LIGHT)
            | when(frame.debug == Some(DebugView::Normals), SHOWS_NORMALS)
            | when(frame.dither.is_some(), DITHERS);

        let squares = (lens.size.as_uvec2() + SQUARE - 1) / SQUARE;
        // A parallel projection has one direction, so the sky is given a usual lens.
        let half_height = if lens.is_perspective() { lens.camera.height_at(0.5) } else { 0.5 };
        let records: Vec<Record> =
            lights.iter().zip(&maps).map(|(light, maps)| record(light, maps, lens)).collect();
        let settings = Settings {
            ambient: frame.ambient.rgb(),
            sky_intensity: world.sky.map_or(0.0, |sky| sky.intensity),
            sky_right: (lens.axes.x_axis * lens.size.x / lens.size.y * half_height).extend(0.0),
            sky_up: (lens.axes.y_axis * half_height).extend(0.0),
            boundless_lights: boundless as u32,
            square_columns: squares.x,
            shadow_texel: size_of_texture(&atlas).as_vec2().recip(),
            first_light: records.first().copied().unwrap_or(Record::zeroed()),
            dither: dither.settings,
        };
        let Drawer { gpu, assets, store, .. } = drawer;
        let faces = world.sky.map(|sky| sky.faces.map(|face| &assets.images[face]));
        let [smooth, nearest] = [TextureFilter::Trilinear, TextureFilter::Nearest]
            .map(|filter| Binding::Sampler(store.textures.sampler(gpu, filter, [Wrap::Clamp; 2])));
        let lists = lists(&lights, lens, squares);
        let bindings = [
            gpu.uniform(&mut self.settings, "3D light settings", &[settings]).into(),
            self.lights.fill(gpu, "the number of 3D lights in view", &records)?.into(),
            self.lists.fill(gpu, "the length of the lists of 3D lights", &lists)?.into(),
            tiles.into(),
            atlas.into(),
            Binding::Sampler(shared.nearer_or_equal.clone()),
            store.textures.cube(gpu, faces)?.into(),
            smooth,
            (&dither.pattern).into(),
            nearest,
        ];
        Ok(self.bindings.bind(gpu, "3D lights", &shared.layout, &bindings))
    }
}

/// A box around all that a light reaches, unless it reaches everything.
fn bounds(light: &Light3d, lens: &Lens) -> Option<Box3> {
    let reach = light.reach.filter(|_| light.kind != Light3dKind::Sun)?;
    let position = light.position - lens.camera.eye;
    Some(Box3 { min: position - reach, max: position + reach })
}

fn record(light: &Light3d, maps: &LightMaps, lens: &Lens) -> Record {
    let cone = match light.kind {
        Light3dKind::Spot { inner, outer } => {
            Vec2::new(inner, outer).map(|width| (width.to_radians() / 2.0).cos())
        }
        _ => Vec2::new(-2.0, -3.0),
    };
    let is_sun = light.kind == Light3dKind::Sun;
    Record {
        origin: origin(light, lens),
        color: light.color.rgb() * light.intensity,
        inverse_reach_squared: light.reach.filter(|_| !is_sun).map_or(0.0, |reach| reach.powi(-2)),
        axis: axis(light),
        spread: spread(light),
        cone,
        first_tile: maps.tiles.start,
        tiles: maps.tiles.len() as u32 | ((maps.first_level + 256) as u32) << 16,
    }
}

/// For each square of the view, the word at which its list starts. Then the lists, which hold the
/// index of each light with a reach that may fall on the square.
fn lists(lights: &[Light3d], lens: &Lens, squares: UVec2) -> Vec<Texel> {
    if lights.iter().all(|light| bounds(light, lens).is_none()) {
        return Vec::new();
    }
    let mut lists = vec![Vec::new(); squares.element_product() as usize];
    for (index, light) in (0..).zip(lights) {
        let Some(pixels) = bounds(light, lens).map(|bounds| lens.pixels_of(bounds)) else {
            continue;
        };
        let [low, high] =
            [pixels.min, pixels.max].map(|pixel| (pixel.as_uvec2() / SQUARE).min(squares - 1));
        for square in
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| y * squares.x + x))
        {
            lists[square as usize].push(index);
        }
    }
    let mut words = vec![lists.len() as u32 + 1];
    for list in &lists {
        words.push(words[words.len() - 1] + list.len() as u32);
    }
    words.extend(lists.into_iter().flatten());
    Table::of_words(words)
}

crate::gpu::mirrors! {
    super::programs::LISTED;
    struct Settings as Lighting {
        ambient, sky_intensity, sky_right, sky_up, boundless_lights, square_columns, shadow_texel,
        first_light, dither,
    }
    struct Record as Light {
        origin, color, inverse_reach_squared, axis, spread, cone, first_tile, tiles,
    }
    const SQUARE;
}
