// What drawings emit and reflect, for global illumination. `paint.rs` does the same on the CPU.

// Linear colour, with straight alpha.
fn material_color(in: Varyings) -> vec4f {
    let texel = texture_color(in);
    let alpha = opacity(texel.a, in, 1.0);
    if has(LINEAR_BLENDING) || is_plain_color() {
        return vec4(quick_linear_from_srgb(texel.rgb) * in.color.rgb, alpha);
    }
    return vec4(quick_linear_from_srgb(texel.rgb * in.color.rgb), alpha);
}

fn over(value: vec3f, alpha: f32, in: Varyings) -> vec4f {
    return vec4(value * alpha, select(alpha, 0.0, uses(in.facts.x, ADDS)));
}

fn emission_with(in: Varyings, glow: vec3f) -> vec4f {
    let color = material_color(in);
    return over(min(color.rgb * bitcast<f32>(in.facts.w) + glow, vec3(BRIGHTEST)), color.a, in);
}

// Where an emissive map or an added picture is black, there is no emitter to stop a ray.
fn coverage_with(in: Varyings, glow: vec3f) -> vec4f {
    let color = material_color(in);
    let adds = uses(in.facts.x, ADDS);
    let body = select(vec3(1.0), min(color.rgb, vec3(1.0)), adds);
    let shares = max(glow, select(vec3(0.0), body, bitcast<f32>(in.facts.w) > 0.0));
    let share = max(shares.r, max(shares.g, shares.b)) * color.a;
    return vec4(vec3(share), select(color.a, share, adds));
}

@fragment
fn emission(in: Varyings) -> @location(0) vec4f {
    return emission_with(in, vec3(0.0));
}

@fragment
fn mapped_emission(in: SurfaceVaryings) -> @location(0) vec4f {
    return emission_with(plain(in), glow_of(in) * in.tilt_and_strengths.w);
}

@fragment
fn coverage(in: Varyings) -> @location(0) vec4f {
    return coverage_with(in, vec3(0.0));
}

@fragment
fn mapped_coverage(in: SurfaceVaryings) -> @location(0) vec4f {
    return coverage_with(plain(in), glow_of(in) * f32(in.tilt_and_strengths.w > 0.0));
}

@fragment
fn albedo(in: Varyings) -> @location(0) vec4f {
    let color = material_color(in);
    return over(min(color.rgb, vec3(1.0)), select(color.a, 0.0, uses(in.facts.x, ADDS)), in);
}
