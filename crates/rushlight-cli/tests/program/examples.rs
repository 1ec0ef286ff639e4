//! The scenes in the repository's `examples` folder.

use crate::sandbox::{Outcome, Sandbox};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

#[test]
fn each_example_has_no_warning_and_shows_light_and_shadow() {
    let sandbox = Sandbox::with_scene("");
    for example in ["dungeon/dungeon.toml", "shapes.toml"] {
        let mut render = sandbox.command("render -o out.png");
        let outcome = Outcome::of(render.arg(format!("{EXAMPLES}/{example}"))).succeeds();
        assert_eq!(outcome.stderr, "");

        let pixels = sandbox.png("out.png").pixels;
        let mut levels: Vec<u8> = pixels.iter().map(|&[r, g, b, _]| r.max(g).max(b)).collect();
        levels.sort_unstable();
        let (dark, bright) = (levels[levels.len() / 20], levels[levels.len() * 19 / 20]);
        assert!(dark < 70 && bright > 130, "{example} spans only {dark} to {bright}");
    }
}

#[test]
fn check_warns_of_a_light_that_is_buried_in_a_wall() {
    let map = format!("{EXAMPLES}/dungeon/dungeon.tmx");
    let sandbox = Sandbox::with_scene(&format!(
        "map = [{{ file = {map:?}, occluders = [\"Walls\"] }}]\n\
         light = [{{ position = [280, 24] }}]"
    ));
    let outcome = sandbox.run_without_gpu("check scene.toml").succeeds();
    assert!(outcome.stderr.starts_with("warning: "), "{outcome:?}");
    assert!(outcome.stdout.ends_with("1 warning\n"), "{outcome:?}");
}
