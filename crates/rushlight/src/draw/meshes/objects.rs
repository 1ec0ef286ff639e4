//! Brings a frame's meshes and billboards into one form.

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4, Vec4Swizzles};
use rushlight_core::{
    AlphaMode, Assets, Billboard, Box3, Maps, Material, Mesh, MeshId, PlacedMesh, Texture,
    TextureValue, World3d, Wrap,
};
use rustc_hash::FxBuildHasher;

use super::{features::*, lens::Lens, surface::Surfaces};
use crate::gpu::fingerprint;

/// As `place` in `geometry.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Record {
    /// The rows of its transform. For a billboard: its position and whether it is upright, then
    /// its size and its origin.
    placement: [Vec4; 3],
    color: [f32; 4],
    /// Its emission, and how many times its own colour it adds.
    glow: [f32; 4],
    /// Metallic, roughness, specular and the cut-off.
    finish: [f32; 4],
    /// The mesh's own bounds, for projectors.
    center: Vec3,
    /// Counts the transparent objects before it.
    order: u32,
    size: Vec3,
    thinnest_axis: u32,
}

/// What objects must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub features: u32,
    pub is_double_sided: bool,
    pub is_mirrored: bool,
    pub surface: usize,
    /// `None` for a billboard.
    pub mesh: Option<MeshId>,
}

impl Kind {
    /// Whether its alpha matters.
    pub fn is_masked(self) -> bool {
        self.features & (CUTOUT | TRANSLUCENT) != 0
    }

    pub fn mesh_in<'a>(self, assets: &'a Assets, billboard: &'a Mesh) -> &'a Mesh {
        self.mesh.map_or(billboard, |mesh| &assets.meshes[mesh])
    }
}

pub(super) struct Object {
    pub kind: Kind,
    pub bounds: Box3,
    pub casts_shadows: bool,
    /// Whether it lies in one plane, and so cannot shade itself.
    pub is_flat: bool,
    /// A hash of all that its shadow depends on, wherever the camera is.
    pub fingerprint: u64,
}

impl Object {
    pub fn is_transparent(&self) -> bool {
        self.kind.features & TRANSLUCENT != 0
    }

    pub fn adds(&self) -> bool {
        self.kind.features & ADDS != 0
    }
}

#[derive(Default)]
pub(super) struct Objects {
    pub list: Vec<Object>,
    pub records: Vec<Record>,
    /// Indices into `list`, sorted so that objects of a kind are neighbours.
    pub by_kind: Vec<u32>,
    transparent: u32,
}

impl Objects {
    pub fn fill(&mut self, world: &World3d, assets: &Assets, surfaces: &mut Surfaces) {
        self.list.clear();
        self.records.clear();
        self.transparent = 0;
        surfaces.clear();
        for placed in &world.meshes {
            self.add_mesh(placed, &assets.meshes[placed.mesh], world.camera.eye, assets, surfaces);
        }
        for billboard in &world.billboards {
            self.add_billboard(billboard, world.camera.eye, assets, surfaces);
        }
        for object in self.list.iter_mut().filter(|object| object.kind.is_masked()) {
            let alpha = surfaces.alpha_fingerprint(object.kind.surface, assets);
            object.fingerprint = FxBuildHasher.hash_one((object.fingerprint, alpha));
        }
        self.by_kind.clear();
        self.by_kind.extend(0..self.list.len() as u32);
        self.by_kind.sort_by_key(|&index| self.list[index as usize].kind);
    }

    /// The objects that pass `test`, by kind.
    pub fn select(&self, test: impl Fn(&Object) -> bool) -> Vec<u32> {
        self.by_kind.iter().copied().filter(|&index| test(&self.list[index as usize])).collect()
    }

    /// Where `geometry.wgsl` puts an object's mesh for the camera.
    pub fn placement(&self, index: u32, lens: &Lens) -> Affine3A {
        let [first, second, third] = self.records[index as usize].placement;
        if self.list[index as usize].kind.mesh.is_some() {
            return Affine3A::from_mat4(Mat4::from_cols(first, second, third, Vec4::W).transpose());
        }
        let toward = lens.axes.z_axis;
        let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
        let up = if first.w > 0.0 { Vec3::Y } else { toward.cross(right) };
        let [across, along] = [right * second.x, up * second.y];
        let center = first.xyz() + across * (0.5 - second.z) - along * (0.5 - second.w);
        Affine3A::from_cols(across.into(), along.into(), toward.into(), center.into())
    }

    fn add_mesh(
        &mut self,
        placed: &PlacedMesh,
        mesh: &Mesh,
        eye: Vec3,
        assets: &Assets,
        surfaces: &mut Surfaces,
    ) {
        if mesh.triangles().is_empty() {
            return;
        }
        let material = &placed.material;
        let alpha = settled(material.alpha, material, mesh.has_alpha(), assets);
        let (surface, features) = surfaces.add(material.maps.as_deref(), None, alpha);
        let transform = Affine3A::from_translation(-eye) * placed.transform;
        let rows = Mat4::from(transform).transpose();
        let size = mesh.bounds().size();
        let record = Record {
            placement: [rows.x_axis, rows.y_axis, rows.z_axis],
            center: mesh.bounds().center(),
            size: size.max(Vec3::splat(size.max_element() * 1e-6)),
            thinnest_axis: 2 - Vec3::new(size.z, size.y, size.x).min_position() as u32,
            ..Record::zeroed()
        };
        let kind = Kind {
            features,
            is_double_sided: material.double_sided,
            is_mirrored: transform.matrix3.determinant() < 0.0,
            surface,
            mesh: Some(placed.mesh),
        };
        let bounds = mesh.bounds().transformed(&transform);
        let object = Object {
            kind,
            bounds,
            casts_shadows: placed.casts_shadows,
            is_flat: size.min_element() == 0.0,
            fingerprint: fingerprint(mesh.identity().number(), &placed.transform.to_cols_array()),
        };
        self.push(object, record, material, alpha);
    }

    fn add_billboard(
        &mut self,
        billboard: &Billboard,
        eye: Vec3,
        assets: &Assets,
        surfaces: &mut Surfaces,
    ) {
        let &Billboard {
            image,
            rect,
            size,
            origin,
            color,
            filter,
            unlit,
            emissive,
            casts_shadows,
            ..
        } = billboard;
        let texture =
            Texture { filter, wrap: [Wrap::Clamp; 2], ..Texture::new(TextureValue::Image(image)) };
        let material = Material { color, unlit, emissive, ..Material::default() };
        let alpha = match billboard.alpha {
            AlphaMode::Auto if color.a >= 1.0 => assets.images[image].alpha_mode(),
            alpha => settled(alpha, &material, false, assets),
        };
        let (surface, features) =
            surfaces.add(Some(&Maps { color: Some(texture), ..Maps::default() }), rect, alpha);
        let position = billboard.position - eye;
        let placement = [
            position.extend(f32::from(u8::from(billboard.upright))),
            (size, origin).into(),
            Vec4::ZERO,
        ];
        let reach = size.abs() * origin.abs().max((1.0 - origin).abs());
        let half = if billboard.upright {
            Vec3::new(reach.x, reach.y, reach.x)
        } else {
            Vec3::splat(reach.length())
        };
        let kind = Kind {
            features: features | BILLBOARD,
            is_double_sided: true,
            is_mirrored: false,
            surface,
            mesh: None,
        };
        let object = Object {
            kind,
            bounds: Box3 { min: position - half, max: position + half },
            casts_shadows,
            is_flat: false,
            fingerprint: fingerprint(
                billboard.upright,
                &[billboard.position.extend(0.0), placement[1]],
            ),
        };
        self.push(
            object,
            Record { placement, size: Vec3::ONE, ..Record::zeroed() },
            &material,
            alpha,
        );
    }

    fn push(&mut self, mut object: Object, record: Record, material: &Material, alpha: AlphaMode) {
        let &Material { color, emission, emissive, metallic, roughness, specular, unlit, .. } =
            material;
        let (alpha_features, cutoff) = match alpha {
            AlphaMode::Auto | AlphaMode::Opaque => (0, 0.0),
            AlphaMode::Cutout(cutoff) => (CUTOUT, cutoff),
            AlphaMode::Blend => (TRANSLUCENT, 0.5),
            AlphaMode::Add => (TRANSLUCENT | ADDS, 0.0),
        };
        object.kind.features |=
            alpha_features | when(unlit, UNLIT) | when(!unlit && specular + metallic > 0.0, GLOSSY);
        object.casts_shadows &= !object.adds() && (alpha_features == 0 || color.a >= cutoff);
        if object.kind.is_masked() {
            object.fingerprint =
                fingerprint((object.fingerprint, alpha_features), &[color.a, cutoff]);
        }
        self.records.push(Record {
            color: color.to_array(),
            glow: [emission.r, emission.g, emission.b, emissive],
            finish: [metallic, roughness, specular, cutoff],
            order: self.transparent,
            ..record
        });
        self.transparent += u32::from(object.is_transparent());
        self.list.push(object);
    }
}

/// What `Auto` means for this material.
fn settled(
    alpha: AlphaMode,
    material: &Material,
    has_vertex_alpha: bool,
    assets: &Assets,
) -> AlphaMode {
    if alpha != AlphaMode::Auto {
        return alpha;
    }
    let texture = material.maps.as_ref().and_then(|maps| maps.color.as_ref());
    if material.color.a < 1.0
        || has_vertex_alpha
        || texture.is_some_and(|texture| texture.remap[1].a < 1.0)
    {
        return AlphaMode::Blend;
    }
    let Some(texture) = texture else { return AlphaMode::Opaque };
    let own = match texture.value {
        TextureValue::Image(image) if texture.remap[0].a < 1.0 => assets.images[image].alpha_mode(),
        _ => AlphaMode::Opaque,
    };
    match (own, texture.wrap.contains(&Wrap::Border).then_some(texture.border.a)) {
        (_, Some(border)) if border > 0.0 && border < 1.0 => AlphaMode::Blend,
        (AlphaMode::Opaque, Some(0.0)) => AlphaMode::Cutout(0.5),
        _ => own,
    }
}
