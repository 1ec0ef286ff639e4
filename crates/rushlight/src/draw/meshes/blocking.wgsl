// Passes that need only a surface's alpha.

// Into a shadow map, for a surface without holes and for one with them.
@fragment
fn cast_whole_shadow() {}

@fragment
fn cast_shadow(in: Varyings) {
    if base_color(in).a < in.finish.w {
        discard;
    }
}

// Blended over white, this leaves the share of light that gets through from a flare.
@fragment
fn hide_flare(in: Varyings) -> @location(0) vec4f {
    var alpha = 1.0;
    if has(CUTOUT | TRANSLUCENT) {
        alpha = base_color(in).a;
        alpha = select(alpha, f32(alpha >= in.finish.w), has(CUTOUT));
    }
    return vec4(vec3(0.0), select(0.0, alpha, -dot(in.world.xyz, viewpoint.backward) < viewpoint.limit));
}
