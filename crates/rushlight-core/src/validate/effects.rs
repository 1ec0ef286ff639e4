//! The rules for fog, flares and the other effects.

use super::{
    Checked, amount, color, each, extent, number, point, positive, share, source, stale, within,
};
use crate::{
    Assets, Bloom, Cone, Dither, Flare, Fog, Frame, InputError, Palette, Pattern, Pinhole, Viewer,
};

fn optional<T>(name: &str, value: &Option<T>, check: impl Fn(&T) -> Checked) -> Checked {
    value.as_ref().map_or(Ok(()), check).map_err(|error| error.about(name))
}

impl Frame {
    pub(super) fn validate_fog(&self, assets: &Assets) -> Checked {
        optional("fog", &self.fog, |fog| fog.validate(assets))?;
        each("viewer", &self.viewers, |viewer| viewer.validate(assets))
    }

    pub(super) fn validate_effects(&self, assets: &Assets) -> Checked {
        let darkness =
            color("color", self.darkness.color).and(share("opacity", self.darkness.opacity));
        darkness.map_err(|error| error.about("darkness"))?;
        optional("dither", &self.dither, |dither| dither.validate(assets))?;
        each("flare", &self.flares, |flare| flare.validate(assets))?;
        optional("bloom", &self.bloom, Bloom::validate)?;
        each("custom pass", &self.custom_passes, |pass| {
            pass.values.iter().try_for_each(|&value| number("values", value))
        })?;
        optional("palette", &self.palette, Palette::validate)?;
        optional("pinhole", &self.pinhole, Pinhole::validate)
    }
}

impl Fog {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        if self.memory.is_some_and(|memory| !assets.fog_memories.contains_key(memory)) {
            return Err(stale("memory"));
        }
        if self.remembered != Self::BY_AMBIENT {
            share("remembered", self.remembered)?;
        }
        share("desaturate", self.desaturate)?;
        amount("needs_light", self.needs_light)
    }
}

impl Viewer {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        point("position", self.position)?;
        amount("reach", self.reach)?;
        amount("height", self.height)?;
        self.carrier.map_or(Ok(()), |foot| point("carrier", foot))?;
        share("softness", self.softness)?;
        self.mask.map_or(Ok(()), |mask| source(assets, mask, None))?;
        self.cone.map_or(Ok(()), Cone::validate)
    }
}

impl Dither {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        within("levels", self.levels as f32, 2.0, 256.0)?;
        positive("dot", self.dot)?;
        let Pattern::Image(image) = self.pattern else { return Ok(()) };
        let texels =
            assets.images.get(image).ok_or_else(|| stale("pattern"))?.size().element_product();
        if texels > Pattern::MAX_DOTS {
            let problem = format!("has {texels} texels, but the limit is {}", Pattern::MAX_DOTS);
            return Err(InputError::new("pattern", problem));
        }
        Ok(())
    }
}

impl Flare {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        point("position", self.position)?;
        self.position3d
            .map_or(Ok(()), |position| super::world3d::point3("position3d", position))?;
        number("z", self.z)?;
        point("parallax", self.parallax)?;
        amount("probe", self.probe)?;
        amount("boost", self.boost)?;
        color("color", self.color)?;
        amount("intensity", self.intensity)?;
        self.glow.map_or(Ok(()), |glow| amount("glow", glow))?;
        self.ghosts.iter().flatten().try_for_each(|ghost| {
            number("ghosts.at", ghost.at)?;
            extent("ghosts.size", ghost.size)?;
            number("ghosts.rotation", ghost.rotation)?;
            color("ghosts.color", ghost.color)?;
            ghost.image.map_or(Ok(()), |image| source(assets, image, None))
        })
    }
}

impl Bloom {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self) -> Checked {
        amount("threshold", self.threshold)?;
        share("knee", self.knee)?;
        amount("strength", self.strength)
    }
}

impl Palette {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self) -> Checked {
        let count = self.colors.len();
        within("colors.len()", count as f32, 1.0, 256.0)?;
        match self.ramps.iter().flatten().find(|&&index| usize::from(index) >= count) {
            Some(index) => Err(InputError::new(
                "ramps",
                format!("names colour {index}, but there are {count}"),
            )),
            None => Ok(()),
        }
    }
}

impl Pinhole {
    fn validate(&self) -> Checked {
        point("center", self.center)?;
        amount("radius", self.radius)?;
        color("color", self.color)
    }
}
