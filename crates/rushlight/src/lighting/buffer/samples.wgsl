// The points that an invocation lights: `ROWS` rows of `LANES`.

@group(0) @binding(4) var ground_runs: texture_2d<u32>;
@group(0) @binding(5) var bilinear: sampler;
@group(0) @binding(6) var panels: texture_2d<u32>;
@group(0) @binding(7) var lists: texture_2d<u32>;
@group(0) @binding(8) var<storage> bins: array<u32>;
@group(2) @binding(0) var atlas: texture_2d_array<f32>;

const SPAN = vec2(LANES, ROWS);
// Without it, nothing depends on the lower row, and it is compiled away.
const TWO_ROWS = ROWS > 1u;

struct Shares {
    upper: Lanes,
    lower: Lanes,
}

struct Samples {
    upper: Places,
    lower: Places,
    // Where the first one's light is kept, and the step from there to the lower row's, as `halves`.
    texel: u32,
    to_lower_row: u32,
    stances: Stances,
    // Whether they lie in a part of the standing atlas that no panel has.
    is_void: bool,
}

// The column and row of an index in a grid that repeats.
fn folded(index: u32, grid: vec2u) -> vec2u {
    return vec2(index, index / grid.x) % grid;
}

// With one point to an invocation this depends on the workgroup alone, so a GPU keeps all that it
// reads of lights and edges once for the whole wave.
fn tile_of(group: vec2u, lane: u32) -> vec2u {
    const IN_TILE = TILE / SPAN;
    return group * SPAN + folded(lane / (IN_TILE.x * IN_TILE.y), SPAN);
}

fn pixels_of(tile: vec2u, lane: u32) -> Samples {
    let pixel = tile * TILE + folded(lane, TILE / SPAN) * SPAN;
    let x = f32(pixel.x) + (LANE_INDEX + 0.5);
    let y = Lanes(f32(pixel.y) + 0.5);
    var samples = Samples(Places(x, y), Places(x, y + f32(ROWS - 1u)), from_halves(pixel), from_halves(vec2(0u, 1u)), Stances(), false);
    if has(STANDING) {
        let panel = panel_at(panels, tile * TILE);
        samples.is_void = panel.columns == 0u;
        if !samples.is_void {
            let upper = receivers_at(panels, panel, pixel);
            samples.upper = upper.ground;
            samples.lower = upper.ground;
            samples.stances.upper = stance_of(panel, upper);
            if TWO_ROWS {
                let lower = receivers_at(panels, panel, pixel + vec2(0u, 1u));
                samples.lower = lower.ground;
                samples.stances.lower = stance_of(panel, lower);
            }
        }
    }
    return samples;
}

// For a loop over lights or edges, which lanes share unless they stand or walk the scene.
fn decoy_exit_if_apart(depth: u32) -> bool {
    return (WALKS_SCENE | (has(STANDING) & TWO_ROWS)) & decoy_exit(depth);
}

// Standing points take the lists of the tile that their ground lies in. These are those tiles, counted row by row.
fn ground_tiles(places: Places) -> Lanes {
    let last = vec2f(batch.grid * (CELL / TILE) - 1u);
    let column = clamp(floor(places.x / f32(TILE)), Lanes(0.0), Lanes(last.x));
    return clamp(floor(places.y / f32(TILE)), Lanes(0.0), Lanes(last.y)) * (last.x + 1.0) + column;
}

fn tile_numbered(number: u32) -> vec2u {
    return folded(number, batch.grid * (CELL / TILE));
}

// Tells the CPU if what was stored is wrong, unless it is not `is_final`.
fn report_loops(is_final: bool) {
    if were_loops_cut_short() & is_final {
        atomicMax(&report.cut_short, batch.light_count);
    }
}
