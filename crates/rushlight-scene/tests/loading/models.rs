//! glTF models, made here number by number.

use std::f32::consts::PI;

use base64::{Engine, engine::general_purpose::STANDARD};
use rushlight_core::{
    AlphaMode, Color, Light3dKind, Mesh, Projection, Projector, TextureFilter, Vec2, Vec3, Wrap,
    vec2,
};
use rushlight_scene::{Error, Scene};
use serde_json::{Value, json};

use crate::{
    support::{Project, assert_refused, frame_at},
    torment::torment_well,
    worlds::{assert_near, world_at},
};

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// The views of [`square`]'s buffer.
fn views() -> [Vec<u8>; 4] {
    let corner = |x, y| [floats(&[x, y, 0.0]), vec![255, 0, 0, 0], vec![0; 4]].concat();
    [
        [corner(0.0, 0.0), corner(1.0, 0.0), corner(0.0, 1.0), corner(1.0, 1.0)].concat(),
        vec![3, 0, 0, 0],
        floats(&[0.0, 0.0, 2.0]),
        floats(&[1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., -1., 0., 0., 1.]),
    ]
}

/// A unit square as a strip. Its accessors are interleaved positions, bytes that serve as red or
/// as weights, zero bytes, a sparse lift of the last corner by 2, and a matrix that steps along −x.
pub fn square() -> Value {
    let mut offset = 0;
    let mut parts = views().map(|view| {
        offset += view.len();
        json!({ "buffer": 0, "byteOffset": offset - view.len(), "byteLength": view.len() })
    });
    parts[0]["byteStride"] = json!(20);
    let uri = format!("data:application/gltf-buffer;base64,{}", STANDARD.encode(views().concat()));
    json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": offset, "uri": uri }],
        "bufferViews": parts,
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true,
              "type": "VEC4", "count": 4 },
            { "bufferView": 0, "byteOffset": 16, "componentType": 5121, "type": "VEC4",
              "count": 4 },
            { "componentType": 5126, "type": "VEC3", "count": 4, "sparse": { "count": 1,
              "indices": { "bufferView": 1, "componentType": 5123 },
              "values": { "bufferView": 2 } } },
            { "bufferView": 3, "componentType": 5126, "type": "MAT4", "count": 1 },
        ],
        "meshes": [{ "primitives": [{ "mode": 5, "attributes": { "POSITION": 0 } }] }],
        "nodes": [{ "mesh": 0 }],
    })
}

/// [`square`] with some top-level keys replaced.
pub fn square_with(changes: Value) -> Value {
    let mut model = square();
    model.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    model
}

/// A skinned, morphed, textured square under a light and a camera.
pub fn everything() -> Value {
    let transform =
        json!({ "offset": [1, 0], "rotation": PI / 2.0, "scale": [2, 2], "texCoord": 1 });
    square_with(json!({
        "scene": 1,
        "scenes": [{}, { "nodes": [0, 1] }],
        "nodes": [
            { "mesh": 0, "skin": 0, "translation": [9, 9, 9] },
            { "translation": [0, 5, 0], "children": [2, 3] },
            { "scale": [2, 2, 2] },
            { "camera": 0, "rotation": [0, 1, 0, 0],
              "extensions": { "KHR_lights_punctual": { "light": 0 } } },
            { "mesh": 0 },
        ],
        "skins": [{ "joints": [2], "inverseBindMatrices": 4 }],
        "meshes": [{ "weights": [0.5], "primitives": [{
            "mode": 5, "material": 0, "targets": [{ "POSITION": 3 }],
            "attributes": { "POSITION": 0, "COLOR_0": 1, "WEIGHTS_0": 1, "JOINTS_0": 2 },
        }] }],
        "materials": [{
            "alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [0, 0.5, 0],
            "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 1], "roughnessFactor": 0.25 },
            "normalTexture": { "index": 0, "extensions": { "KHR_texture_transform": transform } },
            "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
        }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "magFilter": 9728, "wrapS": 33071 }],
        "images": [{ "uri": "sh%65et.png" }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": PI / 2.0, "znear": 1 } }],
        "extensions": { "KHR_lights_punctual": { "lights": [
            { "type": "spot", "intensity": PI, "range": 7, "spot": {} },
        ] } },
    }))
}

pub fn glb(mut model: Value) -> Vec<u8> {
    model["buffers"][0].as_object_mut().unwrap().remove("uri");
    let mut text = model.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let chunk = |name: &[u8], data: &[u8]| [&length(data.len())[..], name, data].concat();
    let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &views().concat())].concat();
    [&b"glTF\x02\0\0\0"[..], &length(chunks.len() + 12), &chunks].concat()
}

pub fn alone(model: &Value) -> Result<Scene, Error> {
    Project::new().write("model.gltf", model.to_string()).load("model.gltf", &[])
}

fn placed(model: Value, meshes: &str) -> Scene {
    let project = Project::new();
    project.write("a.glb", glb(model)).write("a.toml", meshes).load("a.toml", &[]).unwrap()
}

fn first_mesh(scene: &Scene) -> &Mesh {
    &scene.assets().meshes[world_at(scene, 0.0).meshes[0].mesh]
}

#[test]
fn a_mesh_is_morphed_then_skinned_and_ignores_its_node() {
    let scene = placed(everything(), "[[mesh]]\nfile = 'a.glb'");
    let parts = world_at(&scene, 0.0).meshes;
    assert_eq!(parts.len(), 1, "only the default scene is shown");
    let corners = first_mesh(&scene).vertices();
    assert_near(parts[0].transform.transform_point3(corners[0].position), [-2.0, 5.0, 0.0]);
    assert_near(corners[3].position, [0.0, 7.0, 2.0]);
    assert_eq!((corners[3].normal, corners[3].color.to_array()), (Vec3::ZERO, [1., 0., 0., 0.]));
}

#[test]
fn keys_tint_or_override_a_material_and_the_rest_stays() {
    let text = "mesh = [{ file = 'a.glb' }, { file = 'a.glb', color = { linear = [0.5, 0, 1] }, metallic = 0 }]";
    let parts = world_at(&placed(everything(), text), 0.0).meshes;
    let (own, changed) = (&parts[0].material, &parts[1].material);
    assert_eq!(parts[0].mesh, parts[1].mesh);
    assert_eq!((own.metallic, own.specular, own.alpha), (1.0, 0.5, AlphaMode::Cutout(0.25)));
    assert_eq!(own.emission, Color::linear(0.0, 2.0, 0.0));
    assert_eq!((changed.metallic, changed.roughness), (0.0, 0.25));
    assert_eq!(changed.color, Color::linear(0.25, 0.0, 1.0));
    let map = changed.maps.as_ref().unwrap().normal.unwrap();
    assert_eq!((map.projector, map.filter), (Projector::SecondUv, TextureFilter::Nearest));
    assert_eq!(map.wrap, [Wrap::Clamp, Wrap::Repeat]);
    assert!(map.matrix.transform_point2(Vec2::X).abs_diff_eq(vec2(1.0, -2.0), 1e-5));
}

#[test]
fn a_models_light_goes_with_it_and_darkens_the_scene() {
    let frame = frame_at(&placed(everything(), "[[mesh]]\nfile = 'a.glb'\nscale = 2"), 0.0);
    assert_eq!(frame.ambient, Color::BLACK);
    let light = frame.world3d.unwrap().lights[0];
    assert_near(light.position, [0.0, 10.0, 0.0]);
    assert_near(light.direction, [0.0, 0.0, 1.0]);
    assert_eq!((light.intensity, light.reach), (4.0, Some(14.0)));
    assert_eq!(light.kind, Light3dKind::Spot { inner: 0.0, outer: 90.0 });
}

#[test]
fn every_mode_gives_triangles_that_face_outwards() {
    let with_mode = |mode: u32| {
        let primitive = json!({ "mode": mode, "attributes": { "POSITION": 0 } });
        alone(&square_with(json!({ "meshes": [{ "primitives": [primitive] }] }))).unwrap()
    };
    assert_eq!(first_mesh(&with_mode(4)).triangles(), [[0, 1, 2]]);
    assert_eq!(first_mesh(&with_mode(5)).triangles(), [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(first_mesh(&with_mode(6)).triangles(), [[1, 2, 0], [2, 3, 0]]);
    // Points, pairs, a loop and a strip.
    for (mode, triangles) in [(0, 4 * 8), (1, 2 * 16), (2, 4 * 16), (3, 3 * 16)] {
        let scene = with_mode(mode);
        let mesh = first_mesh(&scene);
        let volume = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| mesh.vertices()[index as usize].position);
            a.dot(b.cross(c))
        };
        assert_eq!(mesh.triangles().len(), triangles);
        assert!(mesh.triangles().iter().map(volume).sum::<f32>() > 0.0, "mode {mode}");
    }
}

#[test]
fn a_model_on_its_own_is_framed_at_any_scale_or_keeps_its_camera() {
    for scale in [1e-4, 1.0, 1e5] {
        let node = json!({ "mesh": 0, "scale": [scale, scale, scale] });
        let scene = alone(&square_with(json!({ "nodes": [node] }))).unwrap();
        let world = world_at(&scene, 0.0);
        let row = |y: f32| world.camera.project(Vec3::Y * y, scene.size().as_vec2()).unwrap().0.y;
        assert!((10.0..90.0).contains(&row(scale)) && (630.0..710.0).contains(&row(0.0)));
        assert!(world.sky.is_some() && world.lights.len() == 1);
    }
    let camera = world_at(&alone(&everything()).unwrap(), 0.0).camera;
    assert_near(camera.eye, [0.0, 5.0, 0.0]);
    assert_near(camera.axes().z_axis, [0.0, 0.0, -1.0]);
    assert_eq!(camera.projection, Projection::Perspective { fov: 90.0 });
}

#[test]
fn a_bad_model_is_refused_by_name() {
    let positions = |count: u64| json!([{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count }]);
    let cases = [
        (json!({ "extensionsRequired": ["KHR_draco_mesh_compression"] }), "KHR_draco_mesh"),
        (json!({ "asset": { "version": "1.0" } }), "it is glTF 1.0"),
        (json!({ "nodes": [{ "children": [1] }, { "children": [0] }] }), "cycle"),
        (json!({ "nodes": [{ "mesh": 7 }] }), "mesh 7, which does not exist"),
        (json!({ "accessors": positions(5) }), "accessor 0: it does not fit in buffer view 0"),
        (json!({ "accessors": positions(u64::MAX) }), "over 8388608 vertices"),
        (json!({ "buffers": [{ "byteLength": 1, "uri": "gone.bin" }] }), "gone.bin"),
        (json!({ "nodes": 3 }), "not valid glTF"),
    ];
    for (changes, cause) in cases {
        assert_refused(alone(&square_with(changes)), &["model.gltf", cause, "help:"]);
    }
    let optional = alone(&square_with(json!({ "extensionsUsed": ["KHR_materials_sheen"] })));
    assert!(optional.unwrap().warnings()[0].contains("KHR_materials_sheen"));
}

#[test]
fn damaged_models_are_refused_or_drawable() {
    let project = Project::new();
    project.write("a.toml", "[[mesh]]\nfile = 'a.glb'").write("a.glb", glb(everything()));
    project.write("a.gltf", everything().to_string());
    for name in ["a.toml", "a.glb", "a.gltf"] {
        torment_well(&project, name, &[]);
    }
}
