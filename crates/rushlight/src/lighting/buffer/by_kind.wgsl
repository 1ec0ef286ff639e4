// For software drivers, which run both sides of a branch: a loop for each way to shade a light.

fn add_tile_lights(before: Sums, samples: Samples, tile: vec2u) -> Sums {
    var sums = add_lights(add_lights(before, samples, tile, FREE, true), samples, tile, SHADED, true);
    if has(SWEEPS) {
        sums = add_lights(sums, samples, tile, SWEPT, true);
    }
    return sums;
}
