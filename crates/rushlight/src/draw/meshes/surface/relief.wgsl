// Normal and bump maps, as slopes along the surface (Mikkelsen's surface gradients). Slopes add
// up, and come from screen derivatives, so any projector works and no tangents are needed.

// The gradients of u and of v along a surface with this normal.
fn uv_gradients(in: Varyings, normal: vec3f, at: Footprint) -> mat2x3f {
    let steps = world_steps(in);
    let across = cross(steps[1], normal);
    let down = cross(normal, steps[0]);
    let area = dot(steps[0], across);
    let scale = select(0.0, 1.0 / area, abs(area) > 1e-30);
    return mat2x3(across * at.dx.x + down * at.dy.x, across * at.dx.y + down * at.dy.y) * scale;
}

fn normal_map_slope(in: Varyings, normal: vec3f, plane: u32) -> vec3f {
    let at = footprint(in, surface.maps[4], plane);
    let gradients = uv_gradients(in, normal, at);
    let tilt = value_at(at, surface.maps[4], false, normal_map, normal_sampler).xyz * 2.0 - 1.0;
    // v runs down the image, and green is up.
    let lean = normalized_or(gradients[0], vec3(0.0)) * tilt.x - normalized_or(gradients[1], vec3(0.0)) * tilt.y;
    return lean * (-surface.normal_strength / max(tilt.z, 0.01));
}

fn height_at(at: Footprint, offset: vec2f) -> f32 {
    return value_at(Footprint(at.uv + offset, at.dx, at.dy), surface.maps[5], false, bump_map, bump_sampler).r;
}

fn bump_slope(in: Varyings, normal: vec3f, plane: u32) -> vec3f {
    let at = footprint(in, surface.maps[5], plane);
    // A step of less than a texel would show the texels as facets.
    let texel = select(vec2(1.0 / 512.0), 1.0 / vec2f(textureDimensions(bump_map)), (surface.maps[5].value & IMAGES) != 0u);
    let step = max(max(abs(at.dx), abs(at.dy)), texel);
    let first = height_at(at, step * vec2(-0.5, -0.5));
    let rise = vec2(height_at(at, step * vec2(0.5, -0.5)), height_at(at, step * vec2(-0.5, 0.5))) - first;
    return uv_gradients(in, normal, at) * (rise / step * surface.bump_height);
}

fn with_relief(in: Varyings, normal: vec3f) -> vec3f {
    var slope = vec3(0.0);
    if has(NORMAL_MAP) {
        slope = normal_map_slope(in, normal, 0u);
        if has(TRIPLANAR) {
            slope = mat3x3(slope, normal_map_slope(in, normal, 1u), normal_map_slope(in, normal, 2u)) * plane_weights(in, surface.maps[4]);
        }
    }
    if has(BUMP_MAP) {
        var bump = bump_slope(in, normal, 0u);
        if has(TRIPLANAR) {
            bump = mat3x3(bump, bump_slope(in, normal, 1u), bump_slope(in, normal, 2u)) * plane_weights(in, surface.maps[5]);
        }
        slope += bump;
    }
    return select(normal, normalize(normal - slope), has(NORMAL_MAP | BUMP_MAP));
}
