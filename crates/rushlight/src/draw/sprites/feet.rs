//! Finds where each standing sprite takes its light.

use glam::{Affine2, Vec2};
use rushlight_core::{Frame, Occluder, Rect, Silhouette, Sprite};
use rustc_hash::FxHashMap;

use super::{
    SpriteContext,
    features::*,
    records::{Feet, Quad},
};

pub(super) struct Footings {
    /// A box in pixels around the feet that are not in view.
    pub off_screen: Rect,
    /// The traced occluders by their placement, which tells whose they are. Made when first needed.
    traced: Option<FxHashMap<[u32; 6], usize>>,
    /// The bounds of the other closed occluders, from left to right. Likewise.
    footprints: Option<Vec<(Rect, usize)>>,
}

impl Default for Footings {
    fn default() -> Self {
        Self { off_screen: Rect::EMPTY, traced: None, footprints: None }
    }
}

impl Footings {
    /// The feet of a sprite that is drawn as `quad`, and the features that they need. `size` is
    /// its unscaled size, and `texels` that of its picture.
    pub fn find(
        &mut self,
        context: &SpriteContext,
        sprite: &Sprite,
        [size, texels]: [Vec2; 2],
        quad: &Quad,
    ) -> (Feet, u32) {
        let pixels = Vec2::new(quad.across.length(), quad.down.length());
        let base = sprite.base_line(size.y) / size.y;
        let (base_row, pixel) = (base * texels.y, texels / pixels);
        let foothold = match self.silhouette_of(context, sprite, texels) {
            Some(silhouette) => {
                foothold(silhouette.outlines(), silhouette.bounds(), base_row, pixel)
            }
            None => self.footprint_of(context.frame, sprite, texels, base_row - pixel.y).and_then(
                |outlines| foothold(&outlines, Rect::around(outlines.concat()), base_row, pixel),
            ),
        };
        let foothold = foothold.map(|Feet { row, columns }| Feet {
            row: row / texels.y,
            columns: columns.map(|column| (column / texels.x).clamp(0.0, 1.0)),
        });
        let on_its_base = Feet { row: base - 0.5 / pixels.y, columns: [0.0, 1.0] };
        let Feet { row, columns: [first, last] } = foothold.unwrap_or(on_its_base);

        // Only the columns that are in view need light.
        let (view, step) = (context.screen.bounds(), quad.across / (pixels.x * pixels.x));
        let middle = (view.center() - quad.corner).dot(step);
        let reach = (view.size() - 1.0).dot(step.abs()) / 2.0;
        let columns = [middle - reach, middle + reach].map(|column| column.max(first).min(last));
        let ends = columns.map(|column| quad.corner + quad.across * column + quad.down * row);
        let is_in_view = ends.iter().all(|end| (end.cmpge(view.min) & end.cmplt(view.max)).all());
        if !is_in_view {
            self.off_screen = self.off_screen.union(Rect::around(ends));
        }
        (Feet { row, columns }, STANDS | when(!is_in_view, FEET_OFF_SCREEN))
    }

    /// The outline in texels of a narrower occluder under the middle of `row`, such as the trunk
    /// of a tree. The sprite must not stand in that one's shadow.
    fn footprint_of(
        &mut self,
        frame: &Frame,
        sprite: &Sprite,
        texels: Vec2,
        row: f32,
    ) -> Option<Vec<Vec<Vec2>>> {
        let footprints = self.footprints.get_or_insert_with(|| footprints(frame));
        let world_from_texel = sprite.world_from_texel(texels);
        let middle = world_from_texel.transform_point2(Vec2::new(texels.x / 2.0, row));
        let width = world_from_texel.matrix2.x_axis.length() * texels.x;
        let first = footprints.partition_point(|(bounds, _)| bounds.min.x < middle.x - width);
        let near = footprints[first..].iter().take_while(|(bounds, _)| bounds.min.x <= middle.x);
        let under = near.filter(|(bounds, _)| bounds.contains(middle) && bounds.size().x <= width);
        under.filter_map(|&(_, index)| Some(frame.all_occluders().nth(index)?.outlines())).find_map(
            |mut outlines| {
                let texel_from_world = world_from_texel.inverse();
                outlines
                    .iter_mut()
                    .flatten()
                    .for_each(|at| *at = texel_from_world.transform_point2(*at));
                let to_the_left =
                    crossings(&outlines, row).into_iter().filter(|&x| x < texels.x / 2.0);
                (to_the_left.count() % 2 == 1).then_some(outlines)
            },
        )
    }

    /// The outlines with which the sprite itself blocks light, if it does.
    fn silhouette_of<'a>(
        &mut self,
        context: &SpriteContext<'a>,
        sprite: &Sprite,
        texels: Vec2,
    ) -> Option<&'a Silhouette> {
        let SpriteContext { frame, screen, .. } = *context;
        let traced = self.traced.get_or_insert_with(|| traced_by_placement(frame));
        if traced.is_empty() {
            return None;
        }
        let position = sprite.position + screen.parallax_shift(frame, sprite.style.parallax);
        let placement = Sprite { position, ..*sprite }.world_from_texel(texels);
        as_traced(frame.all_occluders().nth(*traced.get(&key(placement))?)?).map(|traced| traced.0)
    }
}

fn footprints(frame: &Frame) -> Vec<(Rect, usize)> {
    let is_footprint = |it: &Occluder| {
        !matches!(it.shape(), Occluder::Line(_) | Occluder::Traced { .. })
            && !it.blocking().shades_itself
    };
    let occluders = frame.all_occluders().zip(0..).filter(|(it, _)| is_footprint(it));
    let mut footprints: Vec<_> = occluders.map(|(it, index)| (it.bounds(), index)).collect();
    footprints.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    footprints
}

fn as_traced(occluder: &Occluder) -> Option<(&Silhouette, Affine2)> {
    let Occluder::Traced { silhouette, world_from_texel } = occluder.shape() else { return None };
    Some((silhouette, *world_from_texel))
}

fn traced_by_placement(frame: &Frame) -> FxHashMap<[u32; 6], usize> {
    let occluders = frame.all_occluders().enumerate();
    occluders.filter_map(|(index, it)| Some((key(as_traced(it)?.1), index))).collect()
}

fn key(placement: Affine2) -> [u32; 6] {
    // Adding 0 turns -0 into 0.
    placement.to_cols_array().map(|value| (value + 0.0).to_bits())
}

/// The lowest stretch above `base` that lies well within outlines, where their own shadow does
/// not fall. All is in texels, and `pixel` is the size of a pixel.
fn foothold(outlines: &[Vec<Vec2>], bounds: Rect, base: f32, pixel: Vec2) -> Option<Feet> {
    // Light is read at the nearest pixel centre, which is less than this far away.
    let margin = pixel * 0.75;
    let rises = std::iter::successors(Some(pixel.y * 0.8), |rise| Some(rise * 2.0)).take(32);
    let rows = rises.map(|rise| base.min(bounds.max.y) - rise);
    rows.take_while(|&row| row > bounds.min.y).find_map(|row| {
        let [above, below] = [row - margin.y, row + margin.y].map(|y| crossings(outlines, y));
        let shared = above.as_chunks().0.iter().flat_map(|&[from, to]| {
            let spans = below.as_chunks().0.iter();
            spans.map(move |&[start, end]| [from.max(start) + margin.x, to.min(end) - margin.x])
        });
        let columns = shared.max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
        (columns[0] <= columns[1]).then_some(Feet { row, columns })
    })
}

/// Where a row enters and leaves closed outlines, from left to right.
fn crossings(outlines: &[Vec<Vec2>], y: f32) -> Vec<f32> {
    let edges =
        outlines.iter().flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1)));
    let crossing = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y));
    let mut places: Vec<f32> =
        crossing.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
    places.sort_unstable_by(f32::total_cmp);
    places
}
