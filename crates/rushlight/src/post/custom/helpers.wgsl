// What a custom pass may call. It shares one namespace with the user's text, hence the prefixes.

struct RushlightSettings {
    values: array<vec4f, 2>,
    size: vec2f,
    time: f32,
}

@group(0) @binding(0) var<uniform> rushlight_settings: RushlightSettings;
@group(0) @binding(1) var rushlight_picture: texture_2d<f32>;
@group(0) @binding(2) var rushlight_bilinear: sampler;

fn picture(pixel: vec2f) -> vec4f {
    return textureSampleLevel(rushlight_picture, rushlight_bilinear, pixel / picture_size(), 0.0);
}

fn picture_nearest(pixel: vec2f) -> vec4f {
    return textureLoad(rushlight_picture, vec2i(clamp(pixel, vec2(0.5), picture_size() - 0.5)), 0);
}

fn picture_size() -> vec2f {
    return rushlight_settings.size;
}

fn frame_time() -> f32 {
    return rushlight_settings.time;
}

fn pass_value(index: i32) -> f32 {
    let place = clamp(index, 0, 7);
    return rushlight_settings.values[place / 4][place % 4];
}
