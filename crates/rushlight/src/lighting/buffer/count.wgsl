// In place of `shade_tiles`: fills a light buffer with the number of lights and edges that binning
// has left for each tile.

@compute @workgroup_size(64)
fn count_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = tile_of(group.xy, lane);
    var count = bins[crowded_flag(tile / (CELL / TILE))] * MOST_PAGES * PAGE;
    for (var kind = FREE; kind <= select(SHADED + u32(has(SWEEPS)), FREE, has(MIXED)); kind++) {
        let mask = first_mask_word(tile, kind);
        for (var walk = next_word(mask, 0u); walk.bits != 0u; walk = step_on(mask, walk)) {
            count++;
            for (var cards = 0u; cards <= u32(has(CARDS)); cards++) {
                let list = list_of(light_at(walk), tile, cards == 1u);
                for (var cursor = list.first; !cursor.is_over; count++) {
                    _ = next_edge(&cursor, light_at(walk), list);
                }
            }
        }
    }
    let samples = pixels_of(tile, lane);
    var sums = load_sums(samples);
    sums.upper.light += grey(Lanes(f32(count)));
    sums.lower.light += grey(Lanes(f32(count)));
    store_sums(samples, sums);
}
