use std::sync::{Arc, OnceLock};

use rushlight_core::{Falloff, Step};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    document::Fault,
    moving::{
        Moment, Moving, Signal,
        kinds::{Amount, Share},
    },
};

/// A falloff that has a name.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum NamedFalloff {
    /// (1 − (d / reach)²)² at distance d.
    Smooth,
    /// Not at all: it ends at its reach, or with an `image`, at the image's border.
    Flat,
}

type Levels = Vec<(Moving<Share>, Moving<Amount>)>;

/// Levels of light at shares of the reach: either `steps` or `curve`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "\"smooth\", \"flat\", { steps = [[share, level], …] } or { curve = [[share, level], …] }"
)]
pub(super) struct Rings {
    /// Each [share, level], from the inside out: up to that share of the reach, that level.
    #[schemars(length(min = 1, max = Falloff::MAX_STEPS))]
    steps: Option<Levels>,
    /// Each [share, level], from the inside out. The level runs straight from each to the next.
    #[schemars(length(min = 1, max = Falloff::MAX_STEPS))]
    curve: Option<Levels>,
    /// Shared by all frames, if no step moves.
    #[serde(skip)]
    still: OnceLock<Option<Arc<[Step]>>>,
}

impl Rings {
    pub fn check(&self) -> Result<(), Fault> {
        let (key, levels) = match (&self.steps, &self.curve) {
            (Some(steps), None) => ("steps", steps),
            (None, Some(curve)) => ("curve", curve),
            _ => return Err(Fault::new("must have one of `steps` and `curve`")),
        };
        let (count, most) = (levels.len(), Falloff::MAX_STEPS);
        if !(1..=most).contains(&count) {
            return Err(Fault::new(format!("has {count} steps, but must have from 1 to {most}"))
                .help("write [[share of the reach, level], …]")
                .under(key));
        }
        let mut inner = 0.0;
        for (index, (share, _)) in levels.iter().enumerate() {
            let share = share.still().unwrap_or(inner);
            if share < inner {
                return Err(Fault::new(format!("ends at {share}, inside the step at {inner}"))
                    .help("list the steps from the inside out")
                    .under(index)
                    .under(key));
            }
            inner = share;
        }
        Ok(())
    }

    pub fn at(&self, moment: &Moment) -> Falloff {
        let steps = || {
            let mut up_to = 0.0;
            let step = |(share, level): &(Moving<Share>, Moving<Amount>)| {
                // A ring that swings past the next one pushes it outwards.
                up_to = share.at(moment).max(up_to);
                Step { up_to, level: level.at(moment) }
            };
            self.levels().iter().map(step).collect()
        };
        let is_still = || self.signals().all(|signal| signal.still().is_some());
        let steps = self.still.get_or_init(|| is_still().then(steps)).clone().unwrap_or_else(steps);
        if self.curve.is_some() { Falloff::Curve(steps) } else { Falloff::Steps(steps) }
    }

    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.levels().iter().flat_map(|(share, level)| [share.signal(), level.signal()])
    }

    fn levels(&self) -> &[(Moving<Share>, Moving<Amount>)] {
        self.steps.as_deref().or(self.curve.as_deref()).unwrap_or_default()
    }
}
