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
    // Along the side and across it, in depths. Then the side's length, and samples to a depth.
    @location(0) place: vec4f,
    @location(1) @interpolate(flat) samples: vec2u,
}

// A box around all that lies within the depth of a side.
@vertex
fn spread(@builtin(vertex_index) vertex: u32) -> Spread {
    let ends = read_floats(sides, (vertex >> 2u) * 2u);
    let side = read_words(sides, (vertex >> 2u) * 2u + 1u);
    let depth = bitcast<f32>(side.x);
    let span = distance(ends.xy, ends.zw) / depth;
    let along = (ends.zw - ends.xy) / span;
    let place = mix(vec2(-1.0), vec2(span + 1.0, 1.0), quad_corner(vertex));
    let pixel = ends.xy + along * place.x + perp(along) * place.y;
    return Spread(clip_from_pixel(pixel, view_size), vec4(place, span, f32(side.z) / span), side.yz);
}

@fragment
fn fade(spread: Spread) -> @location(0) vec4f {
    let foot = clamp(spread.place.x, 0.0, spread.place.z);
    let left = max(1.0 - distance(spread.place.xy, vec2(foot, 0.0)), 0.0);
    let sample = spread.samples.x + min(u32(foot * spread.place.w), spread.samples.y - 1u);
    let light = textureLoad(ground_light, vec2(sample % SAMPLES_IN_A_ROW, sample / SAMPLES_IN_A_ROW), 0);
    return light * (left * left * (3.0 - 2.0 * left));
}
