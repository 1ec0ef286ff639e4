//! A bounding volume hierarchy of edges, laid out so that it is walked with no stack.
//!
//! Each box is followed by what it holds, and knows how many records that is. So a walk goes to the
//! next record to enter a box, and adds that count to pass it by.

use std::ops::Range;

use glam::Vec2;

use super::{OccluderMaterial, Record, Role};
use crate::{Card, CardRecord, Identity, Rect};

/// A run of up to this many records is quicker to test than to nest.
const LEAF: usize = 8;
/// The boxes or runs in a branch.
const FAN_OUT: usize = 4;

/// The edges of some shapes or walls, measured from a point near them.
#[derive(Debug)]
pub struct Tree {
    /// Unless it is empty, the first is a branch around all the others.
    pub records: Vec<Record>,
    /// Those that its records stand for.
    pub cards: Vec<(Card, CardRecord)>,
    /// What its edges are.
    pub contents: Contents,
    /// Lets a renderer keep a copy.
    pub identity: Identity,
}

/// The kinds of edge in some records, which decide what a shader must be able to do.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    /// The height of the lowest.
    pub lowest: f32,
    /// Whether any is translucent.
    pub has_glass: bool,
    /// Whether there is a group.
    pub has_groups: bool,
    /// Whether there is a card.
    pub has_cards: bool,
}

impl Contents {
    pub(super) const PLAIN: Self = Self {
        lowest: OccluderMaterial::SOLID.height,
        has_glass: false,
        has_groups: false,
        has_cards: false,
    };

    pub(super) fn of(records: &[Record]) -> Self {
        records.iter().fold(Self::PLAIN, |all, record| match record.role() {
            Role::Branch | Role::Link => all,
            // A light may be left with these alone, which must not be taken for an edge.
            Role::Bounds => Self { has_groups: true, ..all },
            role => all.and(Self {
                lowest: record.height,
                has_glass: !record.is_opaque(),
                has_groups: role != Role::Plain,
                has_cards: false,
            }),
        })
    }

    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            lowest: if other.lowest < self.lowest { other.lowest } else { self.lowest },
            has_glass: self.has_glass | other.has_glass,
            has_groups: self.has_groups | other.has_groups,
            has_cards: self.has_cards | other.has_cards,
        }
    }
}

impl Tree {
    /// A tree over things with these bounds. `write` adds the records of the one with some index,
    /// and says what they are.
    pub(super) fn over(
        bounds: impl ExactSizeIterator<Item = Rect> + Clone,
        mut write: impl FnMut(usize, &mut Vec<Record>) -> Contents,
    ) -> Self {
        let mut records = Vec::with_capacity(6 * bounds.len());
        let order = morton_order(bounds.map(Rect::center));
        let mut contents = Contents::PLAIN;
        let mut write = |index, records: &mut _| contents = contents.and(write(index, records));
        branch(&mut records, |records| quadtree(&order, records, &mut write));
        Self { contents, records, cards: Vec::new(), identity: Identity::new() }
    }

    /// Shows `enters` the records in a range, apart from those in a box that it turns down.
    #[inline]
    pub(super) fn walk(&self, range: Range<usize>, mut enters: impl FnMut(usize, &Record) -> bool) {
        let mut at = range.start;
        while let Some(record) = self.records[..range.end].get(at) {
            at += 1 + if enters(at, record) { 0 } else { record.count() };
        }
    }
}

/// Puts a branch around the records that `fill` adds, and returns it. There is none around nothing.
#[inline]
pub(super) fn branch(
    records: &mut Vec<Record>,
    fill: impl FnOnce(&mut Vec<Record>),
) -> Option<&mut Record> {
    let (start, mut bounds) = (records.len(), Rect::EMPTY);
    let mut branch = Record::around(bounds, Role::Branch, 0, Record::FLAT);
    records.push(branch);
    fill(records);
    let mut at = start + 1;
    while let Some(child) = records.get(at) {
        bounds = bounds.union(child.bounds());
        branch.layers |= child.layers;
        if child.acting_height() > branch.height {
            branch.height = child.acting_height();
        }
        at += 1 + child.count();
    }
    let extra = (at - start - 1) as u32;
    records[start] = Record { ends: [bounds.min, bounds.max], extra, ..branch };
    records.truncate(if extra == 0 { start } else { at });
    records.get_mut(start)
}

/// Adds a list of edges, links and groups in its order, with branches around its long runs.
#[inline]
pub fn nest(mut list: &[Record], records: &mut Vec<Record>) {
    while let [first, rest @ ..] = list {
        if first.role() == Role::Bounds {
            let (start, inner) =
                (records.len(), rest.iter().take_while(|it| it.is_inner()).count());
            records.push(*first);
            nest_run(&rest[..inner], records);
            records[start].extra = (records.len() - start - 1) as u32;
            list = &rest[inner..];
        } else {
            let run = list.iter().take_while(|it| it.role() != Role::Bounds).count();
            nest_run(&list[..run], records);
            list = &list[run..];
        }
    }
}

fn nest_run(run: &[Record], records: &mut Vec<Record>) {
    if run.len() <= LEAF {
        return records.extend_from_slice(run);
    }
    for part in run.chunks(run.len().div_ceil(FAN_OUT).max(LEAF * 3 / 4)) {
        branch(records, |records| nest_run(part, records));
    }
}

/// The indices of some points along a Z-shaped curve, which starts where x and y are least. Each
/// has its place on the curve above 32 bits.
pub(super) fn morton_order(points: impl Iterator<Item = Vec2> + Clone) -> Vec<u64> {
    let bounds = Rect::around(points.clone());
    let scale = 65535.0 / bounds.size().max_element().max(1e-20);
    let spread = |bits: u16| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps.into_iter().fold(u64::from(bits), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let key = |(point, index): (Vec2, u64)| {
        let cell = ((point - bounds.min) * scale).as_u16vec2();
        (spread(cell.x) | spread(cell.y) << 1) << 32 | index
    };
    let mut order: Vec<u64> = points.zip(0..).map(key).collect();
    order.sort_unstable();
    order
}

/// Adds things in their [`morton_order`], with a branch around each quarter.
fn quadtree(
    mut order: &[u64],
    records: &mut Vec<Record>,
    write: &mut impl FnMut(usize, &mut Vec<Record>),
) {
    if order.len() <= FAN_OUT {
        return order.iter().for_each(|&key| write(key as u32 as usize, records));
    }
    let shift = (order[0] ^ order[order.len() - 1]).ilog2() & !1;
    while let Some(first) = order.first() {
        let quarter;
        (quarter, order) =
            order.split_at(order.partition_point(|it| it >> shift == first >> shift));
        match quarter {
            [_] | [_, _] => quadtree(quarter, records, write),
            _ => _ = branch(records, |records| quadtree(quarter, records, write)),
        }
    }
}
