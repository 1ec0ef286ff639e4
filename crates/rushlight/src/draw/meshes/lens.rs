//! The camera's matrices, and convex volumes to cull by. The eye is the origin throughout, which
//! keeps a far scene precise.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, vec2};
use rushlight_core::{Box3, Camera3d, Projection, Rect};

use super::viewpoint::Viewpoint;

/// The near plane's distance, as a share of the [focus](Lens::focus).
const NEAR: f32 = 1e-5;

/// Depth runs from 1 at the near plane down to 0, where floats are densest.
pub(super) struct Lens {
    pub camera: Camera3d,
    /// Right, up and backward.
    pub axes: Mat3,
    pub size: Vec2,
    pub clip_from_world: Mat4,
    /// The scale of the foreground: the distance to the target, or less if a whole object is nearer.
    pub focus: f32,
}

impl Lens {
    /// `objects` has the bounds of everything that may be drawn.
    pub fn new(camera: Camera3d, size: Vec2, objects: impl Iterator<Item = Box3> + Clone) -> Self {
        let furthest = |bounds: Box3| bounds.min.abs().max(bounds.max.abs()).length();
        let focus = objects
            .clone()
            .map(furthest)
            .filter(|&distance| distance > 0.0)
            .fold(camera.eye.distance(camera.target), f32::min);
        let mut lens =
            Self { camera, axes: camera.axes(), size, clip_from_world: Mat4::IDENTITY, focus };
        let aspect = size.x / size.y;
        let projection = match camera.projection {
            Projection::Perspective { fov } => {
                Mat4::perspective_infinite_reverse_rh(fov.to_radians(), aspect, focus * NEAR)
            }
            Projection::Orthographic { height } => {
                let half = vec2(aspect, 1.0) * height / 2.0;
                let far =
                    objects.map(|bounds| lens.depths_of(bounds)[1]).fold(height, f32::max) * 2.0;
                Mat4::orthographic_rh(-half.x, half.x, -half.y, half.y, far, 0.0)
            }
        };
        lens.clip_from_world = projection * Mat4::from_mat3(lens.axes.transpose());
        lens
    }

    pub fn is_perspective(&self) -> bool {
        matches!(self.camera.projection, Projection::Perspective { .. })
    }

    pub fn viewpoint(&self, limit: f32) -> Viewpoint {
        let origin = if self.is_perspective() { Vec4::W } else { self.axes.z_axis.extend(0.0) };
        Viewpoint::new(self.clip_from_world, origin, self.axes.z_axis, limit)
    }

    pub fn depth_of(&self, point: Vec3) -> f32 {
        -self.axes.z_axis.dot(point)
    }

    /// The least and greatest depth in a box.
    pub fn depths_of(&self, bounds: Box3) -> [f32; 2] {
        let half = self.axes.z_axis.abs().dot(bounds.size()) / 2.0;
        [-half, half].map(|offset| self.depth_of(bounds.center()) + offset)
    }

    /// The size in the world of a pixel at this depth.
    pub fn pixel_at(&self, depth: f32) -> f32 {
        self.camera.height_at(depth) / self.size.y
    }

    /// What is seen through a rectangle of pixels, between two depths.
    pub fn volume(&self, pixels: Rect, [near, far]: [f32; 2]) -> Volume {
        let clip = |pixel: Vec2| (pixel / self.size * 2.0 - 1.0) * vec2(1.0, -1.0);
        let mut volume =
            Volume::through(self.clip_from_world, Rect::around([pixels.min, pixels.max].map(clip)));
        volume.0[4] = (-self.axes.z_axis).extend(-near);
        volume.0[5] = if far.is_finite() { self.axes.z_axis.extend(far) } else { Vec4::W };
        volume
    }

    pub fn whole_view(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    /// The pixels in view that a box may cover.
    pub fn pixels_of(&self, bounds: Box3) -> Rect {
        let clip = projected(self.clip_from_world, bounds);
        let pixel = |clip: Vec2| (clip * vec2(1.0, -1.0) + 1.0) / 2.0 * self.size;
        Rect::around([clip.min, clip.max].map(pixel)).intersection(self.whole_view())
    }
}

/// A rectangle around the image of a box. It is endless if the box reaches behind the viewpoint.
pub(super) fn projected(matrix: Mat4, bounds: Box3) -> Rect {
    let corners = bounds.corners().map(|corner| matrix * corner.extend(1.0));
    if corners.iter().any(|corner| corner.w <= 0.0) {
        return Rect { min: Vec2::splat(-1e30), max: Vec2::splat(1e30) };
    }
    Rect::around(corners.map(|corner| vec2(corner.x, corner.y) / corner.w))
}

/// The points p with `plane · (p, 1) >= 0` for all six planes.
#[derive(Clone, Copy)]
pub(super) struct Volume([Vec4; 6]);

impl Volume {
    /// The points that `matrix` projects into `window`.
    pub fn through(matrix: Mat4, window: Rect) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| matrix.row(row));
        let Rect { min, max } = window;
        Self([x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y, w, Vec4::W])
    }

    /// False only if the box is wholly outside.
    pub fn touches(&self, bounds: Box3) -> bool {
        let (center, half) = (bounds.center().extend(1.0), bounds.size() / 2.0);
        self.0.iter().all(|plane| plane.dot(center) + plane.truncate().abs().dot(half) >= 0.0)
    }

    /// The corners of the part of a box that is inside. The volume must be closed.
    pub fn corners_within(&self, bounds: Box3) -> Vec<Vec3> {
        let [low, high] = [(bounds.min, 1.0), (bounds.max, -1.0)].map(|(corner, sign)| {
            Vec3::AXES.map(|axis| (axis * sign).extend(-sign * corner.dot(axis)).as_dvec4())
        });
        let own = self.0.map(|plane| (plane / plane.truncate().length().max(1e-30)).as_dvec4());
        let planes = [&own[..], &low, &high].concat();
        let mut corners = Vec::new();
        for (first, a) in planes.iter().enumerate() {
            for (second, b) in planes.iter().enumerate().skip(first + 1) {
                for c in &planes[second + 1..] {
                    let [na, nb, nc] = [a, b, c].map(|plane| plane.truncate());
                    let meeting = -(nb.cross(nc) * a.w + nc.cross(na) * b.w + na.cross(nb) * c.w)
                        / na.dot(nb.cross(nc));
                    let slack = -1e-5 * meeting.length();
                    if meeting.is_finite()
                        && planes.iter().all(|plane| plane.dot(meeting.extend(1.0)) >= slack)
                    {
                        corners.push(meeting.as_vec3());
                    }
                }
            }
        }
        corners
    }
}
