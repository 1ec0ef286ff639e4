// What low and translucent edges leave of a fan.
//
// A round over the edges finds what lies along one ray, and how far that stays the same. The
// next goes on from there.

// The rays that joined edges of one tint hide. Empty unless `low` is below `high`.
struct Run {
    low: Lanes,
    high: Lanes,
    // The share of the light's height that they hide, times their width.
    area: Lanes,
}

// An edge that is met at t hides the share `lift` / t − `floor` of the light's height.
struct RaySlope {
    lift: Lanes,
    floor: Lanes,
}

fn slope_past(edge: Edge, stance: Stance, light: GpuLight) -> RaySlope {
    let raised = stance.height * light.slope_scale;
    return RaySlope(edge.lift - raised, light.slope_floor - select(raised, Lanes(0.0), is(light, SUN)));
}

// A block shades neither itself, nor a top that is as high as its own.
fn spares(edge: Edge, stance: Stance, slope: RaySlope, light: GpuLight) -> Flags {
    let own = stance.own - light.center.xyxy;
    let ends = vec4(as_drawn(edge.a), as_drawn(edge.b));
    let is_own = all(min(ends.xy, ends.zw) >= own.xy) & all(max(ends.xy, ends.zw) <= own.zw);
    return Flags(has(STANDING) & !is_solid(edge)) & (Flags(is_own) | (stance.is_top & (slope.lift < Lanes(1e-3 * light.slope_scale))));
}

// The share of the light's height that an edge hides is linear in the tangent, up to 1. Its run
// takes the mean of that.
fn run_of(seen: Sighting, fan: Fan, slope: RaySlope, edge: Edge) -> Run {
    let low = max(seen.low, fan.start);
    let high = min(seen.high, fan.end);
    let hides = seen.hides & (low < high);
    let along = Places(seen.b.x - seen.a.x, seen.b.y - seen.a.y);
    // The limits keep infinity out of the mean.
    let lift = clamp(slope.lift * fan.unit / max(seen.a.x * along.y - seen.a.y * along.x, Lanes(1e-20)), Lanes(-1e20), Lanes(1e20));
    // From the ground, what would hide less than nothing has been cut off the edge.
    let nothing = Lanes(select(0.0, -1e6, has(STANDING)));
    let at_low = clamp(lift * (along.y - low * along.x) - slope.floor, nothing, Lanes(1e6));
    let at_high = clamp(lift * (along.y - high * along.x) - slope.floor, nothing, Lanes(1e6));
    let least = min(at_low, at_high);
    let most = max(at_low, at_high);
    let end = saturate((1.0 - least) / max(most - least, Lanes(1e-9)));
    let start = select(Lanes(0.0), saturate(-least / max(most - least, Lanes(1e-9))), has(STANDING));
    let mean = 1.0 - end + (end - start) * (max(least, Lanes(0.0)) + min(most, Lanes(1.0))) * 0.5;
    let share = select(mean, Lanes(1.0), is_solid(edge));
    return Run(select(FAR, low, hides), select(-FAR, high, hides), select(Lanes(0.0), share * (high - low), hides));
}

// What lies along one ray.
struct Span {
    // Where that first changes.
    end: Lanes,
    // How far it is wholly dark, whatever else changes.
    dark_until: Lanes,
    tint: Rgb,
    hidden: Lanes,
}

fn end_run(before: Span, run: Run, tint: vec3f, at: Lanes, ends: Flags) -> Span {
    var span = before;
    let is_open = ends & (run.high > at);
    let covers = is_open & (run.low <= at);
    let mean = select(Lanes(1.0), saturate(run.area / (run.high - run.low) * 1.0001), has(LOW));
    let share = select(Lanes(0.0), mean, covers);
    let opaque = select(Lanes(0.0), share, all(tint == vec3(0.0)));
    span.end = select(span.end, min(span.end, select(run.low, run.high, covers)), is_open);
    span.dark_until = select(span.dark_until, max(span.dark_until, run.high), opaque == Lanes(1.0));
    if has(LOW) {
        span.hidden = max(span.hidden, opaque);
    }
    if has(GLASS) {
        let glass = select(share, share - opaque, has(LOW));
        let loss = 1.0 - tint;
        span.tint = product(span.tint, Rgb(1.0 - glass * loss.r, 1.0 - glass * loss.g, 1.0 - glass * loss.b));
    }
    return span;
}

fn span_from(at: Lanes, fan: Fan, stance: Stance, light: GpuLight, list: EdgeList) -> Span {
    var span = Span(fan.end, at, grey(Lanes(1.0)), Lanes(0.0));
    var run = Run(FAR, -FAR, Lanes(0.0));
    var tint = vec2(0u);
    var on_face = Flags(false);
    var cursor = list.first;
    loop {
        if decoy_exit_if_apart(1u) {
            break;
        }
        let edge = next_edge(&cursor, light, list);
        let slope = slope_past(edge, stance, light);
        let last = select(min(slope.lift / max(slope.floor, Lanes(1e-9)), Lanes(1e20)), Lanes(1e20), slope.floor < Lanes(0.0));
        let is_spared = spares(edge, stance, slope, light);
        var seen = sighting(fan, light, edge, on_face, has(LOW), last);
        seen.hides &= !is_spared;
        let next = run_of(seen, fan, slope, edge);
        let next_tint = select(vec2(0u), edge.tint, has(GLASS));
        // A run is given its mean share, so edges that hide unlike shares do not join.
        let shares = Places(run.area * (next.high - next.low), next.area * (run.high - run.low));
        let is_alike = abs(shares.x - shares.y) <= 0.1 * (next.high - next.low) * (run.high - run.low);
        let joins = (next.low == run.high) & (is_alike | Flags(!has(LOW))) & Flags(all(next_tint == tint));
        span = end_run(span, run, unpacked_tint(tint), at, !joins);
        run = Run(select(next.low, run.low, joins), next.high, next.area + select(Lanes(0.0), run.area, joins));
        tint = next_tint;
        on_face = seen.on_face;
        if cursor.is_over | (WALKS_SCENE & all((span.dark_until > at) | (at >= fan.end))) {
            break;
        }
    }
    return end_run(span, run, unpacked_tint(tint), at, Flags(true));
}

// Adds the open angle for each channel.
fn swept(before: Rgb, fan: Fan, stance: Stance, light: GpuLight, list: EdgeList) -> Rgb {
    var open = before;
    var at = fan.start;
    var rounds = 0u;
    loop {
        let span = span_from(at, fan, stance, light, list);
        // As in `through_gaps`.
        if rounds > MOST_ROUNDS {
            break;
        }
        let end = select(span.end, span.dark_until, span.dark_until > at);
        open += product(span.tint, grey(angle_between(at, end) * (1.0 - span.hidden)));
        at = end;
        rounds++;
        if !any(at < fan.end) {
            break;
        }
    }
    return open;
}
