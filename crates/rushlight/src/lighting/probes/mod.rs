//! The grid of probes that global illumination fills, and how a light buffer takes their light.

mod add;
pub(crate) mod barriers;
pub(crate) mod grid;

pub(crate) use self::add::{AddPass, Probes, ViewAdd};
