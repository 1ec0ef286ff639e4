// For software drivers, whose loads are slow: an invocation shades two rows of four points, so
// that each load serves eight.

const ROWS = 2u;
// A colour for each point of a row.
alias Rgb = mat3x4f;

fn least(values: Lanes) -> f32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

fn coverage(stencil: Stencil, middle: Places, reach: Places) -> Lanes {
    let at = transpose(mat2x4(middle.x, middle.y));
    let by = transpose(mat2x4(reach.x, reach.y));
    return vec4(covered(stencil, at[0], by[0]), covered(stencil, at[1], by[1]), covered(stencil, at[2], by[2]), covered(stencil, at[3], by[3]));
}

fn cookie(row: Row, light: GpuLight) -> Rgb {
    let at = transpose(mat2x4(row.x, row.y));
    return transpose(mat4x3(cookie_at(at[0], light), cookie_at(at[1], light), cookie_at(at[2], light), cookie_at(at[3], light)));
}

fn mask(places: Places, light: GpuLight) -> Lanes {
    let at = transpose(mat2x4(places.x, places.y));
    return vec4(mask_at(at[0], light), mask_at(at[1], light), mask_at(at[2], light), mask_at(at[3], light));
}

// A row's points lie side by side, starting at `texel`.
fn load_sight(texel: vec2u) -> Lanes {
    let x = texel.x + vec4u(LANE_INDEX);
    return vec4(
        textureLoad(sight, vec2(x.x, texel.y), 0).r, textureLoad(sight, vec2(x.y, texel.y), 0).r,
        textureLoad(sight, vec2(x.z, texel.y), 0).r, textureLoad(sight, vec2(x.w, texel.y), 0).r,
    );
}

fn load_plane(texel: vec2u, plane: u32) -> Rgb {
    let x = texel.x + vec4u(LANE_INDEX);
    return transpose(mat4x3(
        textureLoad(sum_before, vec2(x.x, texel.y), plane, 0).rgb, textureLoad(sum_before, vec2(x.y, texel.y), plane, 0).rgb,
        textureLoad(sum_before, vec2(x.z, texel.y), plane, 0).rgb, textureLoad(sum_before, vec2(x.w, texel.y), plane, 0).rgb,
    ));
}

fn store_sum(texel: vec2u, sum: Sum) {
    let light = transpose(sum.light);
    let across = transpose(sum.across);
    let down = transpose(sum.down);
    store_point(texel, mat3x3(light[0], across[0], down[0]));
    store_point(texel + vec2(1u, 0u), mat3x3(light[1], across[1], down[1]));
    store_point(texel + vec2(2u, 0u), mat3x3(light[2], across[2], down[2]));
    store_point(texel + vec2(3u, 0u), mat3x3(light[3], across[3], down[3]));
}
