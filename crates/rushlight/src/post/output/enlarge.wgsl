// Enlarges finished pixel art by a whole number, or fits a picture to a host's stretched one.

struct Enlargement {
    shift: vec2f,
    scale: vec2f,
}

@group(0) @binding(0) var<uniform> settings: Enlargement;
@group(0) @binding(1) var art: texture_2d<f32>;

@fragment
fn enlarge(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // A pixel's centre is half a pixel from a block's border, so rounding cannot cross it.
    return textureLoad(art, vec2u((position.xy + settings.shift) * settings.scale), 0);
}
