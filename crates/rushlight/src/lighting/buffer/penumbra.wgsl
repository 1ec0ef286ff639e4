// The half planes that bound a blocker's shadow. A plane (n, c) holds the points p with
// n·p + c >= 0.

// Even a hard light has this tangent of its half width, so that no point is ever in doubt.
const NARROWEST = 2e-5;
const WIDEST = 1e4;
const WHOLE_PLANE = vec3(0.0, 0.0, 1.0);

fn plane_through(point: vec2f, normal: vec2f) -> vec3f {
    return vec3(normal, -dot(normal, point));
}

// The side of a blocker that is away from the light.
fn behind(edge: Edge) -> vec3f {
    return plane_through(edge.a, -perp(edge.b - edge.a));
}

// Whether a blocker passes through the disc. Outlines only ever face its centre.
fn cuts_disc(edge: Edge, piece: GpuLight) -> bool {
    let nearest = nearest_point(edge);
    return !has(SUN) & (dot(nearest, nearest) < piece.radius * piece.radius) & (edge.role != OUTLINE) & (edge.role != BOUNDS);
}

// A solid blocker through the disc only marks full shadow.
fn is_marker(edge: Edge, piece: GpuLight) -> bool {
    return cuts_disc(edge, piece) & (edge.finish == 0u);
}

// The points from which the blocker is nearer than the disc, not beyond it.
fn past(edge: Edge, piece: GpuLight) -> vec3f {
    let nearest = nearest_point(edge);
    let is_void = has(SUN | SHAPED) | (has(LOW) & cuts_disc(edge, piece));
    return select(plane_through(nearest, nearest), WHOLE_PLANE, is_void);
}

// The points near `center` that a low blocker's shadow is long enough for.
fn tip(edge: Edge, piece: GpuLight, center: vec2f) -> vec3f {
    if !has(LOW) | has(SHAPED) {
        return WHOLE_PLANE;
    }
    let last = last_t(read_finish(edge).w, piece);
    if has(SUN) {
        return vec3(-piece.way, max(dot(piece.way, edge.a), dot(piece.way, edge.b)) + last);
    }
    let furthest = max(length(edge.a), length(edge.b)) / max(1.0 - last, 1e-9);
    return vec3(-center / max(length(center), 1e-6), furthest);
}

// The clockwise side of a line that touches the disc and passes through `corner`. A positive
// `radius` picks the line that leaves the corner turned clockwise.
fn tangent(corner: vec2f, piece: GpuLight, radius: f32) -> vec3f {
    let way = way_at(corner, piece);
    let run = sqrt(max(dot(way, way) - radius * radius, 0.0));
    return plane_through(corner, run * perp(way) - radius * way);
}

// The sides of all that a blocker shades in part.
struct Flanks {
    a: vec3f,
    b: vec3f,
}

// How a blocker stands to a line or polygon.
struct Tangents {
    // The sides of all that it shades in part, and of all that it hides the light from.
    outer: Flanks,
    inner: Flanks,
    // Whether all of the light is well before it.
    is_clear: bool,
}

// For each end, whichever of two ways through it is turned further outwards.
fn wider(ways: vec4f, others: vec4f, outwards: f32) -> vec4f {
    let turns = vec2(-dot(perp(ways.xy), others.xy), dot(perp(ways.zw), others.zw)) * outwards;
    return select(ways, others, turns.xxyy > vec4(0.0));
}

fn flanks_along(ways: vec4f, edge: Edge) -> Flanks {
    return Flanks(plane_through(edge.a, perp(ways.xy)), plane_through(edge.b, -perp(ways.zw)));
}

fn tangents_of_shape(edge: Edge, piece: GpuLight) -> Tangents {
    let along = edge.b - edge.a;
    var outer = vec4(along, -along);
    var inner = -outer;
    // How far the light reaches behind the blocker, past its start, and before its end.
    var reach = vec3(-1e30);
    for (var corner = 0u; corner <= piece.side_count + 1u; corner++) {
        let side = read_floats(extras, piece.first_side + min(corner, piece.side_count - 1u));
        // The centre comes last, for the sake of outlines.
        let at = select(select(side.xy, side.zw, corner == piece.side_count), vec2(0.0), corner > piece.side_count);
        let ways = vec4(edge.a - at, edge.b - at);
        let depth = dot(perp(along), ways.xy);
        reach = max(reach, vec3(depth, -dot(along, ways.xy), dot(along, ways.zw)));
        outer = select(outer, wider(outer, ways, 1.0), depth < 0.0);
        inner = wider(inner, ways, -1.0);
    }
    // Where the blocker's line cuts the light, the far end's tangent cuts the shadow, and is void.
    let is_void = vec2(reach.x >= 0.0) & (reach.yz > vec2(0.0));
    let sides = flanks_along(outer, edge);
    return Tangents(
        Flanks(select(sides.a, WHOLE_PLANE, is_void.x), select(sides.b, WHOLE_PLANE, is_void.y)),
        flanks_along(inner, edge),
        reach.x < -length(along),
    );
}

fn flanks(edge: Edge, piece: GpuLight, center: vec2f) -> Flanks {
    if has(SHAPED) {
        return tangents_of_shape(edge, piece).outer;
    }
    let radius = apparent_radius(select(piece.radius, 0.0, edge.role == OUTLINE), center);
    let a = tangent(edge.a, piece, -radius);
    let b = -tangent(edge.b, piece, radius);
    let is_whole = !(has(LOW) & cuts_disc(edge, piece));
    // Where the blocker's line cuts the disc, the far end's tangent cuts the shadow, and is void.
    return Flanks(
        select(WHOLE_PLANE, a, is_whole & (dot(a.xy, edge.b - edge.a) >= 0.0)),
        select(WHOLE_PLANE, b, is_whole & (dot(b.xy, edge.a - edge.b) >= 0.0)),
    );
}

// Whether any point of a box is in the plane.
fn reaches(plane: vec3f, center: vec2f, half_size: vec2f) -> bool {
    return dot(plane.xy, center) + dot(abs(plane.xy), half_size) + plane.z >= 0.0;
}

// Whether a blocker may matter to a box.
fn may_shade(edge: Edge, piece: GpuLight, center: vec2f, half_size: vec2f) -> bool {
    let sides = flanks(edge, piece, center);
    var is_reached = reaches(behind(edge), center, half_size)
        & reaches(past(edge, piece), center, half_size)
        & reaches(sides.a, center, half_size)
        & reaches(sides.b, center, half_size);
    if has(LOW) {
        is_reached &= reaches(tip(edge, piece, center), center, half_size);
    }
    return is_reached | (edge.role == BOUNDS);
}

// How many blockers on from this one the next is that may matter to a box.
fn stride(edge: Edge, center: vec2f, half_size: vec2f) -> u32 {
    let meets_bounds = all(center + half_size >= edge.a) & all(center - half_size <= edge.b);
    return 1u + select(edge.inner_count, 0u, meets_bounds);
}

// The largest that a light's disc looks from anywhere in a cell at `center`.
fn apparent_radius(radius: f32, center: vec2f) -> f32 {
    return max(radius, NARROWEST * select(length(center) + f32(CELL), 1.0, has(SUN)));
}
