// For GPUs, which branch well: one loop takes all of a tile's lights in their order.

fn add_tile_lights(sums: Sums, samples: Samples, tile: vec2u) -> Sums {
    return add_lights(sums, samples, tile, 0u, false);
}
