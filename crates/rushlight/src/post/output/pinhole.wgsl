struct Pinhole {
    // As the target holds it, with straight alpha.
    color: vec4f,
    center: vec2f,
    radius: f32,
}

// How much of a pixel the pinhole leaves open. A soft edge lies wholly inside the circle.
fn opening(pixel: vec2u) -> f32 {
    let depth = settings.pinhole.radius - distance(vec2f(pixel) + 0.5, settings.pinhole.center);
    return select(saturate(depth), f32(depth > 0.0), has(HARD_EDGE));
}

// All with straight alpha.
fn through_pinhole(color: vec4f, open: f32) -> vec4f {
    let cover = settings.pinhole.color;
    let alpha = mix(cover.a, color.a, open);
    let shown = select(open * color.a / max(alpha, 1e-6), 1.0, open == 1.0);
    return vec4(cover.rgb * (1.0 - shown) + color.rgb * shown, alpha);
}
