// Rounds light to a few levels through a pattern that `mod.rs` made.

struct Dither {
    dots_from_pixel: vec4f,
    first_dot: vec2f,
    size: vec2f,
    steps: f32,
}

fn dithered(light: vec3f, pixel: vec2f, dither: Dither, pattern: texture_2d<u32>) -> vec3f {
    let peak = max(abs(light.r), max(abs(light.g), abs(light.b)));
    let rounded = u32(min(peak, 1.0) * dither.steps * 256.0 + 0.5);
    let level = rounded & 255u;

    // A pixel centre on a border between dots takes the later one, whatever the rounding.
    let place = floor(dither.dots_from_pixel.xy * pixel.x + dither.dots_from_pixel.zw * pixel.y + dither.first_dot + 1e-3);
    let wrapped = place - dither.size * floor((place + 0.5) / dither.size);
    let word = read_word(pattern, u32(wrapped.y * dither.size.x + wrapped.x) * 8u + (level >> 5u));
    let step = (rounded >> 8u) + ((word >> (level & 31u)) & 1u);
    return light * (f32(step) / (dither.steps * max(peak, 1e-6)));
}
