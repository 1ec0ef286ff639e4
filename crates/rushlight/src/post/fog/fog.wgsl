// Turns the scene into linear light and lays haze over it, where there is sight.

struct Settings {
    dither: Dither,
    features: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var veil: texture_2d<f32>;
@group(0) @binding(3) var haze_buffer: texture_2d<f32>;
@group(0) @binding(4) var dither_pattern: texture_2d<u32>;

fn features_at_run_time() -> u32 {
    return settings.features;
}

@fragment
fn fog(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    var color = sanitized(textureLoad(scene, pixel, 0));
    if has(SCENE_IS_ENCODED) {
        color = unpremultiplied(color, has(TRANSLUCENT));
        color = vec4(quick_linear_from_srgb(color.rgb), 1.0) * color.a;
    }
    if has(HAZE) {
        var haze = textureLoad(haze_buffer, pixel, 0).rgb;
        if has(DITHERS) {
            haze = dithered(haze, position.xy, settings.dither, dither_pattern);
        }
        haze *= select(1.0, textureLoad(veil, pixel, 0).r, has(FOG));
        color = vec4(min(color.rgb + haze, vec3(BRIGHTEST)), color.a);
    }
    return color;
}
