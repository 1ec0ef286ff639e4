//! The user's own WGSL, right and wrong.

use rushlight::*;

use crate::stage::*;

fn pass(wgsl: &str) -> CustomPass {
    CustomPass { name: "mine.wgsl".into(), wgsl: wgsl.into(), values: [0.0; 8] }
}

pub fn returning(color: &str) -> CustomPass {
    pass(&format!("fn effect(pixel: vec2f) -> vec4f {{ return {color}; }}"))
}

fn gradient() -> Stage {
    let mut stage = Stage::empty(256, 3);
    let image = stage.image(256, 3, |x, y| [x as u8, 255 - x as u8, y as u8 * 99, 255]);
    stage.frame.draw(Sprite::new(image, Vec2::ZERO));
    stage
}

#[test]
fn a_pass_that_changes_nothing_keeps_every_byte() {
    let mut stage = gradient();
    let plain = stage.render();
    stage.frame.custom_passes.push(returning("picture(pixel)"));
    assert_eq!(greatest_difference(&stage.render(), &plain), 0);
    stage.frame.custom_passes[0] = returning("picture_nearest(picture_size() - pixel)");
    let turned = stage.render();
    assert!(pixels(stage.size).all(|(x, y)| turned.at(x, y) == plain.at(255 - x, 2 - y)));
}

#[test]
fn passes_run_in_order_on_linear_light_after_bloom_and_before_exposure() {
    let mut stage = Stage::dark(8, 8);
    stage.frame.ambient = Color::linear(3.0, 3.0, 3.0);
    stage.frame.bloom = Some(Bloom { strength: 0.5, ..Bloom::default() });
    stage.frame.custom_passes =
        vec![returning("picture(pixel) - 1.0"), returning("picture(pixel) * picture(pixel)")];
    stage.frame.output.exposure = 0.05;
    assert_near(stage.render().at(4, 4), grey(9.0 * 0.05), 1);
}

#[test]
fn values_and_time_change_with_no_new_resource() {
    let mut stage = Stage::empty(4, 4);
    stage
        .frame
        .custom_passes
        .push(returning("vec4(pass_value(0), pass_value(7), frame_time(), 1)"));
    let mut gpu = gpu();
    for step in 0..4_u8 {
        let value = f32::from(step);
        stage.frame.time = f64::from(step) / 2.0;
        stage.frame.custom_passes[0].values = [value, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, value * 2.0];
        let light = gpu.render_linear(&stage.assets, &stage.frame, &stage.camera, stage.size);
        assert_eq!(light.unwrap().at(1, 1), [value, value * 2.0, value / 2.0, 1.0]);
    }
    let mut created = |stage: &Stage| stage.stats_on(&mut gpu).created_resources;
    created(&stage);
    stage.frame.time = 99.0;
    assert_eq!(created(&stage), 0);

    // Only recent texts stay compiled.
    let mut compiled = |version: u32| {
        stage.frame.custom_passes[0] = returning(&format!("vec4f({version})"));
        created(&stage)
    };
    assert!((0..40).all(|version| compiled(version) == 1));
    assert_eq!([compiled(30), compiled(0)], [0, 1]);
}

#[test]
fn what_is_no_number_comes_out_finite() {
    let mut stage = Stage::empty(2, 2);
    stage.frame.custom_passes.push(returning("vec4(0, 1, -1, 1) / pass_value(0)"));
    assert_eq!(stage.render().at(0, 0), [0, 255, 0, 255]);
    assert!(stage.render_linear().at(0, 0).iter().all(|value| value.is_finite()));
}

#[test]
fn a_mistake_is_named_with_its_place_in_the_users_text() {
    const GOOD: &str = "fn effect(pixel: vec2f) -> vec4f { return picture(pixel); }";
    let beside_good = |line: &str| format!("{GOOD}\n{line}");
    let body = |line: &str| format!("// é\nfn effect(pixel: vec2f) -> vec4f {{\n{line}\n}}");
    let cases = [
        (body("  /* é */ return pixture(pixel);"), "3:18:", "pixture"),
        (body("  return vec4(1.0)"), "4:1:", "expected"),
        (body("  return picture(pixel).rgb;"), "3:10:", "`effect` must return vec4<f32>"),
        (body("  let a = 1;"), "2:1:", "on every path"),
        (body("  return picture(pixel) * pixel;"), "3:10:", "vec4<f32> and vec2<f32>"),
        (
            body("  return picture(vec2i(pixel));"),
            "3:",
            "argument 1 of `picture` must be vec2<f32>",
        ),
        (body("  return picture(1.0);"), "3:18:", ""),
        (body("  {"), "4:2:", "found the end of the text"),
        (body("  var a: array<f32, 9000000>; return vec4(a[0]);"), "", "the limit is"),
        (body("  workgroupBarrier(); return vec4(1.0);"), "", "stage"),
        (String::new(), "1:1:", "must define `fn effect(pixel: vec2f) -> vec4f`"),
        ("\nfn effect() -> vec4f { return vec4(1.0); }".into(), "2:1:", "must be `fn effect("),
        ("fn effect(pixel: vec2f) {}".into(), "1:1:", "must be `fn effect("),
        (beside_good("@group(0) @binding(5) var more: texture_2d<f32>;"), "2:", "no bindings"),
        (beside_good("@group(0) @binding(0) var<uniform> more: f32;"), "2:", "no bindings"),
        (beside_good("@fragment fn main() {}"), "2:11:", "`main` is an entry point"),
        (beside_good("override gain: f32;"), "2:", "`override`"),
        (beside_good("fn picture() {}"), "2:4:", "redefinition of `picture`"),
        (beside_good("fn whole_view() {}"), "2:4:", "redefinition"),
    ];
    let mut stage = gradient();
    let plain = stage.render();
    for (wgsl, place, cause) in cases {
        stage.frame.custom_passes = vec![pass(&wgsl)];
        let error = stage.try_render().unwrap_err();
        let message = error.to_string();
        println!("{message}");
        assert!(message.contains(&format!("mine.wgsl:{place}")), "{message}");
        assert!(error.is_bad_input() && message.contains(cause), "{message}");
        assert_eq!(check_custom_pass(&pass(&wgsl)).unwrap_err().to_string(), message);
    }
    stage.frame.custom_passes = vec![pass(GOOD); 33];
    assert!(stage.try_render().unwrap_err().to_string().contains("the limit is 32"));
    stage.frame.custom_passes.truncate(1);
    assert_eq!(stage.render(), plain);
}
