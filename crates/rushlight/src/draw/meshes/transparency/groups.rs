//! Finds the transparent objects that are few and simple enough to be put in order on the CPU.

use rushlight_core::Rect;

/// Blending rounds to half floats at each layer. This many lose less than a byte.
const MOST_LAYERS: usize = 16;
/// Every pair of objects is compared, so more than this are left as one group.
const MOST_OBJECTS: usize = 256;

/// Objects that share no pixel with those of another group.
pub(super) struct Group {
    /// Places in the list of rectangles, ascending.
    pub members: Vec<usize>,
    /// Whether so few can lie on one pixel that they may be blended one by one.
    pub is_shallow: bool,
}

/// `rects` has the pixels that each object may cover.
pub(super) fn groups(rects: &[Rect]) -> Vec<Group> {
    let mut left: Vec<usize> = (0..rects.len()).collect();
    if rects.len() > MOST_OBJECTS {
        return vec![Group { members: left, is_shallow: false }];
    }
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let mut members = vec![first];
        let mut searched = 0;
        while let Some(&member) = members.get(searched) {
            members.extend(left.extract_if(.., |other| rects[*other].overlaps(rects[member])));
            searched += 1;
        }
        members.sort_unstable();
        let is_shallow = members.iter().all(|&member| {
            let met = members.iter().filter(|&&other| rects[other].overlaps(rects[member]));
            met.count() <= MOST_LAYERS
        });
        groups.push(Group { members, is_shallow });
    }
    groups
}
