// For software drivers, whose loads are slow: an invocation shades two rows of four points, so
// that each load serves eight.

const LANES = 4u;
const ROWS = 2u;
const LANE_INDEX = vec4(0.0, 1.0, 2.0, 3.0);
// A number, a bool and a colour for each point of a row.
alias Lanes = vec4f;
alias Flags = vec4<bool>;
alias Rgb = mat3x4f;

fn first_lane(values: Lanes) -> f32 {
    return values.x;
}

fn last_lane(values: Lanes) -> f32 {
    return values.w;
}

fn cookie(row: Row, piece: GpuLight) -> Rgb {
    let at = transpose(mat2x4(row.x, row.y));
    return transpose(mat4x3(cookie_at(at[0], piece), cookie_at(at[1], piece), cookie_at(at[2], piece), cookie_at(at[3], piece)));
}

fn mask(places: Places, piece: GpuLight) -> Lanes {
    let at = transpose(mat2x4(places.x, places.y));
    return vec4(mask_at(at[0], piece), mask_at(at[1], piece), mask_at(at[2], piece), mask_at(at[3], piece));
}

// Stores a row's points side by side, starting at `texel`.
fn store_sum(texel: vec2u, sum: Sum) {
    let light = transpose(sum.light);
    let across = transpose(sum.across);
    let down = transpose(sum.down);
    store_point(texel, mat3x3(light[0], across[0], down[0]));
    store_point(texel + vec2(1u, 0u), mat3x3(light[1], across[1], down[1]));
    store_point(texel + vec2(2u, 0u), mat3x3(light[2], across[2], down[2]));
    store_point(texel + vec2(3u, 0u), mat3x3(light[3], across[3], down[3]));
}
