// Reads the scene and adds its bloom.

struct HaloMix {
    uv_from_pixel: vec2f,
    scene_share: f32,
    strength: f32,
}

@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var halo: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

const INFINITY_BITS = 0x7f800000u;

// With straight alpha. It is linear light if GRADED.
fn scene_color(pixel: vec2u) -> vec4f {
    let texel = textureLoad(scene, pixel, 0);
    // `clamp` leaves NaN to the driver. As bits, it and what is negative lie beyond infinity.
    let is_light = bitcast<vec4u>(texel) <= vec4(INFINITY_BITS);
    var color = select(vec4(0.0), min(texel, vec4(BRIGHTEST)), is_light);
    // Bytes from such a scene are composited as they are, so the halo's alpha must suit them.
    let blooms_encoded = has(TRANSLUCENT) && has(SCENE_IS_ENCODED) && !has(LINEAR_TARGET);
    if has(BLOOM) && blooms_encoded {
        color = vec4(srgb_from_linear(bloomed(quick_linear_from_srgb(color.rgb), pixel)), color.a);
    }
    color = straight(color);
    if has(GRADED) && has(SCENE_IS_ENCODED) {
        color = vec4(quick_linear_from_srgb(color.rgb), color.a);
    }
    if has(BLOOM) && !blooms_encoded {
        color = straight(vec4(bloomed(color.rgb * color.a, pixel), color.a));
    }
    return color;
}

fn straight(color: vec4f) -> vec4f {
    if !has(TRANSLUCENT) {
        return vec4(color.rgb, 1.0);
    }
    // Light added over nothing has no alpha of its own, so it gets the least that holds it.
    let alpha = saturate(max(max(color.r, color.g), max(color.b, color.a)));
    return vec4(color.rgb / max(alpha, 1e-6), alpha);
}

fn bloomed(light: vec3f, pixel: vec2u) -> vec3f {
    let uv = (vec2f(pixel) + 0.5) * settings.halo.uv_from_pixel;
    let blurred = textureSampleLevel(halo, bilinear, uv, 0.0).rgb;
    return min(light * settings.halo.scene_share + blurred * settings.halo.strength, vec3(BRIGHTEST));
}

// What custom passes read.
@fragment
fn linear_light(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = scene_color(vec2u(position.xy));
    return vec4(min(color.rgb, vec3(BRIGHTEST)) * color.a, color.a);
}
