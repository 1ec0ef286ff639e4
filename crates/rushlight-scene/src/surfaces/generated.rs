//! Generates each image's normals once, for all the cells of it that are drawn.

use rushlight_core::{ImageId, Relief, TexelRect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::white;
use crate::files::{FileError, Files};

/// By their picture and their relief. Cells that overlap need a map each.
pub(super) type Plans = FxHashMap<(ImageId, [u32; 2]), Vec<Planned>>;

/// A normal map that is generated once all its cells are known, so that an atlas needs only one.
pub(super) struct Planned {
    map: ImageId,
    cells: FxHashSet<TexelRect>,
    is_taken: Vec<bool>,
}

/// The normal map that will hold these cells of an image.
pub(super) fn plan(
    image: ImageId,
    relief: Relief,
    cells: &[TexelRect],
    files: &mut Files,
) -> Result<ImageId, FileError> {
    let size = files.assets.images[image].size();
    let rows = |&TexelRect { min, size: cell }: &TexelRect| {
        let starts = (min.y..min.y + cell.y).map(move |y| (y * size.x + min.x) as usize);
        starts.map(move |start| start..start + cell.x as usize)
    };
    let has_room = |planned: &Planned| {
        let new = cells.iter().filter(|cell| !planned.cells.contains(cell));
        new.flat_map(rows).all(|row| !planned.is_taken[row].contains(&true))
    };
    let key = (image, [relief.outline, relief.brightness].map(f32::to_bits));
    let mut all = files.surfaces.planned.remove(&key).unwrap_or_default();
    let index = all.iter().position(has_room).unwrap_or(all.len());
    if index == all.len() {
        files.count_texels(size.x, size.y)?;
        let is_taken = vec![false; size.element_product() as usize];
        let map = files.assets.images.insert(white());
        all.push(Planned { map, cells: FxHashSet::default(), is_taken });
    }
    let Planned { map, cells: known, is_taken } = &mut all[index];
    let new = cells.iter().filter(|&&cell| known.insert(cell));
    new.flat_map(rows).for_each(|row| is_taken[row].fill(true));
    let map = *map;
    files.surfaces.planned.insert(key, all);
    Ok(map)
}

/// Generates the normal maps that have been planned.
pub(super) fn generate(files: &mut Files) {
    for ((image, relief), all) in std::mem::take(&mut files.surfaces.planned) {
        let images = &mut files.assets.images;
        let [outline, brightness] = relief.map(f32::from_bits);
        for Planned { map, cells, .. } in all {
            let made =
                Relief { outline, brightness }.normal_map(&images[image], &Vec::from_iter(cells));
            images[map] = made.expect("the relief and the cells were checked as they were read");
        }
    }
}
