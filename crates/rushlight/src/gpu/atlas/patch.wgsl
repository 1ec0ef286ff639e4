// Samples a `Patch` (its corner, its size and its layer) from -1 to 1 both ways. Premultiplied.
fn sample_patch(atlas: texture_2d_array<f32>, bilinear: sampler, words: vec3u, place: vec2f) -> vec4f {
    let size = vec2f(halves(words.y));
    let texel = vec2f(halves(words.x)) + clamp((place * 0.5 + 0.5) * size, vec2(0.5), size - 0.5);
    return textureSampleLevel(atlas, bilinear, texel / vec2f(textureDimensions(atlas)), words.z, 0.0);
}
