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
fn is_saturated(upper: Sum, lower: Sum) -> bool {
    return has(CLEAREST) && all(min(upper.light[0], lower.light[0]) >= vec4(1.0));
}

// The top left of an invocation's pixels.
fn first_pixel(group: vec3u, lane: u32) -> vec2u {
    let listed = halves(read_word(work, group.y)) * vec2(1u, 2u) + vec2(0u, group.x);
    let tile = select(group.xy, listed, batch.listed_cells > 0u) * vec2(4u, 2u) + vec2((lane >> 3u) & 3u, lane >> 5u);
    return tile * TILE + vec2((lane & 1u) * 4u, lane & 6u);
}

// A tile's bit among those of its cell.
fn bit_of(tile: vec2u) -> u32 {
    return 1u << ((tile.y & 3u) * 4u + (tile.x & 3u));
}

@compute @workgroup_size(64)
fn shade_field(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = first_pixel(group, lane);
    let tile = pixel / TILE;
    let x = f32(pixel.x) + vec4(0.5, 1.5, 2.5, 3.5);
    let y = vec4(f32(pixel.y) + 0.5);
    var upper = Sum();
    var lower = Sum();

    let free_mask = first_mask_word(tile);
    var walk = next_word(free_mask, 0u);
    if walk.bits != 0u {
        loop {
            let piece = piece_at(walk);
            upper = add_light(upper, row_at(x, y, piece), piece, grey(vec4(1.0)));
            lower = add_light(lower, row_at(x, y + 1.0, piece), piece, grey(vec4(1.0)));
            walk = step_on(free_mask, walk);
            if walk.bits == 0u {
                break;
            }
        }
    }

    let shaded_mask = free_mask + batch.mask_words;
    let tile_bit = bit_of(tile);
    walk = next_word(shaded_mask, 0u);
    if walk.bits != 0u && !is_saturated(upper, lower) {
        loop {
            let piece = piece_at(walk);
            let points = Points(row_at(x, y, piece), row_at(x, y + 1.0, piece), tile_bit, vec2(), vec2());
            let seen = shaded(piece, points, first_entry(piece, pixel / CELL), true);
            upper = add_light(upper, points.upper, piece, seen.upper);
            lower = add_light(lower, points.lower, piece, seen.lower);
            if is_saturated(upper, lower) {
                // Setting what they are anyway keeps Mesa 22 from computing on; see `shaded`.
                upper.light[0] = vec4(1.0);
                lower.light[0] = vec4(1.0);
                break;
            }
            walk = step_on(shaded_mask, walk);
            if walk.bits == 0u {
                break;
            }
        }
    }
    store_sum(pixel, upper);
    store_sum(pixel + vec2(0u, 1u), lower);
}
