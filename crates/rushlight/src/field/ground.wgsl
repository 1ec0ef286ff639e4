// Sums the lights along the foot of the walls, on screen or off. An invocation takes a run of
// eight samples, and tests every piece and blocker itself.

// The first piece from `start` on whose box and reach meet a box, or the number of pieces.
fn next_piece(start: u32, low: vec2f, high: vec2f) -> u32 {
    var index = start;
    loop {
        let piece = read_piece(index);
        let margin = piece.half_size + leeway(piece);
        let nearest = clamp(piece.center, low - margin, high + margin) - piece.center;
        let meets = all(low < piece.area.zw) & all(high >= piece.area.xy) & (dot(nearest, nearest) < piece.ring.y);
        if meets | (index >= batch.piece_count) {
            break;
        }
        index++;
    }
    return index;
}

fn within_area(seen: Rgb, x: vec4f, y: vec4f, area: vec4f) -> Rgb {
    return product(seen, grey(vec4f((x >= area.xxxx) & (y >= area.yyyy) & (x < area.zzzz) & (y < area.wwww))));
}

@compute @workgroup_size(64)
fn shade_ground(@builtin(global_invocation_id) id: vec3u) {
    if unfolded(id) >= batch.run_count {
        return;
    }
    let place = select(unfolded(id), read_word(work, batch.listed_cells + unfolded(id)), batch.listed_cells > 0u);
    let run = read_ground_run(ground_runs, place);
    let upper_steps = clamp(vec4(0.0, 1.0, 2.0, 3.0), run.limits.xxxx, run.limits.yyyy);
    let lower_steps = clamp(vec4(4.0, 5.0, 6.0, 7.0), run.limits.xxxx, run.limits.yyyy);
    let upper_x = run.start.x + run.step.x * upper_steps;
    let upper_y = run.start.y + run.step.y * upper_steps;
    let lower_x = run.start.x + run.step.x * lower_steps;
    let lower_y = run.start.y + run.step.y * lower_steps;
    let low = min(vec2(upper_x.x, upper_y.x), vec2(lower_x.w, lower_y.w));
    let high = max(vec2(upper_x.x, upper_y.x), vec2(lower_x.w, lower_y.w));
    var upper = Sum();
    var lower = Sum();

    var index = next_piece(0u, low, high);
    if index < batch.piece_count {
        loop {
            let piece = read_piece(index);
            let center = (low + high) / 2.0 - piece.center;
            let half_size = (high - low) / 2.0 + leeway(piece);
            let points = points_of(row_at(upper_x, upper_y, piece), row_at(lower_x, lower_y, piece), piece);
            let seen = shaded(piece, points, list_of_box(piece, center, half_size), has(SWEEPS));
            upper = add_light(upper, points.upper, points.upper_offset, piece, within_area(seen.upper, upper_x, upper_y, piece.area));
            lower = add_light(lower, points.lower, points.lower_offset, piece, within_area(seen.lower, lower_x, lower_y, piece.area));
            index = next_piece(index + 1u, low, high);
            if index >= batch.piece_count {
                break;
            }
        }
    }
    let texel = ground_texel(place * SAMPLES_IN_A_RUN);
    store_sum(texel, upper);
    store_sum(texel + vec2(4u, 0u), lower);
}
