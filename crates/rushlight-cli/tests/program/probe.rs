use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SCENE: &str = "
ambient = { linear = [0.125, 0, 0] }
light = [{ position = [-5, -47], reach = 100 }]
occluder = [{ line = [[-900, 20], [900, 20]] }]
viewer = [{ position = { keys = [[0, [0, 0]], [1, [300, 0]]] }, reach = 50 }]
";

#[test]
fn light_and_sight_are_answered_with_no_gpu() {
    let sandbox = Sandbox::with_scene(SCENE);
    let outcome = sandbox.run_without_gpu("probe scene.toml -5,3 300,-1.5 --time 1 -5,30 --json");
    let expected = json!({ "points": [
        { "light": [0.6875, 0.5625, 0.5625], "sight": "remembered" },
        { "light": [0.125, 0.0, 0.0], "sight": "visible" },
        { "light": [0.125, 0.0, 0.0], "sight": "unexplored" },
    ]});
    assert_eq!(serde_json::from_str::<Value>(&outcome.succeeds().stdout).unwrap(), expected);

    let text = sandbox.run_without_gpu("probe scene.toml -5,3").succeeds().stdout;
    assert_eq!(text, "-5,3: light 0.6875 0.5625 0.5625, visible\n");
}

#[test]
fn a_bad_point_or_too_long_a_play_is_refused() {
    let sandbox = Sandbox::with_scene("[[viewer]]\nreach = { base = 9, flicker = 1, rate = 1 }");
    sandbox.run_without_gpu("probe scene.toml").fails(2, &["X,Y"]);
    sandbox.run_without_gpu("probe scene.toml 5").fails(2, &["comma"]);
    sandbox.run_without_gpu("probe scene.toml 5,nan").fails(2, &["number"]);
    sandbox.run_without_gpu("probe scene.toml 5,5 --time 1e9").fails(2, &["scene.toml", "3600"]);
}
