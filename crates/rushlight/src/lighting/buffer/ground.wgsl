// Sums the lights along the foot of the walls, on screen or off. An invocation takes its
// share of a run of samples, and tests every piece and blocker itself.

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

fn within_area(seen: Rgb, x: Lanes, y: Lanes, area: vec4f) -> Rgb {
    return product(seen, grey(Lanes((x >= Lanes(area.x)) & (y >= Lanes(area.y)) & (x < Lanes(area.z)) & (y < Lanes(area.w)))));
}

@compute @workgroup_size(64)
fn shade_ground(@builtin(global_invocation_id) id: vec3u) {
    let listed = unfolded(id) * LANES * ROWS / SAMPLES_IN_A_RUN;
    if listed >= batch.run_count {
        return;
    }
    let place = select(listed, read_word(work, batch.listed_cells + listed), batch.listed_cells > 0u);
    let run = read_ground_run(ground_runs, place);
    let first = unfolded(id) * LANES * ROWS % SAMPLES_IN_A_RUN;
    let steps = f32(first) + LANE_INDEX;
    let upper_steps = clamp(steps, Lanes(run.limits.x), Lanes(run.limits.y));
    let lower_steps = clamp(steps + f32(LANES * (ROWS - 1u)), Lanes(run.limits.x), Lanes(run.limits.y));
    let upper_x = run.start.x + run.step.x * upper_steps;
    let upper_y = run.start.y + run.step.y * upper_steps;
    let lower_x = run.start.x + run.step.x * lower_steps;
    let lower_y = run.start.y + run.step.y * lower_steps;
    let start = vec2(first_lane(upper_x), first_lane(upper_y));
    let end = vec2(last_lane(lower_x), last_lane(lower_y));
    let low = min(start, end);
    let high = max(start, end);
    var sums = Sums();

    var index = next_piece(0u, low, high);
    if index < batch.piece_count {
        loop {
            let piece = read_piece(index);
            let center = (low + high) / 2.0 - piece.center;
            let half_size = (high - low) / 2.0 + leeway(piece);
            let points = points_of(row_at(upper_x, upper_y, piece), row_at(lower_x, lower_y, piece), piece);
            let seen = shaded(piece, points, list_of_box(piece, center, half_size), has(SWEEPS));
            sums.upper = add_light(sums.upper, points.upper, points.upper_offset, piece, within_area(seen.upper, upper_x, upper_y, piece.area));
            if TWO_ROWS {
                sums.lower = add_light(sums.lower, points.lower, points.lower_offset, piece, within_area(seen.lower, lower_x, lower_y, piece.area));
            }
            index = next_piece(index + 1u, low, high);
            if index >= batch.piece_count {
                break;
            }
        }
    }
    store_sums(ground_texel(place * SAMPLES_IN_A_RUN + first), vec2(LANES, 0u), sums);
}
