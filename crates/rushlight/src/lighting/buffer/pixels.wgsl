// Sums the lights over the view. An invocation takes `LANES` × `ROWS` pixels of one tile.

// A walk over the set bits of one of a tile's masks. It is over when `bits` is 0.
struct Walk {
    word: u32,
    bits: u32,
}

fn next_word(first_word: u32, start: u32) -> Walk {
    var walk = Walk(start, 0u);
    loop {
        walk.bits = atomicLoad(&tile_masks[first_word + min(walk.word, batch.mask_words - 1u)]);
        walk.bits = select(0u, walk.bits, walk.word < batch.mask_words);
        if (walk.bits != 0u) | (walk.word + 1u >= batch.mask_words) {
            break;
        }
        walk.word++;
    }
    return walk;
}

fn step_on(first_word: u32, walk: Walk) -> Walk {
    let rest = walk.bits & (walk.bits - 1u);
    if rest != 0u {
        return Walk(walk.word, rest);
    }
    return next_word(first_word, walk.word + 1u);
}

fn piece_at(walk: Walk) -> GpuLight {
    return read_piece(walk.word * 32u + firstTrailingBit(walk.bits));
}

// Where a viewer has a clear view, no other can add anything.
fn is_saturated(sums: Sums) -> bool {
    return has(CLEAREST) && all(min(sums.upper.light[0], select(Lanes(1.0), sums.lower.light[0], TWO_ROWS)) >= Lanes(1.0));
}

// The top left of an invocation's pixels.
fn first_pixel(group: vec3u, lane: u32) -> vec2u {
    const SPAN = vec2(LANES, ROWS);
    const IN_TILE = TILE / SPAN;
    const IN_CELL = CELL / TILE / SPAN;
    let listed = halves(read_word(work, group.y)) * IN_CELL + folded(group.x, IN_CELL);
    let tile = select(group.xy, listed, batch.listed_cells > 0u) * SPAN + folded(lane / (IN_TILE.x * IN_TILE.y), SPAN);
    return tile * TILE + folded(lane, IN_TILE) * SPAN;
}

// The column and row of an index in a grid that repeats.
fn folded(index: u32, grid: vec2u) -> vec2u {
    return vec2(index, index / grid.x) % grid;
}

// Adds the lamps in one of a tile's masks.
fn add_lamps(before: Sums, pixel: vec2u, kind: u32) -> Sums {
    let x = f32(pixel.x) + (LANE_INDEX + 0.5);
    let y = Lanes(f32(pixel.y) + 0.5);
    let first_word = first_mask_word(pixel / TILE, kind);
    var sums = before;
    var walk = next_word(first_word, 0u);
    if walk.bits != 0u && !is_saturated(sums) {
        loop {
            let piece = piece_at(walk);
            let points = points_of(row_at(x, y, piece), row_at(x, y + 1.0, piece), piece);
            var seen = Seen(grey(Lanes(1.0)), grey(Lanes(1.0)));
            if kind != FREE {
                seen = shaded(piece, points, list_of_tile(piece, pixel / TILE), kind == SWEPT);
            }
            sums.upper = add_light(sums.upper, points.upper, points.upper_offset, piece, seen.upper);
            if TWO_ROWS {
                sums.lower = add_light(sums.lower, points.lower, points.lower_offset, piece, seen.lower);
            }
            if is_saturated(sums) {
                // Setting what they are anyway keeps Mesa 22 from computing on; see `through_gaps`.
                sums.upper.light[0] = Lanes(1.0);
                sums.lower.light[0] = Lanes(1.0);
                break;
            }
            walk = step_on(first_word, walk);
            if walk.bits == 0u {
                break;
            }
        }
    }
    return sums;
}

@compute @workgroup_size(64)
fn shade_pixels(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = first_pixel(group, lane);
    var sums = add_lamps(add_lamps(Sums(), pixel, FREE), pixel, SHADED);
    if has(SWEEPS) {
        sums = add_lamps(sums, pixel, SWEPT);
    }
    store_sums(pixel, vec2(0u, 1u), sums);
}
