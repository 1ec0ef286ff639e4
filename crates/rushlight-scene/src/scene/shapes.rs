//! A scene file's own occluders.

use rushlight_core::{Frame, OccluderSet};

use crate::{format::PlacedShape, moving::Moment};

/// Listing this many costs a frame next to nothing, and lets a game edit them there.
const MOST_LISTED: usize = 256;

#[derive(Debug)]
pub(super) struct Shapes {
    pub all: Vec<PlacedShape>,
    /// Those that never move, if they are many, and the places of the others.
    apart: Option<(OccluderSet, Vec<usize>)>,
}

impl Shapes {
    pub fn new(all: Vec<PlacedShape>) -> Self {
        let is_still = |&place: &usize| all[place].signals().all(|it| it.still().is_some());
        let (still, moving): (Vec<_>, Vec<_>) = (0..all.len()).partition(is_still);
        let occluders = still.iter().map(|&place| all[place].at(&Moment::default()));
        // One that cannot be drawn is listed, for the frame to name.
        let set = (still.len() > MOST_LISTED).then(|| OccluderSet::new(occluders).ok()).flatten();
        Self { apart: set.map(|set| (set, moving)), all }
    }

    pub fn fill(&self, moment: &Moment, lists_all: bool, frame: &mut Frame) {
        match &self.apart {
            Some((still, moving)) if !lists_all => {
                frame.occluder_sets.push(still.clone());
                frame.occluders.extend(moving.iter().map(|&place| self.all[place].at(moment)));
            }
            _ => frame.occluders.extend(self.all.iter().map(|shape| shape.at(moment))),
        }
    }
}
