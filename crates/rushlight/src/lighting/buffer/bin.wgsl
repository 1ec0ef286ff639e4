// For each piece and each cell under it: which blockers may shade which of its 4×4 tiles, and
// which tiles lie in full shadow. A set of tiles is 16 bits, row by row.

const ALL_TILES = 0xffffu;
// Tile centres along one side of a cell, from the cell's centre.
const TILE_STEPS = vec4(-12.0, -4.0, 4.0, 12.0);

fn pack_tiles(a: vec4<bool>, b: vec4<bool>, c: vec4<bool>, d: vec4<bool>) -> u32 {
    let bits = vec4(1u, 2u, 4u, 8u);
    let none = vec4(0u);
    let columns = select(none, bits, a) | select(none, bits << vec4(4u), b)
        | select(none, bits << vec4(8u), c) | select(none, bits << vec4(12u), d);
    return columns.x | columns.y | columns.z | columns.w;
}

// The tiles for which the term of their column is at least that of their row.
fn compare_tiles(columns: vec4f, rows: vec4f) -> u32 {
    return pack_tiles(columns >= rows.xxxx, columns >= rows.yyyy, columns >= rows.zzzz, columns >= rows.wwww);
}

// With `half_size` positive, the tiles that reach into a plane. Negative, those wholly in it.
fn tiles_in(plane: vec3f, center: vec2f, half_size: f32) -> u32 {
    let middle = dot(plane.xy, center) + (abs(plane.x) + abs(plane.y)) * half_size + plane.z;
    return compare_tiles(middle + plane.x * TILE_STEPS, -plane.y * TILE_STEPS);
}

// The tiles that come within a squared distance of a box, or with `half_size` negative, that lie
// wholly within it.
fn tiles_near(low: vec2f, high: vec2f, squared: f32, center: vec2f, half_size: f32) -> u32 {
    let x = center.x + TILE_STEPS;
    let y = center.y + TILE_STEPS;
    let across = max(max(low.x - x, x - high.x) - half_size, vec4(0.0));
    let down = max(max(low.y - y, y - high.y) - half_size, vec4(0.0));
    return compare_tiles(squared - across * across, down * down);
}

// The tiles from which a blocker is as good as solid: opaque, and so near that no ray passes over.
fn solid_for(edge: Edge, piece: GpuLight, center: vec2f, half_size: f32) -> u32 {
    let finish = read_finish(edge);
    var tiles = 0u;
    if has(LOW) & !has(SHAPED) {
        let last_full = finish.w / (1.0 + piece.climb_floor);
        if has(SUN) {
            let first = min(dot(piece.way, edge.a), dot(piece.way, edge.b));
            tiles = tiles_in(vec3(-piece.way, first + last_full), center, -half_size);
        } else {
            // The points for which an end has that t lie on a circle through the light's centre.
            let middles = vec4(edge.a, edge.b) * 0.5 / max(1.0 - last_full, 0.01);
            tiles = tiles_near(middles.xy, middles.xy, dot(middles.xy, middles.xy), center, -half_size)
                & tiles_near(middles.zw, middles.zw, dot(middles.zw, middles.zw), center, -half_size);
        }
    }
    let is_plain = all(finish.rgb == vec3(0.0)) & !cuts_disc(edge, piece);
    return select(select(0u, tiles, is_plain), ALL_TILES, edge.finish == 0u);
}

// The last piece whose cells start at or before `cell`.
fn piece_over(cell: u32) -> u32 {
    var low = 0u;
    var high = batch.piece_count;
    loop {
        let middle = (low + high) >> 1u;
        let is_before = read_piece(middle).cells_before <= cell;
        low = select(low, middle, is_before);
        high = select(middle, high, is_before);
        if high - low <= 1u {
            break;
        }
    }
    return low;
}

// What is known of a cell, part way through a piece's blockers.
struct CellState {
    next_entry: u32,
    shaded: u32,
    swept: u32,
    dark: u32,
    // Tiles hidden from one limb of the disc up to `run_end`, by a run of joined blockers.
    covered: u32,
    run_end: vec2f,
    // Tiles that may be on the face of the present group.
    on_face: u32,
}

fn bin_edge(before: CellState, piece: GpuLight, index: u32, center: vec2f, half_size: f32) -> CellState {
    var state = before;
    let edge = read_edge(piece, index);
    let radius = apparent_radius(piece.radius, center);
    let sides = flanks(edge, piece, center);
    var tiles = tiles_in(behind(edge), center, half_size) & tiles_in(past(edge, piece), center, half_size)
        & tiles_in(sides.a, center, half_size) & tiles_in(sides.b, center, half_size);
    if has(LOW) {
        tiles &= tiles_in(tip(edge, piece, center), center, half_size);
    }

    // A run hides the disc only if every ray to the disc crosses each of its blockers' lines.
    let marker = is_marker(edge, piece);
    var is_clear = dot(perp(way_at(edge.a, piece)), edge.b - edge.a) >= radius * distance(edge.a, edge.b);
    var umbra = Flanks(tangent(edge.a, piece, radius), -tangent(edge.b, piece, -radius));
    if has(SHAPED) {
        let tangents = tangents_of_shape(edge, piece);
        is_clear = tangents.is_clear;
        umbra = tangents.inner;
    }
    let solid = solid_for(edge, piece, center, half_size);
    var hidden = select(0u, solid & tiles_in(behind(edge), center, -half_size), is_clear | marker);
    var shaded = select(tiles, 0u, marker);
    tiles = shaded;
    if has(GROUPS) {
        hidden &= select(select(0u, ~state.on_face, edge.role == OWNED), ALL_TILES, edge.role == PLAIN);
        tiles &= select(ALL_TILES, state.on_face, (edge.role == OUTLINE) | (edge.role >= DETAIL));
        shaded = select(0u, tiles, (edge.role == PLAIN) | (edge.role >= OWNED));
        // A group's start is listed where the group before it must be forgotten.
        tiles = select(tiles, state.on_face, edge.role == BOUNDS);
        let on_face = tiles_near(edge.a, edge.b, 0.0, center, half_size);
        state.on_face = select(state.on_face, on_face, edge.role == BOUNDS);
    }
    let joined = select(0u, state.covered, all(edge.a == state.run_end));
    state.covered = hidden & (joined | tiles_in(umbra.a, center, -half_size));
    state.run_end = edge.b;
    state.dark |= state.covered & tiles_in(umbra.b, center, -half_size);
    state.shaded |= shaded;
    state.swept |= shaded & ~solid;
    if (tiles & ~state.dark) != 0u {
        entries[state.next_entry] = tiles | (index << 16u);
        state.next_entry++;
    }
    return state;
}

@compute @workgroup_size(64)
fn bin_lights(@builtin(global_invocation_id) id: vec3u) {
    if unfolded(id) >= batch.cell_count {
        return;
    }
    let piece_index = piece_over(unfolded(id));
    let piece = read_piece(piece_index);
    let place = unfolded(id) - piece.cells_before;
    let cell = piece.first_cell + vec2(place % piece.columns, place / piece.columns);
    let center = vec2f(cell * CELL + CELL / 2u) - piece.center;
    // Only pixel centres matter, and those lie half a pixel in.
    let tile_half = f32(TILE) / 2.0 - 0.5 + leeway(piece);
    let cell_half = vec2(f32(CELL) / 2.0 - 0.5 + leeway(piece));

    let in_reach = tiles_near(-piece.half_size, piece.half_size, piece.ring.y, center, tile_half);
    var state = CellState(first_entry(piece, cell), 0u, 0u, ~in_reach, 0u, vec2(0.0), 0u);
    // Lanes meet their blockers at different times, so each notes 32 cheap tests at once, and
    // then all do the costly ones together.
    var first = 0u;
    if (piece.edge_count > 0u) & (in_reach != 0u) {
        loop {
            let count = min(piece.edge_count - first, 32u);
            var met = 0u;
            var bit = 0u;
            loop {
                let edge = read_edge(piece, first + bit);
                met |= u32(may_shade(edge, piece, center, cell_half)) << bit;
                bit += stride(edge, center, cell_half);
                if bit >= count {
                    break;
                }
            }
            if met != 0u {
                loop {
                    state = bin_edge(state, piece, first + firstTrailingBit(met), center, tile_half);
                    met &= met - 1u;
                    if met == 0u {
                        break;
                    }
                }
            }
            first += select(32u, bit, has(GROUPS));
            if (first >= piece.edge_count) | (state.dark == 0xffffffffu) {
                break;
            }
        }
    }
    entries[state.next_entry] = END;

    var lit = ~state.dark;
    if lit != 0u {
        loop {
            let bit = firstTrailingBit(lit);
            let tile = cell * (CELL / TILE) + vec2(bit & 3u, bit >> 2u);
            let kind = ((state.shaded >> bit) & 1u) + select(0u, (state.swept >> bit) & 1u, has(SWEEPS));
            atomicOr(&tile_masks[first_mask_word(tile, kind) + (piece_index >> 5u)], 1u << (piece_index & 31u));
            lit &= lit - 1u;
            if lit == 0u {
                break;
            }
        }
    }
}
