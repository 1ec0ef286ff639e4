// What the kernels share. A quadrant's rays go `forward`: its columns count cells that way, and
// its rows count cells across that.

struct Task {
    cells: vec2i,
    forward: vec2i,
    // As in `grid.rs`.
    window_middle: vec2f,
    window_reach: vec2f,
    // A plane holds the light times 1 + l · axis.
    axis: vec2f,
    fade: f32,
    level: u32,
    first_column: i32,
    first_slot: i32,
}

@group(0) @binding(0) var<uniform> task: Task;
@group(0) @binding(1) var output: texture_storage_2d<rgba16float, write>;

// Swaps (x, y) and (along, across).
fn turned(pair: vec2i, forward: vec2i) -> vec2i {
    return select(pair, pair.yx, forward.x == 0);
}

// Swaps a cell's place along the way forward and its column.
fn mirrored(place: vec2i, forward: vec2i) -> vec2i {
    return vec2(select(place.x, turned(task.cells, forward).x - 1 - place.x, forward.x + forward.y < 0), place.y);
}

// How much what lies at a texel counts, so that nothing pops in as the camera moves.
fn presence(texel: vec2i) -> f32 {
    let within = saturate((task.window_reach - abs(vec2f(texel) + 0.5 - task.window_middle)) / task.fade);
    return within.x * within.y;
}

// A ray is the radiance that it finds, and the share that it lets through from beyond.
fn joined(near: vec4f, far: vec4f) -> vec4f {
    return vec4(min(near.rgb + near.a * far.rgb, vec3(BRIGHTEST)), near.a * far.a);
}
