// Depth peeling (Everitt 2001): each pass keeps the nearest surface behind that of the last.

// While peeling, the last layer's depth. While stacking, the colour to be stacked.
@group(3) @binding(1) var earlier: texture_2d<f32>;

@fragment
fn peel(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = premultiplied(shade(in, is_front));
    let is_peeled = viewpoint.limit > 0.0 && in.position.z >= textureLoad(earlier, vec2i(in.position.xy), 0).r;
    // A layer has one sample, so at an opaque edge it counts by the share that lies behind it.
    let shown = dot(vec4f(is_in_front(in.position, in.position.zzzz)), vec4(0.25));
    if is_peeled || shown == 0.0 || color.a == 0.0 {
        discard;
    }
    return color * shown;
}

@fragment
fn stack(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(earlier, vec2i(position.xy), 0);
}
