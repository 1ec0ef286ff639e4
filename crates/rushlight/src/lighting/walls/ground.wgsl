// The samples at the foot of the walls. `ground.rs` explains them.

const SAMPLES_IN_A_ROW = 2048u;
const SAMPLES_IN_A_RUN = 8u;

struct GroundRun {
    start: vec2f,
    step: vec2f,
    limits: vec2f,
}

fn read_ground_run(runs: texture_2d<u32>, index: u32) -> GroundRun {
    let line = read_floats(runs, index * 2u);
    return GroundRun(line.xy, line.zw, read_floats(runs, index * 2u + 1u).xy);
}

// Where a sample's light is kept.
fn ground_texel(sample: u32) -> vec2u {
    return vec2(sample % SAMPLES_IN_A_ROW, sample / SAMPLES_IN_A_ROW);
}
