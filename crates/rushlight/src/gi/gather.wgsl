// Sums each probe's quadrants into one plane of light, and evens that out.

@group(0) @binding(2) var input: texture_2d<f32>;
@group(0) @binding(3) var straight_links: texture_2d<f32>;
@group(0) @binding(4) var emitters_for_x: texture_2d<f32>;
@group(0) @binding(5) var emitters_for_y: texture_2d<f32>;

// In the order of `QUADRANTS` in `solve.rs`.
fn quadrant(cell: vec2i, index: i32, forward: vec2i) -> vec3f {
    let place = mirrored(turned(cell, forward), forward);
    let cone = textureLoad(input, vec2(place.y, index * task.first_slot + place.x), 0);
    let sine = clamp(cone.a / max(dot(cone.rgb, vec3(1.0 / 3.0)), 1e-9), -0.75, 0.75);
    let toward = vec2f(forward) * sqrt(1.0 - sine * sine) + vec2f(abs(forward.yx)) * sine;
    return cone.rgb * (1.0 + dot(toward, task.axis));
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if cell.x >= task.cells.x {
        return;
    }
    let across = quadrant(cell, 0, vec2(1, 0)) + quadrant(cell, 1, vec2(-1, 0));
    var light = (across + quadrant(cell, 2, vec2(0, 1)) + quadrant(cell, 3, vec2(0, -1))) / 4.0;
    if has(EMITTERS) {
        // On an emitter its radiance counts half, as at its rim, so the light has no step there.
        let own = (textureLoad(emitters_for_x, cell * TEXELS, 0) + textureLoad(emitters_for_y, cell * TEXELS, 0)) / 2.0;
        light = light * (1.0 - own.a) + own.rgb / 2.0;
    }
    textureStore(output, cell, vec4(min(light, vec3(BRIGHTEST)), 1.0));
}

// With a weight of 1, unless a barrier lies between.
fn neighbour(cell: vec2i, step: vec2i) -> vec4f {
    let met = straight_link(straight_links, cell * TEXELS, step) + straight_link(straight_links, cell * TEXELS + step, step);
    return select(vec4(0.0), textureLoad(input, clamp(cell + step, vec2(0), task.cells - 1), 0), met == 0.0);
}

// The cascades mix no black square of a chessboard with a white one. Half of each cancels that.
@compute @workgroup_size(64)
fn even_out(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if cell.x >= task.cells.x {
        return;
    }
    let own = textureLoad(input, cell, 0);
    let others = neighbour(cell, vec2(1, 0)) + neighbour(cell, vec2(-1, 0)) + neighbour(cell, vec2(0, 1)) + neighbour(cell, vec2(0, -1));
    textureStore(output, cell, select(own, (own + others / max(others.a, 1.0)) / 2.0, others.a > 0.0));
}
