//! The shadow scene: the edges of all occluders and walls, in one table that all views share.
//!
//! ```text
//! │ for this frame alone: lights' own records, trees that move │ trees and stencils that last │
//! ```
//!
//! The first part is filled by copies in the host's encoder, in each view's turn. The second is only
//! ever added to, so writing it cannot harm a frame that waits to be submitted. When either is
//! full, a new table takes over, and the trees that are still in use go up again.

use std::{borrow::Cow, sync::Arc};

use rushlight_core::{
    Assets, CardRecord, Frame, Identity, OccluderSet, Stencil, WeakIdentity,
    shadow::{Casters, Link, ListedOccluders, Record, Role, Tree},
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Error,
    gpu::{Gpu, Table, Texel},
};

const RECORDS_IN_A_ROW: usize = Table::WIDTH * size_of::<Texel>() / size_of::<Record>();
const RECORDS_IN_A_CARD: usize = size_of::<CardRecord>() / size_of::<Record>();
/// The least room in each part, so that a small game never needs a second table.
const LEAST_ROOM: usize = 16 * RECORDS_IN_A_ROW;
const WHAT: &str = "the number of edges in lights' reach";

#[derive(Default)]
pub(crate) struct ShadowScene {
    /// The occluders that the frame at hand lists.
    listed: [OccluderSet; 2],
    table: Table,
    /// For this frame alone, and for what lasts.
    parts: [Part; 2],
}

/// A range of the table's records.
#[derive(Default)]
struct Part {
    next: usize,
    end: usize,
    /// By each tree's or stencil's number: where it starts, its length, and whether it still exists.
    trees: FxHashMap<u64, (usize, usize, WeakIdentity)>,
}

impl ShadowScene {
    /// Starts a frame. `listed` is what its view knows of the occluders that it listed before.
    pub fn begin(&mut self, listed: &mut ListedOccluders, frame: &Frame) {
        listed.update(&frame.occluders);
        for (shared, own) in self.listed.iter_mut().zip(&mut listed.sets) {
            // Views that list the same occluders share their trees.
            if shared == own { own.clone_from(shared) } else { shared.clone_from(own) }
        }
        self.parts[0].next = 0;
        self.parts[0].trees.clear();
    }

    /// All of the frame's occluders.
    pub fn sets<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = &'a OccluderSet> {
        self.listed.iter().chain(&frame.occluder_sets)
    }

    pub fn casters<'a>(&self, frame: &Frame, assets: &'a Assets, pixel: f32) -> Casters<'a> {
        Casters::new(frame, assets, &self.listed, pixel)
    }

    /// Puts some lights' own records on the device, with the trees that they link to and some more
    /// stencils. Returns the table, and the place in it of the first record.
    pub fn upload(
        &mut self,
        gpu: &mut Gpu,
        records: &mut [Record],
        links: &[Link],
        stencils: &[Arc<Stencil>],
    ) -> Result<(wgpu::TextureView, u32), Error> {
        let mut seen = FxHashSet::default();
        let distinct = links.iter().filter(|link| seen.insert(link.tree.identity.number()));
        let distinct: Vec<_> = distinct.collect();
        let table = self.make_room(gpu, records.len(), &distinct, stencils)?;
        for stencil in missing_stencils(&self.parts, &distinct, stencils) {
            let start = self.parts[1].add(&stencil.identity, stencil.cells.len() / 2, true);
            self.table.write(gpu, 2 * start, &stencil.cells);
        }
        for Link { tree, is_lasting, .. } in distinct {
            let part = &mut self.parts[usize::from(*is_lasting)];
            if !part.has(&tree.identity) {
                let start = part.add(&tree.identity, length_of(tree), *is_lasting);
                let records = self.with_cards(tree, start);
                match is_lasting {
                    true => self.table.write(gpu, start, &records),
                    false => self.table.stage(gpu, start, &records),
                }
            }
        }
        for record in records.iter_mut().filter(|record| record.role() == Role::Link) {
            let Link { tree, range, offset, is_lasting } = &links[record.extra as usize];
            let (start, ..) = self.parts[usize::from(*is_lasting)].trees[&tree.identity.number()];
            // As `take_record` in `walk.wgsl` follows it.
            record.ends = offset.0;
            [record.layers, record.extra] = [range.start, range.end].map(|at| (start + at) as u32);
        }
        let first = self.parts[0].take(room_for(records.len(), false));
        self.table.stage(gpu, first, records);
        Ok((table, first as u32))
    }

    /// Where a stencil starts that has been uploaded.
    pub fn texel_of(&self, stencil: &Stencil) -> u32 {
        2 * self.parts[1].trees[&stencil.identity.number()].0 as u32
    }

    /// A tree's records and then its cards, which know their places if it lies at `start`.
    fn with_cards<'a>(&self, tree: &'a Tree, start: usize) -> Cow<'a, [Record]> {
        let mut records = Cow::from(&tree.records);
        if !tree.cards.is_empty() {
            let (all, first) = (records.to_mut(), start + tree.records.len());
            for record in all.iter_mut().filter(|record| record.is_card()) {
                record.extra = 2 * (first + RECORDS_IN_A_CARD * record.extra as usize) as u32;
            }
            for (card, record) in &tree.cards {
                let mut record = *record;
                record.stencil = self.texel_of(card.stencil());
                all.extend_from_slice(bytemuck::cast_slice(&[record]));
            }
        }
        records
    }

    fn make_room(
        &mut self,
        gpu: &mut Gpu,
        own_records: usize,
        links: &[&Link],
        stencils: &[Arc<Stencil>],
    ) -> Result<wgpu::TextureView, Error> {
        let needs = |parts: &[Part; 2]| {
            let stencils = missing_stencils(parts, links, stencils);
            let cells: usize = stencils.iter().map(|stencil| stencil.cells.len()).sum();
            let mut needs = [room_for(own_records, false), cells / 2];
            for Link { tree, is_lasting, .. } in links {
                let part = usize::from(*is_lasting);
                if !parts[part].has(&tree.identity) {
                    needs[part] += room_for(length_of(tree), *is_lasting);
                }
            }
            needs
        };
        let wanted = needs(&self.parts);
        let fits = |part: usize| self.parts[part].next + wanted[part] <= self.parts[part].end;
        if !(fits(0) && fits(1) && self.parts[1].end > 0) {
            let [fleeting, lasting] = needs(&Default::default());
            let most = gpu.limits.max_texture_dimension_2d as usize * RECORDS_IN_A_ROW;
            Error::check_size(WHAT, (fleeting + lasting) as u64, most as u64)?;
            let alive = self.parts[1].trees.values().filter(|tree| tree.2.is_alive());
            let in_use = [self.parts[0].next, alive.map(|tree| tree.1).sum()];
            let roomy = |part: usize| LEAST_ROOM + 2 * (in_use[part] + wanted[part]);
            let border = roomy(0).max(self.parts[0].end).min(most - lasting);
            let border = (border - border % RECORDS_IN_A_ROW).max(fleeting);
            let end = (border + roomy(1)).min(most);
            let part = |next, end| Part { next, end, ..Part::default() };
            (self.table, self.parts) = (Table::default(), [part(0, border), part(border, end)]);
        }
        Ok(self.table.reserve::<Record>(gpu, WHAT, self.parts[1].end)?.0)
    }
}

impl Part {
    fn has(&self, identity: &Identity) -> bool {
        self.trees.contains_key(&identity.number())
    }

    /// Returns where it starts.
    fn add(&mut self, identity: &Identity, records: usize, is_lasting: bool) -> usize {
        let start = self.take(room_for(records, is_lasting));
        self.trees.insert(identity.number(), (start, records, identity.watch()));
        start
    }

    fn take(&mut self, records: usize) -> usize {
        self.next += records;
        self.next - records
    }
}

fn length_of(tree: &Tree) -> usize {
    tree.records.len() + RECORDS_IN_A_CARD * tree.cards.len()
}

/// Those of some stencils, and of the cards in some trees, that have yet to go up.
fn missing_stencils<'a>(
    parts: &[Part; 2],
    links: &[&'a Link],
    others: &'a [Arc<Stencil>],
) -> Vec<&'a Arc<Stencil>> {
    let new = links.iter().filter(|it| !parts[usize::from(it.is_lasting)].has(&it.tree.identity));
    let all = new.flat_map(|link| &link.tree.cards).map(|(card, _)| card.stencil()).chain(others);
    let mut seen = FxHashSet::default();
    all.filter(|it| !parts[1].has(&it.identity) && seen.insert(it.identity.number())).collect()
}

/// A copy in the encoder starts at a row.
fn room_for(records: usize, is_lasting: bool) -> usize {
    if is_lasting { records } else { records.next_multiple_of(RECORDS_IN_A_ROW) }
}

crate::gpu::mirrors! {
    super::buffer::BINNING;
    const PLAIN = Role::Plain as u32, BOUNDS = Role::Bounds as u32, OUTLINE = Role::Outline as u32,
        OWNED = Role::Owned as u32, DETAIL = Role::Detail as u32, FACE = Role::Face as u32,
        BRANCH = Role::Branch as u32, LINK = Role::Link as u32, ROLE_BITS = Record::ROLE_BITS,
        BLOCKS_SIGHT = Record::BLOCKS_SIGHT, IS_CARD = Record::IS_CARD, IS_IN_ROW = Record::IS_IN_ROW,
        IS_THIN = Record::IS_THIN;
}
