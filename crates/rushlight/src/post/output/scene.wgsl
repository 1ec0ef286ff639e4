// Reads the scene and adds its bloom.

struct HaloMix {
    uv_from_pixel: vec2f,
    scene_share: f32,
    strength: f32,
}

@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var halo: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

// With straight alpha. It is linear light if GRADED.
fn scene_color(pixel: vec2u) -> vec4f {
    var color = sanitized(textureLoad(scene, pixel, 0));
    // Bytes from such a scene are composited as they are, so the halo's alpha must suit them.
    let blooms_encoded = has(TRANSLUCENT) && has(SCENE_IS_ENCODED) && !has(LINEAR_TARGET);
    if has(BLOOM) && blooms_encoded {
        color = vec4(srgb_from_linear(bloomed(quick_linear_from_srgb(color.rgb), pixel)), color.a);
    }
    color = unpremultiplied(color, has(TRANSLUCENT));
    if has(GRADED) && has(SCENE_IS_ENCODED) {
        color = vec4(quick_linear_from_srgb(color.rgb), color.a);
    }
    if has(BLOOM) && !blooms_encoded {
        color = unpremultiplied(vec4(bloomed(color.rgb * color.a, pixel), color.a), has(TRANSLUCENT));
    }
    return color;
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
