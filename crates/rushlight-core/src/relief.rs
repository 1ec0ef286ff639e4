//! Makes normal maps for art that has none.

use glam::{IVec2, Vec2, Vec3, ivec2, vec3};

use crate::{Image, InputError, TexelRect};

/// How heights are guessed from a picture. The two kinds add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Relief {
    /// The width in texels of a rounded bevel inside the outline, or 0 for none. A shape that is
    /// thinner than two bevels is round all over.
    pub outline: f32,
    /// How many texels white stands above black, or 0 for none. A negative value sinks it.
    pub brightness: f32,
}

impl Relief {
    /// A normal map of the image's size. Each of the `cells` is treated as a picture of its own,
    /// so that frames and tiles do not shape their neighbours. What lies in no cell is flat.
    pub fn normal_map(self, image: &Image, cells: &[TexelRect]) -> Result<Image, InputError> {
        self.validate(image, cells).map_err(|error| error.about("relief"))?;
        let size = image.size();
        let mut texels = vec![[128, 128, 255, 255]; size.element_product() as usize];
        for &rect in cells {
            let cell = Cell { image, rect };
            let bevel = (self.outline > 0.0).then(|| cell.bevel(self.outline));
            for at in places(rect.size.as_ivec2()) {
                let rim = bevel.as_ref().map(|bevel| slope(|step| bevel.get(at + 1 + step)));
                let grain = (self.brightness != 0.0).then(|| cell.brightness_slope(at));
                let slope = rim.unwrap_or_default() + grain.unwrap_or_default() * self.brightness;
                let bytes = (vec3(-slope.x, slope.y, 1.0).normalize() * 127.0 + 128.5).as_u8vec3();
                texels[cell.index(at)] = bytes.extend(255).to_array();
            }
        }
        Image::new(size.x, size.y, texels.into_flattened())
    }
}

struct Cell<'a> {
    image: &'a Image,
    rect: TexelRect,
}

impl Cell<'_> {
    fn index(&self, at: IVec2) -> usize {
        let at = self.rect.min + at.as_uvec2();
        (at.y * self.image.size().x + at.x) as usize
    }

    /// The encoded colour of a texel that is in the cell and at least half opaque.
    fn solid(&self, at: IVec2) -> Option<Vec3> {
        let is_inside = at.as_uvec2().cmplt(self.rect.size).all();
        let [r, g, b, alpha] =
            is_inside.then(|| self.image.texel(self.rect.min + at.as_uvec2()))?;
        (alpha >= 128).then(|| Vec3::from_array([r, g, b].map(f32::from)) / 255.0)
    }

    fn brightness_slope(&self, at: IVec2) -> Vec2 {
        let Some(own) = self.solid(at) else { return Vec2::ZERO };
        let last = self.rect.size.as_ivec2() - 1;
        let color = |step: IVec2| self.solid((at + step).clamp(IVec2::ZERO, last)).unwrap_or(own);
        slope(|step| color(step).dot(vec3(0.299, 0.587, 0.114)))
    }

    /// Heights over the cell and a clear border of one texel.
    fn bevel(&self, width: f32) -> Plane {
        let size = self.rect.size.as_ivec2() + 2;
        let start = |at: IVec2| if self.solid(at - 1).is_some() { f32::MAX } else { 0.0 };
        let mut plane = Plane { size, values: places(size).map(start).collect() };
        plane.along_both_axes(spread_squared_distances);
        for value in &mut plane.values {
            let left = (1.0 - value.sqrt() / width).max(0.0);
            *value = 0.75 * width * (1.0 - left * left);
        }
        // The stairs of a slanted outline would otherwise run up a wide bevel as streaks.
        for _ in 0..((width / 2.0) as u32).min(16) {
            plane.along_both_axes(smooth);
        }
        plane
    }
}

struct Plane {
    size: IVec2,
    values: Vec<f32>,
}

impl Plane {
    fn get(&self, at: IVec2) -> f32 {
        self.values[(at.y * self.size.x + at.x) as usize]
    }

    /// Changes every row, then every column.
    fn along_both_axes(&mut self, change: fn(&mut [f32])) {
        for _ in 0..2 {
            self.values.chunks_mut(self.size.x as usize).for_each(change);
            let size = ivec2(self.size.y, self.size.x);
            let values = places(size).map(|at| self.get(ivec2(at.y, at.x))).collect();
            *self = Self { size, values };
        }
    }
}

fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}

/// Sobel's estimate, from the height at each step to a neighbour.
fn slope(height: impl Fn(IVec2) -> f32) -> Vec2 {
    let along = |way: IVec2| {
        let rise = |aside: IVec2| height(aside + way) - height(aside - way);
        (rise(way.perp()) + 2.0 * rise(IVec2::ZERO) + rise(-way.perp())) / 8.0
    };
    Vec2::new(along(IVec2::X), along(IVec2::Y))
}

/// Blurs all but the ends.
fn smooth(line: &mut [f32]) {
    let mut before = line[0];
    for index in 1..line.len() - 1 {
        let mean = (before + 2.0 * line[index] + line[index + 1]) / 4.0;
        before = std::mem::replace(&mut line[index], mean);
    }
}

/// Each value becomes the least of any value plus its squared distance, by Felzenszwalb and
/// Huttenlocher's envelope of parabolas.
fn spread_squared_distances(line: &mut [f32]) {
    // The place and the value of each parabola's tip, and from where on it is the lowest.
    let mut envelope: Vec<[f64; 3]> = Vec::new();
    for (place, &value) in line.iter().enumerate().filter(|(_, value)| **value < f32::MAX) {
        let (place, value, mut start) = (place as f64, f64::from(value), f64::NEG_INFINITY);
        while let Some(&[other, its_value, its_start]) = envelope.last() {
            start = ((value - its_value) / (place - other) + place + other) / 2.0;
            if start > its_start {
                break;
            }
            envelope.pop();
        }
        envelope.push([place, value, start]);
    }
    let mut left = &envelope[..];
    for (place, value) in line.iter_mut().enumerate() {
        while left.get(1).is_some_and(|next| next[2] < place as f64) {
            left = &left[1..];
        }
        *value = (left[0][1] + (place as f64 - left[0][0]).powi(2)) as f32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(size: IVec2, texel: impl Fn(IVec2) -> [u8; 4]) -> Image {
        Image::new(size.x as u32, size.y as u32, places(size).flat_map(texel).collect()).unwrap()
    }

    /// With y down, as on screen.
    fn tilt(map: &Image, at: IVec2) -> Vec2 {
        let [r, g, ..] = map.texel(at.as_uvec2());
        Vec2::new(f32::from(r) - 128.0, 128.0 - f32::from(g)) / 127.0
    }

    #[test]
    fn a_discs_bevel_faces_outward_and_its_middle_is_flat() {
        let from_middle = |at: IVec2| at.as_vec2() - 31.5;
        let disc =
            painted(IVec2::splat(64), |at| [255 * u8::from(from_middle(at).length() < 30.0); 4]);
        let relief = Relief { outline: 8.0, brightness: 0.0 };
        let map = relief.normal_map(&disc, &[disc.whole()]).unwrap();
        for at in places(IVec2::splat(64)) {
            let (way, distance) = from_middle(at).normalize_and_length();
            let tilt = tilt(&map, at);
            assert!(distance > 16.0 || tilt == Vec2::ZERO, "{at}");
            let faces_out = tilt.length() > 0.4 && tilt.normalize().dot(way) > 0.98;
            assert!(!(26.0..29.0).contains(&distance) || faces_out, "{at}: {tilt}");
        }
    }

    #[test]
    fn a_ramp_of_brightness_has_its_slope() {
        let ramp =
            painted(ivec2(8, 16), |at| [15 * at.y as u8, 15 * at.y as u8, 15 * at.y as u8, 255]);
        let relief = Relief { outline: 0.0, brightness: 17.0 };
        let map = relief.normal_map(&ramp, &[ramp.whole()]).unwrap();
        assert!(tilt(&map, ivec2(0, 8)).distance(Vec2::new(0.0, -0.5_f32.sqrt())) < 0.01);
    }

    #[test]
    fn a_cell_is_shaped_as_if_it_were_alone() {
        let noise =
            |at: IVec2| fastrand::Rng::with_seed((at.x * 99 + at.y) as u64).u32(..).to_le_bytes();
        let (sheet, alone) =
            (painted(ivec2(24, 8), noise), painted(ivec2(8, 8), |at| noise(at + ivec2(8, 0))));
        let relief = Relief { outline: 3.0, brightness: 2.0 };
        let cells = [0, 8, 16].map(|x| TexelRect::new(x, 0, 8, 8));
        let of_sheet = relief.normal_map(&sheet, &cells).unwrap();
        let of_one = relief.normal_map(&alone, &[alone.whole()]).unwrap();
        assert!(
            places(ivec2(8, 8)).all(|at| tilt(&of_sheet, at + ivec2(8, 0)) == tilt(&of_one, at))
        );
        assert!(relief.normal_map(&alone, &cells).is_err());
    }
}
