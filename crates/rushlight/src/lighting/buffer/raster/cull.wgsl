// In place of binning: finds what each light does to each cell, and then gathers that by tile.

@group(0) @binding(7) var verdicts: texture_2d<u32>;

@fragment
fn cull_cells(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let place = vec2u(position.xy) / batch.grid;
    let cell = vec2u(position.xy) % batch.grid;
    let index = place.y * LIGHTS_IN_A_ROW + place.x;
    let light = read_light(min(index, batch.light_count - 1u));
    let center = center_of(cell, light);
    var cover = before_edges(light, center);
    let is_under = all(vec2f(cell * CELL) < light.area.zw) & all(vec2f(cell * CELL + CELL) > light.area.xy);
    if (index >= batch.light_count) | !is_under | (~cover.dark == 0u) {
        return vec4(0u);
    }

    let shaft = shaft_to(light, center, vec2(half_of(CELL, light)));
    var walk = walk_for(light);
    var first = vec3(walk.own, 0u, 0u);
    var last = vec2(walk.own, 0u);
    var has_edges = false;
    loop {
        if decoy_exit(1u) {
            break;
        }
        let at = next_record(&walk, light, shaft);
        let edge = read_edge(at, offset_of(walk, walk.was_linked), light, shaft.takes);
        cover = after_edge(cover, light, edge, center);
        // A group's edges make sense only from its start.
        let here = select(vec3(at, 0u, 0u), vec3(walk.own, at, walk.link_end), walk.was_linked);
        first = select(first, here, !has_edges & (edge.role <= BOUNDS));
        let is_needed = ((cover.needing & ~cover.dark) != 0u) & (edge.role != BOUNDS);
        last = select(last, vec2(walk.own, walk.linked), is_needed);
        has_edges |= is_needed;
        if is_done(walk, light, cover) {
            break;
        }
    }
    let own = vec2(first.x, last.x) - light.records.x;
    var verdict = Verdict(~cover.dark & ALL_TILES, cover.shaded & ~cover.dark, own, vec2(first.y, select(first.z, last.y, own.x == own.y)));
    if were_loops_cut_short() | (own.y >= TO_THE_END) {
        verdict = Verdict(verdict.lit, verdict.lit, vec2(0u, TO_THE_END), vec2(0u));
    }
    return packed_verdict(verdict);
}

// A bit for each light that reaches the tile, and then one for each that may be shaded there.
@fragment
fn gather_tiles(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let tile = vec2u(position.xy);
    let place = tile % (CELL / TILE);
    var masks = vec4(0u);
    for (var light = 0u; light < batch.light_count; light++) {
        let verdict = read_verdict(verdicts, light, tile / (CELL / TILE));
        let bits = ((vec2(verdict.lit, verdict.shaded) >> vec2(place.y * 4u + place.x)) & vec2(1u)) << vec2(light & 31u);
        masks |= select(vec4(bits.x, 0u, bits.y, 0u), vec4(0u, bits.x, 0u, bits.y), light >= 32u);
    }
    return masks;
}
