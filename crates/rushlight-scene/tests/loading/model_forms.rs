//! The many forms that glTF allows for one model, and its older kind of material.

use rushlight_core::{Color, Material, Texture, TextureValue, Vec3, linear_from_srgb};
use rushlight_scene::Scene;
use serde_json::{Value, json};

use crate::{
    models::{alone, everything, glb, square, square_with},
    support::{Project, assert_refused},
    torment::torment_well,
    worlds::world_at,
};

const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";

/// All that a file gives, as text.
fn shown(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let scene = Project::new().write(name, bytes).load(name, &[]).unwrap();
    let world = world_at(&scene, 0.0);
    let mesh = &scene.assets().meshes[world.meshes[0].mesh];
    format!("{world:?} {:?} {:?}", mesh.vertices(), mesh.triangles())
}

/// The model with a change made to each of its values, from the inside out.
fn everywhere(mut value: Value, change: &dyn Fn(&mut Value)) -> Value {
    match &mut value {
        Value::Array(items) => items.iter_mut().for_each(|it| *it = everywhere(it.take(), change)),
        Value::Object(keys) => keys.values_mut().for_each(|it| *it = everywhere(it.take(), change)),
        _ => {}
    }
    change(&mut value);
    value
}

#[test]
fn extras_may_be_anything_and_anywhere() {
    let expected = shown("a.gltf", everything().to_string());
    let marked = everywhere(everything(), &|value| {
        value.as_object_mut().map(|keys| keys.insert("extras".to_owned(), json!("@")));
    });
    let deep = "[".repeat(1000) + &"]".repeat(1000);
    for extras in [r#""door""#, "[1, 2]", "7", "true", "null", "1e999", r#""\ud800""#, &deep] {
        assert_eq!(shown("a.gltf", marked.to_string().replace("\"@\"", extras)), expected);
    }
}

#[test]
fn a_whole_number_may_have_a_point_or_an_exponent() {
    let pointed = everywhere(everything(), &|value| {
        *value = value.as_f64().map_or(value.take(), Value::from);
    });
    let text = pointed.to_string();
    assert!(text.contains(r#""count":4.0"#));
    let expected = shown("a.gltf", everything().to_string());
    assert_eq!(shown("a.gltf", &text), expected);
    assert_eq!(shown("a.gltf", text.replace("5126.0", "5.126e3")), expected);
    assert_refused(alone(&square_with(json!({ "nodes": [{ "mesh": 0.5 }] }))), &["nodes[0].mesh"]);
}

#[test]
fn what_optional_extensions_add_is_passed_over() {
    let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": "/nodes/0/scale" } } });
    let mut model = square_with(json!({
        "extensionsUsed": ["KHR_animation_pointer", "ACME_data"],
        "animations": [{ "samplers": [{ "input": 0, "output": 0 }], "channels": [{ "sampler": 0, "target": target }] }],
    }));
    let filled_by_extension =
        json!({ "byteLength": 4, "extensions": { "ACME_data": { "of": [1] } } });
    model["buffers"].as_array_mut().unwrap().push(filled_by_extension);
    model["meshes"][0]["primitives"][0]["attributes"]["_HEAT"] = json!(1);
    let expected = shown("a.gltf", square().to_string());
    assert_eq!(shown("a.gltf", model.to_string()), expected);
    assert_eq!(alone(&model).unwrap().warnings().len(), 2);

    // A chunk of another type, after the binary one or in its place.
    let chunk = b"\x04\0\0\0ACME1234";
    let mut embedded = square().to_string().into_bytes();
    embedded.resize(embedded.len().next_multiple_of(4), b' ');
    let header =
        [&b"glTF\x02\0\0\0...."[..], &(embedded.len() as u32).to_le_bytes(), b"JSON"].concat();
    for mut bytes in [glb(square()), [header, embedded].concat()] {
        bytes.extend(chunk);
        let length = (bytes.len() as u32).to_le_bytes();
        bytes[8..12].copy_from_slice(&length);
        assert_eq!(shown("a.glb", bytes), expected);
    }
}

#[test]
fn a_data_uri_may_be_spelled_as_any_url_may() {
    let text = square().to_string();
    assert!(text.contains("AAAA"));
    let respelled = text.replace("data:", "DATA:").replace("AAAA", "A%41AA").replace('=', "");
    assert_eq!(shown("a.gltf", respelled), shown("a.gltf", text));
}

/// A square with a material of this extension. Texture 0 is `a.png`, and texture 1 is `b.png`.
fn glossy(extension: Value) -> Project {
    let model = square_with(json!({
        "extensionsUsed": [SPECULAR_GLOSSINESS], "extensionsRequired": [SPECULAR_GLOSSINESS],
        "meshes": [{ "primitives": [{ "mode": 5, "material": 0, "attributes": { "POSITION": 0 } }] }],
        "materials": [{ "alphaMode": "BLEND", "extensions": { SPECULAR_GLOSSINESS: extension },
            "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 1] } }],
        "textures": [{ "source": 0 }, { "source": 1 }],
        "images": [{ "uri": "a.png" }, { "uri": "b.png" }],
    }));
    let project = Project::new();
    let save = |name, texels: &[[u8; 4]]| {
        let image = image::RgbaImage::from_raw(texels.len() as u32, 1, texels.concat());
        image.unwrap().save(project.path(name)).unwrap();
    };
    save("a.png", &[[200, 0, 0, 128]]);
    // Red plastic's highlights, and then a white metal's.
    save("b.png", &[[56, 56, 56, 51], [255, 255, 255, 255]]);
    project.write("a.gltf", model.to_string());
    project
}

fn material(extension: Value) -> (Material, Scene) {
    let scene = glossy(extension).load("a.gltf", &[]).unwrap();
    (world_at(&scene, 0.0).meshes[0].material.clone(), scene)
}

fn texels(texture: Option<Texture>, scene: &Scene) -> &[[u8; 4]] {
    let TextureValue::Image(image) = texture.unwrap().value else { panic!() };
    scene.assets().images[image].rgba().as_chunks().0
}

#[test]
fn specular_glossiness_factors_become_the_material_that_they_came_from() {
    for (base, metallic) in [([0.8, 0.1, 0.3], 0.0), ([1.0, 0.766, 0.336], 1.0), ([0.6; 3], 0.5)] {
        let base = Vec3::from(base);
        let specular = Vec3::splat(0.04).lerp(base, metallic);
        let diffuse = base * 0.96 * (1.0 - metallic) / (1.0 - specular.max_element()).max(1e-6);
        let (found, scene) = material(json!({
            "diffuseFactor": diffuse.extend(0.5).to_array(),
            "specularFactor": specular.to_array(),
            "glossinessFactor": 0.75,
        }));
        assert!(found.color.rgb().abs_diff_eq(base, 1e-3), "{found:?}");
        assert!((found.metallic - metallic).abs() < 1e-3, "{found:?}");
        assert_eq!((found.roughness, found.specular, found.color.a), (0.25, 0.5, 0.5));
        assert!(scene.warnings().is_empty());
    }
}

#[test]
fn a_material_with_no_shine_is_matte_and_keeps_its_texture() {
    let (found, scene) =
        material(json!({ "specularFactor": [0, 0, 0], "diffuseTexture": { "index": 0 } }));
    assert_eq!((found.color, found.metallic, found.specular), (Color::WHITE, 0.0, 0.0));
    assert_eq!(texels(found.maps.unwrap().color, &scene), [[200, 0, 0, 128]]);
}

#[test]
fn specular_glossiness_textures_are_converted_texel_by_texel() {
    assert!((linear_from_srgb(56.0 / 255.0) - 0.04).abs() < 1e-3);
    let mut both =
        json!({ "diffuseTexture": { "index": 0 }, "specularGlossinessTexture": { "index": 1 } });
    let (found, scene) = material(both.clone());
    let maps = found.maps.unwrap();
    assert_eq!((found.color, found.metallic, found.roughness), (Color::WHITE, 1.0, 1.0));
    assert_eq!(texels(maps.color, &scene), [[200, 0, 0, 128], [255, 255, 255, 128]]);
    assert_eq!(texels(maps.metallic_roughness, &scene), [[255, 204, 0, 255], [255, 0, 255, 255]]);
    torment_well(&glossy(both.clone()), "a.gltf", &[]);

    both["specularGlossinessTexture"]["texCoord"] = json!(1);
    let (found, scene) = material(both);
    let maps = found.maps.unwrap();
    assert_ne!(maps.color.unwrap().projector, maps.metallic_roughness.unwrap().projector);
    assert!(scene.warnings()[0].contains("lie differently"));
}

#[test]
fn normal_green_turns_a_models_own_map_over_once() {
    let moving = "texture = { pattern = 'noise', rotation = { keys = [[0, 0], [1, 9]] } }";
    for (keys, expected) in [
        (String::new(), [0.0, 1.0]),
        ("normal_green = 'down'".to_owned(), [1.0, 0.0]),
        (format!("normal_green = 'down'\n{moving}"), [1.0, 0.0]),
        (format!("normal_green = 'down'\nnormal_map = 'sheet.png'\n{moving}"), [1.0, 0.0]),
    ] {
        let project = Project::new();
        project
            .write("a.glb", glb(everything()))
            .write("a.toml", format!("[[mesh]]\nfile = 'a.glb'\n{keys}"));
        let world = world_at(&project.load("a.toml", &[]).unwrap(), 0.5);
        let remap = world.meshes[0].material.maps.as_ref().unwrap().normal.unwrap().remap;
        assert_eq!(
            (remap.map(|end| end.g), remap.map(|end| end.r)),
            (expected, [0.0, 1.0]),
            "{keys}"
        );
    }
}
