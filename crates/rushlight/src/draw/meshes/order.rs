//! Chooses the order in which the camera's objects are drawn.

use rushlight_core::Transparency;

use super::{
    lens::Lens,
    objects::{Object, Objects},
};

/// Splits the visible objects into those that write depth, those that are blended in order, and
/// those that need passes of their own. The last two run from back to front.
pub(super) fn sort_out(
    mode: Transparency,
    objects: &Objects,
    lens: &Lens,
    visible: Vec<u32>,
) -> [Vec<u32>; 3] {
    let object = |index: &u32| &objects.list[*index as usize];
    let is_solid = |object: &Object| {
        !object.is_transparent() || mode == Transparency::ScreenDoor && !object.adds()
    };
    let (solid, mut clear): (Vec<u32>, Vec<u32>) =
        visible.into_iter().partition(|index| is_solid(object(index)));
    // Additive surfaces need no order among themselves.
    if clear.iter().all(|index| object(index).adds()) {
        return [solid, clear, Vec::new()];
    }
    let depth = |index: &u32| lens.depth_of(object(index).bounds.center());
    clear.sort_by(|a, b| depth(b).total_cmp(&depth(a)).then(a.cmp(b)));
    let (blended, mixed) = clear.into_iter().partition(|index| match mode {
        Transparency::Exact => false,
        Transparency::Peel(_) => object(index).adds(),
        Transparency::Sorted | Transparency::ScreenDoor => true,
    });
    [solid, blended, mixed]
}

/// Puts the near objects of each kind first, so that less is shaded and then hidden. Those at
/// about one depth keep their order.
pub(super) fn near_first(objects: &Objects, lens: &Lens, solid: &mut [u32]) {
    let object = |index: &u32| &objects.list[*index as usize];
    for run in solid.chunk_by_mut(|a, b| object(a).kind == object(b).kind) {
        // Sixteen steps to each doubling of depth.
        run.sort_by_cached_key(|index| {
            lens.depth_of(object(index).bounds.center()).max(0.0).to_bits() >> 19
        });
    }
}

/// Takes out a flat object that is larger than any other. It is a ground or a backdrop, which
/// hides little, and so is best drawn last.
pub(super) fn take_ground(objects: &Objects, solid: &mut Vec<u32>) -> Option<u32> {
    let object = |at: usize| &objects.list[solid[at] as usize];
    let extent = |at: usize| object(at).bounds.size().length();
    let largest = (0..solid.len()).max_by(|&a, &b| extent(a).total_cmp(&extent(b)))?;
    // One that shares its draw with others stays in it.
    let is_lesser =
        |at: usize| extent(at) * 1.01 < extent(largest) && object(at).kind != object(largest).kind;
    let stands_out = (0..solid.len()).all(|at| at == largest || is_lesser(at));
    let is_ground = stands_out && object(largest).is_flat && !object(largest).kind.is_masked();
    (is_ground && solid.len() > 1).then(|| solid.remove(largest))
}
