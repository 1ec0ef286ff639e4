// Sums the lights over the view. An invocation takes 4×2 pixels, and eight in a row take a tile.

// A walk over the set bits of one of a tile's masks. It is over when `bits` is 0.
struct Walk {
    word: u32,
    bits: u32,
}

fn next_word(mask: u32, start: u32) -> Walk {
    var walk = Walk(start, 0u);
    loop {
        walk.bits = atomicLoad(&tile_masks[mask + min(walk.word, batch.mask_words - 1u)]);
        walk.bits = select(0u, walk.bits, walk.word < batch.mask_words);
        if (walk.bits != 0u) | (walk.word + 1u >= batch.mask_words) {
            break;
        }
        walk.word++;
    }
    return walk;
}

fn step_on(mask: u32, walk: Walk) -> Walk {
    let rest = walk.bits & (walk.bits - 1u);
    if rest != 0u {
        return Walk(walk.word, rest);
    }
    return next_word(mask, walk.word + 1u);
}

fn piece_at(walk: Walk) -> Piece {
    return read_piece(walk.word * 32u + firstTrailingBit(walk.bits));
}

// Where a viewer has a clear view, no other can add anything.
fn is_saturated(sums: Sums) -> bool {
    return has(CLEAREST) && all(min(sums.upper.light[0], sums.lower.light[0]) >= vec4(1.0));
}

// The top left of an invocation's pixels.
fn first_pixel(group: vec3u, lane: u32) -> vec2u {
    let listed = halves(read_word(work, group.y)) * vec2(1u, 2u) + vec2(0u, group.x);
    let tile = select(group.xy, listed, batch.listed_cells > 0u) * vec2(4u, 2u) + vec2((lane >> 3u) & 3u, lane >> 5u);
    return tile * TILE + vec2((lane & 1u) * 4u, lane & 6u);
}

// The sums at an invocation's two rows of pixels.
struct Sums {
    upper: Sum,
    lower: Sum,
}

// Adds the lamps in one of a tile's masks.
fn add_lamps(before: Sums, pixel: vec2u, kind: u32) -> Sums {
    let x = f32(pixel.x) + vec4(0.5, 1.5, 2.5, 3.5);
    let y = vec4(f32(pixel.y) + 0.5);
    let mask = first_mask_word(pixel / TILE, kind);
    var sums = before;
    var walk = next_word(mask, 0u);
    if walk.bits != 0u && !is_saturated(sums) {
        loop {
            let piece = piece_at(walk);
            let points = points_of(row_at(x, y, piece), row_at(x, y + 1.0, piece), piece);
            var seen = Seen(grey(vec4(1.0)), grey(vec4(1.0)));
            if kind != FREE {
                seen = shaded(piece, points, list_of_tile(piece, pixel / TILE), kind == SWEPT);
            }
            sums.upper = add_light(sums.upper, points.upper, points.upper_offset, piece, seen.upper);
            sums.lower = add_light(sums.lower, points.lower, points.lower_offset, piece, seen.lower);
            if is_saturated(sums) {
                // Setting what they are anyway keeps Mesa 22 from computing on; see `through_gaps`.
                sums.upper.light[0] = vec4(1.0);
                sums.lower.light[0] = vec4(1.0);
                break;
            }
            walk = step_on(mask, walk);
            if walk.bits == 0u {
                break;
            }
        }
    }
    return sums;
}

@compute @workgroup_size(64)
fn shade_field(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = first_pixel(group, lane);
    var sums = add_lamps(add_lamps(Sums(), pixel, FREE), pixel, SHADED);
    if has(SWEEPS) {
        sums = add_lamps(sums, pixel, SWEPT);
    }
    store_sum(pixel, sums.upper);
    store_sum(pixel + vec2(0u, 1u), sums.lower);
}
