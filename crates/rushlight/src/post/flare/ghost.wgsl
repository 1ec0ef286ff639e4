// Adds each flare's glow and ghosts to the scene, at the strength that its probe measured.

const IMAGE = 5u;

@group(0) @binding(0) var<uniform> view_size: vec4f;
@group(0) @binding(1) var ghosts: texture_2d<u32>;
@group(0) @binding(2) var strengths: texture_2d<u32>;
@group(0) @binding(3) var bilinear: sampler;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;

struct Ghost {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
    // The image's corner, size and layer, then the shape.
    @location(2) @interpolate(flat) look: vec4u,
}

@vertex
fn place_ghost(in_quads: QuadVertex) -> Ghost {
    let vertex = number_of(in_quads);
    let at = (vertex >> 2u) * 4u;
    let axes = read_floats(ghosts, at);
    let owner = read_words(ghosts, at + 1u);
    let strength = bitcast<f32>(textureLoad(strengths, texel_of(owner.z), 0).r);
    // A hidden flare's quads collapse, and cost no fill.
    let place = (quad_corner(vertex) * 2.0 - 1.0) * f32(strength > 0.0);
    let pixel = bitcast<vec2f>(owner.xy) + axes.xy * place.x + axes.zw * place.y;
    let color = read_floats(ghosts, at + 2u).rgb * strength;
    return Ghost(clip_from_pixel(pixel, view_size.xy), place, color, read_words(ghosts, at + 3u));
}

@fragment
fn shine(ghost: Ghost) -> @location(0) vec4f {
    var light = shape_at(ghost.look.w, ghost.place);
    if has(1u << IMAGE) && ghost.look.w == IMAGE {
        light = linear_from_premultiplied(sample_patch(atlas, bilinear, ghost.look.xyz, ghost.place));
    }
    return vec4(min(light * ghost.color, vec3(BRIGHTEST)), 0.0);
}
