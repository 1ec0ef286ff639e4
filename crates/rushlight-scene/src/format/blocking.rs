//! The keys that say how an occluder or a wall blocks light.

use rushlight_core::{Blocking, Layers};

use super::LayerNames;
use crate::{
    document::Fault,
    moving::{
        Moment, Moving, Signal,
        kinds::{Amount, Tint},
    },
};

/// Declares a table that has the blocking keys after its own.
// Serde's `flatten` would lose unknown keys, and the places of faults.
macro_rules! with_blocking_keys {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident { $($own:tt)* }) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($own)*
            /// How tall it is. Under a higher light or a sun, its shadow ends. Default: without end.
            pub height: Option<crate::moving::Moving<crate::moving::kinds::Amount>>,
            /// The colour that it lets through, like stained glass. Only black blocks sight.
            #[schemars(extend("default" = "black"))]
            pub tint: Option<crate::moving::Moving<crate::moving::kinds::Tint>>,
            /// The layers that it is on, for a light's `shadowed_by` and a viewer's `blocked_by`.
            pub layers: Option<crate::format::LayerSet>,
            /// Starts its shadow at its near side, so that it covers its own face.
            #[schemars(extend("default" = false))]
            pub shades_itself: Option<bool>,
            /// Makes a line block only what comes from above where it runs from left to right.
            #[schemars(extend("default" = false))]
            pub one_sided: Option<bool>,
        }

        impl $name {
            /// What its blocking keys say. It puts something on their layers.
            pub fn blocking(
                &self,
                names: &mut crate::format::LayerNames,
            ) -> Result<crate::format::MovingBlocking, crate::document::Fault> {
                let keys = (self.height.clone(), self.tint.clone());
                let switches = [self.shades_itself, self.one_sided];
                crate::format::MovingBlocking::new(keys, switches, self.layers.as_ref(), names)
            }
        }
    };
}
pub(crate) use with_blocking_keys;

/// The blocking keys that were given, ready for each frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MovingBlocking {
    height: Option<Moving<Amount>>,
    tint: Option<Moving<Tint>>,
    pub layers: Option<Layers>,
    shades_itself: Option<bool>,
    one_sided: Option<bool>,
}

impl MovingBlocking {
    pub fn new(
        (height, tint): (Option<Moving<Amount>>, Option<Moving<Tint>>),
        [shades_itself, one_sided]: [Option<bool>; 2],
        layers: Option<&super::LayerSet>,
        names: &mut LayerNames,
    ) -> Result<Self, Fault> {
        let layers = layers.map(|set| set.occupy(names)).transpose();
        Ok(Self {
            height,
            tint,
            layers: layers.map_err(|it| it.under("layers"))?,
            shades_itself,
            one_sided,
        })
    }

    /// Its own keys, and those of `base` where it has none.
    pub fn over(&self, base: &Self) -> Self {
        Self {
            height: self.height.as_ref().or(base.height.as_ref()).cloned(),
            tint: self.tint.as_ref().or(base.tint.as_ref()).cloned(),
            layers: self.layers.or(base.layers),
            shades_itself: self.shades_itself.or(base.shades_itself),
            one_sided: self.one_sided.or(base.one_sided),
        }
    }

    /// With the defaults filled in, so that it equals all that block alike.
    pub fn completed(&self, layers: Layers) -> Self {
        let Blocking { tint, shades_itself, one_sided, .. } = Blocking::default();
        let (tint, shades_itself) = (Some(Moving::color(tint)), Some(shades_itself));
        self.over(&Self {
            height: None,
            tint,
            layers: Some(layers),
            shades_itself,
            one_sided: Some(one_sided),
        })
    }

    #[inline]
    pub fn at(&self, moment: &Moment) -> Blocking {
        let plain = Blocking::default();
        Blocking {
            height: self.height.as_ref().map(|height| height.at(moment)),
            tint: Moving::at_or(&self.tint, moment, plain.tint),
            layers: self.layers.unwrap_or(plain.layers),
            shades_itself: self.shades_itself.unwrap_or(plain.shades_itself),
            one_sided: self.one_sided.unwrap_or(plain.one_sided),
            ..plain
        }
    }

    /// All that [`at`](Self::at) depends on.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.height.iter().map(Moving::signal).chain(self.tint.iter().map(Moving::signal))
    }
}
