const SAMPLES_IN_A_ROW = 2048u;

@group(0) @binding(0) var<uniform> view_size: vec2f;
@group(0) @binding(1) var masks: texture_2d<u32>;
@group(0) @binding(2) var sides: texture_2d<u32>;
@group(0) @binding(3) var ground_light: texture_2d<f32>;

@vertex
fn mask(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let pair = read_floats(masks, vertex >> 1u);
    return clip_from_pixel(select(pair.xy, pair.zw, (vertex & 1u) != 0u), view_size);
}

@fragment
fn nothing() -> @location(0) vec4f {
    return vec4(0.0);
}

struct Spread {
    @builtin(position) position: vec4f,
    // Along the side and across it, in depths.
    @location(0) place: vec2f,
    // The side's length in depths, the samples to a depth, and the sample at its start.
    @location(1) @interpolate(flat) measures: vec3f,
    @location(2) @interpolate(flat) samples: vec2u,
}

// A box around all that lies within the depth of a side.
@vertex
fn spread(@builtin(vertex_index) vertex: u32) -> Spread {
    let at = (vertex >> 2u) * 3u;
    let line = read_floats(sides, at);
    let measures = read_floats(sides, at + 1u).xyz;
    let place = mix(vec2(-1.0), vec2(measures.x + 1.0, 1.0), quad_corner(vertex));
    let pixel = line.xy + line.zw * place.x + perp(line.zw) * place.y;
    return Spread(clip_from_pixel(pixel, view_size), place, measures, read_words(sides, at + 2u).xy);
}

@fragment
fn fade(spread: Spread) -> @location(0) vec4f {
    let foot = clamp(spread.place.x, 0.0, spread.measures.x);
    let left = max(1.0 - distance(spread.place, vec2(foot, 0.0)), 0.0);
    let sample = spread.samples.x + min(u32(max(foot * spread.measures.y + spread.measures.z, 0.0)), spread.samples.y - 1u);
    let light = textureLoad(ground_light, vec2(sample % SAMPLES_IN_A_ROW, sample / SAMPLES_IN_A_ROW), 0);
    return light * (left * left * (3.0 - 2.0 * left));
}
