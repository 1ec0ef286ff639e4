// Transparent passes test depth themselves, against a copy of the opaque depth's four samples.

// Depths this close, as a ratio, count as one plane.
const COPLANAR = 2e-5;

@group(3) @binding(0) var opaque_depths: texture_2d<f32>;

// For each sample, whether a depth there is in front of what is opaque.
fn is_in_front(position: vec4f, depths: vec4f) -> vec4<bool> {
    // Where nothing is opaque, the copy is a single texel of zeros.
    let pixel = min(vec2u(position.xy), textureDimensions(opaque_depths) - 1u);
    return depths * (1.0 + COPLANAR) >= textureLoad(opaque_depths, pixel, 0);
}
