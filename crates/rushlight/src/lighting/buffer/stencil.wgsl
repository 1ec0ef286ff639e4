// A picture's opaque texels as a summed-area table in the scene. `Stencil` in the core crate has its
// layout.

struct Stencil {
    first: u32,
    size: vec2u,
}

// The coverage to the left of a point and above it: a large part that is exact, and a small one.
fn coverage_before(stencil: Stencil, point: vec2f) -> vec2f {
    let within = clamp(point, vec2(0.0), vec2f(stencil.size));
    let cell = min(vec2u(within), stencil.size - 1u);
    let sums = read_floats(scene, stencil.first + cell.y * stencil.size.x + cell.x);
    let part = within - vec2f(cell);
    return vec2(sums.x, dot(sums.yzw, vec3(part, part.x * part.y)));
}

// The covered share of a box. One that is too small would drown in rounding.
fn covered(stencil: Stencil, middle: vec2f, wanted_reach: vec2f) -> f32 {
    let reach = max(wanted_reach, vec2(0.125));
    let low = middle - reach;
    let high = middle + reach;
    let upper = coverage_before(stencil, low) - coverage_before(stencil, vec2(high.x, low.y));
    let lower = coverage_before(stencil, high) - coverage_before(stencil, vec2(low.x, high.y));
    return saturate(((upper.x + lower.x) + (upper.y + lower.y)) / (4.0 * reach.x * reach.y));
}
