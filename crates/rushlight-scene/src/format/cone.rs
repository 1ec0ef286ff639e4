use rushlight_core::Cone;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    document::Fault,
    moving::{
        Moment, Moving, Signal,
        kinds::{Number, Spread},
    },
};

/// A beam, which fades between its two widths.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ConeTable {
    /// Where it points, in degrees clockwise from +x.
    direction: Moving<Number>,
    /// The full width in degrees at full strength. Default: 40, or `outer` if less.
    inner: Option<Moving<Spread>>,
    /// The full width in degrees beyond which there is nothing.
    outer: Moving<Spread>,
}

impl Default for ConeTable {
    fn default() -> Self {
        let Cone { direction, outer, .. } = Cone::default();
        Self { direction: Moving::splat(direction), inner: None, outer: Moving::splat(outer) }
    }
}

impl ConeTable {
    pub fn check(&self) -> Result<(), Fault> {
        check_widths(self.inner.as_ref().and_then(Moving::still), self.outer.still())
    }

    pub fn at(&self, moment: &Moment) -> Cone {
        let outer = self.outer.at(moment);
        let inner = self.inner.as_ref().map_or(Cone::default().inner, |inner| inner.at(moment));
        Cone { direction: self.direction.at(moment), inner: inner.min(outer), outer }
    }

    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        let inner = self.inner.iter().map(Moving::signal);
        inner.chain([self.direction.signal(), self.outer.signal()])
    }
}

/// Checks a cone's widths, where both are still.
pub(super) fn check_widths(inner: Option<f32>, outer: Option<f32>) -> Result<(), Fault> {
    match (inner, outer) {
        (Some(inner), Some(outer)) if inner > outer => {
            Err(Fault::new(format!("is {inner}, but must be at most `outer`, {outer}"))
                .help("narrow `inner`, or widen `outer`")
                .under("inner")
                .under("cone"))
        }
        _ => Ok(()),
    }
}
