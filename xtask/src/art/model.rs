//! Triangles to build with and save as binary glTF.

use glam::{Vec2, Vec3, vec2};
use serde_json::json;

/// Texture coordinates are in the same units as positions.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

impl Corner {
    /// On a face that looks along an axis.
    pub fn flat(position: Vec3, normal: Vec3) -> Self {
        let Vec3 { x, y, z } = position;
        let uv = [vec2(z, -y), vec2(x, z), vec2(x, -y)][normal.abs().max_position()];
        Self { position, normal, uv }
    }
}

#[derive(Default)]
pub struct Model {
    corners: Vec<Corner>,
    triangles: Vec<[u32; 3]>,
}

impl Model {
    /// Joins each pair of corners to the next. The triangles face the way that the normals do.
    pub fn strip(&mut self, rungs: impl IntoIterator<Item = [Corner; 2]>) {
        let first = self.corners.len();
        self.corners.extend(rungs.into_iter().flatten());
        for index in first..self.corners.len() - 2 {
            let [a, b, c] = [0, 1, 2].map(|step| self.corners[index + step]);
            let facing = (b.position - a.position).cross(c.position - a.position).dot(a.normal);
            let order = if facing > 0.0 { [0, 1, 2] } else { [0, 2, 1] };
            self.triangles.push(order.map(|step| index as u32 + step));
        }
    }

    /// A box between two opposite corners.
    pub fn block(&mut self, min: Vec3, max: Vec3) {
        for axis in 0..3 {
            let [out, across, up] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
            for (side, normal) in [(0.0, -out), (1.0, out)] {
                let corner = |u: f32, v: f32| {
                    Corner::flat(min + (max - min) * (out * side + across * u + up * v), normal)
                };
                self.strip([0.0, 1.0].map(|u| [corner(u, 0.0), corner(u, 1.0)]));
            }
        }
    }

    /// One mesh in a white, rough material that is no metal.
    pub fn to_glb(&self) -> Vec<u8> {
        const FLOAT: u32 = 5126;
        const UNSIGNED_INT: u32 = 5125;
        let numbers = self.corners.iter().flat_map(|Corner { position, normal, uv }| {
            [&position.to_array()[..], &normal.to_array(), &uv.to_array()].concat()
        });
        let mut data: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
        let (count, split) = (self.corners.len(), data.len());
        data.extend(self.triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes()));

        let attribute = |offset: u32, kind: &str| {
            json!({
                "bufferView": 0, "byteOffset": offset,
                "componentType": FLOAT, "type": kind, "count": count,
            })
        };
        let points = || self.corners.iter().map(|corner| corner.position);
        let mut positions = attribute(0, "VEC3");
        positions["min"] = json!(points().fold(Vec3::MAX, Vec3::min).to_array());
        positions["max"] = json!(points().fold(Vec3::MIN, Vec3::max).to_array());
        let indices = json!({
            "bufferView": 1,
            "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * self.triangles.len(),
        });
        let mut document = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{
                "attributes": { "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2 },
                "indices": 3,
                "material": 0,
            }] }],
            "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0 } }],
            "accessors": [positions, attribute(12, "VEC3"), attribute(24, "VEC2"), indices],
            "bufferViews": [
                { "buffer": 0, "byteLength": split, "byteStride": 32 },
                { "buffer": 0, "byteOffset": split, "byteLength": data.len() - split },
            ],
            "buffers": [{ "byteLength": data.len() }],
        });
        // Another crate's features may otherwise decide the order.
        document.sort_all_objects();
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let chunks = [&word(text.len()), &b"JSON"[..], &text, &word(data.len()), b"BIN\0", &data];
        let body = chunks.concat();
        [&b"glTF"[..], &word(2), &word(12 + body.len()), &body].concat()
    }
}
