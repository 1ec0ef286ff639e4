// For software drivers, which run both sides of a branch: a loop for each way to shade a light.

fn add_tile_lights(before: Sums, samples: Samples, tile: vec2u) -> Sums {
    var sums = add_lights(add_lights(before, samples, tile, FREE, true), samples, tile, SHADED, true);
    if has(SWEEPS) {
        sums = add_lights(sums, samples, tile, SWEPT, true);
    }
    return sums;
}

// An invocation's standing points may have their ground in several tiles.
fn add_all_lights(before: Sums, own: Samples, own_tile: vec2u, lane: u32) -> Sums {
    var sums = before;
    var samples = own;
    var upper = ground_tiles(samples.upper);
    var lower = ground_tiles(samples.lower);
    if !samples.is_void {
        loop {
            if decoy_exit_if_apart(3u) {
                break;
            }
            let first = min(least(upper), least(lower));
            var tile = own_tile;
            if has(STANDING) {
                tile = tile_numbered(u32(first));
                samples.stances.upper.is_idle = upper != Lanes(first);
                samples.stances.lower.is_idle = lower != Lanes(first);
            }
            sums = add_tile_lights(sums, samples, tile);
            upper = select(upper, FAR, upper == Lanes(first));
            lower = select(lower, FAR, lower == Lanes(first));
            if !has(STANDING) | all(min(upper, lower) == FAR) {
                break;
            }
        }
    }
    return sums;
}
