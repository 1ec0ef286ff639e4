// For GPUs, which branch well: one loop takes all of a tile's lights in their order.

var<workgroup> ground_tile_of_lane: array<u32, 64>;

// Standing points may have their ground in several tiles. The workgroup takes those one by one, so
// that lights and edges are still kept once for the whole wave, and not in each lane's registers.
fn add_all_lights(before: Sums, samples: Samples, own_tile: vec2u, lane: u32) -> Sums {
    var wanted = 0u;
    if has(STANDING) {
        wanted = u32(ground_tiles(samples.upper));
        ground_tile_of_lane[lane] = wanted;
        workgroupBarrier();
    }
    var sums = before;
    var is_done = samples.is_void;
    for (var other = 0u; !is_done; other++) {
        var number = 0u;
        if has(STANDING) {
            number = ground_tile_of_lane[other];
        }
        if number == wanted {
            sums = add_lights(sums, samples, select(own_tile, tile_numbered(number), has(STANDING)), 0u, false);
            is_done = true;
        }
    }
    return sums;
}
