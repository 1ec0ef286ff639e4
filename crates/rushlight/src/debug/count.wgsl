// Fills a field with the number of lights and edges that binning has left for each tile.

@compute @workgroup_size(64)
fn count_field(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = first_pixel(group, lane);
    let tile = pixel / TILE;
    let free_mask = first_mask_word(tile);
    let shaded_mask = free_mask + batch.mask_words;
    var count = 0u;
    for (var walk = next_word(free_mask, 0u); walk.bits != 0u; walk = step_on(free_mask, walk)) {
        count++;
    }
    for (var walk = next_word(shaded_mask, 0u); walk.bits != 0u; walk = step_on(shaded_mask, walk)) {
        count++;
        var cursor = next_listed(first_entry(piece_at(walk), pixel / CELL), bit_of(tile));
        while cursor.edge != NO_EDGE {
            count++;
            cursor = next_listed(cursor.next, bit_of(tile));
        }
    }
    var sum = Sum();
    sum.light = grey(vec4(f32(count)));
    store_sum(pixel, sum);
    store_sum(pixel + vec2(0u, 1u), sum);
}
