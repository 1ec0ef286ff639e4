// The half planes that bound an edge's shadow. A plane (n, c) holds the points p with
// n·p + c >= 0.

// Even a hard light has this tangent of its half width, so that no point is ever in doubt.
const NARROWEST = 2e-5;
const WIDEST = 1e4;
const WHOLE_PLANE = vec3(0.0, 0.0, 1.0);

fn plane_through(point: vec2f, normal: vec2f) -> vec3f {
    return vec3(normal, -dot(normal, point));
}

// The side of an edge that is away from the light.
fn behind(edge: Edge) -> vec3f {
    return plane_through(edge.a, -perp(edge.b - edge.a));
}

// Whether an edge passes through the disc. Outlines only ever face its centre.
fn cuts_disc(edge: Edge, light: GpuLight) -> bool {
    let nearest = nearest_between(edge.a, edge.b);
    return !is(light, SUN) & (dot(nearest, nearest) < light.radius * light.radius) & (edge.role != OUTLINE) & (edge.role != BOUNDS);
}

// A solid edge through the disc only marks full shadow.
fn is_marker(edge: Edge, light: GpuLight) -> bool {
    return cuts_disc(edge, light) & is_solid(edge);
}

// The points from which the edge is nearer than the disc, not beyond it.
fn past(edge: Edge, light: GpuLight) -> vec3f {
    let nearest = nearest_between(edge.a, edge.b);
    let is_void = is(light, SUN | SHAPED) | (has(LOW | CARDS) & cuts_disc(edge, light));
    return select(plane_through(nearest, nearest), WHOLE_PLANE, is_void);
}
