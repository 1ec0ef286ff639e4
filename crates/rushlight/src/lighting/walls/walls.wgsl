// Spreads the light of the ground along a wall's side into the beams behind that side.

@group(0) @binding(0) var<uniform> view_size: vec4f;
@group(0) @binding(1) var beams: texture_2d<u32>;
@group(0) @binding(2) var ground_light: texture_2d<f32>;
@group(0) @binding(3) var ground_sight: texture_2d<f32>;
@group(0) @binding(4) var sight: texture_2d<f32>;

// `Beam` in `mod.rs` explains the fields.
struct Spread {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) start_and_along: vec4f,
    @location(1) @interpolate(flat) measures: vec4f,
    @location(2) @interpolate(flat) samples: vec4u,
}

@vertex
fn spread(in_quads: QuadVertex) -> Spread {
    let vertex = number_of(in_quads);
    let at = (vertex >> 2u) * 5u;
    let pair = read_floats(beams, at + ((vertex >> 1u) & 1u));
    let position = clip_from_pixel(select(pair.xy, pair.zw, (vertex & 1u) != 0u), view_size.xy);
    return Spread(position, read_floats(beams, at + 2u), read_floats(beams, at + 3u), read_words(beams, at + 4u));
}

// Under fog, a side's light shows no more clearly than that side is seen. `wall_sight` is how
// clearly the pixel is seen from any side.
fn light_of(sample: u32, wall_sight: f32) -> vec4f {
    let texel = ground_texel(sample);
    let light = textureLoad(ground_light, texel, 0);
    if !has(FOG) {
        return light;
    }
    let seen = textureLoad(ground_sight, texel, 0).r;
    return light * select(1.0, seen / wall_sight, seen < wall_sight);
}

@fragment
fn fade(in: Spread) -> @location(0) vec4f {
    let offset = in.position.xy - in.start_and_along.xy;
    let along = in.start_and_along.zw;
    let place = vec2(dot(offset, along), dot(offset, perp(along)));
    let run = clamp(place.x, 0.0, in.measures.x);
    let left = max(1.0 - distance(place, vec2(run, 0.0)) * in.measures.y, 0.0);

    // The two samples around the foot, of which the outermost lie at their limits.
    let limits = bitcast<vec2f>(in.samples.xy);
    let foot = clamp((run - in.measures.z) * in.measures.w, limits.x, limits.y);
    let before = max(floor(foot), limits.x);
    let share = (foot - before) / max(min(floor(foot) + 1.0, limits.y) - before, 1e-6);
    let samples = in.samples.z + min(u32(foot) + vec2(0u, 1u), vec2(in.samples.w));
    let wall_sight = textureLoad(sight, vec2i(in.position.xy), 0).r;
    let light = mix(light_of(samples.x, wall_sight), light_of(samples.y, wall_sight), share);
    return light * (left * left * (3.0 - 2.0 * left));
}
