// Draws each barrier into the links that cross it. The test is exact, so nothing is too thin.

@group(0) @binding(1) var barriers: texture_2d<u32>;

// In texels: more than the longest link.
const FRINGE = 3.0;

struct Barrier {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) ends: vec4f,
    @location(1) @interpolate(flat) faces: vec2f,
}

@vertex
fn place_barrier(in_quads: QuadVertex) -> Barrier {
    let vertex = number_of(in_quads);
    let ends = read_floats(barriers, (vertex >> 2u) * 2u);
    let rest = read_floats(barriers, (vertex >> 2u) * 2u + 1u);
    let along = rest.xy * FRINGE;
    let corner = quad_corner(vertex);
    let texel = mix(ends.xy - along, ends.zw + along, corner.x) + perp(along) * (corner.y * 2.0 - 1.0);
    let pixel = mat2x2(placement.pixel_from_texel.xy, placement.pixel_from_texel.zw) * (texel - placement.corner);
    return Barrier(clip_from_pixel(pixel, placement.size), ends, rest.zw);
}

// Products are compared, not subtracted, so that fused rounding cannot put one point on two sides.
fn met(barrier: Barrier, start: vec2f, goals: Four) -> vec4f {
    let a = barrier.ends.xy;
    let side = barrier.ends.zw - a;
    let starts_within = side.x * (start.y - a.y) > side.y * (start.x - a.x);
    let ends_within = side.x * (goals.y - a.y) > side.y * (goals.x - a.x);
    let way = Four(goals.x - start.x, goals.y - start.y);
    let ends = barrier.ends - start.xyxy;
    let parts_ends = (way.x * ends.y > way.y * ends.x) != (way.x * ends.w > way.y * ends.z);
    let face = select(barrier.faces.x, barrier.faces.y, starts_within);
    return select(vec4(0.0), vec4(face), parts_ends & (ends_within != vec4(starts_within)));
}

@fragment
fn straight(barrier: Barrier) -> @location(0) vec4f {
    let at = barrier.position.xy;
    return met(barrier, at, Four(at.x + vec4(1.0, -1.0, 0.0, 0.0), at.y + vec4(0.0, 0.0, 1.0, -1.0)));
}

@fragment
fn slanted(barrier: Barrier) -> @location(0) vec4f {
    let at = barrier.position.xy;
    return met(barrier, at, Four(at.x + vec4(1.0, -1.0, 1.0, -1.0), at.y + vec4(1.0, 1.0, -1.0, -1.0)));
}

@fragment
fn to_probes(barrier: Barrier) -> @location(0) vec4f {
    let at = texel_at(barrier.position.xy);
    return met(barrier, at, probes_around(at));
}
