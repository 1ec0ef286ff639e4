//! The commands that print.

use std::io;

use serde_json::Value;

use crate::sandbox::{Outcome, Sandbox};

const LIT: &str = "
size = [64, 48]
sprite = [{ size = [64, 48] }]
occluder = [{ circle = [30, 20, 5] }]
light = [{ position = { base = [10, 10], orbit = 3, period = 1 }, radius = 2 }, { reach = 20 }]
";

#[test]
fn check_sums_a_scene_up_with_no_gpu() {
    let outcome = Sandbox::with_scene(LIT).run_without_gpu("check scene.toml").succeeds();
    assert_eq!(outcome.stdout, "scene.toml is valid: 64x48, 1 sprite, 2 lights, 1 occluder\n");
}

#[test]
fn bench_reports_times_and_counts() {
    let sandbox = Sandbox::with_scene(LIT);
    let json = sandbox.run("bench scene.toml --frames 4 --size 40x30 --json").succeeds().stdout;
    let report: Value = serde_json::from_str(&json).unwrap();
    let number = |key: &str| report[key].as_f64().unwrap();
    assert_eq!((number("frames"), &report["size"]), (4.0, &vec![40, 30].into()));
    assert!(["scene_ms", "cpu_ms", "median_ms", "p99_ms"].map(number).is_sorted(), "{json}");
    for key in ["passes", "draws", "vertices", "uploaded_bytes"] {
        assert!(number(key) > 0.0, "{json}");
    }
    assert_eq!(number("created_resources"), 0.0);

    let adapter = report["adapter"].as_str().unwrap();
    assert!(sandbox.run("adapter").succeeds().stdout.starts_with(adapter));
    let text = sandbox.run("bench scene.toml --frames 1").succeeds().stdout;
    assert!([adapter, "Median", "99th", "CPU"].iter().all(|word| text.contains(word)), "{text}");
}

#[test]
fn schema_is_json_that_knows_the_scenes_tables() {
    let json = Sandbox::with_scene("").run_without_gpu("schema").succeeds().stdout;
    let schema: Value = serde_json::from_str(&json).unwrap();
    for table in ["camera", "map", "sprite", "occluder", "light"] {
        assert!(schema["properties"][table].is_object(), "no {table}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::with_scene("").run(&format!("completions {shell}")).succeeds().stdout;
        assert!(script.contains("render") && script.contains("fps"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let sandbox = Sandbox::with_scene(LIT);
    for arguments in ["schema", "completions bash", "check scene.toml", "--help"] {
        let (_, writer) = io::pipe().unwrap();
        let outcome = Outcome::of(sandbox.command(arguments).stdout(writer)).succeeds();
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn an_answer_that_lacks_what_was_likely_meant_comes_with_a_warning() {
    for (command, scene, words) in [
        ("probe scene.toml 0,0", "[[mesh]]\nshape = 'cube'\n[[light3d]]", "3D lights"),
        ("bake occluders scene.toml -o a.json", "", "no outline"),
    ] {
        assert!(Sandbox::with_scene(scene).run(command).succeeds().stderr.contains(words));
        assert_eq!(Sandbox::with_scene(LIT).run(command).succeeds().stderr, "");
    }
}
