//! Occluders that are kept from frame to frame, with the trees of their edges.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use glam::Vec2;
use rustc_hash::FxHashMap;
use static_aabb2d_index::StaticAABB2DIndex;

use super::{
    Contents, Record, Role, Tree, nest,
    shapes::{Body, Kind, Shape, Tracing},
    tree::branch,
};
use crate::{Blocking, Card, Identity, InputError, Occluder, Rect, validate};

/// The side of the squares whose shapes share a tree and its origin. Corners then stay precise to
/// a ten-thousandth of a unit.
const SQUARE: f32 = 4096.0;
/// Circles are traced anew for each doubling of the zoom. A block keeps this many of those trees.
const KEPT_ZOOMS: usize = 4;

/// Occluders that stand still, for [`Frame::occluder_sets`](crate::Frame::occluder_sets).
///
/// They are checked, sorted and uploaded once, so later frames spend nothing on them however many
/// there are. A clone is another handle to the same set.
#[derive(Clone)]
pub struct OccluderSet(Arc<Sorted>);

struct Sorted {
    occluders: Vec<Occluder>,
    blocks: Vec<Block>,
    index: Option<StaticAABB2DIndex<f32>>,
    tallest: f32,
    /// Whether any is no card.
    has_shapes: bool,
    identity: Identity,
}

/// The shapes of one square.
pub(super) struct Block {
    pub origin: Vec2,
    pub bounds: Rect,
    members: Vec<Member>,
    has_circles: bool,
    /// Each made when first needed, for some size of pixel.
    traced: Mutex<Vec<Arc<Traced>>>,
}

#[derive(Clone, Copy)]
struct Member {
    bounds: Rect,
    /// Among the set's occluders.
    place: u32,
    /// Whether it is solid and fills its bounds, so that they say all there is to know.
    is_box: bool,
    /// Whether it is a card that does not turn.
    is_in_row: bool,
}

/// A block's shapes as a tree.
pub(super) struct Traced {
    pub tree: Arc<Tree>,
    /// How its circles were traced.
    pub tracing: Tracing,
    /// For each shape in turn, the place of its branch and that of its occluder.
    shapes: Vec<[u32; 2]>,
}

impl OccluderSet {
    /// Keeps some occluders, unless one of them cannot be drawn.
    pub fn new(occluders: impl IntoIterator<Item = Occluder>) -> Result<Self, InputError> {
        let occluders: Vec<_> = occluders.into_iter().collect();
        validate::each("occluder", &occluders, Occluder::validate)?;
        Ok(Self::of_valid(occluders))
    }

    pub(crate) fn of_valid(occluders: Vec<Occluder>) -> Self {
        let (mut blocks, mut places) = (Vec::<Block>::new(), FxHashMap::default());
        let (mut tallest, mut last) = (0.0, None);
        let mut in_rows = Card::in_rows(occluders.iter().filter_map(as_card)).into_iter();
        let has_shapes = in_rows.len() < occluders.len();
        for (occluder, index) in occluders.iter().zip(0..) {
            let bounds = occluder.bounds();
            let center = bounds.center() / SQUARE;
            let square = (center + 0.5 * center.signum()).as_ivec2();
            let place = match last {
                Some((same, place)) if same == square => place,
                _ => *places.entry(square).or_insert(blocks.len()),
            };
            last = Some((square, place));
            if place == blocks.len() {
                let (origin, (members, has_circles, traced)) =
                    (square.as_vec2() * SQUARE, Default::default());
                blocks.push(Block { origin, bounds, members, has_circles, traced });
            }
            let block = &mut blocks[place];
            block.bounds = block.bounds.union(bounds);
            let is_box =
                matches!(occluder, Occluder::Rect(_)) && bounds.min.cmplt(bounds.max).all();
            let card = as_card(occluder);
            let is_in_row = card.is_some() && in_rows.next() == Some(true);
            block.members.push(Member { bounds, place: index, is_box, is_in_row });
            block.has_circles |= matches!(occluder.shape(), Occluder::Circle { .. });
            let height = card.map(|card| -card.extent().min.y).or(occluder.blocking().height);
            tallest = height.unwrap_or(f32::MAX).max(tallest);
        }
        let index = Rect::index(blocks.iter().map(|block| block.bounds));
        let identity = Identity::new();
        Self(Arc::new(Sorted { occluders, blocks, index, tallest, has_shapes, identity }))
    }

    /// What it was made of, in the same order.
    pub fn occluders(&self) -> &[Occluder] {
        &self.0.occluders
    }

    /// A number that no other set has had.
    #[doc(hidden)]
    pub fn number(&self) -> u64 {
        self.0.identity.number()
    }

    pub(super) fn tallest(&self) -> f32 {
        self.0.tallest
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.0.has_shapes
    }

    /// Gives each block that overlaps a box in the world.
    #[inline]
    pub(super) fn visit_blocks<'a>(
        &'a self,
        Rect { min, max }: Rect,
        stack: &mut Vec<usize>,
        mut take: impl FnMut(&'a Block),
    ) {
        if let Some(index) = &self.0.index {
            let mut take = |place: usize| take(&self.0.blocks[place]);
            index.visit_query_with_stack(min.x, min.y, max.x, max.y, &mut take, stack);
        }
    }

    /// The tree of one of its blocks, with no detail lost that is larger than a pixel.
    pub(super) fn traced(&self, block: &Block, tracing: Tracing) -> Arc<Traced> {
        let tracing = match block.has_circles {
            true => Tracing { pixel: tracing.pixel.log2().floor().exp2(), ..tracing },
            false => Tracing { pixel: 1.0, foreshortening: 1.0 },
        };
        let mut kept = block.traced.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(traced) = kept.iter().find(|traced| traced.tracing == tracing) {
            return Arc::clone(traced);
        }
        kept.truncate(KEPT_ZOOMS - 1);
        kept.insert(0, Arc::new(self.trace(block, tracing)));
        Arc::clone(&kept[0])
    }

    /// Writes each shape as any light sees it that keeps clear of its bounds.
    fn trace(&self, block: &Block, tracing: Tracing) -> Traced {
        let (mut shape, mut list, mut cards) = (Shape::default(), Vec::new(), Vec::new());
        let mut shapes = Vec::with_capacity(block.members.len());
        let tree =
            Tree::over(block.members.iter().map(|member| member.bounds), |member, records| {
                let (start, Member { bounds, place, is_box, is_in_row }) =
                    (records.len() as u32, block.members[member]);
                if is_box {
                    shapes.push([start, place]);
                    records.extend_from_slice(&solid_box(bounds.moved(-block.origin)));
                    return Contents::PLAIN;
                }
                let occluder = &self.0.occluders[place as usize];
                let blocking = occluder.blocking();
                let (material, is_low) = (Record::of(&blocking), blocking.height.is_some());
                if let Some(card) = as_card(occluder) {
                    let tint = blocking.transmittance();
                    let material = Record::of(&Blocking { height: None, ..blocking });
                    if card.is_there() && material.layers != 0 {
                        shapes.push([start, place]);
                        let like = Record { extra: cards.len() as u32, ..material };
                        records.push(card_record(card, block.origin, is_in_row, like));
                        cards.push((card.clone(), card.record(tint)));
                    }
                    return Contents { has_cards: true, ..Contents::PLAIN };
                }
                shape.trace(occluder, block.origin, tracing);
                let (kind, Blocking { shades_itself, one_sided, .. }) = (shape.kind, blocking);
                let mut body = Body { kind, shades_itself, one_sided, is_low, ..Body::default() };
                if kind == Kind::Concave && !shades_itself && !is_low && material.is_opaque() {
                    body.hulls = shape.trace_hulls(occluder, block.origin);
                }
                list.clear();
                if material.layers != 0 && !shape.corners.is_empty() {
                    shape.visit_records(body, material, |record| list.push(record));
                }
                if let Some(branch) = branch(records, |records| nest(&list, records)) {
                    branch.flags |= Record::IS_SHAPE;
                    shapes.push([start, place]);
                }
                Contents::of(&list)
            });
        Traced { tree: Arc::new(Tree { cards, ..tree }), tracing, shapes }
    }
}

#[inline]
fn as_card(occluder: &Occluder) -> Option<&Card> {
    if let Occluder::Card(card) = occluder.shape() { Some(card) } else { None }
}

fn card_record(card: &Card, origin: Vec2, is_in_row: bool, like: Record) -> Record {
    let reach = Vec2::new(1.0, f32::from(!is_in_row)) * card.radius();
    let kind = Record::IS_SHAPE | Record::IS_CARD | if is_in_row { Record::IS_IN_ROW } else { 0 };
    let (foot, flags) = (card.foot - origin, like.flags & Record::BLOCKS_SIGHT | kind);
    Record { ends: [foot - reach, foot + reach], flags, height: -card.extent().min.y, ..like }
}

/// The records of the commonest shape, of which thousands may move in each frame.
#[inline]
fn solid_box(bounds: Rect) -> [Record; 5] {
    let (edge, [a, b, c, d]) = (Record::of(&Blocking::default()), bounds.corners());
    let branch = Record::around(bounds, Role::Branch, edge.layers, edge.height);
    let side = |ends| Record { ends, ..edge };
    let branch = Record { flags: branch.flags | Record::IS_SHAPE, extra: 4, ..branch };
    [branch, side([a, b]), side([b, c]), side([c, d]), side([d, a])]
}

impl Traced {
    /// Gives the records and the occluder's place of each shape that overlaps a box in the tree.
    #[inline]
    pub fn visit_shapes(&self, area: Rect, mut take: impl FnMut(Range<usize>, usize)) {
        self.tree.walk(0..self.tree.records.len(), |at, branch| {
            let (is_wanted, is_shape) = (
                (branch.ends[0].cmple(area.max) & branch.ends[1].cmpge(area.min)).all(),
                branch.flags & Record::IS_SHAPE != 0,
            );
            if is_wanted && is_shape {
                let shape = self.shapes.partition_point(|&[start, _]| (start as usize) < at);
                take(at..at + 1 + branch.count(), self.shapes[shape][1] as usize);
            }
            is_wanted && !is_shape
        });
    }
}

impl Default for OccluderSet {
    fn default() -> Self {
        Self::of_valid(Vec::new())
    }
}

impl PartialEq for OccluderSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.occluders() == other.occluders()
    }
}

impl fmt::Debug for OccluderSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("OccluderSet").field(&self.occluders()).finish()
    }
}
