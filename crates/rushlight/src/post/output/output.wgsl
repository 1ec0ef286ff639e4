struct Settings {
    pinhole: Pinhole,
    halo: HaloMix,
    origin: vec2u,
    pattern_origin: vec2u,
    exposure: f32,
    exponent: f32,
    features: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy) - settings.origin;
    var color = scene_color(pixel);
    color = vec4(graded(color.rgb), color.a);
    var open = 1.0;
    if has(PINHOLE) {
        open = opening(pixel);
        color = through_pinhole(color, open);
    }
    if has(LINEAR_TARGET) {
        return vec4(color.rgb * premultiplier(color.a), color.a);
    }
    let in_pattern = pixel + settings.pattern_origin;
    if has(PALETTE) {
        let threshold = select(0.5, bayer(in_pattern), has(PALETTE_DITHER) && open > 0.0);
        // Anything between would mix a new colour when the picture is composited.
        let alpha = f32(color.a > threshold);
        color = vec4(palette_color(color.rgb, threshold) * premultiplier(alpha), alpha);
    } else {
        color = vec4(rounded(color.rgb * premultiplier(color.a), in_pattern), color.a);
    }
    if has(SRGB_TARGET) {
        return vec4(quick_linear_from_srgb(color.rgb), color.a);
    }
    return color;
}

fn premultiplier(alpha: f32) -> f32 {
    return select(alpha, 1.0, has(STRAIGHT_ALPHA));
}

// Encoded and between 0 and 1, unless the target is linear.
fn graded(color: vec3f) -> vec3f {
    if !has(GRADED) {
        return saturate(color);
    }
    var light = color * settings.exposure;
    if has(LINEAR_TARGET) {
        return min(light, vec3(BRIGHTEST));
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
    return quick_srgb_from_linear(light);
}

fn features_at_run_time() -> u32 {
    return settings.features;
}
