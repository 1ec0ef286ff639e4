// Turns the scene into linear light and lays haze and fog over it.

struct Settings {
    dither: Dither,
    desaturate: f32,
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
    var hazy = color.rgb;
    if has(HAZE) {
        var haze = textureLoad(haze_buffer, pixel, 0).rgb;
        if has(DITHERS) {
            haze = dithered(haze, position.xy, settings.dither, dither_pattern);
        }
        hazy = min(hazy + haze, vec3(BRIGHTEST));
    }
    if !has(FOG) {
        return vec4(hazy, color.a);
    }

    let shares = textureLoad(veil, pixel, 0).rg;
    var faded = color.rgb;
    if has(DESATURATES) {
        faded = mix(faded, vec3(dot(faded, vec3(0.2126, 0.7152, 0.0722))), settings.desaturate);
    }
    var alpha = 1.0;
    if has(TRANSLUCENT) {
        // A host will blend this as the frame was blended, and should get the same dimming.
        let kept = vec3(shares.r + shares.g);
        alpha -= select(kept, srgb_from_linear(kept), has(SCENE_IS_ENCODED)).r * (1.0 - color.a);
    }
    return vec4(hazy * shares.r + faded * shares.g, alpha);
}
