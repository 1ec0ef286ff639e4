//! The 3D keys of a scene file.

use std::sync::Arc;

use rushlight_core::{
    AlphaMode, Color, Light3dKind, Projection, TextureValue, Transparency, Vec2, Vec3, World3d,
    Wrap, vec2, vec3,
};
use rushlight_scene::Scene;

use crate::support::{Project, assert_refused, frame_at, scene};

pub fn world_at(scene: &Scene, time: f64) -> World3d {
    frame_at(scene, time).world3d.unwrap()
}

fn world(text: &str, time: f64) -> World3d {
    world_at(&scene(text).unwrap(), time)
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} is not {expected:?}");
}

#[test]
fn any_3d_table_makes_a_world_and_a_light_darkens_it() {
    assert_eq!(world("[camera3d]", 0.0), World3d::default());
    assert_eq!(frame_at(&scene("antialias = false").unwrap(), 0.0).world3d, None);
    for (text, ambient) in [("[[mesh]]", Color::WHITE), ("[[light3d]]", Color::BLACK)] {
        assert_eq!(frame_at(&scene(text).unwrap(), 0.0).ambient, ambient);
    }
    let peeled = world("transparency = 'peel'\n[camera3d]\northo = 3", 0.0);
    assert_eq!(peeled.transparency, Transparency::Peel(4));
    assert_eq!(peeled.camera.projection, Projection::Orthographic { height: 3.0 });
}

#[test]
fn a_mesh_is_scaled_then_turned_about_x_y_and_z_then_moved() {
    let text = "[[mesh]]\nscale = [1, 2, 3]\nrotation = [90, 90, 0]\nposition = [0, 0, 5]";
    assert_near(world(text, 0.0).meshes[0].transform.transform_point3(Vec3::Y), [2.0, 0.0, 5.0]);
}

#[test]
fn vectors_orbit_round_y_and_stay_valid() {
    let text = "flare = [{ position = { base = [1, 2, 3], orbit = 2, period = 4 } }, { position = [1, 2] }]
        camera3d.eye = { keys = [[0, [0, 0, 1]], [2, [0, 0, -1]]] }
        [[light3d]]
        kind = 'spot'
        cone = { outer = 30 }
        position = { base = [0, 1, 0], orbit = 2, period = 4 }
        direction = { keys = [[0, [1, 0, 0]], [2, [-1, 0, 0]]] }";
    assert_near(world(text, 0.0).lights[0].position, [2.0, 1.0, 0.0]);
    let light = world(text, 1.0).lights[0];
    assert_near(light.position, [0.0, 1.0, 2.0]);
    assert_eq!(light.kind, Light3dKind::Spot { inner: 30.0, outer: 30.0 });
    let flares = frame_at(&scene(text).unwrap(), 1.0).flares;
    assert_near(flares[0].position3d.unwrap(), [1.0, 2.0, 5.0]);
    assert_eq!(flares[1].position3d, None);
}

#[test]
fn like_meshes_share_their_shape_and_maps_in_file_order() {
    let meshes = world(
        "mesh = [
            { texture = 'sheet.png', color = '#ff000080' },
            { texture = { image = 'sheet.png' }, roughness = { base = 1, sine = -0.5, period = 4 } },
            { texture = { pattern = 'checker', scale = [2, 3], wrap = ['clamp', 'mirror'] }, alpha = 0.25 },
            { vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0]], blend = 'add' },
            { texture = { pattern = 'noise', offset = { keys = [[0, [0, 0]], [2, [1, 0]]] } } },
        ]",
        1.0,
    )
    .meshes;
    let maps = |index: usize| meshes[index].material.maps.as_ref().unwrap();
    assert!(meshes[0].mesh == meshes[2].mesh && meshes[0].mesh != meshes[3].mesh);
    assert!(Arc::ptr_eq(maps(0), maps(1)));
    assert_eq!(meshes[1].material.roughness, 0.5);
    let checker = maps(2).color.unwrap();
    assert_eq!((checker.value, checker.wrap), (TextureValue::Checker, [Wrap::Clamp, Wrap::Mirror]));
    assert_eq!(checker.matrix.transform_point2(Vec2::ONE), vec2(2.0, 3.0));
    assert_eq!(maps(4).color.unwrap().matrix.translation, vec2(0.5, 0.0));
    let alphas: Vec<_> = meshes[..4].iter().map(|mesh| mesh.material.alpha).collect();
    assert_eq!(
        alphas,
        [AlphaMode::Blend, AlphaMode::Auto, AlphaMode::Cutout(0.25), AlphaMode::Add]
    );
}

#[test]
fn a_billboard_keeps_its_pictures_proportions() {
    let text = "[[billboard]]\nimage = 'sheet.png'\nscale = 2\nposition = [1, 2, 3]";
    let billboard = world(text, 0.0).billboards[0];
    assert_eq!((billboard.size, billboard.origin), (vec2(4.0, 2.0), vec2(0.5, 1.0)));
    assert_eq!(billboard.position, vec3(1.0, 2.0, 3.0));
}

#[test]
fn every_layout_of_a_sky_gives_its_faces() {
    let project = Project::new();
    project.write("a.toml", "sky.image = 'sky.png'");
    // Each texel says which square of 3×3 it is in.
    let middles = |across: u32, down: u32| {
        let texel = |x, y| image::Rgba([(x / 3) as u8, (y / 3) as u8, 0, 255]);
        image::RgbaImage::from_fn(across * 3, down * 3, texel)
            .save(project.path("sky.png"))
            .unwrap();
        let scene = project.load("a.toml", &[]).unwrap();
        world_at(&scene, 0.0).sky.unwrap().faces.map(|face| {
            let texels = scene.assets().images[face].rgba().as_chunks::<4>().0;
            (texels[texels.len() / 2][0], texels[texels.len() / 2][1])
        })
    };
    assert_eq!(middles(1, 6), [0, 1, 2, 3, 4, 5].map(|row| (0, row)));
    assert_eq!(middles(6, 1), [0, 1, 2, 3, 4, 5].map(|column| (column, 0)));
    assert_eq!(middles(4, 3), [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)]);
    assert_eq!(middles(3, 4), [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (1, 3)]);
    let [right, left, up, down, ahead, _] = middles(14, 7);
    assert_eq!([right, left, ahead], [(10, 3), (3, 3), (7, 3)]);
    assert_eq!([up.1, down.1], [0, 6]);
}

#[test]
fn a_bad_3d_key_is_named() {
    let cases: &[(&str, &[&str])] = &[
        ("[[mesh]]\nshape = 'cueb'", &[":2:9", "did you mean `cube`?"]),
        ("[[mesh]]\nposition = [1, 2]", &["`mesh[0].position`", "[x, y, z]"]),
        ("[[mesh]]\ntexture = { imgae = 'a' }", &["did you mean `image`?"]),
        ("[[mesh]]\ntexture = 'shet.png'", &[":2:11", "did you mean `sheet.png`?"]),
        ("[[mesh]]\ntexture = { pattern = 'noise', height = 1 }", &["belongs in a `bump_map`"]),
        ("[[mesh]]\nvertices = [[0, 0, 0]]\ntriangles = [[0, 0, 1]]", &[":3:13", "vertex 1"]),
        ("[[mesh]]\nvertices = []\nuvs = [[0, 0]]", &["`mesh[0].uvs`", "each vertex"]),
        ("[camera3d]\neye = [0, 0, 0]", &["`camera3d.target` is the same point"]),
        ("[camera3d]\nfov = 9\northo = 1", &["does not go with `fov`"]),
        ("[[light3d]]\ndirection = [0, 0, 0]", &["must point somewhere"]),
        ("[[light3d]]\ncone = { outer = 9 }", &["`light3d[0].cone`", "kind = \"spot\""]),
        ("[[billboard]]", &["lacks `image`"]),
        ("peel_layers = 0", &["from 1 to 64"]),
        ("[[flare]]\nposition = { keys = [[0, [1, 2]], [1, [1, 2, 3]]] }", &["mixes"]),
    ];
    for (text, parts) in cases {
        assert_refused(scene(text), parts);
    }
}
