use rushlight::Picture;

/// How many colours there are.
pub const ALL_COLORS: usize = 1 << 24;

/// How often each colour appears.
pub struct Census {
    counts: Vec<u32>,
    pub has_clear: bool,
}

impl Census {
    pub fn new() -> Self {
        Self { counts: vec![0; ALL_COLORS], has_clear: false }
    }

    pub fn count(&mut self, picture: &Picture<u8>) {
        for run in picture.pixels.chunk_by(PartialEq::eq) {
            match key(run[0]) {
                Some(key) => self.counts[key] = self.counts[key].saturating_add(run.len() as u32),
                None => self.has_clear = true,
            }
        }
    }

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
