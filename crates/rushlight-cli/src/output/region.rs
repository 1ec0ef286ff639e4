use std::ops::Range;

use rushlight::UVec2;

/// A box of pixels, from `min` up to but not including `end`.
#[derive(Clone, Copy)]
pub struct Region {
    pub min: UVec2,
    pub end: UVec2,
}

impl Region {
    /// What a frame covers if it changes nothing, since none may be empty.
    pub const LEAST: Self = Self { min: UVec2::ZERO, end: UVec2::ONE };

    pub fn whole(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, end: size }
    }

    /// The box around every pixel that differs between two pictures of this width, and passes the
    /// test.
    pub fn around<T: PartialEq>(
        [first, second]: [&[T]; 2],
        width: u32,
        test: impl Fn(&T, &T) -> bool,
    ) -> Option<Self> {
        let rows = first.chunks(width as usize).zip(second.chunks(width as usize));
        // Whole rows are far quicker to compare than their pixels.
        let changed = rows.zip(0..).filter(|((first, second), _)| first != second);
        let spans = changed.filter_map(|((first, second), y)| {
            let mut passes = first.iter().zip(second).map(|(first, second)| test(first, second));
            let left = passes.clone().position(|passes| passes)? as u32;
            let right = passes.rposition(|passes| passes)? as u32;
            Some(Self { min: UVec2::new(left, y), end: UVec2::new(right, y) + 1 })
        });
        spans.reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), end: self.end.max(other.end) }
    }

    pub fn size(self) -> UVec2 {
        self.end - self.min
    }

    /// Where each of its rows lies in a picture of this width.
    pub fn rows(self, width: u32) -> impl Iterator<Item = Range<usize>> {
        let index = move |x: u32, y: u32| (y * width + x) as usize;
        (self.min.y..self.end.y).map(move |y| index(self.min.x, y)..index(self.end.x, y))
    }
}
