use rushlight_core::{
    Bloom, Color, Darkness, Dither, Drawing, Falloff, Flare, Fog, Frame, Ghost, GhostShape, Gi,
    LightBlend, Pattern, Step, Viewer, vec2,
};

use crate::support::{Project, assert_near, assert_refused, frame_at, layer, map, scene, tmx};

#[test]
fn empty_tables_have_the_defaults_of_the_rust_api() {
    let text = "[bloom]\n[dither]\n[darkness]\n[[viewer]]\n[[flare]]\n[[flare]]\nghosts = [{}]";
    let frame = frame_at(&scene(text).unwrap(), 0.0);
    assert_eq!((frame.bloom, frame.dither), (Some(Bloom::default()), Some(Dither::default())));
    assert_eq!(frame.darkness, Darkness::default());
    assert_eq!(frame.viewers, [Viewer::default()]);
    assert_eq!(Fog { memory: None, ..frame.fog.unwrap() }, Fog::default());
    assert_eq!(frame.flares[0], Flare::default());
    assert_eq!(frame.flares[1].ghosts, Some(vec![Ghost::default()]));
}

#[test]
fn filling_a_used_frame_leaves_no_effect_of_the_last_scene() {
    let text = "pixel_art = true
        pinhole.radius = 3
        palette.colors = ['red']
        darkness.opacity = 0
        [gi]\n[bloom]\n[dither]\n[[viewer]]\n[[flare]]";
    let mut frame = frame_at(&scene(text).unwrap(), 0.0);
    scene("").unwrap().fill(0.0, &mut frame);
    assert_eq!(frame, Frame { parallax_origin: vec2(640.0, 360.0), ..Frame::default() });
}

#[test]
fn values_and_files_reach_the_frame() {
    let text = "
        dither = { pattern = 'sheet.png', levels = { keys = [[0, 2], [2, 6]] } }
        viewer = [{ mask = 'sheet.png', blocked = false, cone = { outer = 20 } }]
        flare = [{ ghosts = [{ size = [4, 2], shape = 'ring' }, { size = 9, image = 'sheet.png' }] }]
        pass = [{ file = 'tint.wgsl', values = [3, { keys = [[0, 0], [2, 8]] }] }]
        [[light]]
        falloff = { steps = [[0.5, 1], [1, { keys = [[0, 0], [2, 1]] }]] }
        snap = 16
        blend = 'subtract'";
    let project = Project::new();
    let scene =
        project.write("tint.wgsl", "// text").write("a.toml", text).load("a.toml", &[]).unwrap();
    let frame = frame_at(&scene, 1.0);
    let sheet = scene.assets().images.keys().next().unwrap();
    assert_eq!(frame.dither, Some(Dither { levels: 4, pattern: Pattern::Image(sheet), dot: 1.0 }));
    let viewer = frame.viewers[0];
    assert_eq!(
        (viewer.mask, viewer.blocked, viewer.cone.unwrap().inner),
        (Some(sheet), false, 20.0)
    );
    let ghosts = frame.flares[0].ghosts.as_ref().unwrap();
    assert_eq!((ghosts[0].size, ghosts[0].shape), (vec2(4.0, 2.0), GhostShape::Ring));
    assert_eq!((ghosts[1].size, ghosts[1].image), (vec2(9.0, 9.0), Some(sheet)));
    let pass = &frame.custom_passes[0];
    assert_eq!((&*pass.wgsl, &pass.values[..3]), ("// text", &[3.0, 4.0, 0.0][..]));
    let light = &frame.lights[0];
    let steps = [Step { up_to: 0.5, level: 1.0 }, Step { up_to: 1.0, level: 0.5 }];
    assert_eq!(light.falloff, Falloff::Steps(steps.into()));
    assert_eq!((light.snap, light.blend), (Some(16.0), LightBlend::Subtract));
}

#[test]
fn what_follows_a_hidden_sprite_hides_with_it() {
    let text = "
        sprite = [
          { name = 'lamp', size = [1, 1], position = { follow = 'orc' } },
          { name = 'orc', size = [1, 1], hide_in_fog = true },
          { name = 'hero', size = [1, 1] },
        ]
        light = [
          { position = { follow = 'lamp', offset = [1, 1] } },
          { position = { follow = 'orc' }, hide_in_fog = false },
          { position = { follow = 'hero' } },
          { hide_in_fog = true },
        ]
        flare = [{ position = { follow = 'lamp' } }, {}]";
    let frame = frame_at(&scene(text).unwrap(), 0.0);
    let lights: Vec<_> = frame.lights.iter().map(|light| light.hide_in_fog).collect();
    assert_eq!(lights, [true, false, false, true]);
    assert_eq!([0, 1].map(|index| frame.flares[index].hide_in_fog), [true, false]);
    assert_eq!([0, 1].map(|index| frame.drawings[index].style().hide_in_fog), [false, true]);
}

#[test]
fn a_hidden_layer_hides_its_lights_which_take_the_retro_keys() {
    let lamp = r#"<objectgroup name="Foes"><object class="light"><properties>
        <property name="falloff.steps" value="[[1, 0.5]]"/><property name="snap" value="16"/>
        <property name="blend" value="subtract"/></properties></object></objectgroup>"#;
    let text = tmx("", &(layer("Foes", "1,1,1,1,1,1,1,1,1,1,1,1") + lamp));
    let frame = frame_at(&map(&text, &["map.0.layers.Foes.hide_in_fog=true"]).unwrap(), 0.0);
    let light = &frame.lights[0];
    assert!(frame.drawings[0].style().hide_in_fog && light.hide_in_fog);
    assert_eq!(light.falloff, Falloff::Steps([Step { up_to: 1.0, level: 0.5 }].into()));
    assert_eq!((light.snap, light.blend), (Some(16.0), LightBlend::Subtract));
}

#[test]
fn a_pinhole_is_in_output_pixels() {
    let center = |keys: &str| {
        let text = format!(
            "size = [200, 100]
             camera = {{ center = [1000, 1000], zoom = 2.25 }}
             sprite = [{{ name = 'hero', size = [1, 1], position = [1008, 996] }}]
             pinhole.radius = 5
             {keys}"
        );
        let pinhole = frame_at(&scene(&text).unwrap(), 0.0).pinhole.unwrap();
        assert_eq!((pinhole.radius, pinhole.color), (5.0, Color::BLACK));
        pinhole.center
    };
    assert_near(center(""), [100.0, 50.0]);
    assert_near(center("pinhole.center = 'pointer'"), [100.0, 50.0]);
    assert_near(center("pinhole.center = [7, 8]"), [7.0, 8.0]);
    assert_near(center("pinhole.center = { follow = 'hero', offset = [1, 0] }"), [119.0, 41.0]);
    assert_near(center("pinhole.center = { follow = 'hero' }\npixel_art = true"), [116.0, 42.0]);
}

#[test]
fn no_effect_swings_out_of_range() {
    let text = "
        fog = { remembered = N, desaturate = N, needs_light = N }
        viewer = [{ reach = N, softness = N }]
        flare = [{ probe = N, boost = N, glow = N, intensity = N, ghosts = [{ size = N }] }]
        bloom = { threshold = N, strength = N, knee = N }
        darkness.opacity = N
        dither.levels = { base = 2, sine = 999, period = 1 }
        pinhole.radius = N
        palette.colors = [{ base = 'red', sine = 9, period = 1 }]
        light = [{ falloff = { steps = [[N, N], [0.5, 1]] } }]";
    let scene = scene(&text.replace('N', "{ base = 1, sine = 1e9, period = 1 }")).unwrap();
    let frames: Vec<_> = (0..20).map(|step| frame_at(&scene, f64::from(step) / 20.0)).collect();
    assert_eq!([5, 15].map(|step| frames[step].dither.unwrap().levels), [256, 2]);
    assert_eq!(
        [5, 15].map(|step| frames[step].palette.as_ref().unwrap().colors[0]),
        [[255; 3], [0; 3]]
    );
}

#[test]
fn a_bad_effect_names_the_key_the_line_and_the_way_out() {
    let cases: &[(&str, &[&str])] = &[
        ("[fog]\nremembred = 1", &[":2:1", "did you mean `remembered`?"]),
        ("[fog]\nremembered = 2", &["`fog.remembered` is 2, but must be at most 1"]),
        ("[fog]\ncell = 0", &[":2:8", "`fog.cell` is 0, but must be above 0"]),
        ("[fog]\nreveal = [[0, 0, 1e9, 1e9]]", &["`fog.reveal[0]`", "larger cells"]),
        ("[fog]\nfile = 'sheet.png'", &[":2:8", "sheet.png", "saved fog"]),
        ("[[viewer]]\nreach = -1", &["`viewer[0].reach`", "negative"]),
        ("[[viewer]]\nmask = 'shet.png'", &[":2:8", "did you mean `sheet.png`?"]),
        ("[[viewer]]\nposition = { follow = 'x' }", &["viewer[0].position", "no sprite"]),
        ("[[flare]]\npreset = 'camra'", &["did you mean `camera`?"]),
        ("[[flare]]\nghosts = [{ size = 0 }]", &["ghosts[0].size", "above 0"]),
        ("[[flare]]\nghosts = [{}, { image = 'x.png' }]", &["ghosts[1].image"]),
        ("[[pass]]\nfile = 'gone.wgsl'", &[":2:8", "gone.wgsl"]),
        ("[[pass]]\nfile = 'a'\nvalues = [1, 2, 3, 4, 5, 6, 7, 8, 9]", &[":3:", "at most 8"]),
        ("[dither]\nlevels = 1", &["at least 2"]),
        ("[dither]\nlevels = 2.5", &["whole"]),
        ("[dither]\npattern = 'blue_noise'", &[":2:11", "did you mean `blue-noise`?"]),
        ("[palette]", &["one of `file` and `colors`"]),
        ("[palette]\ncolors = []", &["from 1 to 256"]),
        ("[palette]\nfile = 'gone.gpl'", &[":2:8", "gone.gpl"]),
        ("[palette]\ncolors = ['red']\nramps = [[0, 1]]", &["ramps[0][1]", "from 0 to 0"]),
        ("[palette]\ncolors = ['red']\nramps = [['#fe0000']]", &["did you mean \"#ff0000\"?"]),
        ("[pinhole]", &["lacks `radius`"]),
        ("[pinhole]\nradius = 1\ncenter = { follow = 'x' }", &["pinhole.center", "no sprite"]),
        ("[[light]]\nfalloff = 'smoth'", &["did you mean `smooth`?"]),
        ("[[light]]\nfalloff = [[1, 1]]", &["is a list, but must be", "steps ="]),
        ("[[light]]\nfalloff.steps = [[0.6, 1], [0.4, 1]]", &["steps[1]", "inside out"]),
        ("[[light]]\nfalloff.steps = [[2, 1]]", &["steps[0][0]", "at most 1"]),
        ("[[light]]\nsnap = 0", &["snap", "above 0"]),
    ];
    for (text, parts) in cases {
        assert_refused(scene(text), parts);
    }
}

#[test]
fn global_illumination_darkens_the_default_ambient_and_has_limits() {
    let frame = frame_at(&scene("[gi]").unwrap(), 0.0);
    assert_eq!((frame.gi, frame.ambient), (Some(Gi::default()), Color::BLACK));
    let frame = frame_at(&scene("gi = { bounces = 3, resolution = 64, margin = 1 }").unwrap(), 0.0);
    assert_eq!(frame.gi, Some(Gi { bounces: 3, resolution: 64, margin: 1.0 }));
    assert_refused(scene("gi.bounces = 9"), &["gi.bounces", "is 9", "8"]);
    assert_refused(scene("gi.resolution = 0"), &["gi.resolution", "is 0"]);
    assert_refused(scene("gi.margin = 2"), &["gi.margin"]);
}

#[test]
fn sprites_and_layers_can_be_overlays_but_then_block_nothing() {
    let frame = frame_at(&scene("[[sprite]]\nsize = [1, 1]\noverlay = true").unwrap(), 0.0);
    assert!(frame.drawings[0].style().overlay);
    let text = tmx("", &layer("Hearts", "1,1,1,0,0,0,0,0,0,0,0,0"));
    let frame = frame_at(&map(&text, &["map.0.layers.Hearts.overlay=true"]).unwrap(), 0.0);
    assert!(frame.drawings[0].style().overlay);
    let both = scene("[[sprite]]\nsize = [1, 1]\noverlay = true\noccluder = true");
    assert_refused(both, &[":4:", "no part of the world"]);
}

#[test]
fn in_pixel_art_the_camera_and_the_sprite_that_it_follows_step_together() {
    let text = "
        pixel_art = true
        camera = { zoom = 4, center = { follow = 'eyes' } }
        sprite = [
          { name = 'hero', size = [7, 7], position = { keys = [[0, [0, 0]], [1, [25, -9]]] } },
          { name = 'eyes', size = [1, 1], position = { follow = 'hero', offset = [3, 1] } },
        ]";
    let (scene, mut frame) = (scene(text).unwrap(), Frame::default());
    for time in [0.0, 0.013, 0.31, 0.77] {
        let camera = scene.fill(time, &mut frame);
        let Drawing::Sprite(hero) = frame.drawings[0] else { unreachable!() };
        assert_eq!(hero.position, (vec2(25.0, -9.0) * time as f32).round());
        assert_eq!(camera.center - hero.position, vec2(3.0, 1.0));
    }
}

#[test]
fn a_viewer_who_stands_still_sees_past_a_door_that_fades() {
    let text = "
        viewer = [{ position = [0, 0] }]
        [[sprite]]
        position = [20, -50]
        size = [4, 100]
        color = { keys = [[0, '#ffffffff'], [1, '#ffffff00'], [2, '#ffffffff']] }
        occluder = true";
    let mut scene = scene(text).unwrap();
    let levels = [0.25, 3.0].map(|time| {
        scene.play_to(time).unwrap();
        scene.fog_memory_mut().unwrap().level(vec2(60.0, 0.0))
    });
    assert_eq!(levels, [0.0, 1.0]);
}
