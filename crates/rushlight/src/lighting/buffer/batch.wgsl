// What every light kernel is given. Lengths are in pixels, and edges are measured from their
// light's centre. Under foreshortening, all that is measured from there is `on_ground`.

const TILE = 8u;
const CELL = 32u;

// `Role` and `Record` in the core crate explain these.
const PLAIN = 0u;
const BOUNDS = 1u;
const OUTLINE = 2u;
const OWNED = 3u;
const DETAIL = 4u;
const FACE = 5u;
const BRANCH = 6u;
const LINK = 7u;
const ROLE_BITS = 7u;
const BLOCKS_SIGHT = 8u;
// The edge is opaque, and its light cannot pass over it.
const IS_SOLID = 16u;
const IS_CARD = 64u;
const IS_IN_ROW = 128u;
const IS_THIN = 256u;
const ENDLESS = 1e18;

// What shades a tile from one light: nothing, only solid edges, or others too.
const FREE = 0u;
const SHADED = 1u;
const SWEPT = 2u;

// Places among the `bins`, whose first three words are the workgroups for the crowded cells. After
// these come a flag for each of the view's cells, the list of those that have it, and the masks.
const CROWDED_COUNT = 3u;
const TEXELS_TAKEN = 4u;
const FIRST_FLAG = 5u;
// A cell with more pages of edges between it and a light is crowded. Its pixels then walk the scene
// themselves, which visits only what is in their own way.
const MOST_PAGES = 32u;
const PAGE = 16u;
const INDEX_TEXELS = CELL / TILE;
// Their workgroups are folded into rows of this many cells.
const CROWDED_ROW = 1024u;

struct Batch {
    first_light: u32,
    light_count: u32,
    // The workgroups that binning takes.
    group_count: u32,
    // Not 0 if the walls' ground is being lit.
    run_count: u32,
    // The view's cells, across and down.
    grid: vec2u,
    // The world's x axis: as long as one of its units, and one pixel long.
    axis: vec2f,
    turn: vec2f,
    mask_words: u32,
    workgroups_in_cell: u32,
    // The texels of `lists` that pages are taken from.
    pool_start: u32,
    pool_end: u32,
    features: u32,
    // For the standing atlas, its rows of workgroups. `workgroups_in_cell` is then its columns.
    workgroup_rows: u32,
    // Each is the other's reciprocal.
    stretch: f32,
    foreshortening: f32,
    // The pixels to a unit of the world.
    zoom: f32,
}

// `report.rs` reads it.
struct Report {
    cut_short: atomic<u32>,
    texels_wanted: atomic<u32>,
    crowded: atomic<u32>,
}

@group(0) @binding(0) var<uniform> batch: Batch;
// The places of rims' stencils, rings (a share of the reach, a level and a slope) and glowing sides.
@group(0) @binding(2) var extras: texture_2d<u32>;
@group(0) @binding(3) var scene: texture_2d<u32>;
@group(0) @binding(9) var<storage, read_write> report: Report;

fn features_at_run_time() -> u32 {
    return batch.features;
}

// Multiplies a step in the world as it is drawn, to give that step on the ground.
fn stretch() -> vec2f {
    return vec2(1.0, select(1.0, batch.stretch, has(FORESHORTENED)));
}

// A step in the view, with its part along the world's y axis multiplied.
fn scaled_along_y(step: vec2f, factor: f32) -> vec2f {
    if has(FORESHORTENED) {
        return step + perp(batch.turn) * (dot(step, perp(batch.turn)) * (factor - 1.0));
    }
    return step;
}

// A step in the view as an eye straight above would see it. It takes a plane's normal the other way.
fn on_ground(step: vec2f) -> vec2f {
    return scaled_along_y(step, batch.stretch);
}

fn as_drawn(step: vec2f) -> vec2f {
    return scaled_along_y(step, batch.foreshortening);
}

// `gpu_light.rs` explains it.
struct GpuLight {
    center: vec2f,
    ring: vec2f,
    color: vec3f,
    inverse_reach_squared: f32,
    radius: f32,
    features: u32,
    cell_origin: u32,
    columns: u32,
    cone_direction: vec2f,
    cone_widths: vec2f,
    area: vec4f,
    records: vec2u,
    groups_before: u32,
    blocked_by: u32,
    profile: vec2u,
    mount: f32,
    snap: f32,
    way: vec2f,
    shift: vec2f,
    height: f32,
    top: f32,
    slope_scale: f32,
    slope_floor: f32,
    cookie_from_pixel: vec4f,
    image: vec3u,
    is_closed: u32,
    half_size: vec2f,
    first_side: u32,
    side_count: u32,
}

// Loads that a caller does not use are compiled away.
fn read_light(index: u32) -> GpuLight {
    let at = (batch.first_light + index) * 12u;
    let place = bitcast<vec4f>(light_words(at));
    let shine = bitcast<vec4f>(light_words(at + 1u));
    let kind = light_words(at + 2u);
    let cone = bitcast<vec4f>(light_words(at + 3u));
    let shadow = light_words(at + 5u);
    let profile = light_words(at + 6u);
    let steps = bitcast<vec4f>(light_words(at + 7u));
    let heights = bitcast<vec4f>(light_words(at + 8u));
    let image = light_words(at + 10u);
    let shape = light_words(at + 11u);
    return GpuLight(
        place.xy, place.zw,
        shine.rgb, shine.w,
        bitcast<f32>(kind.x), kind.y, kind.z, kind.w,
        cone.xy, cone.zw,
        bitcast<vec4f>(light_words(at + 4u)),
        shadow.xy, shadow.z, shadow.w,
        profile.xy, bitcast<f32>(profile.z), select(0.0, bitcast<f32>(profile.w), has(SNAPS)),
        steps.xy, steps.zw,
        heights.x, heights.y, heights.z, heights.w,
        bitcast<vec4f>(light_words(at + 9u)),
        image.xyz, image.w,
        select(vec2(0.0), bitcast<vec2f>(shape.xy), has(SHAPED)), shape.z, shape.w,
    );
}

// It folds to false in a batch where no light has the feature.
fn uses(light: GpuLight, feature: u32) -> bool {
    return has(feature) & ((light.features & feature) != 0u);
}

// The same for a feature of `KIND`, which also folds to true unless the batch is `MIXED`.
fn is(light: GpuLight, kind: u32) -> bool {
    return uses(light, kind) | (has(kind) & !has(MIXED));
}

// How far a point may lie from where it is measured, with room for rounding. A standing point's
// ground lies anywhere in its pixel.
fn leeway(light: GpuLight) -> f32 {
    return select(0.02, 0.52, has(STANDING)) + light.snap * 0.7072;
}

// One of no length hides nothing.
struct Edge {
    a: vec2f,
    b: vec2f,
    role: u32,
    flags: u32,
    // Its height times the light's `slope_scale`.
    lift: f32,
    // Red and green, and above 16 bits, blue. For a card, the place of its `CardRecord`.
    tint: vec2u,
}

fn role_in(flags: u32) -> u32 {
    return select(PLAIN, flags & ROLE_BITS, has(GROUPS));
}

fn is_card(edge: Edge) -> bool {
    return has(CARDS) & ((edge.flags & IS_CARD) != 0u);
}

fn is_solid(edge: Edge) -> bool {
    return !has(SWEEPS | CARDS) | ((edge.flags & IS_SOLID) != 0u);
}

fn unpacked_tint(tint: vec2u) -> vec3f {
    return select(vec3(0.0), vec3f(vec3(halves(tint.x), tint.y >> 16u)) / 65535.0, has(GLASS));
}

// As `RaySlope::last` in the core crate.
fn last_t(lift: f32, light: GpuLight) -> f32 {
    return lift / light.slope_floor;
}

// The way that light passes a point.
fn way_at(point: vec2f, light: GpuLight) -> vec2f {
    return select(point, light.way, is(light, SUN));
}

// The point between two others that is nearest to the origin.
fn nearest_between(a: vec2f, b: vec2f) -> vec2f {
    return a + (b - a) * saturate(-dot(a, b - a) / max(dot(b - a, b - a), 1e-30));
}

// The point that a light shines on a card from: that of a line or polygon which is nearest.
fn source_for(foot: vec2f, light: GpuLight) -> vec2f {
    var step = -foot;
    if is(light, SHAPED) {
        for (var index = 0u; index < light.side_count; index++) {
            let side = read_floats(extras, light.first_side + index);
            let nearest = nearest_between(side.xy - foot, side.zw - foot);
            step = select(step, nearest, (index == 0u) | (dot(nearest, nearest) < dot(step, step)));
        }
    }
    return select(vec2(0.0), foot + step, is(light, SHAPED));
}

// The texel of `lists` where a light's list for one of the view's cells starts.
fn first_index(light: GpuLight, cell: vec2u) -> u32 {
    return INDEX_TEXELS * (light.cell_origin + cell.y * light.columns + cell.x);
}

fn crowded_flag(cell: vec2u) -> u32 {
    return FIRST_FLAG + cell.y * batch.grid.x + cell.x;
}

fn crowded_place(index: u32) -> u32 {
    return FIRST_FLAG + batch.grid.x * batch.grid.y + index;
}

// A mask has a bit for each light. A tile has one for each of `FREE`, `SHADED` and if need be `SWEPT`.
// In a `MIXED` batch it has one for all that reach it, and if need be one for the swept among them.
fn first_mask_word(tile: vec2u, kind: u32) -> u32 {
    let kinds = select(2u, 1u, has(MIXED)) + u32(has(SWEEPS));
    let mask = (tile.y * batch.grid.x * (CELL / TILE) + tile.x) * kinds + kind;
    return FIRST_FLAG + 2u * batch.grid.x * batch.grid.y + mask * batch.mask_words;
}

// Mesa 22's software driver goes on computing for lanes that have left a loop, unless what they take
// with them differs between two exits. A loop whose lanes part ways starts with this exit, which is
// never taken. Loops within each other need different `depth`s, or the compiler drops the inner exit.
fn decoy_exit(depth: u32) -> bool {
    return batch.light_count == ~depth;
}

// The same driver lets an invocation's loops take 65,535 turns in all, and then ends each
// after one without a word. So this tries three, by a count that no compiler can know. Two would
// not do, since a compiler may count a turn before it begins.
fn were_loops_cut_short() -> bool {
    var left = min(batch.pool_end, 4u);
    var turns = 0u;
    loop {
        turns++;
        left >>= 1u;
        if left == 0u {
            break;
        }
    }
    return turns < 3u;
}
