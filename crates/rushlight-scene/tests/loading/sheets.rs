use rushlight_core::TexelRect;

use crate::support::{assert_near, assert_refused, frame_at, scene, sprites};

fn sheet(keys: &str) -> String {
    format!("[[sprite]]\nimage = 'sheet.png'\n{keys}")
}

#[test]
fn a_grid_plays_the_chosen_cells() {
    for (keys, expected) in [
        ("", "0123456701"),
        (", from = 3, to = 5, fps = 5", "3344553344"),
        (", frames = [7, 0, 2], loop = false", "7022222222"),
        (", to = 2, direction = 'ping-pong', loop = false", "0121000000"),
        (", frames = [6], direction = 'ping-pong'", "6666666666"),
    ] {
        let scene = scene(&sheet(&format!("animation = {{ grid = [16, 16]{keys} }}"))).unwrap();
        let cell = |tenth| {
            let min = sprites(&frame_at(&scene, f64::from(tenth) / 10.0))[0].rect.unwrap().min / 16;
            (min.y * 4 + min.x).to_string()
        };
        assert_eq!((0..10).map(cell).collect::<String>(), expected, "{keys}");
    }
}

#[test]
fn a_grid_lies_within_the_rect_margin_and_spacing() {
    let keys = "rect = [10, 4, 28, 28]\nanimation = { grid = [8, 6], margin = 1, spacing = 2 }";
    let text = sheet(keys) + "\norigin = 'bottom'\n[[billboard]]\nimage = 'sheet.png'\n" + keys;
    let scene = scene(&text).unwrap();
    for (time, x, y) in [(0.0, 11, 5), (0.3, 21, 13), (0.6, 11, 5), (-0.1, 21, 21)] {
        let (frame, cell) = (frame_at(&scene, time), Some(TexelRect::new(x, y, 8, 6)));
        assert_eq!(sprites(&frame)[0].rect, cell);
        assert_near(sprites(&frame)[0].origin, [4.0, 6.0]);
        assert_eq!(frame.world3d.unwrap().billboards[0].rect, cell);
    }
}

#[test]
fn bad_animations_are_refused() {
    for (keys, problem) in [
        ("tag = 'walk'", "tag` needs an Aseprite file"),
        ("animation = { fps = 3 }", "needs an `image` and a `grid`"),
        ("animation = { grid = [0, 8] }", "must be from [1, 1] to [64, 32]"),
        ("animation = { grid = [8, 8], margin = 4294967295 }", "grid` is [8, 8]"),
        ("animation = { grid = [16, 16], to = 8 }", "names frame 8, but the last is 7"),
        ("animation = { grid = [8, 8], from = 2, to = 1 }", "is before `from`"),
        ("animation = { grid = [8, 8], frames = [] }", "is empty"),
        ("animation = { grid = [8, 8], frames = [1], to = 1 }", "is given with"),
        ("animation = { grid = [8, 8], fps = 0 }", "fps` is 0"),
    ] {
        assert_refused(scene(&sheet(keys)), &["scene.toml:3", problem]);
    }
}
