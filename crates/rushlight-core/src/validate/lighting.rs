//! The rules for lights and for what blocks them.

use super::{
    Checked, amount, color, corners, extent, number, point, points, positive, share, source, stale,
    within,
};
use crate::{
    Assets, Blocking, Cone, Cookie, Falloff, Gi, Light, LightShape, Occluder, PlacedWalls,
};

impl Light {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        point("position", self.position)?;
        color("color", self.color)?;
        amount("intensity", self.intensity)?;
        amount("reach", self.reach)?;
        amount("radius", self.radius)?;
        amount("height", self.height)?;
        amount("haze", self.haze)?;
        self.carrier.map_or(Ok(()), |foot| point("carrier", foot))?;
        self.shape.validate()?;
        self.cookie.map_or(Ok(()), |cookie| cookie.validate(assets))?;
        self.snap.map_or(Ok(()), |side| positive("snap", side))?;
        self.falloff.validate()?;
        self.cone.map_or(Ok(()), Cone::validate)
    }
}

impl Gi {
    /// Finds the first setting that is out of range.
    pub fn validate(&self) -> Checked {
        let [coarsest, finest] = Self::RESOLUTIONS.map(|cells| cells as f32);
        within("bounces", self.bounces as f32, 0.0, Self::MAX_BOUNCES as f32)?;
        within("resolution", self.resolution as f32, coarsest, finest)?;
        share("margin", self.margin)
    }
}

impl LightShape {
    fn validate(&self) -> Checked {
        match self {
            Self::Disc => Ok(()),
            Self::Line(run) => corners("line", run, 2..=Self::MAX_CORNERS),
            Self::Polygon(outline) => corners("polygon", outline, 3..=Self::MAX_CORNERS),
            Self::Sun(sun) => {
                number("sun.direction", sun.direction)?;
                within("sun.elevation", sun.elevation, 0.0, 90.0)?;
                within("sun.softness", sun.softness, 0.0, 90.0)
            }
        }
    }
}

impl Cookie {
    fn validate(self, assets: &Assets) -> Checked {
        source(assets, self.image, None)?;
        number("cookie.rotation", self.rotation)?;
        point("cookie.scale", self.scale)
    }
}

impl Falloff {
    fn validate(&self) -> Checked {
        let (Self::Steps(steps) | Self::Curve(steps)) = self else { return Ok(()) };
        within("falloff.steps.len()", steps.len() as f32, 1.0, Self::MAX_STEPS as f32)?;
        let mut inner = 0.0;
        steps.iter().try_for_each(|step| {
            within("falloff.up_to", step.up_to, std::mem::replace(&mut inner, step.up_to), 1.0)?;
            amount("falloff.level", step.level)
        })
    }
}

impl Cone {
    pub(super) fn validate(self) -> Checked {
        number("cone.direction", self.direction)?;
        within("cone.outer", self.outer, 0.0, 360.0)?;
        within("cone.inner", self.inner, 0.0, self.outer)
    }
}

impl Occluder {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self) -> Checked {
        match self {
            Self::Rect(rect) => point("rect", rect.min).and(extent("rect", rect.size())),
            Self::Polygon(outline) => points("polygon", outline, 3),
            Self::Line(run) => points("line", run, 2),
            Self::Circle { center, radius } => {
                point("circle", *center).and(amount("circle", *radius))
            }
            Self::Traced { world_from_texel, .. } => {
                let values = world_from_texel.to_cols_array();
                values.into_iter().try_for_each(|value| number("world_from_texel", value))?;
                points("world_from_texel", &self.bounds().corners(), 0)
            }
            Self::Card(card) => {
                point("foot", card.foot).and(points("card", &card.extent().corners(), 0))
            }
            Self::With(shape, blocking) => shape.validate().and(blocking.validate()),
        }
    }
}

impl Blocking {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self) -> Checked {
        self.height.map_or(Ok(()), |height| amount("height", height))?;
        share("opacity", self.opacity)?;
        self.tint.rgb().to_array().into_iter().try_for_each(|channel| share("tint", channel))
    }
}

impl PlacedWalls {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        assets.walls.get(self.walls).ok_or_else(|| stale("walls"))?;
        point("position", self.position)?;
        self.blocking.validate()?;
        within("depth", self.depth, 0.0, Self::MAX_DEPTH)
    }
}
