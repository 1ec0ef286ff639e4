//! glTF's tree of nodes.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{Index, Node};
use rushlight_core::MAX_COORDINATE;

use super::{Flaw, Result, asset::Asset};
use crate::model::chained;

/// Where every node stands, and which of them are shown.
pub(super) struct Tree {
    pub places: Vec<Affine3A>,
    /// The nodes of the default scene, each before its children.
    pub shown: Vec<usize>,
}

impl Tree {
    pub fn of(asset: &Asset) -> Result<Self> {
        let nodes = &asset.root.nodes;
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for child in node.children.iter().flatten().map(Index::value) {
                let slot = parents.get_mut(child).ok_or_else(|| Flaw::missing("node", child))?;
                if slot.replace(parent).is_some() {
                    return Err(format!("node {child} has two parents, or is in a cycle").into());
                }
            }
        }
        let roots: Vec<_> = (0..nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let (mut places, mut placed) =
            (vec![Affine3A::IDENTITY; nodes.len()], vec![false; nodes.len()]);
        for node in descend(nodes, &roots) {
            let own = own_transform(&nodes[node]).map_err(|flaw| flaw.within("node", node))?;
            places[node] = parents[node].map_or(own, |parent| chained(&places[parent], &own));
            placed[node] = true;
        }
        if let Some(node) = placed.iter().position(|&is_placed| !is_placed) {
            return Err(format!("node {node} is in or under a cycle of children").into());
        }

        let scene = asset.root.scene.map(|scene| asset.get(scene, "scene")).transpose()?;
        let tops = match scene.or(asset.root.scenes.first()) {
            Some(scene) => {
                let check = |&node: &Index<Node>| asset.get(node, "node").map(|_| node.value());
                scene.nodes.iter().map(check).collect::<Result<_>>()?
            }
            None => roots,
        };
        Ok(Self { places, shown: descend(nodes, &tops) })
    }
}

/// The nodes at and under `tops`, each once. The stack is our own, since a tree may be of any depth.
fn descend(nodes: &[Node], tops: &[usize]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; nodes.len()]);
    let mut stack: Vec<_> = tops.iter().rev().copied().collect();
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            order.push(node);
            stack.extend(nodes[node].children.iter().flatten().rev().map(Index::value));
        }
    }
    order
}

fn own_transform(node: &Node) -> Result<Affine3A> {
    let transform = match &node.matrix {
        Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
        None => Affine3A::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            Quat::from_vec4(Vec4::from(node.rotation.unwrap_or_default().0).normalize_or(Vec4::W)),
            node.translation.unwrap_or_default().into(),
        ),
    };
    match transform.to_cols_array().iter().all(|number| number.abs() <= MAX_COORDINATE) {
        true => Ok(transform),
        false => Err(format!("its transform has a number beyond {MAX_COORDINATE}").into()),
    }
}
