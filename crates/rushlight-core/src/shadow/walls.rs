//! The shadows of walls. A solid wall blocks light where it enters. Any other is one great shape.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, Vec2};

use super::{
    Contents, Link, OccluderMaterial, Offset, Record, Role, Tree,
    casters::Search,
    nest,
    selection::Collector,
    shapes::{Body, Part, visit_loop},
    tree::{branch, morton_order},
};
use crate::{JoinedWalls, Rect, walls::MergedChunk};

/// A chunk keeps this many trees: enough for all the parts of walls that are placed twice.
const KEPT_TREES: usize = 8;

/// The trees that have been made of one chunk.
#[derive(Debug, Default)]
pub(crate) struct ChunkTrees(Mutex<Vec<(Form, Arc<Tree>)>>);

/// All that decides a chunk's tree.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Form {
    part: Part,
    /// Has the edges' role and material.
    like: Record,
    /// Whether the sides that a chunk's border cuts are left out.
    only_whole_sides: bool,
}

impl MergedChunk {
    fn tree(&self, form: Form) -> Arc<Tree> {
        let mut kept = self.trees.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tree)) = kept.iter().find(|kept| kept.0 == form) {
            return Arc::clone(tree);
        }
        let (is_outline, mut list) = (form.like.role() == Role::Outline, Vec::new());
        let tree = Tree::over(self.outlines.iter().map(|it| it.bounds()), |index, records| {
            let outline = &self.outlines[index];
            let edges: Vec<_> = match form.only_whole_sides {
                _ if is_outline => outline.edges_from(self.origin).collect(),
                true => outline.sides_by_cut_from(self.origin, false).collect(),
                false => outline.sides_from(self.origin).collect(),
            };
            list.clear();
            visit_loop(edges.into_iter(), form.part, form.like, |edge| list.push(edge));
            // From outside its box, a closed outline is crossed an even number of times.
            if let Some(branch) = branch(records, |records| nest(&list, records))
                && is_outline
            {
                branch.height = Record::FLAT;
            }
            Contents::of(&list)
        });
        kept.truncate(KEPT_TREES - 1);
        kept.insert(0, (form, Arc::new(tree)));
        Arc::clone(&kept[0].1)
    }
}

pub(super) fn collect(walls: &JoinedWalls, search: &Search, collector: &mut Collector) {
    let edge = Record::of(&walls.blocking);
    let Some(material) = edge.material_for(collector.light) else { return };
    let viewpoint = search.center - walls.position.as_dvec2();
    let area = search.world_area(material.height).moved(-walls.position);
    let may_matter = |chunk: Rect| search.may_matter(chunk.moved(walls.position), material.height);
    let mut chunks = walls.chunks_in(area, may_matter);
    chunks.retain(|chunk| chunk.bounds.overlaps(area));
    if chunks.len() > 4 {
        let order =
            morton_order(chunks.iter().map(|it| it.bounds.center() * search.nearest_first()));
        chunks = order.into_iter().map(|key| chunks[key as u32 as usize].clone()).collect();
    }
    let bounds = chunks.iter().fold(Rect::EMPTY, |all, chunk| all.union(chunk.bounds));
    let bounds = search.local(bounds.moved(walls.position));
    let is_solid = material == OccluderMaterial::SOLID;
    let body = Body {
        shades_itself: is_solid || walls.blocking.shades_itself,
        is_low: material.is_low(),
        holds_light: !is_solid && collector.near.overlaps(bounds) && walls.contains(viewpoint),
        traps_light: edge.is_opaque() && collector.meets_sides(bounds),
        ..Body::default()
    };
    for &(part, role) in body.parts().iter().filter(|_| !chunks.is_empty()) {
        if role == Role::Outline {
            collector.add(Record::around(bounds, Role::Bounds, edge.layers, Record::FLAT));
        }
        // The end of a low side's shadow is a mean over that side, so a cut would show in it.
        let only_whole_sides = body.is_low && !role.is_inner();
        let form = Form { part, like: edge.with_role(role), only_whole_sides };
        chunks.iter().for_each(|chunk| link_chunk(chunk, form, viewpoint, collector));
        if only_whole_sides {
            let cut = chunks.iter().flat_map(|chunk| chunk.cut_sides_from(viewpoint));
            let sides: Vec<[Vec2; 2]> = walls.straightened(cut.collect());
            for key in morton_order(sides.iter().map(|side| side[0])) {
                collector.add(Record { ends: sides[key as u32 as usize], ..form.like });
            }
        }
    }
}

/// Gives each side that overlaps `area`, with open ground on its left. Both are measured from
/// `viewpoint`, which is in the world.
pub(super) fn visit_sides(
    walls: &JoinedWalls,
    viewpoint: DVec2,
    area: Rect,
    mut take: impl FnMut([Vec2; 2]),
) {
    let viewpoint = viewpoint - walls.position.as_dvec2();
    let form =
        Form { part: Part::Entries, like: Record::of(&walls.blocking), only_whole_sides: false };
    for chunk in walls.chunks_in(area.moved(viewpoint.as_vec2()), |_| true) {
        let (tree, offset) = (chunk.tree(form), Offset::between(chunk.origin, viewpoint));
        let area = offset.unplaced(area);
        tree.walk(0..tree.records.len(), |_, record| {
            let is_near = area.overlaps(record.bounds());
            if is_near && record.is_edge() {
                let [from, to] = offset.placed(record).ends;
                take([to, from]);
            }
            is_near
        });
    }
}

/// Links to a chunk's edges, apart from those that have to be reshaped around the light.
fn link_chunk(chunk: &MergedChunk, form: Form, viewpoint: DVec2, collector: &mut Collector) {
    let (tree, offset) = (chunk.tree(form), Offset::between(chunk.origin, viewpoint));
    let link = |range| Link { tree: Arc::clone(&tree), range, offset, is_lasting: true };
    let (role, mut start) = (form.like.role(), 0);
    if collector.may_reshape(&form.like) {
        let near = offset.unplaced(collector.near);
        tree.walk(0..tree.records.len(), |at, record| {
            let is_near = near.overlaps(record.bounds());
            if is_near && record.is_edge() {
                collector.link(link(std::mem::replace(&mut start, at + 1)..at), role);
                collector.add(offset.placed(record));
            }
            is_near
        });
    }
    collector.link(link(start..tree.records.len()), role);
}
