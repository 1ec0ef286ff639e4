// For GPUs: an invocation shades one point, which takes the fewest registers. A workgroup is then
// one tile, so all its invocations walk the same lists.

const ROWS = 1u;
alias Rgb = vec3f;

fn least(values: Lanes) -> f32 {
    return values;
}

fn coverage(stencil: Stencil, middle: Places, reach: Places) -> Lanes {
    return covered(stencil, vec2(middle.x, middle.y), vec2(reach.x, reach.y));
}

fn cookie(row: Row, light: GpuLight) -> Rgb {
    return cookie_at(vec2(row.x, row.y), light);
}

fn mask(at: Places, light: GpuLight) -> Lanes {
    return mask_at(vec2(at.x, at.y), light);
}

fn load_sight(texel: vec2u) -> Lanes {
    return textureLoad(sight, texel, 0).r;
}

fn load_plane(texel: vec2u, plane: u32) -> Rgb {
    return textureLoad(sum_before, texel, plane, 0).rgb;
}

fn store_sum(texel: vec2u, sum: Sum) {
    store_point(texel, mat3x3(sum.light, sum.across, sum.down));
}
