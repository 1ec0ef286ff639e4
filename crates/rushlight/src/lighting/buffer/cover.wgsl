// Which of a cell's 4×4 tiles an edge may shade, and which lie in full shadow. A set of tiles is 16
// bits, row by row.

const ALL_TILES = 0xffffu;
// Tile centres along one side of a cell, from the cell's centre.
const TILE_STEPS = vec4(-12.0, -4.0, 4.0, 12.0);

// In each row, the tiles that lie left of some x, measured in tiles from the cell's centre.
fn tiles_left_of(x: vec4f) -> u32 {
    let counts = vec4u(clamp(x + 2.5, vec4(0.0), vec4(4.0)));
    let rows = ((vec4(1u) << counts) - 1u) << vec4(0u, 4u, 8u, 12u);
    return rows.x | rows.y | rows.z | rows.w;
}

// With `half_size` positive, the tiles that reach into a plane. Negative, those wholly in it.
fn tiles_in(plane: vec3f, center: vec2f, half_size: f32) -> u32 {
    let in_view = on_ground(plane.xy);
    let middle = dot(plane.xy, center) + (abs(in_view.x) + abs(in_view.y)) * half_size + plane.z;
    let opens_right = in_view.x > 0.0;
    let scale = select(1.0, -1.0, opens_right) / (f32(TILE) * max(abs(in_view.x), 1e-20));
    return tiles_left_of((middle + in_view.y * TILE_STEPS) * scale) ^ select(0u, ALL_TILES, opens_right);
}

// The tiles that come within a squared distance of a box, or with `half_size` negative, that lie
// wholly within it of a point. The box and the distance are as drawn.
fn tiles_near(low: vec2f, high: vec2f, squared: f32, ground: vec2f, half_size: f32) -> u32 {
    let center = as_drawn(ground);
    let down = max(max(low.y - center.y - TILE_STEPS, center.y - high.y + TILE_STEPS) - half_size, vec4(0.0));
    let rest = squared - down * down;
    let reach = select(sqrt(max(rest, vec4(0.0))) + half_size, vec4(-1e20), rest < vec4(0.0));
    return tiles_left_of((high.x - center.x + reach) / f32(TILE)) & ~tiles_left_of((low.x - center.x - reach) / f32(TILE));
}

// The tiles from which an edge is as good as solid: opaque, and so near that no ray passes over.
fn solid_for(edge: Edge, light: GpuLight, center: vec2f, half_size: f32) -> u32 {
    var tiles = 0u;
    if has(LOW) & !has(STANDING) & !is(light, SHAPED) {
        let last_full = edge.lift / (1.0 + light.slope_floor);
        if is(light, SUN) {
            let first = min(dot(light.way, edge.a), dot(light.way, edge.b));
            tiles = tiles_in(vec3(-light.way, first + last_full), center, -half_size);
        } else if !has(FORESHORTENED) {
            // The points for which an end has that t lie on a circle through the light's centre.
            let middles = vec4(edge.a, edge.b) * 0.5 / max(1.0 - last_full, 0.01);
            tiles = tiles_near(middles.xy, middles.xy, dot(middles.xy, middles.xy), center, -half_size)
                & tiles_near(middles.zw, middles.zw, dot(middles.zw, middles.zw), center, -half_size);
        }
    }
    let is_plain = all(unpacked_tint(edge.tint) == vec3(0.0)) & !cuts_disc(edge, light) & !is_card(edge);
    return select(select(0u, tiles, is_plain), ALL_TILES, is_solid(edge));
}

// A cell's centre, from a light.
fn center_of(cell: vec2u, light: GpuLight) -> vec2f {
    return on_ground(vec2f(cell * CELL + CELL / 2u) - light.center);
}

// Half the side of a cell or a tile. Only pixel centres matter, and those lie half a pixel in.
fn half_of(side: u32, light: GpuLight) -> f32 {
    return f32(side) / 2.0 - 0.5 + leeway(light);
}

// What is known of a cell's tiles, part way through a light's edges.
struct Cover {
    dark: u32,
    shaded: u32,
    swept: u32,
    // Those that need the latest edge.
    needing: u32,
    // Those hidden from one limb of the disc up to `run_end`, by a run of joined edges.
    covered: u32,
    run_end: vec2f,
    // Those that may be on the face of the present group.
    on_face: u32,
}

fn before_edges(light: GpuLight, center: vec2f) -> Cover {
    var cover = Cover();
    cover.dark = ~tiles_near(-light.half_size, light.half_size, light.ring.y, center, half_of(TILE, light));
    return cover;
}

fn after_edge(before: Cover, light: GpuLight, edge: Edge, center: vec2f) -> Cover {
    let half_size = half_of(TILE, light);
    var cover = before;
    let sides = flanks(edge, light, center);
    var tiles = tiles_in(sides.a, center, half_size) & tiles_in(sides.b, center, half_size) & tiles_in(past(edge, light), center, half_size);
    if has(LOW | CARDS) {
        tiles &= tiles_in(tip(edge, light, center), center, half_size);
    }

    // A run hides the disc only if every ray to the disc crosses each of its edges' lines.
    let marker = is_marker(edge, light);
    let is_void = all(edge.a == edge.b);
    var is_clear: bool;
    var umbra: Flanks;
    if is(light, SHAPED) {
        let tangents = tangents_of_shape(edge, light);
        is_clear = tangents.is_clear;
        umbra = tangents.inner;
    } else {
        let radius = apparent_radius(light.radius, light, center);
        is_clear = dot(perp(way_at(edge.a, light)), edge.b - edge.a) >= radius * distance(edge.a, edge.b);
        umbra = Flanks(tangent(edge.a, light, radius), -tangent(edge.b, light, -radius));
    }
    let past_limbs = vec2(tiles_in(umbra.a, center, -half_size), tiles_in(umbra.b, center, -half_size));
    let solid = solid_for(edge, light, center, half_size);
    // Side by side, these two share their work without holding registers for long.
    tiles &= tiles_in(behind(edge), center, half_size);
    var hidden = select(0u, solid & tiles_in(behind(edge), center, -half_size), (is_clear | marker) & !is_void);
    var shaded = select(tiles, 0u, marker | is_void);
    tiles = shaded;
    if has(GROUPS) {
        hidden &= select(select(0u, ~cover.on_face, edge.role == OWNED), ALL_TILES, edge.role == PLAIN);
        tiles &= select(ALL_TILES, cover.on_face, (edge.role == OUTLINE) | (edge.role >= DETAIL));
        shaded = select(0u, tiles, (edge.role == PLAIN) | (edge.role >= OWNED));
        // A group's start is listed where the group before it must be forgotten.
        tiles = select(tiles, cover.on_face, edge.role == BOUNDS);
        let on_face = tiles_near(edge.a, edge.b, 0.0, center, half_size);
        cover.on_face = select(cover.on_face, on_face, edge.role == BOUNDS);
    }
    let joined = select(0u, cover.covered, all(edge.a == cover.run_end));
    cover.covered = hidden & (joined | past_limbs.x);
    cover.run_end = edge.b;
    cover.dark |= cover.covered & past_limbs.y;
    cover.shaded |= shaded;
    cover.swept |= select(shaded & ~solid, 0u, is_card(edge));
    cover.needing = tiles;
    return cover;
}

fn is_done(walk: Walk, light: GpuLight, cover: Cover) -> bool {
    return is_over(walk, light) | (~cover.dark == 0u);
}
