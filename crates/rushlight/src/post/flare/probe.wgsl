// Measures how much of each flare's probe is uncovered. A workgroup takes one flare.

const LANES = 16u;
// A larger probe is sampled at every second pixel or more.
const MOST_SAMPLES = 512.0;

@group(0) @binding(0) var<uniform> first_flare: u32;
@group(0) @binding(1) var probes: texture_2d<u32>;
// The share of light that gets through the nearer drawings.
@group(0) @binding(2) var let_through: texture_2d<f32>;
@group(0) @binding(3) var strengths: texture_storage_2d<r32float, write>;

var<workgroup> sums: array<vec4f, LANES * LANES>;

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

@compute @workgroup_size(LANES, LANES)
fn probe(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    let flare = first_flare + id.x;
    let whole = read_floats(probes, flare * 3u);
    let center = read_floats(probes, flare * 3u + 1u);
    sums[lane.y * LANES + lane.x] = vec4(sum_over(whole, lane.xy), sum_over(center, lane.xy));
    workgroupBarrier();
    var row = vec4(0.0);
    if lane.x == 0u {
        for (var column = 0u; column < LANES; column++) {
            row += sums[lane.y * LANES + column];
        }
        sums[lane.y * LANES] = row;
    }
    workgroupBarrier();
    if all(lane.xy == vec2(0u)) {
        for (var other = 1u; other < LANES; other++) {
            row += sums[other * LANES];
        }
        let rules = read_floats(probes, flare * 3u + 2u);
        let strength = min(rules.x * row.x / row.y, 1.0) * mix(1.0, row.z / row.w, rules.y);
        textureStore(strengths, texel_of(flare), vec4(strength));
    }
}
