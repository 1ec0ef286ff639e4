// In place of `shade_pixels`: fills a light buffer with the number of lights and edges
// that binning has left for each tile.

@compute @workgroup_size(64)
fn count_pixels(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = first_pixel(group, lane);
    let tile = pixel / TILE;
    var count = 0u;
    for (var kind = FREE; kind <= select(SHADED, SWEPT, has(SWEEPS)); kind++) {
        let mask = first_mask_word(tile, kind);
        for (var walk = next_word(mask, 0u); walk.bits != 0u; walk = step_on(mask, walk)) {
            count++;
            let list = list_of_tile(piece_at(walk), tile);
            for (var cursor = list.first; (kind != FREE) & (cursor.edge != NO_EDGE); cursor = next_binned(cursor.next, list.tile_bit)) {
                count++;
            }
        }
    }
    var sum = Sum();
    sum.light = grey(Lanes(f32(count)));
    store_sums(pixel, vec2(0u, 1u), Sums(sum, sum));
}
