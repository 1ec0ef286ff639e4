// Measures how much of each flare's probe is uncovered. A row of fragments shares one flare's pixels,
// and a second pass adds that row up.

const LANES = 16u;
// A larger probe is sampled at every second pixel or more.
const MOST_SAMPLES = 512.0;

// The first of the flares at hand, and their number.
@group(0) @binding(0) var<uniform> flares: vec4u;
@group(0) @binding(1) var probes: texture_2d<u32>;
// The share of light that gets through the nearer drawings.
@group(0) @binding(2) var let_through: texture_2d<f32>;
@group(0) @binding(3) var parts: texture_2d<u32>;

// One lane's part of the weighted sum over a box, and of the weights. Pixels count by how much of
// them is in the box, so that a moving probe changes smoothly.
fn sum_over(box: vec4f, lane: vec2u) -> vec2f {
    let stride = ceil((box.zw - box.xy) / MOST_SAMPLES);
    let first = floor(box.xy) + vec2f(lane) * stride;
    var sum = vec2(0.0);
    for (var y = first.y; y < box.w; y += stride.y * f32(LANES)) {
        for (var x = first.x; x < box.z; x += stride.x * f32(LANES)) {
            let inside = min(vec2(x, y) + stride, box.zw) - max(vec2(x, y), box.xy);
            sum += vec2(textureLoad(let_through, vec2i(vec2(x, y)), 0).r, 1.0) * inside.x * inside.y;
        }
    }
    return sum;
}

@fragment
fn sum_part(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let flare = flares.x + u32(position.y);
    let lane = vec2(u32(position.x) % LANES, u32(position.x) / LANES);
    let whole = sum_over(read_floats(probes, flare * 3u), lane);
    return bitcast<vec4u>(vec4(whole, sum_over(read_floats(probes, flare * 3u + 1u), lane)));
}

@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) u32 {
    let flare = u32(position.y) * FLARES_IN_A_ROW + u32(position.x);
    if flare - flares.x >= flares.y {
        discard;
    }
    var sum = vec4(0.0);
    for (var lane = 0u; lane < LANES * LANES; lane++) {
        sum += bitcast<vec4f>(textureLoad(parts, vec2(lane, flare - flares.x), 0));
    }
    let rules = read_floats(probes, flare * 3u + 2u);
    return bitcast<u32>(min(rules.x * sum.x / sum.y, 1.0) * mix(1.0, sum.z / sum.w, rules.y));
}
