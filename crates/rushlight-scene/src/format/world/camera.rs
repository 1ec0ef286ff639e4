use rushlight_core::{Camera3d, Projection};
use schemars::JsonSchema;
use serde::Deserialize;

use super::both;
use crate::{
    document::Fault,
    moving::{
        Moment, Moving,
        kinds::{FieldOfView, Ratio, Vector},
    },
};

/// Where the 3D scene is seen from. The axes are right-handed, with y up.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Camera3dTable {
    /// Where it stands.
    #[schemars(extend("default" = [0, 2, 5]))]
    eye: Option<Moving<Vector>>,
    /// What it looks at.
    #[schemars(extend("default" = [0, 0, 0]))]
    target: Option<Moving<Vector>>,
    /// What is up in the picture.
    #[schemars(extend("default" = [0, 1, 0]))]
    up: Option<Moving<Vector>>,
    /// The vertical field of view in degrees.
    #[schemars(extend("default" = 50))]
    fov: Option<Moving<FieldOfView>>,
    /// The view's height in units, for a view without perspective.
    ortho: Option<Moving<Ratio>>,
}

impl Camera3dTable {
    /// Checks what no single key shows.
    pub fn check(&self, default: &Camera3d) -> Result<(), Fault> {
        if self.fov.is_some() && self.ortho.is_some() {
            return Err(both("fov", "ortho"));
        }
        let eye = self.eye.as_ref().map_or(Some(default.eye), Moving::still);
        let target = self.target.as_ref().map_or(Some(default.target), Moving::still);
        if eye.is_some() && eye == target {
            return Err(Fault::new("is the same point as `eye`, which leaves no direction")
                .help("move `eye` or `target`")
                .under("target"));
        }
        Ok(())
    }

    /// `default` gives what the table leaves out.
    pub fn at(&self, moment: &Moment, default: &Camera3d) -> Camera3d {
        let eye = Moving::at_or(&self.eye, moment, default.eye);
        let mut target = Moving::at_or(&self.target, moment, default.target);
        // An eye that flies through its target looks along z for that instant.
        if eye.distance(target) < 1e-12 {
            target = eye.with_z(if eye.z.abs() > 1.0 { 0.0 } else { eye.z - 1.0 });
        }
        let projection = match (&self.fov, &self.ortho) {
            (Some(fov), _) => Projection::Perspective { fov: fov.at(moment) },
            (_, Some(height)) => Projection::Orthographic { height: height.at(moment) },
            _ => default.projection,
        };
        let up = Moving::at_or(&self.up, moment, default.up);
        Camera3d { eye, target, up, projection }
    }
}
