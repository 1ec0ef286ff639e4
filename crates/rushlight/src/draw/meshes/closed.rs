//! Tells the meshes whose back faces can never be seen from outside.

use std::hash::BuildHasher;

use rushlight_core::Mesh;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Whether every connected part of a mesh has no open edge, and has its faces turned outwards.
pub(super) fn is_closed(mesh: &Mesh) -> bool {
    // Vertices in one place count as one.
    let mut places = FxHashMap::default();
    let mut parents: Vec<u32> = Vec::with_capacity(mesh.vertices().len());
    for (index, vertex) in (0..).zip(mesh.vertices()) {
        let place = (vertex.position + 0.0).to_array().map(f32::to_bits);
        parents.push(*places.entry(place).or_insert(index));
    }
    let welded = parents.clone();

    // An edge adds what the same edge in the other direction takes away.
    let mut imbalance = 0_u64;
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|index| welded[index as usize]);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            imbalance =
                imbalance.wrapping_add(scrambled(from, to)).wrapping_sub(scrambled(to, from));
            let [from, to] = [from, to].map(|index| root(&mut parents, index));
            parents[from.max(to)] = from.min(to) as u32;
        }
    }
    let mut volumes = vec![0.0; parents.len()];
    for triangle in mesh.triangles() {
        let part = root(&mut parents, triangle[0]);
        let position = |index: usize| mesh.vertices()[index].position.as_dvec3();
        let [a, b, c] = triangle.map(|index| position(index as usize) - position(part));
        volumes[part] += a.dot(b.cross(c));
    }
    imbalance == 0 && volumes.iter().all(|&volume| volume >= 0.0)
}

/// The hasher alone is nearly linear, so its values would cancel around any loop of edges.
fn scrambled(from: u32, to: u32) -> u64 {
    let hash = FxBuildHasher.hash_one((from, to));
    (hash ^ hash >> 29).wrapping_mul(hash | 1)
}

/// The vertex that stands for all those joined to this one.
fn root(parents: &mut [u32], index: u32) -> usize {
    let mut at = index as usize;
    while parents[at] as usize != at {
        parents[at] = parents[parents[at] as usize];
        at = parents[at] as usize;
    }
    at
}

#[cfg(test)]
mod tests {
    use rushlight_core::Vertex;

    use super::*;

    #[test]
    fn only_whole_outward_shapes_are_closed() {
        assert!(is_closed(&Mesh::cube()) && is_closed(&Mesh::sphere()));
        assert!(!is_closed(&Mesh::plane()));

        let cube = Mesh::cube();
        let holed = Mesh::new(cube.vertices().to_vec(), cube.triangles()[1..].to_vec());
        assert!(!is_closed(&holed.unwrap()));

        // A small room, seen from within, beside a large box.
        let room =
            cube.vertices().iter().map(|it| Vertex { position: it.position / 4.0 + 2.0, ..*it });
        let inward = cube.triangles().iter().map(|&[a, b, c]| [a + 24, c + 24, b + 24]);
        let both = Mesh::new(
            cube.vertices().iter().copied().chain(room).collect(),
            cube.triangles().iter().copied().chain(inward).collect(),
        );
        assert!(!is_closed(&both.unwrap()));
    }
}
