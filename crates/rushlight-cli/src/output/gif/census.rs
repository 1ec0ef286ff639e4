use std::mem::replace;

use super::changes::Changes;

/// How many colours there are.
pub const ALL_COLORS: usize = 1 << 24;

/// How often each colour appears.
pub struct Census {
    counts: Vec<u32>,
    pub has_clear: bool,
}

/// Takes a census of a run of pictures. A pixel is counted once it changes, for as long as it stood.
pub struct Tally {
    census: Census,
    /// The latest picture. Before the first, all is clear.
    shown: Vec<[u8; 4]>,
    /// The picture in which each of its pixels came.
    since: Vec<u32>,
    pictures: u32,
}

impl Tally {
    pub fn new(pixels: usize) -> Self {
        let census = Census { counts: vec![0; ALL_COLORS], has_clear: false };
        Self { census, shown: vec![[0; 4]; pixels], since: vec![0; pixels], pictures: 0 }
    }

    /// Takes in the next picture, and says what it has changed.
    pub fn add(&mut self, picture: Vec<[u8; 4]>) -> Changes {
        let changes = Changes::between(&self.shown, &picture);
        changes.for_each(|at, _| self.count(at));
        self.shown = picture;
        self.pictures += 1;
        changes
    }

    pub fn finish(mut self) -> Census {
        (0..self.shown.len()).for_each(|at| self.count(at));
        self.census
    }

    #[inline]
    fn count(&mut self, at: usize) {
        let times = self.pictures - replace(&mut self.since[at], self.pictures);
        let Census { counts, has_clear } = &mut self.census;
        match key(self.shown[at]) {
            Some(key) => counts[key] = counts[key].saturating_add(times),
            None => *has_clear |= times > 0,
        }
    }
}

impl Census {
    /// The colours that appear, each with its count.
    pub fn colors(&self) -> impl Iterator<Item = ([u8; 3], u32)> {
        let met = self.counts.iter().zip(0_u32..).filter(|&(&count, _)| count > 0);
        met.map(|(&count, key)| {
            let [r, g, b, _] = key.to_le_bytes();
            ([r, g, b], count)
        })
    }
}

/// A pixel's place among all colours, or `None` if it is nearer to clear than to opaque.
#[inline]
pub fn key([r, g, b, alpha]: [u8; 4]) -> Option<usize> {
    (alpha >= 128).then_some(u32::from_le_bytes([r, g, b, 0]) as usize)
}
