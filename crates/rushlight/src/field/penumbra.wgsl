// The half planes that bound a blocker's shadow. A plane (n, c) holds the points p with
// n·p + c >= 0.

// Even a hard light has this tangent of its half width, so that no point is ever in doubt.
const NARROWEST = 2e-5;

fn plane_through(point: vec2f, normal: vec2f) -> vec3f {
    return vec3(normal, -dot(normal, point));
}

// The side of a blocker that is away from the light.
fn behind(edge: Edge) -> vec3f {
    return plane_through(edge.a, -perp(edge.b - edge.a));
}

// The points from which the blocker is nearer than the disc, not beyond it.
fn past(edge: Edge) -> vec3f {
    let nearest = nearest_point(edge);
    return plane_through(nearest, nearest);
}

// The clockwise side of a line that touches the disc and passes through `corner`. A positive
// `radius` picks the line that leaves the corner turned clockwise.
fn tangent(corner: vec2f, radius: f32) -> vec3f {
    let run = sqrt(max(dot(corner, corner) - radius * radius, 0.0));
    return plane_through(corner, run * perp(corner) - radius * corner);
}

// The sides of all that a blocker shades in part.
struct Flanks {
    a: vec3f,
    b: vec3f,
}

fn flanks(edge: Edge, radius: f32) -> Flanks {
    // Where the blocker's line cuts the disc, the far end's tangent cuts the shadow, and is void.
    let everywhere = vec3(0.0, 0.0, 1.0);
    let a = tangent(edge.a, -radius);
    let b = -tangent(edge.b, radius);
    return Flanks(
        select(everywhere, a, dot(a.xy, edge.b - edge.a) >= 0.0),
        select(everywhere, b, dot(b.xy, edge.a - edge.b) >= 0.0),
    );
}

// Whether any point of a box is in the plane.
fn reaches(plane: vec3f, center: vec2f, half_size: vec2f) -> bool {
    return dot(plane.xy, center) + dot(abs(plane.xy), half_size) + plane.z >= 0.0;
}

// Whether a blocker may matter to a box.
fn may_shade(edge: Edge, radius: f32, center: vec2f, half_size: vec2f) -> bool {
    let sides = flanks(edge, radius);
    let is_reached = reaches(behind(edge), center, half_size)
        & reaches(past(edge), center, half_size)
        & reaches(sides.a, center, half_size)
        & reaches(sides.b, center, half_size);
    return is_reached | (edge.role == BOUNDS);
}

// A blocker through the disc only marks full shadow.
fn is_marker(edge: Edge, radius: f32) -> bool {
    let nearest = nearest_point(edge);
    return (dot(nearest, nearest) < radius * radius) & (edge.role != OUTLINE) & (edge.role != BOUNDS);
}

// The largest that a light's disc looks from anywhere in a cell at `center`.
fn apparent_radius(radius: f32, center: vec2f) -> f32 {
    return max(radius, NARROWEST * (length(center) + f32(CELL)));
}
