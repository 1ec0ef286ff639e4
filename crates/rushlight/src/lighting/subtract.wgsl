// Hands the light buffer of subtracting lights to the blender.

@group(0) @binding(0) var taken: texture_2d<f32>;

@fragment
fn subtract(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4(textureLoad(taken, vec2i(position.xy), 0).rgb, 0.0);
}
