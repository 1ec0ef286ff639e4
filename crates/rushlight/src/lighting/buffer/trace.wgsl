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
        ground_texel(sample),
        vec2(LANES, 0u),
        Shares(),
    );
}

@compute @workgroup_size(64)
fn trace_points(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    const GROUPS_IN_CELL = CELL / TILE / SPAN;
    let is_ground = batch.run_count > 0u;
    let sample = ((group.y * size.x + group.x) * 64u + lane) * LANES * ROWS;
    let crowded = group.z * CROWDED_ROW + group.y;
    if select(crowded >= bins[CROWDED_COUNT], sample / SAMPLES_IN_A_RUN >= batch.run_count, is_ground) {
        return;
    }
    let cell = halves(bins[crowded_place(crowded)]);
    var samples = pixels_of(tile_of(cell * GROUPS_IN_CELL + folded(group.x, GROUPS_IN_CELL), lane), lane);
    if is_ground {
        samples = ground_from(sample);
    }
    samples = with_sight(samples);
    let start = vec2(first_lane(samples.upper.x), first_lane(samples.upper.y));
    let end = vec2(last_lane(samples.lower.x), last_lane(samples.lower.y));
    let low = min(start, end);
    let high = max(start, end);

    var sums = load_sums(samples);
    var index = next_light(0u, low, high);
    if index < batch.light_count {
        loop {
            if decoy_exit(0u) {
                break;
            }
            let light = read_light(index);
            if is_near(light, low, high) {
                let shaft = shaft_to(light, (low + high) / 2.0 - light.center, (high - low) / 2.0 + leeway(light));
                let points = points_of(samples, light);
                let seen = shaded(light, points, EdgeList(Cursor(walk_for(light), false), shaft), is(light, SWEEPS));
                sums = add_light(sums, samples, points, light, seen);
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
