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
}

/// Rings of even light.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "\"smooth\" or { steps = [[share, level], …] }")]
pub(super) struct Rings {
    /// Each [share, level], from the inside out: up to that share of the reach, that level.
    #[schemars(length(min = 1, max = Falloff::MAX_STEPS))]
    steps: Vec<(Moving<Share>, Moving<Amount>)>,
    /// Shared by all frames, if no step moves.
    #[serde(skip)]
    still: OnceLock<Option<Arc<[Step]>>>,
}

impl Rings {
    pub fn check(&self) -> Result<(), Fault> {
        let (count, most) = (self.steps.len(), Falloff::MAX_STEPS);
        if !(1..=most).contains(&count) {
            return Err(Fault::new(format!("has {count} steps, but must have from 1 to {most}"))
                .help("write [[share of the reach, level], …]")
                .under("steps"));
        }
        let mut inner = 0.0;
        for (index, (share, _)) in self.steps.iter().enumerate() {
            let share = share.still().unwrap_or(inner);
            if share < inner {
                return Err(Fault::new(format!("ends at {share}, inside the step at {inner}"))
                    .help("list the steps from the inside out")
                    .under(index)
                    .under("steps"));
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
            self.steps.iter().map(step).collect()
        };
        let is_still = || self.signals().all(|signal| signal.still().is_some());
        Falloff::Steps(
            self.still.get_or_init(|| is_still().then(steps)).clone().unwrap_or_else(steps),
        )
    }

    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.steps.iter().flat_map(|(share, level)| [share.signal(), level.signal()])
    }
}
