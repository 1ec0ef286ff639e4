// Sums the lights at points that have no list, and so walk the scene themselves: the ground at the
// foot of the walls, on screen or off, and the pixels of crowded cells.

// Each lane then goes its own way, and stops once it is dark: a sun's walk meets the nearest walls
// first, and may have a whole map to go.
const WALKS_SCENE = true;

struct Cursor {
    walk: Walk,
    is_over: bool,
}

struct EdgeList {
    first: Cursor,
    shaft: Shaft,
}

fn next_edge(cursor: ptr<function, Cursor>, light: GpuLight, list: EdgeList) -> Edge {
    var walk = (*cursor).walk;
    var edge = advance(&walk, light, list.shaft);
    *cursor = Cursor(walk, is_over(walk, light));
    edge.b = select(edge.b, edge.a, is_marker(edge, light));
    return edge;
}

// What a walk's edges and cards leave of a light, at points that lie in a box of the view.
fn traced(light: GpuLight, points: Points, walk: Walk, low: vec2f, high: vec2f) -> Seen {
    var shaft = shaft_to(light, on_ground((low + high) / 2.0 - light.center), (high - low) / 2.0 + leeway(light));
    shaft.takes = TAKES_EDGES;
    var seen = shaded(light, points, EdgeList(Cursor(walk, false), shaft), is(light, SWEEPS));
    if uses(light, CARDS) {
        shaft.takes = TAKES_CARDS;
        seen = past_cards(seen, light, points, EdgeList(Cursor(walk, false), shaft));
    }
    return seen;
}

fn is_near(light: GpuLight, low: vec2f, high: vec2f) -> bool {
    let margin = light.half_size + leeway(light);
    let nearest = clamp(light.center, low - margin, high + margin) - light.center;
    return all(low < light.area.zw) & all(high >= light.area.xy) & (dot(nearest, nearest) < light.ring.y);
}

// A GPU takes the lights in step, and so keeps each once for the whole wave. A software driver skips
// no branch, so there each invocation goes on to the next that is near its box.
fn next_light(start: u32, low: vec2f, high: vec2f) -> u32 {
    var index = start;
    while TWO_ROWS && index < batch.light_count && !is_near(read_light(index), low, high) {
        index++;
    }
    return index;
}

// An invocation's share of a run of the ground, which starts at some sample.
fn ground_from(sample: u32) -> Samples {
    let run = read_ground_run(ground_runs, sample / SAMPLES_IN_A_RUN);
    let steps = f32(sample % SAMPLES_IN_A_RUN) + LANE_INDEX;
    let upper = clamp(steps, Lanes(run.limits.x), Lanes(run.limits.y));
    let lower = clamp(steps + f32(LANES * (ROWS - 1u)), Lanes(run.limits.x), Lanes(run.limits.y));
    return Samples(
        Places(run.start.x + run.step.x * upper, run.start.y + run.step.y * upper),
        Places(run.start.x + run.step.x * lower, run.start.y + run.step.y * lower),
        from_halves(ground_texel(sample)),
        from_halves(vec2(LANES, 0u)),
        Stances(),
        false,
    );
}

// Whether any of the points lies in a crowded cell.
fn is_in_crowd(low: vec2f, high: vec2f) -> bool {
    let first = min(vec2u(max(low, vec2(0.0))) / CELL, batch.grid - 1u);
    let last = min(vec2u(max(high, vec2(0.0))) / CELL, batch.grid - 1u);
    return any(last - first > vec2(1u)) | ((bins[crowded_flag(first)] | bins[crowded_flag(last)]
        | bins[crowded_flag(vec2(first.x, last.y))] | bins[crowded_flag(vec2(last.x, first.y))]) != 0u);
}

@compute @workgroup_size(64)
fn trace_points(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    const GROUPS_IN_CELL = CELL / TILE / SPAN;
    let is_ground = batch.run_count > 0u;
    let sample = ((group.y * size.x + group.x) * 64u + lane) * LANES * ROWS;
    let crowded = group.z * CROWDED_ROW + group.y;
    if select(!has(STANDING) & (crowded >= bins[CROWDED_COUNT]), sample / SAMPLES_IN_A_RUN >= batch.run_count, is_ground) {
        return;
    }
    let cell = halves(bins[crowded_place(crowded)]);
    let in_view = select(cell * GROUPS_IN_CELL + folded(group.x, GROUPS_IN_CELL), group.xy, has(STANDING));
    var samples = pixels_of(tile_of(in_view, lane), lane);
    if is_ground {
        samples = ground_from(sample);
    }
    let low = vec2(least(min(samples.upper.x, samples.lower.x)), least(min(samples.upper.y, samples.lower.y)));
    let high = -vec2(least(-max(samples.upper.x, samples.lower.x)), least(-max(samples.upper.y, samples.lower.y)));
    if has(STANDING) && !is_ground && (samples.is_void || !is_in_crowd(low, high)) {
        return;
    }

    var sums = load_sums(samples);
    var index = next_light(0u, low, high);
    if index < batch.light_count {
        loop {
            if decoy_exit(0u) {
                break;
            }
            let light = read_light(index);
            if is_near(light, low, high) {
                let points = points_of(samples, light);
                sums = add_light(sums, samples, points, light, traced(light, points, walk_for(light), low, high));
            }
            index = next_light(index + 1u, low, high);
            if index >= batch.light_count {
                break;
            }
        }
    }
    store_sums(samples, sums);
    report_loops(true);
}
