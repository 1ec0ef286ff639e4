// What every shader shares.

override FEATURES: u32;

fn has(feature: u32) -> bool {
    return (active_features() & feature) != 0u;
}

// Half floats end at 65504, and infinity turns into NaN when it is blended.
const BRIGHTEST = 60000.0;

// A quarter turn, clockwise on screen.
fn perp(v: vec2f) -> vec2f {
    return vec2(-v.y, v.x);
}

fn clip_from_pixel(pixel: vec2f, view_size: vec2f) -> vec4f {
    return vec4((pixel / view_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

// What `Quads` gives a vertex shader.
struct QuadVertex {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) base: u32,
}

// Four times its quad's, plus its corner's.
fn number_of(vertex: QuadVertex) -> u32 {
    return vertex.base + vertex.index;
}

// Which corner of its quad a vertex is: (0, 0), (1, 0), (0, 1) or (1, 1).
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2(vertex & 1u, (vertex >> 1u) & 1u));
}

// For light of any strength. `quick_srgb.wgsl` has the way back.
fn srgb_from_linear(light: vec3f) -> vec3f {
    // The last digit keeps white from falling just short of 1, and then being rounded down.
    let curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.054999;
    return select(curve, light * 12.92, light <= vec3(0.0031308));
}

// A texel of a picture that has been blended, with nothing negative, infinite or NaN in it.
fn sanitized(texel: vec4f) -> vec4f {
    // `clamp` leaves NaN to the driver. As bits, it and what is negative lie beyond infinity.
    return select(vec4(0.0), min(texel, vec4(BRIGHTEST)), bitcast<vec4u>(texel) <= vec4(0x7f800000u));
}

// Light that was added over nothing has no alpha of its own, so it gets the least that holds it.
fn unpremultiplied(color: vec4f, is_translucent: bool) -> vec4f {
    if !is_translucent {
        return vec4(color.rgb, 1.0);
    }
    let alpha = saturate(max(max(color.r, color.g), max(color.b, color.a)));
    return vec4(color.rgb / max(alpha, 1e-6), alpha);
}

// The threshold of a pixel in an 8×8 Bayer matrix.
fn bayer(pixel: vec2u) -> f32 {
    let x = pixel.x ^ pixel.y;
    let y = pixel.y;
    let rank = ((x & 1u) << 5u) | ((y & 1u) << 4u) | ((x & 2u) << 2u) | ((y & 2u) << 1u) | ((x & 4u) >> 1u) | ((y & 4u) >> 2u);
    return (f32(rank) + 0.5) / 64.0;
}
