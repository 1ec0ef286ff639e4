//! Logs each fault once, though it is met in every frame.

use std::fmt::Display;

use bevy::{platform::collections::HashSet, prelude::*};
use rushlight::InputError;

/// Why an entity is left out of a frame.
pub enum Fault {
    /// An asset that it needs is not there yet. Bevy reports those that fail to load.
    Loading,
    Bad(InputError),
}

impl Fault {
    pub fn new(field: &'static str, problem: impl Into<String>) -> Self {
        Self::Bad(InputError { subject: String::new(), field, problem: problem.into() })
    }
}

impl From<InputError> for Fault {
    fn from(error: InputError) -> Self {
        Self::Bad(error)
    }
}

#[derive(Default)]
pub struct Complaints(HashSet<(Entity, &'static str, &'static str)>);

impl Complaints {
    /// The value, unless the entity's `part` has a fault.
    pub fn check<T>(
        &mut self,
        entity: Entity,
        part: &'static str,
        outcome: Result<T, impl Into<Fault>>,
    ) -> Option<T> {
        match outcome.map_err(Into::into) {
            Ok(value) => return Some(value),
            Err(Fault::Loading) => {}
            Err(Fault::Bad(InputError { subject, field, problem })) => {
                let gap = if subject.is_empty() { "" } else { ": " };
                self.log(entity, part, field, format_args!("{subject}{gap}`{field}` {problem}"));
            }
        }
        None
    }

    /// Says nothing if it has been said of this `topic` before.
    pub fn log(
        &mut self,
        entity: Entity,
        part: &'static str,
        topic: &'static str,
        cause: impl Display,
    ) {
        if self.0.insert((entity, part, topic)) {
            error!("the {part} of entity {entity} is left out: {cause}");
        }
    }

    pub fn retain(&mut self, exists: impl Fn(Entity) -> bool) {
        self.0.retain(|&(entity, ..)| exists(entity));
    }
}
