// What `plan.rs` hands to the kernels. Lengths are in pixels, and blockers are measured from
// their light's centre.

const TILE = 8u;
const CELL = 32u;

// `Role` in the core crate explains these.
const PLAIN = 0u;
const BOUNDS = 1u;
const OUTLINE = 2u;
const OWNED = 3u;
const DETAIL = 4u;
const FACE = 5u;

// An entry in a cell's list has one bit for each tile that a blocker may shade, and above them
// the blocker's index. The list ends with this, which matches every tile.
const END = 0xffffffffu;
const NO_EDGE = 0xffffu;

// The kinds of a tile's masks: lamps that nothing shades there, that only solid blockers do, and
// the rest. A batch that needs no sweep has two.
const FREE = 0u;
const SHADED = 1u;
const SWEPT = 2u;

struct Batch {
    first_piece: u32,
    piece_count: u32,
    cell_count: u32,
    run_count: u32,
    tile_columns: u32,
    mask_words: u32,
    listed_cells: u32,
    features: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var pieces: texture_2d<u32>;
@group(0) @binding(2) var edges: texture_2d<u32>;
@group(0) @binding(3) var roles: texture_2d<u32>;
@group(0) @binding(4) var ground_runs: texture_2d<u32>;
@group(0) @binding(5) var<storage, read_write> entries: array<u32>;
// For each tile, a mask of each kind, with a bit for each piece.
@group(0) @binding(6) var<storage, read_write> tile_masks: array<atomic<u32>>;
// Rings (a share of the reach, a level and a slope), finishes (a tint and a lift) and sides.
@group(0) @binding(7) var extras: texture_2d<u32>;
@group(0) @binding(8) var bilinear: sampler;
// If only a part of the light buffer has changed: its cells, and then its runs of ground.
@group(0) @binding(9) var work: texture_2d<u32>;
@group(2) @binding(0) var atlas: texture_2d_array<f32>;

fn features_at_run_time() -> u32 {
    return batch.features;
}

struct GpuLight {
    center: vec2f,
    ring: vec2f,
    color: vec3f,
    inverse_reach_squared: f32,
    radius: f32,
    first_edge: u32,
    entries_origin: u32,
    edge_count: u32,
    columns: u32,
    cone_direction: vec2f,
    cone_inner: f32,
    cone_outer: f32,
    area: vec4f,
    cells_before: u32,
    first_cell: vec2u,
    snap: f32,
    features: u32,
    profile: vec3u,
    axis: vec2f,
    shift: vec2f,
    way: vec2f,
    height: f32,
    climb_floor: f32,
    cookie_from_pixel: vec4f,
    image: vec3u,
    half_size: vec2f,
    first_side: u32,
    side_count: u32,
    is_closed: bool,
}

// Loads that a caller does not use are compiled away.
fn read_piece(index: u32) -> GpuLight {
    let at = (batch.first_piece + index) * 12u;
    let place = read_floats(pieces, at);
    let shine = read_floats(pieces, at + 1u);
    let shadow = read_words(pieces, at + 2u);
    let cone = read_floats(pieces, at + 3u);
    let cells = read_words(pieces, at + 5u);
    let profile = read_words(pieces, at + 6u);
    let grid = read_floats(pieces, at + 7u);
    let sky = read_floats(pieces, at + 8u);
    let shape = read_words(pieces, at + 11u);
    let counts = halves(shadow.w);
    return GpuLight(
        place.xy, place.zw,
        shine.rgb, shine.w,
        bitcast<f32>(shadow.x), shadow.y, shadow.z, counts.x, counts.y,
        cone.xy, cone.z, cone.w,
        read_floats(pieces, at + 4u),
        cells.x, cells.yz, select(0.0, bitcast<f32>(cells.w), has(SNAPS)),
        profile.x & active_features(), profile.yzw,
        grid.xy, grid.zw,
        sky.xy, sky.z, sky.w,
        read_floats(pieces, at + 9u),
        read_words(pieces, at + 10u).xyz,
        select(vec2(0.0), bitcast<vec2f>(shape.xy), has(SHAPED)), shape.z, halves(shape.w).x, halves(shape.w).y != 0u,
    );
}

// How far a point may lie from where it is measured, with room for rounding.
fn leeway(piece: GpuLight) -> f32 {
    return 0.02 + select(0.0, piece.snap * 0.7072, has(SNAPS));
}

struct Edge {
    a: vec2f,
    b: vec2f,
    role: u32,
    // Its place among the extras. 0 is solid.
    finish: u32,
    // For a group's bounds, how many of the blockers after it matter only within them.
    inner_count: u32,
}

fn read_edge(piece: GpuLight, index: u32) -> Edge {
    let at = piece.first_edge + index;
    let ends = read_floats(edges, at);
    let word = read_word(roles, at);
    let role = select(PLAIN, word & 7u, has(GROUPS));
    let finish = select(0u, word >> 3u, has(SWEEPS) & (role != BOUNDS));
    return Edge(ends.xy, ends.zw, role, finish, select(0u, word >> 3u, role == BOUNDS));
}

// Its tint, and its height times the light's `Climb::scale`.
fn read_finish(edge: Edge) -> vec4f {
    return read_floats(extras, edge.finish);
}

// As `Climb::last` in the core crate.
fn last_t(lift: f32, piece: GpuLight) -> f32 {
    return lift / piece.climb_floor;
}

// The way that light passes a point.
fn way_at(point: vec2f, piece: GpuLight) -> vec2f {
    return select(point, piece.way, has(SUN));
}

fn nearest_point(edge: Edge) -> vec2f {
    let along = edge.b - edge.a;
    return edge.a + along * saturate(-dot(edge.a, along) / max(dot(along, along), 1e-30));
}

fn first_entry(piece: GpuLight, cell: vec2u) -> u32 {
    return piece.entries_origin + (cell.y * piece.columns + cell.x) * (piece.edge_count + 1u);
}

fn first_mask_word(tile: vec2u, kind: u32) -> u32 {
    return ((tile.y * batch.tile_columns + tile.x) * select(2u, 3u, has(SWEEPS)) + kind) * batch.mask_words;
}

// The index of an invocation in work that was folded into rows of 1024 workgroups.
fn unfolded(id: vec3u) -> u32 {
    return id.y * 65536u + id.x;
}
