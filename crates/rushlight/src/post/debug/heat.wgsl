// Tints the art by the counts that `count.wgsl` left in the light's place.

// Each stands for four times the cost of the one before.
@group(0) @binding(0) var<uniform> colors: array<vec4f, 5>;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var counts: texture_2d<f32>;

@fragment
fn heat(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    let count = textureLoad(counts, pixel, 0).r;
    let level = min(log2(max(count, 1.0)) / 2.0, 4.0);
    let color = mix(colors[u32(level)].rgb, colors[u32(ceil(level))].rgb, fract(level));
    let art = saturate(dot(textureLoad(scene, pixel, 0).rgb, vec3(1.0)));
    return vec4(select(vec3(0.05 * art), color * (0.6 + 0.4 * art), count > 0.0), 1.0);
}
