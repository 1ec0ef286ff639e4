//! Takes a look back, at the cost of what it changed and not of all that is explored.

use glam::IVec2;

use super::{FogMemory, memory::Block, observations::Observations};

/// What a memory was before some changes.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct FogUndo {
    /// Each block that was replaced, in the order of the changes.
    pub(super) blocks: Vec<(IVec2, Option<Block>)>,
    revision: u64,
    observations: Observations,
}

impl FogMemory {
    /// Notes all changes until [`end_undo`](Self::end_undo).
    #[doc(hidden)]
    pub fn begin_undo(&mut self) {
        let (revision, observations) = (self.revision, self.observations.clone());
        self.undo = Some(FogUndo { blocks: Vec::new(), revision, observations });
    }

    #[doc(hidden)]
    pub fn end_undo(&mut self) -> Option<FogUndo> {
        self.undo.take()
    }

    /// Takes the noted changes back. There must have been none since.
    #[doc(hidden)]
    pub fn roll_back(&mut self, undo: FogUndo) {
        for (key, block) in undo.blocks.into_iter().rev() {
            match block {
                Some(block) => self.blocks.insert(key, block),
                None => self.blocks.remove(&key),
            };
        }
        (self.revision, self.observations) = (undo.revision, undo.observations);
    }
}
