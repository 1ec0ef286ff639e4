// In place of `shade_tiles`: fills a light buffer with the number of lights and edges that binning
// has left for each tile.

@compute @workgroup_size(64)
fn count_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = tile_of(group.xy, lane);
    let cell = tile / (CELL / TILE);
    var count = bins[crowded_flag(cell)] * MOST_ENTRIES;
    for (var mask = first_mask_word(tile, 0u); mask < first_mask_word(tile + vec2(1u, 0u), 0u); mask += batch.mask_words) {
        for (var walk = next_word(mask, 0u); walk.bits != 0u; walk = step_on(mask, walk)) {
            count++;
            let head = read_words(lists, head_of(light_at(walk), cell));
            let tile_bit = bit_of(tile) & head.z;
            for (var cursor = seek(head.x, head.y, tile_bit); !cursor.is_over; cursor = seek(cursor.words.x >> 8u, head.y, tile_bit)) {
                count++;
            }
        }
    }
    let samples = pixels_of(tile, lane);
    var sums = load_sums(samples);
    sums.upper.light += grey(Lanes(f32(count)));
    sums.lower.light += grey(Lanes(f32(count)));
    store_sums(samples, sums);
}
