// Turns the scene into linear light and lays haze and fog over it.

struct Settings {
    ambient: vec4f,
    memory_from_pixel: vec4f,
    memory_origin: vec2f,
    remembered: f32,
    desaturate: f32,
    needs_light: f32,
    dither: Dither,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var sight_field: texture_2d<f32>;
@group(0) @binding(3) var light_field: texture_2d<f32>;
@group(0) @binding(4) var memory: texture_2d_array<f32>;
@group(0) @binding(5) var bilinear: sampler;
@group(0) @binding(6) var haze_field: texture_2d<f32>;
@group(0) @binding(7) var dither_pattern: texture_2d<u32>;

@fragment
fn veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    var color = sanitized(textureLoad(scene, pixel, 0));
    if has(SCENE_IS_ENCODED) {
        color = unpremultiplied(color, has(TRANSLUCENT));
        color = vec4(quick_linear_from_srgb(color.rgb), 1.0) * color.a;
    }
    if has(HAZE) {
        var haze = textureLoad(haze_field, pixel, 0).rgb;
        if has(DITHERS) {
            haze = dithered(haze, position.xy, settings.dither, dither_pattern);
        }
        color = vec4(min(color.rgb + haze, vec3(BRIGHTEST)), color.a);
    }
    if !has(FOG) {
        return color;
    }

    var seen = textureLoad(sight_field, pixel, 0).r;
    if has(NEEDS_LIGHT) {
        seen = sight_level(seen, settings.ambient.rgb + textureLoad(light_field, pixel, 0).rgb, settings.needs_light);
    }
    var recalled = 0.0;
    if has(MEMORY) {
        let place = settings.memory_from_pixel.xy * position.x + settings.memory_from_pixel.zw * position.y;
        let level = textureSampleLevel(memory, bilinear, place + settings.memory_origin, 0, 0.0).r;
        recalled = (1.0 - seen) * level * settings.remembered;
    }
    var faded = color.rgb;
    if has(DESATURATES) {
        faded = mix(faded, vec3(dot(faded, vec3(0.2126, 0.7152, 0.0722))), settings.desaturate);
    }
    var alpha = 1.0;
    if has(TRANSLUCENT) {
        // A host will blend this as the frame was blended, and should get the same dimming.
        let kept = vec3(seen + recalled);
        alpha -= select(kept, srgb_from_linear(kept), has(SCENE_IS_ENCODED)).r * (1.0 - color.a);
    }
    return vec4(color.rgb * seen + faded * recalled, alpha);
}
