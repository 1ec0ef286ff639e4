const SCENE_IS_ENCODED = 1u;
// Without this, the scene's encoded values are already the picture.
const GRADED = 2u;
const TRANSLUCENT = 4u;
const STRAIGHT_ALPHA = 8u;
const LINEAR_TARGET = 16u;
const SRGB_TARGET = 32u;
const EXPONENT = 64u;
const NEUTRAL = 128u;
const AGX = 256u;
const REINHARD = 512u;

struct Settings {
    origin: vec2u,
    pattern_origin: vec2u,
    exposure: f32,
    exponent: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var scene: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(quad_corner(vertex) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy) - settings.origin;
    let texel = textureLoad(scene, pixel, 0);
    var color = clamp(texel.rgb, vec3(0.0), vec3(BRIGHTEST));
    var alpha = 1.0;
    if has(TRANSLUCENT) {
        // Light added over nothing has no alpha of its own, so it gets the least that holds it.
        let peak = max(color.r, max(color.g, color.b));
        alpha = saturate(select(texel.a, peak, texel.a < min(peak, 1.0)));
        color /= max(alpha, 1e-6);
    }
    if has(GRADED) {
        color = graded(color);
    }
    let premultiplier = select(alpha, 1.0, has(STRAIGHT_ALPHA));
    if has(LINEAR_TARGET) {
        return vec4(min(color, vec3(BRIGHTEST)) * premultiplier, alpha);
    }
    color = rounded(saturate(color) * premultiplier, pixel + settings.pattern_origin);
    if has(SRGB_TARGET) {
        color = linear_from_srgb(color);
    }
    return vec4(color, alpha);
}

fn graded(color: vec3f) -> vec3f {
    var light = color;
    if has(SCENE_IS_ENCODED) {
        light = linear_from_srgb(light);
    }
    light *= settings.exposure;
    if has(LINEAR_TARGET) {
        return light;
    }
    if has(NEUTRAL) {
        light = neutral(light);
    } else if has(AGX) {
        light = agx(light);
    } else if has(REINHARD) {
        light = reinhard(light);
    }
    light = saturate(light);
    if has(EXPONENT) {
        return select(pow(light, vec3(settings.exponent)), vec3(0.0), light <= vec3(0.0));
    }
    return srgb_from_linear(light);
}

// Rounds to a byte through noise, so that gradients do not band. The noise stays under half a
// step, less what half floats may have lost, so that an exact byte never moves.
fn rounded(color: vec3f, pixel: vec2u) -> vec3f {
    // Roberts' R2 sequence in 32-bit fixed point.
    let sequence = pixel.x * 3242174889u + pixel.y * 2447445414u;
    let noise = f32(sequence >> 16u) * (1.0 / 32768.0) - 1.0;
    return round(color * 255.0 + noise * (0.48 - 0.27 * color)) * (1.0 / 255.0);
}
