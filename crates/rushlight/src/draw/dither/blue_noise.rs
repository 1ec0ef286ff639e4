//! Blue noise by Ulichney's void-and-cluster method, on a torus.

pub(super) const SIDE: usize = 64;
const COUNT: usize = SIDE * SIDE;
const SIGMA: f32 = 1.5;
/// Beyond this many dots the Gaussian is too faint to change any choice.
const SPREAD: usize = 8;

#[derive(Clone)]
struct Field {
    is_set: Vec<bool>,
    /// How crowded each dot's surroundings are.
    energy: Vec<f32>,
}

impl Field {
    fn toggle(&mut self, dot: usize) {
        self.is_set[dot] ^= true;
        let sign = if self.is_set[dot] { 1.0 } else { -1.0 };
        let bell: [f32; 2 * SPREAD + 1] = std::array::from_fn(|at| {
            (-(at.abs_diff(SPREAD).pow(2) as f32) / (2.0 * SIGMA * SIGMA)).exp()
        });
        let wrapped = |at: usize, step: usize| (at + SIDE + step - SPREAD) % SIDE;
        for (down, vertical) in bell.iter().enumerate() {
            for (across, horizontal) in bell.iter().enumerate() {
                let neighbour = wrapped(dot / SIDE, down) * SIDE + wrapped(dot % SIDE, across);
                self.energy[neighbour] += sign * vertical * horizontal;
            }
        }
    }

    /// Clears the most crowded set dot, or sets the loneliest clear one, and returns it.
    fn flip_extreme(&mut self, is_set: bool) -> usize {
        let sign = if is_set { 1.0 } else { -1.0 };
        let mut best = (f32::NEG_INFINITY, 0);
        for (dot, (&state, &energy)) in self.is_set.iter().zip(&self.energy).enumerate() {
            if energy * sign > best.0 && state == is_set {
                best = (energy * sign, dot);
            }
        }
        self.toggle(best.1);
        best.1
    }
}

/// The order in which the dots light up, row by row.
pub(crate) fn ranks() -> Vec<u32> {
    let mut field = Field { is_set: vec![false; COUNT], energy: vec![0.0; COUNT] };
    let scatter =
        |dot: usize| (dot as u32).wrapping_pow(3).wrapping_mul(0x9e37_79b9) < u32::MAX / 10;
    (0..COUNT).filter(|&dot| scatter(dot)).for_each(|dot| field.toggle(dot));
    let seeds = field.is_set.iter().filter(|&&is_set| is_set).count();
    for _ in 0..COUNT {
        if field.flip_extreme(true) == field.flip_extreme(false) {
            break;
        }
    }

    let mut ranks = vec![0; COUNT];
    let mut thinning = field.clone();
    (0..seeds).rev().for_each(|rank| ranks[thinning.flip_extreme(true)] = rank as u32);
    (seeds..COUNT).for_each(|rank| ranks[field.flip_extreme(false)] = rank as u32);
    ranks
}
