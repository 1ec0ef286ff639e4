//! Random values. Most are ordinary, some are extreme, and a few are not allowed.

use std::ops::Range;

use fastrand::Rng;
use rushlight::*;

pub struct Dice {
    /// Chooses what there is.
    pub random: Rng,
    /// Chooses numbers, so that they can change while the rest, and with it the shaders, stay.
    pub numbers: Rng,
    /// How often a number is extreme.
    pub wildness: f32,
}

impl Dice {
    pub fn chance(&mut self, share: f32) -> bool {
        self.random.f32() < share
    }

    pub fn pick<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.random.choice(choices).unwrap()
    }

    pub fn maybe<T>(&mut self, share: f32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(share).then(|| make(self))
    }

    pub fn list<T>(
        &mut self,
        counts: Range<usize>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let is_short = self.chance(self.wildness / 8.0);
        let count =
            if is_short { self.random.usize(..=counts.start) } else { self.random.usize(counts) };
        (0..count).map(|_| make(self)).collect()
    }

    /// Usually up to `usual`, and otherwise as small or as large as is allowed, or not allowed.
    pub fn amount(&mut self, usual: f32) -> f32 {
        let Self { numbers, wildness, .. } = self;
        let forbidden = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0];
        let extreme = [0.0, 0.0, 1e-42, 1e-30, 1e-19, 1e-6, 1e-3, 1.0, 7e4, 1e6, MAX_COORDINATE];
        match numbers.f32() {
            roll if roll < *wildness / 60.0 => numbers.choice(forbidden).unwrap(),
            roll if roll < *wildness => numbers.choice(extreme).unwrap(),
            // Round numbers make things touch exactly.
            0.7.. => usual * f32::from(numbers.u8(..=4)) / 4.0,
            _ => usual * numbers.f32(),
        }
    }

    pub fn signed(&mut self, usual: f32) -> f32 {
        self.amount(usual) * if self.numbers.u8(..4) == 0 { -1.0 } else { 1.0 }
    }

    /// Up to `most`, unless it is not finite.
    pub fn up_to(&mut self, most: f32) -> f32 {
        let value = self.amount(most);
        if value.is_finite() { value.min(most) } else { value }
    }

    /// A zoom or the like.
    pub fn positive(&mut self, usual: f32) -> f32 {
        let value = self.amount(usual);
        if self.numbers.f32() < 3.0 * self.wildness {
            value.clamp(1e-6, 1e6)
        } else {
            usual / 2.0 + value % usual
        }
    }

    pub fn point(&mut self) -> Vec2 {
        vec2(self.signed(64.0), self.signed(64.0))
    }

    pub fn points(&mut self, fewest: usize) -> Vec<Vec2> {
        let mut last = self.point();
        self.list(fewest..7, |dice| {
            last = if dice.chance(0.15) { last } else { dice.point() };
            last
        })
    }

    pub fn size(&mut self, usual: f32) -> Vec2 {
        vec2(self.amount(usual), self.amount(usual))
    }

    pub fn scale(&mut self) -> Vec2 {
        vec2(self.signed(2.0), self.signed(2.0))
    }

    pub fn rect(&mut self) -> Rect {
        let min = self.point();
        Rect { min, max: min + self.size(32.0) }
    }

    pub fn point3(&mut self) -> Vec3 {
        vec3(self.signed(3.0), self.signed(3.0), self.signed(3.0))
    }

    pub fn color(&mut self) -> Color {
        let a = if self.chance(0.7) { 1.0 } else { self.up_to(1.0) };
        Color { a, ..Color::linear(self.amount(1.0), self.amount(1.0), self.amount(1.0)) }
    }

    pub fn layers(&mut self) -> Layers {
        Layers(self.pick([1, 1, 1, 3, !0, !0, 2, 0]))
    }
}
