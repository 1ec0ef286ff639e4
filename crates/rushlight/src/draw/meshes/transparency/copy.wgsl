// Copies a picture, or a depth buffer's samples into the channels of one texel.

@group(0) @binding(0) var single: texture_2d<f32>;
@group(0) @binding(0) var multiple: texture_multisampled_2d<f32>;

@fragment
fn picture(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(single, vec2i(position.xy), 0);
}

@fragment
fn from_single(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(single, vec2i(position.xy), 0).rrrr;
}

@fragment
fn from_multiple(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    return vec4(textureLoad(multiple, pixel, 0).r, textureLoad(multiple, pixel, 1).r, textureLoad(multiple, pixel, 2).r, textureLoad(multiple, pixel, 3).r);
}
