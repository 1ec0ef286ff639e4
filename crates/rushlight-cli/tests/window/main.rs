//! Drives the viewer's real window on an X server, and reads the pixels that it shows.

#![cfg(target_os = "linux")]

mod desktop;
mod session;

use std::{fs, process::Command};

use rushlight::{Rect, Vec2, vec2};

use self::{desktop::save_by_rename, session::Session};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const ERROR_BANNER: [u8; 3] = [96, 24, 28];
const QUESTION_BANNER: [u8; 3] = [84, 62, 20];

/// It is shown at twice its size, where the lit floor is a flat red disc 160 pixels wide.
const SCENE: &str = r#"# A floor and a lamp.
size = [640, 360]

[[sprite]]
name = "floor"
size = [640, 360]
color = "red"

[[light]]
position = { follow = "floor", offset = [200, 180] }   # by the door
reach = 40
falloff = { steps = [[1, 1]] }
"#;

fn is_as_wide_as(width: f32) -> impl Fn(Rect) -> bool {
    move |rect| rect.size().abs_diff_eq(Vec2::splat(width), 4.0)
}

fn open(text: &str) -> (Session, Rect) {
    let mut session = Session::new(text);
    session.open(1);
    let lamp = session.wait_for_color(RED, is_as_wide_as(160.0));
    (session, lamp)
}

#[test]
fn it_follows_saves_and_shows_a_broken_one_over_the_last_good_frame() {
    let (mut session, lamp) = open(SCENE);
    let scene = session.path("scene.toml");
    fs::write(&scene, SCENE.replace("red", "lime")).unwrap();
    session.wait_for_color(GREEN, |it| it == lamp);

    save_by_rename(&scene, SCENE.replace("reach", "raech"));
    session.wait_for_color(ERROR_BANNER, |_| true);
    session.wait_for_title("scene.toml (error) - rushlight");
    assert_eq!(session.desktop.find(GREEN), Some(lamp));

    // It names an image in a folder that is not there yet.
    let tiled =
        SCENE.replace("red", "white").replace("[[sprite]]", "[[sprite]]\nimage = 'art/a.png'");
    save_by_rename(&scene, tiled);
    fs::create_dir(session.path("art")).unwrap();
    for color in [BLUE, RED] {
        let draft = session.path("draft.png");
        image::RgbImage::from_pixel(1, 1, color.into()).save(&draft).unwrap();
        fs::rename(draft, session.path("art/a.png")).unwrap();
        session.wait_for_color(color, |it| it == lamp);
    }
    assert_eq!(session.desktop.find(ERROR_BANNER), None);
}

#[test]
fn a_dragged_light_is_saved_among_the_comments_and_is_there_on_reopening() {
    let (mut session, lamp) = open(SCENE);
    let moved = session.drag(RED, lamp.center(), vec2(300.0, -100.0));
    session.wait_for_title("scene.toml* - rushlight");
    assert_eq!(session.text(), SCENE);
    session.press("ctrl+z");
    session.wait_for_color(RED, |it| it.center().distance(lamp.center()) < 3.0);
    session.wait_for_title("scene.toml - rushlight");
    session.press("ctrl+y");
    session.wait_for_title("scene.toml* - rushlight");

    session.press("ctrl+s");
    session.wait_for_title("scene.toml - rushlight");
    assert_eq!(session.text(), SCENE.replace("[200, 180]", "[350, 130]"));
    session.press("ctrl+q");
    session.wait_for_exit();
    session.open(1);
    session.wait_for_color(RED, |it| it.center().distance(moved.center()) < 3.0);
}

#[test]
fn it_asks_before_it_drops_edits_or_overwrites_a_change_from_outside() {
    let (mut session, lamp) = open(SCENE);
    session.drag(RED, lamp.center(), vec2(100.0, 0.0));
    let theirs = SCENE.replace("red", "blue");
    save_by_rename(&session.path("scene.toml"), &theirs);
    session.wait_for_color(QUESTION_BANNER, |_| true);
    for keys in ["ctrl+s", "ctrl+q"] {
        session.press(keys);
        // A dialog dims all that lies behind it.
        session.wait("a dialog", |it| it.desktop.find(QUESTION_BANNER).is_none().then_some(()));
        session.press("Escape");
        session.wait_for_color(RED, is_as_wide_as(160.0));
    }
    assert_eq!(session.text(), theirs);
}

#[test]
fn a_destroyed_device_costs_no_edit_no_view_and_no_fog_memory() {
    let fog = "[fog]\nremembered = 1\n[[viewer]]\nposition = 'pointer'\nreach = 90\n";
    // Fog remembers art and not light, so what is red here is a rug under the lamp.
    let rug = "[[sprite]]\nposition = [160, 140]\nsize = [80, 80]\ncolor = 'red'\n";
    let mut session = Session::new(&format!("{}{rug}{fog}", SCENE.replace("red", "black")));
    session.open(1);
    session.mouse(vec2(400.0, 400.0), "");
    let lamp = session.wait_for_color(RED, is_as_wide_as(160.0));
    session.mouse(lamp.center(), "mousedown 1");
    session.mouse(lamp.center() + vec2(40.0, 20.0), "");
    session.wait_for_title("scene.toml* - rushlight");
    session.mouse(lamp.center() + vec2(40.0, 20.0), "mouseup 1");
    session.press("ctrl+z");
    session.wait_for_title("scene.toml - rushlight");
    session.press("ctrl+y");
    session.wait_for_title("scene.toml* - rushlight");
    // This pans, and leaves the viewer so far off that only memory shows the rug.
    let rug = session.drag(RED, vec2(1100.0, 200.0), vec2(-60.0, 50.0));

    let window = session.on_window("getwindowgeometry").unwrap();
    session.press("ctrl+shift+r");
    session.wait("a new window", |it| it.on_window("getwindowgeometry").filter(|it| *it != window));
    session.wait_for_title("scene.toml* - rushlight");
    session.wait_for_color(RED, |it| it == rug);
    session.press("ctrl+s");
    session.wait_for_title("scene.toml - rushlight");
    assert!(session.text().contains("offset = [220, 190]"), "{}", session.text());
}

#[test]
fn it_is_drawn_in_real_pixels_at_double_density_and_after_a_resize() {
    let mut session = Session::new(SCENE);
    session.open(2);
    // The inspector takes 660 pixels, which leaves room for the scene at one and two times its size.
    for (size, width) in [("1300 880", 80.0), ("1940 880", 160.0)] {
        session.on_window(&format!("windowsize %1 {size}")).unwrap();
        session.wait_for_color(RED, is_as_wide_as(width));
    }
    let lamp = session.desktop.find(RED).unwrap();
    session.drag(RED, lamp.center(), vec2(100.0, 40.0));
    session.press("ctrl+s");
    session.wait("the save", |it| it.text().contains("offset = [250, 200]").then_some(()));
}

#[test]
fn an_export_is_what_render_writes_with_the_unsaved_edits() {
    let (mut session, lamp) = open(SCENE);
    session.drag(RED, lamp.center(), vec2(100.0, 0.0));
    session.press("ctrl+e");
    session.wait("a dialog", |it| it.desktop.find(RED).is_none().then_some(()));
    session.press("Return");
    let exported = session.wait("the picture", |it| fs::read(it.path("scene.png")).ok());

    let mut render = Command::new(env!("CARGO_BIN_EXE_rushlight"));
    render.arg("render").arg(session.path("scene.toml")).arg("-o").arg(session.path("same.png"));
    assert!(render.args(["--set", "light.0.position=[250, 180]"]).status().unwrap().success());
    assert!(exported == fs::read(session.path("same.png")).unwrap());
}

#[test]
fn bad_input_and_a_missing_display_are_told_apart() {
    for (text, status, words) in [("raech = 1", 2, "scene.toml:1"), ("", 1, "rushlight render")] {
        let session = Session::new(text);
        let mut viewer =
            session.desktop.viewer(env!("CARGO_BIN_EXE_rushlight"), &session.path("scene.toml"));
        let output = viewer.env_remove("DISPLAY").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(words), "{message}");
        assert!(!message.contains(".rs:"), "{message}");
    }
}
