// For each light and each cell under it: which edges may shade which of its 4×4 tiles, and which
// tiles lie in full shadow. A set of tiles is 16 bits, row by row.
//
// A list is a chain of pages of 16 edges. A page's *index* tells each tile which of them it needs,
// in one texel for each row of tiles. `lists` starts with the index of each cell's first page:
//
//     index    16 bits for each of the row's 4 tiles │ where the page is │ whether another follows,
//              and above 16 bits which entries are cards
//     page     the next page's index │ 16 × the ends │ if needed, 16 × flags, lift and tint
//
// Pages come from a pool. A cell that finds none left counts as crowded.

@group(0) @binding(5) var lists: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(6) var<storage, read_write> bins: array<atomic<u32>>;

const CELLS_IN_GROUP = 32u;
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

// The last light whose workgroups start at or before `group`.
fn light_of(group: u32) -> u32 {
    var low = 0u;
    var high = batch.light_count;
    loop {
        let middle = (low + high) >> 1u;
        let is_before = read_light(middle).groups_before <= group;
        low = select(low, middle, is_before);
        high = select(middle, high, is_before);
        if high - low <= 1u {
            break;
        }
    }
    return low;
}

// What is known of a cell, part way through a light's edges.
struct CellState {
    // The page that is being filled, its entries so far, and its index for the upper and lower tiles.
    page: u32,
    filled: u32,
    upper_index: vec4u,
    lower_index: vec4u,
    cards: u32,
    shaded: u32,
    swept: u32,
    dark: u32,
    // Tiles hidden from one limb of the disc up to `run_end`, by a run of joined edges.
    covered: u32,
    run_end: vec2f,
    // Tiles that may be on the face of the present group.
    on_face: u32,
}

fn store(texel: u32, words: vec4u) {
    if texel < batch.pool_end {
        textureStore(lists, table_texel(texel), words);
    }
}

fn page_texels() -> u32 {
    return INDEX_TEXELS + select(PAGE, 2u * PAGE, has(GROUPS | SWEEPS | CARDS));
}

fn append(before: CellState, edge: Edge, tiles: u32) -> CellState {
    var state = before;
    if state.filled == 0u {
        state.page = batch.pool_start + atomicAdd(&bins[TEXELS_TAKEN], page_texels());
    }
    let at = state.page + INDEX_TEXELS + state.filled;
    store(at, bitcast<vec4u>(vec4(edge.a, edge.b)));
    if has(GROUPS | SWEEPS | CARDS) {
        store(at + PAGE, vec4(edge.flags, bitcast<u32>(edge.lift), edge.tint));
    }
    // This puts each odd tile's bit 16 above that of the tile before it.
    let pairs = vec4(tiles | (tiles << 15u)) >> vec4(0u, 2u, 4u, 6u);
    state.upper_index |= (pairs & vec4(0x10001u)) << vec4(state.filled);
    state.lower_index |= ((pairs >> vec4(8u)) & vec4(0x10001u)) << vec4(state.filled);
    state.cards |= u32(is_card(edge)) << state.filled;
    state.filled++;
    return state;
}

fn store_index(at: u32, state: CellState, has_more_pages: bool) {
    let link = vec2(state.page, u32(has_more_pages) | (state.cards << 16u));
    store(at, vec4(state.upper_index.xy, link));
    store(at + 1u, vec4(state.upper_index.zw, link));
    store(at + 2u, vec4(state.lower_index.xy, link));
    store(at + 3u, vec4(state.lower_index.zw, link));
}

fn bin_edge(before: CellState, light: GpuLight, edge: Edge, center: vec2f, half_size: f32) -> CellState {
    var state = before;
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
        hidden &= select(select(0u, ~state.on_face, edge.role == OWNED), ALL_TILES, edge.role == PLAIN);
        tiles &= select(ALL_TILES, state.on_face, (edge.role == OUTLINE) | (edge.role >= DETAIL));
        shaded = select(0u, tiles, (edge.role == PLAIN) | (edge.role >= OWNED));
        // A group's start is listed where the group before it must be forgotten.
        tiles = select(tiles, state.on_face, edge.role == BOUNDS);
        let on_face = tiles_near(edge.a, edge.b, 0.0, center, half_size);
        state.on_face = select(state.on_face, on_face, edge.role == BOUNDS);
    }
    let joined = select(0u, state.covered, all(edge.a == state.run_end));
    state.covered = hidden & (joined | past_limbs.x);
    state.run_end = edge.b;
    state.dark |= state.covered & past_limbs.y;
    state.shaded |= shaded;
    state.swept |= select(shaded & ~solid, 0u, is_card(edge));
    if (tiles & ~state.dark) != 0u {
        state = append(state, edge, tiles);
    }
    return state;
}

fn is_done(walk: Walk, light: GpuLight, state: CellState) -> bool {
    return is_over(walk, light) | (~state.dark == 0u);
}

// Leaves a cell to `trace_points`.
fn crowd(cell: vec2u) {
    if atomicExchange(&bins[crowded_flag(cell)], 1u) == 0u {
        let index = atomicAdd(&bins[CROWDED_COUNT], 1u);
        atomicStore(&bins[crowded_place(index)], from_halves(cell));
        atomicStore(&report.crowded, 1u);
        atomicStore(&bins[0], batch.workgroups_in_cell);
        // Any texel of the standing atlas may have its ground there.
        atomicMax(&bins[1], select(min(index + 1u, CROWDED_ROW), batch.workgroup_rows, has(STANDING)));
        atomicMax(&bins[2], select(index / CROWDED_ROW + 1u, 1u, has(STANDING)));
    }
}

// A workgroup takes cells of one light alone, so a GPU keeps that light once for the whole wave.
@compute @workgroup_size(CELLS_IN_GROUP)
fn bin_lights(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    let group = id.y * size.x + id.x;
    let light_index = light_of(group);
    let light = read_light(light_index);
    let place = (group - light.groups_before) * CELLS_IN_GROUP + lane;
    let cell = vec2u(max(light.area.xy, vec2(0.0))) / CELL + vec2(place % light.columns, place / light.columns);
    if any(cell >= batch.grid) | any(vec2f(cell * CELL) >= light.area.zw) | (group >= batch.group_count) {
        return;
    }
    let center = on_ground(vec2f(cell * CELL + CELL / 2u) - light.center);
    // Only pixel centres matter, and those lie half a pixel in.
    let tile_half = f32(TILE) / 2.0 - 0.5 + leeway(light);
    let shaft = shaft_to(light, center, vec2(f32(CELL) / 2.0 - 0.5 + leeway(light)));

    var state = CellState();
    state.dark = ~tiles_near(-light.half_size, light.half_size, light.ring.y, center, tile_half);
    var walk = walk_for(light);
    var pages = 0u;
    if ~state.dark != 0u {
        loop {
            if decoy_exit(0u) {
                break;
            }
            let index_at = select(state.page, first_index(light, cell), pages == 0u);
            state.filled = 0u;
            state.cards = 0u;
            state.upper_index = vec4(0u);
            state.lower_index = vec4(0u);
            loop {
                if decoy_exit(1u) {
                    break;
                }
                let edge = advance(&walk, light, shaft);
                state = bin_edge(state, light, edge, center, tile_half);
                if is_done(walk, light, state) | (state.filled == PAGE) {
                    break;
                }
            }
            store_index(index_at, state, !is_done(walk, light, state));
            pages++;
            if is_done(walk, light, state) | (pages == MOST_PAGES) {
                break;
            }
        }
    }
    let has_room = (state.page == 0u) | (state.page + page_texels() <= batch.pool_end);
    if !has_room {
        atomicMax(&report.texels_wanted, state.page + page_texels());
    }
    let is_listed = has_room & is_done(walk, light, state);

    var lit = select(0u, ~state.dark, is_listed);
    if lit != 0u {
        loop {
            let bit = firstTrailingBit(lit);
            let tile = cell * (CELL / TILE) + vec2(bit & 3u, bit >> 2u);
            let kind = ((state.shaded >> bit) & 1u) + select(0u, (state.swept >> bit) & 1u, has(SWEEPS));
            let word = first_mask_word(tile, select(kind, 0u, has(MIXED))) + (light_index >> 5u);
            atomicOr(&bins[word], 1u << (light_index & 31u));
            if has(MIXED) & (kind == SWEPT) {
                atomicOr(&bins[word + batch.mask_words], 1u << (light_index & 31u));
            }
            lit &= lit - 1u;
            if lit == 0u {
                break;
            }
        }
    }
    if were_loops_cut_short() | (!is_listed & (~state.dark != 0u)) {
        crowd(cell);
    }
}
