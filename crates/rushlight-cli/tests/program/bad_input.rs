//! These run with no GPU, so status 2 also shows that the fault was found before one was sought.

use crate::sandbox::Sandbox;

const COMMANDS: [&str; 5] = [
    "check scene.toml",
    "probe scene.toml 0,0",
    "render scene.toml -o out.png",
    "render scene.toml -o out.gif --frames 60",
    "bench scene.toml",
];

#[track_caller]
fn every_command_refuses(sandbox: &Sandbox, words: &[&str]) {
    let before = sandbox.list(".");
    for command in COMMANDS {
        sandbox.run_without_gpu(command).fails(2, words);
    }
    assert_eq!(sandbox.list("."), before);
}

#[test]
fn a_typo_gets_its_line_and_the_nearest_key() {
    let sandbox = Sandbox::with_scene("[[light]]\nposition = [1, 2]\nintensty = 2\n");
    every_command_refuses(&sandbox, &["scene.toml:3", "intensty", "intensity"]);
}

#[test]
fn a_value_that_cannot_be_drawn_is_refused_by_its_key() {
    for (scene, key) in [
        ("[[light]]\nreach = nan", "reach"),
        ("[[light]]\nreach = -5", "reach"),
        ("[[sprite]]\nsize = [4, 4]\nposition = [inf, 0]", "position"),
        ("[camera]\nzoom = 0", "zoom"),
        ("[camera]\nzoom = { base = 1, sine = 0.5, period = 0 }", "period"),
        ("size = [0, 10]", "size"),
        ("size = [2000000, 2000000]", "size"),
        ("version = 99", "version"),
    ] {
        every_command_refuses(&Sandbox::with_scene(scene), &["scene.toml", key]);
    }
}

#[test]
fn a_bad_shader_gets_its_file_and_line() {
    let sandbox = Sandbox::with_scene("[[pass]]\nfile = \"tint.wgsl\"\n");
    let shader = "fn effect(pixel: vec2f) -> vec4f {\n    return picture(pixel);\n}";
    sandbox.write("tint.wgsl", shader);
    sandbox.run_without_gpu("check scene.toml").succeeds();
    sandbox.write("tint.wgsl", shader.replace("picture", "pictur"));
    every_command_refuses(&sandbox, &["tint.wgsl:2:", "pictur"]);
}

#[test]
fn a_missing_file_is_named() {
    let sandbox = Sandbox::with_scene("[[sprite]]\nimage = \"gone.png\"\n");
    every_command_refuses(&sandbox, &["gone.png"]);
    sandbox.run_without_gpu("render absent.toml -o out.png").fails(2, &["absent.toml"]);
}

#[test]
fn a_cut_off_file_is_named() {
    every_command_refuses(&Sandbox::with_scene("[[light]]\nposition = [1,"), &["scene.toml"]);

    let image = include_bytes!("../../../../examples/dungeon/tiles.png");
    let sandbox = Sandbox::with_scene("[[sprite]]\nimage = \"half.png\"\n");
    sandbox.write("half.png", &image[..image.len() / 2]);
    every_command_refuses(&sandbox, &["half.png"]);

    let map = include_bytes!("../../../../examples/dungeon/dungeon.tmx");
    let sandbox = Sandbox::with_scene("[[map]]\nfile = \"half.tmx\"\n");
    sandbox.write("half.tmx", &map[..map.len() / 2]);
    every_command_refuses(&sandbox, &["half.tmx"]);
}

#[test]
fn a_bad_option_is_named() {
    let sandbox = Sandbox::with_scene("");
    for (option, values) in [
        ("--time", &["nan", "inf", "1e300", "soon"][..]),
        ("--fps", &["0", "-30", "NaN", "1e-300"]),
        ("--frames", &["0", "-1", "1.5", "99999999999"]),
        ("--scale", &["0", "-2", "nan"]),
        ("--size", &["0x10", "640", "100000x100000", "4x4x4"]),
    ] {
        for value in values {
            let command = format!("render scene.toml -o ####.png {option} {value}");
            sandbox.run_without_gpu(&command).fails(2, &[option, value]);
        }
    }
    sandbox.run_without_gpu("bench scene.toml --frames 0").fails(2, &["--frames"]);
    sandbox.run_without_gpu("check scene.toml --set camera.zom=2").fails(2, &["zom", "zoom"]);
    sandbox.run_without_gpu("check scene.toml --set camera.zoom=0").fails(2, &["zoom"]);
}

#[test]
fn an_output_name_that_cannot_work_gets_the_way_out() {
    let sandbox = Sandbox::with_scene("");
    sandbox.run_without_gpu("render scene.toml -o out.jpg").fails(2, &["out.jpg", ".png"]);
    sandbox.run_without_gpu("render scene.toml -o out").fails(2, &[".png"]);
    sandbox.run_without_gpu("render scene.toml -o out.png --frames 2").fails(2, &["####"]);
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    let sandbox = Sandbox::with_scene("");
    for command in ["render scene.toml -o new/out.png", "bench scene.toml", "adapter"] {
        sandbox.run_without_gpu(command).fails(1, &["mesa-vulkan-drivers"]);
    }
    assert_eq!(sandbox.list("."), ["scene.toml"]);
}
