// What every shader shares.

override FEATURES: u32;

fn has(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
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

// Which corner of its quad a vertex is: (0, 0), (1, 0), (0, 1) or (1, 1).
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2(vertex & 1u, (vertex >> 1u) & 1u));
}

fn linear_from_srgb(encoded: vec3f) -> vec3f {
    let curve = pow((encoded + 0.055) * (1.0 / 1.055), vec3(2.4));
    return select(curve, encoded * (1.0 / 12.92), encoded <= vec3(0.04045));
}

fn srgb_from_linear(light: vec3f) -> vec3f {
    // The last digit keeps white from falling just short of 1, and then being rounded down.
    let curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.054999;
    return select(curve, light * 12.92, light <= vec3(0.0031308));
}

// The threshold of a pixel in an 8×8 Bayer matrix.
fn bayer(pixel: vec2u) -> f32 {
    let x = pixel.x ^ pixel.y;
    let y = pixel.y;
    let rank = ((x & 1u) << 5u) | ((y & 1u) << 4u) | ((x & 2u) << 2u) | ((y & 2u) << 1u) | ((x & 4u) >> 1u) | ((y & 4u) >> 2u);
    return (f32(rank) + 0.5) / 64.0;
}
