//! The rules for a frame's 3D part.

use glam::Vec3;

use super::{Checked, amount, color, each, number, point, positive, share, source, stale, within};
use crate::{
    AlphaMode, Assets, Billboard, Camera3d, InputError, Light3d, Light3dKind, Maps, Material,
    PlacedMesh, Projection, Sky, TextureValue, Transparency, World3d,
};

pub(super) fn point3(field: &'static str, value: Vec3) -> Checked {
    value.to_array().into_iter().try_for_each(|value| number(field, value))
}

impl World3d {
    pub(super) fn validate(&self, assets: &Assets) -> Checked {
        self.camera.validate().map_err(|error| error.about("3D camera"))?;
        each("mesh", &self.meshes, |mesh| mesh.validate(assets))?;
        each("billboard", &self.billboards, |billboard| billboard.validate(assets))?;
        each("3D light", &self.lights, Light3d::validate)?;
        self.sky.map_or(Ok(()), |sky| sky.validate(assets)).map_err(|error| error.about("sky"))?;
        let Transparency::Peel(layers) = self.transparency else { return Ok(()) };
        within("transparency", layers as f32, 1.0, Transparency::MAX_PEELS as f32)
            .map_err(|error| error.about("frame"))
    }
}

impl Camera3d {
    fn validate(&self) -> Checked {
        point3("eye", self.eye)?;
        point3("target", self.target)?;
        point3("up", self.up)?;
        if self.eye.distance(self.target) < 1e-12 {
            return Err(InputError::new(
                "target",
                "is the same point as `eye`, which leaves no direction",
            ));
        }
        match self.projection {
            Projection::Perspective { fov } => within("fov", fov, 0.01, 179.0),
            Projection::Orthographic { height } => positive("height", height),
        }
    }
}

impl PlacedMesh {
    fn validate(&self, assets: &Assets) -> Checked {
        assets.meshes.get(self.mesh).ok_or_else(|| stale("mesh"))?;
        self.transform
            .to_cols_array()
            .into_iter()
            .try_for_each(|value| number("transform", value))?;
        self.material.validate(assets)
    }
}

impl Material {
    fn validate(&self, assets: &Assets) -> Checked {
        color("color", self.color)?;
        self.alpha.validate()?;
        amount("emissive", self.emissive)?;
        color("emission", self.emission)?;
        share("specular", self.specular)?;
        share("metallic", self.metallic)?;
        share("roughness", self.roughness)?;
        self.maps.as_ref().map_or(Ok(()), |maps| maps.validate(assets))
    }
}

impl AlphaMode {
    fn validate(self) -> Checked {
        if let Self::Cutout(cutoff) = self { amount("alpha", cutoff) } else { Ok(()) }
    }
}

impl Maps {
    fn validate(&self, assets: &Assets) -> Checked {
        number("normal_strength", self.normal_strength)?;
        number("bump_height", self.bump_height)?;
        self.all().into_iter().flatten().try_for_each(|texture| {
            texture
                .matrix
                .to_cols_array()
                .into_iter()
                .try_for_each(|value| number("matrix", value))?;
            color("border", texture.border)?;
            texture.remap.into_iter().try_for_each(|end| color("remap", end))?;
            if let TextureValue::Image(image) = texture.value {
                source(assets, image, None)
            } else {
                Ok(())
            }
        })
    }
}

impl Billboard {
    fn validate(&self, assets: &Assets) -> Checked {
        source(assets, self.image, self.rect)?;
        point3("position", self.position)?;
        point("size", self.size)?;
        point("origin", self.origin)?;
        color("color", self.color)?;
        self.alpha.validate()?;
        amount("emissive", self.emissive)
    }
}

impl Light3d {
    fn validate(&self) -> Checked {
        point3("position", self.position)?;
        point3("direction", self.direction)?;
        if self.kind != Light3dKind::Point && self.direction.try_normalize().is_none() {
            return Err(InputError::new("direction", "is zero, but must point somewhere"));
        }
        color("color", self.color)?;
        amount("intensity", self.intensity)?;
        self.reach.map_or(Ok(()), |reach| amount("reach", reach))?;
        within("softness", self.softness, 0.0, 90.0)?;
        let Light3dKind::Spot { inner, outer } = self.kind else { return Ok(()) };
        within("outer", outer, 0.0, 360.0).and(within("inner", inner, 0.0, outer))
    }
}

impl Sky {
    fn validate(&self, assets: &Assets) -> Checked {
        amount("intensity", self.intensity)?;
        self.faces.iter().try_for_each(|&face| source(assets, face, None))?;
        let sizes = self.faces.map(|face| assets.images[face].size());
        match sizes.iter().position(|size| size.x != size.y || *size != sizes[0]) {
            Some(face) => {
                let size = sizes[face];
                let problem = format!(
                    "has a {}×{} image at {face}, but all six must be equal squares",
                    size.x, size.y
                );
                Err(InputError::new("faces", problem))
            }
            None => Ok(()),
        }
    }
}
