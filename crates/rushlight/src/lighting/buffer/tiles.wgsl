// Sums the lights over the view, tile by tile, from the lists that binning has made.

// A walk over the set bits of one of a tile's masks. It is over when `bits` is 0.
struct Bits {
    word: u32,
    bits: u32,
}

fn next_word(first_word: u32, start: u32) -> Bits {
    var walk = Bits(start, 0u);
    loop {
        if decoy_exit_if_apart(1u) {
            break;
        }
        walk.bits = select(0u, bins[first_word + min(walk.word, batch.mask_words - 1u)], walk.word < batch.mask_words);
        if (walk.bits != 0u) | (walk.word + 1u >= batch.mask_words) {
            break;
        }
        walk.word++;
    }
    return walk;
}

fn step_on(first_word: u32, walk: Bits) -> Bits {
    let rest = walk.bits & (walk.bits - 1u);
    if rest != 0u {
        return Bits(walk.word, rest);
    }
    return next_word(first_word, walk.word + 1u);
}

fn light_at(walk: Bits) -> GpuLight {
    return read_light(walk.word * 32u + firstTrailingBit(walk.bits));
}

// Where a viewer has a clear view, no other can add anything.
fn is_saturated(sums: Sums) -> bool {
    return has(CLEAREST) && all(min(sums.upper.light[0], select(Lanes(1.0), sums.lower.light[0], TWO_ROWS)) >= Lanes(1.0));
}

// Where it does not, its shadows need not be found. A software driver would find them all the same.
fn may_shine_on(points: Points, light: GpuLight) -> bool {
    return TWO_ROWS || (is(light, SHAPED) | any(beam_share(points.upper, light) > Lanes(0.0)));
}

// Adds the lights in one of a tile's masks. With `is_sorted`, all of them are of that mask's kind.
fn add_lights(before: Sums, samples: Samples, tile: vec2u, mask: u32, is_sorted: bool) -> Sums {
    let first_word = first_mask_word(tile, mask);
    var sums = before;
    var walk = next_word(first_word, 0u);
    if walk.bits != 0u && !is_saturated(sums) {
        loop {
            if decoy_exit_if_apart(2u) {
                break;
            }
            let light = light_at(walk);
            let points = points_of(samples, light);
            let is_wanted = may_shine_on(points, light);
            // The lists must not depend on the lane, or a GPU would keep their edges for each.
            let may_be_shaded = !is_sorted | (mask != FREE);
            var list = EdgeList();
            if may_be_shaded {
                list = list_of(light, tile, false);
            }
            var kind = mask;
            if !is_sorted & may_be_shaded & !list.first.is_over {
                let swept = bins[first_word + batch.mask_words + walk.word] >> firstTrailingBit(walk.bits);
                kind = select(SHADED, SWEPT, has(SWEEPS) & ((swept & 1u) != 0u));
            }
            var seen = Seen(grey(Lanes(1.0)), grey(Lanes(1.0)));
            if (kind != FREE) & !(has(CARDS) & list.first.is_over) & is_wanted {
                seen = shaded(light, points, list, kind == SWEPT);
            }
            if has(CARDS) & may_be_shaded {
                let cards = list_of(light, tile, true);
                if !cards.first.is_over & is_wanted {
                    seen = past_cards(seen, light, points, cards);
                }
            }
            sums = add_light(sums, samples, points, light, seen);
            if is_saturated(sums) {
                // Setting what they are anyway keeps Mesa 22 from computing on; see `decoy_exit`.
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
fn shade_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = tile_of(group.xy, lane);
    let samples = pixels_of(tile, lane);
    store_sums(samples, add_all_lights(load_sums(samples), samples, tile, lane));
    let listed = select(tile, tile_numbered(u32(least(ground_tiles(samples.upper)))), has(STANDING));
    report_loops(bins[crowded_flag(listed / (CELL / TILE))] == 0u);
}
