// How a target's pixels lie among the grid's texels.

struct Placement {
    texel_from_pixel: vec4f,
    pixel_from_texel: vec4f,
    corner: vec2f,
    size: vec2f,
    last_cell: vec2i,
}

@group(0) @binding(0) var<uniform> placement: Placement;

fn texel_at(pixel: vec2f) -> vec2f {
    return placement.corner + mat2x2(placement.texel_from_pixel.xy, placement.texel_from_pixel.zw) * pixel;
}

// Four points, in texels.
struct Four {
    x: vec4f,
    y: vec4f,
}

// The probes around a point. They are in order of parity, so a probe keeps its place in the list
// even if two passes round a point into different cells.
fn probes_around(texel: vec2f) -> Four {
    let low = vec2i(floor((texel - 0.5) / f32(TEXELS)));
    let even = vec2f(((low + 1) & vec2(-2)) * TEXELS) + 0.5;
    let odd = vec2f((low | vec2(1)) * TEXELS) + 0.5;
    return Four(vec4(even.x, odd.x, even.x, odd.x), vec4(even.y, even.y, odd.y, odd.y));
}
