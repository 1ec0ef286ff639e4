// The half planes at the sides and the tip of an edge's shadow, for binning.

// The points near `center` that a low edge's shadow is long enough for.
fn tip(edge: Edge, light: GpuLight, center: vec2f) -> vec3f {
    if !has(LOW | CARDS) | is(light, SHAPED) {
        return WHOLE_PLANE;
    }
    let last = last_t(edge.lift, light);
    if is(light, SUN) {
        return vec3(-light.way, max(dot(light.way, edge.a), dot(light.way, edge.b)) + last);
    }
    let furthest = max(length(edge.a), length(edge.b)) / max(1.0 - last, 1e-9);
    return vec3(-center / max(length(center), 1e-6), furthest);
}

// The clockwise side of a line that touches the disc and passes through `corner`. A positive
// `radius` picks the line that leaves the corner turned clockwise.
fn tangent(corner: vec2f, light: GpuLight, radius: f32) -> vec3f {
    let way = way_at(corner, light);
    let run = sqrt(max(dot(way, way) - radius * radius, 0.0));
    return plane_through(corner, run * perp(way) - radius * way);
}

// The sides of all that an edge shades in part.
struct Flanks {
    a: vec3f,
    b: vec3f,
}

// How an edge stands to a line or polygon.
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

fn tangents_of_shape(edge: Edge, light: GpuLight) -> Tangents {
    let along = edge.b - edge.a;
    var outer = vec4(along, -along);
    var inner = -outer;
    // How far the light reaches behind the edge, past its start, and before its end.
    var reach = vec3(-1e30);
    for (var corner = 0u; corner <= light.side_count + 1u; corner++) {
        let side = read_floats(extras, light.first_side + min(corner, light.side_count - 1u));
        // The centre comes last, for the sake of outlines.
        let at = select(select(side.xy, side.zw, corner == light.side_count), vec2(0.0), corner > light.side_count);
        let ways = vec4(edge.a - at, edge.b - at);
        let depth = dot(perp(along), ways.xy);
        reach = max(reach, vec3(depth, -dot(along, ways.xy), dot(along, ways.zw)));
        outer = select(outer, wider(outer, ways, 1.0), depth < 0.0);
        inner = wider(inner, ways, -1.0);
    }
    // Where the edge's line cuts the light, the far end's tangent cuts the shadow, and is void.
    let is_void = vec2(reach.x >= 0.0) & (reach.yz > vec2(0.0));
    let sides = flanks_along(outer, edge);
    return Tangents(
        Flanks(select(sides.a, WHOLE_PLANE, is_void.x), select(sides.b, WHOLE_PLANE, is_void.y)),
        flanks_along(inner, edge),
        reach.x < -length(along),
    );
}

fn flanks(edge: Edge, light: GpuLight, center: vec2f) -> Flanks {
    if is(light, SHAPED) {
        return tangents_of_shape(edge, light).outer;
    }
    let radius = apparent_radius(select(light.radius, 0.0, edge.role == OUTLINE), light, center);
    let a = tangent(edge.a, light, -radius);
    let b = -tangent(edge.b, light, radius);
    let is_whole = !(has(LOW | CARDS) & cuts_disc(edge, light));
    // Where the edge's line cuts the disc, the far end's tangent cuts the shadow, and is void.
    return Flanks(
        select(WHOLE_PLANE, a, is_whole & (dot(a.xy, edge.b - edge.a) >= 0.0)),
        select(WHOLE_PLANE, b, is_whole & (dot(b.xy, edge.a - edge.b) >= 0.0)),
    );
}

// The largest that a light's disc looks from anywhere in a cell at `center`.
fn apparent_radius(radius: f32, light: GpuLight, center: vec2f) -> f32 {
    return max(radius, NARROWEST * select(length(center) + f32(CELL) * stretch().y, 1.0, is(light, SUN)));
}
