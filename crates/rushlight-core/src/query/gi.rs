//! Global illumination at a point, by casting rays.

use std::{f32::consts::TAU, sync::Arc};

use glam::{DVec2, Vec2, Vec3};

use super::{Kind, Query};
use crate::{Layers, gi::Scenery};

/// Scenery is gathered for squares of this side.
const SQUARE: f64 = 512.0;
/// Rays from the point itself, then from each first bounce. Later bounces have one each.
const RAYS: [u32; 2] = [4096, 2];
/// Multiples of this spread evenly around a circle.
const GOLDEN_TURN: f64 = 0.618_033_988_749_895;

impl Query<'_> {
    pub(super) fn gi_on_ground(&mut self, point: DVec2) -> Vec3 {
        let Some(gi) = self.gi else { return Vec3::ZERO };
        let square = (point / SQUARE).round();
        let scenery = self.scenery.entry(square.as_ivec2()).or_insert_with(|| {
            Arc::new(Scenery::new(self.frame, self.assets, square * SQUARE, SQUARE as f32 / 2.0))
        });
        let scenery = scenery.clone();
        let start = (point - scenery.viewpoint).as_vec2();
        self.mean_radiance(&scenery, start, gi.bounces, &RAYS, 0.5)
    }

    /// `turn` is the first ray's angle, as a share of that between two rays.
    fn mean_radiance(
        &mut self,
        scenery: &Scenery,
        start: Vec2,
        bounces: u32,
        rays: &[u32],
        turn: f64,
    ) -> Vec3 {
        if bounces == 0 && !scenery.has_emitters() {
            return Vec3::ZERO;
        }
        let (&count, later_rays) = rays.split_first().unwrap_or((&1, &[]));
        let (own, mut sum) = (scenery.paint_at(start), Vec3::ZERO);
        for place in (0..count).map(|ray| f64::from(ray) + turn) {
            let way = Vec2::from_angle(place as f32 / count as f32 * TAU);
            let arrival = scenery.cast(start, way, own.coverage);
            sum += arrival.emitted;
            if let Some((edge, share)) = arrival.bounce.filter(|_| bounces > 0) {
                let turn = (place * GOLDEN_TURN + turn * 127.0).fract();
                let indirect = self.mean_radiance(scenery, edge, bounces - 1, later_rays, turn);
                let [added, taken] = [Kind::Adding, Kind::Subtracting].map(|kind| {
                    self.lights_at(kind, Layers::FIRST, scenery.viewpoint + edge.as_dvec2(), None)
                });
                sum += share * (indirect + added - taken).max(Vec3::ZERO);
            }
        }
        sum / count as f32 * (1.0 - own.coverage) + own.emission / 2.0
    }
}
