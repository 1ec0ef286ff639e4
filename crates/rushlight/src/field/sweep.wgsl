// Shadows of low and translucent blockers, and of line and polygon lights, for four points.
//
// A round over the blockers finds what lies in one direction, and how far that stays the same.
// The next goes on from there. `shadow/fan.rs` in the core crate explains the fan.

const SIDE_BIAS = 1e-3;

struct Fan {
    axis: Places,
    limb: vec4f,
    normal: Places,
    end: vec4f,
    scale: vec4f,
}

fn dots(a: Places, x: vec4f, y: vec4f) -> vec4f {
    return a.x * x + a.y * y;
}

fn either(a: Places, b: Places, takes_b: vec4<bool>) -> Places {
    return Places(select(a.x, b.x, takes_b), select(a.y, b.y, takes_b));
}

fn everywhere(point: vec2f) -> Places {
    return Places(point.xxxx, point.yyyy);
}

fn fan_of_side(row: Row, piece: Piece, side: vec4f, is_outside: vec4<bool>) -> Fan {
    let a = row_of(row.x - side.x, row.y - side.y);
    let b = row_of(row.x - side.z, row.y - side.w);
    let per_a = inverseSqrt(max(a.squared, vec4(1e-20)));
    let per_b = inverseSqrt(max(b.squared, vec4(1e-20)));
    let from_a = Places(a.x * per_a, a.y * per_a);
    let middle = row_of(from_a.x + b.x * per_b, from_a.y + b.y * per_b);
    let apart = row_of(from_a.x - b.x * per_b, from_a.y - b.y * per_b);
    let limb = clamp(sqrt(apart.squared / max(middle.squared, vec4(1e-18))), vec4(NARROWEST), vec4(WIDEST));

    let along = side.zw - side.xy;
    let across = perp(along) / max(length(along), 1e-20);
    let lift = a.x * across.x + a.y * across.y;
    let facing = either(everywhere(across), everywhere(-across), lift < vec4(0.0));
    let nearest = 1.0 / max(per_a, per_b);
    let is_end_on = (abs(lift) < SIDE_BIAS * nearest) & (limb < vec4(1.0));
    let normal = either(facing, from_a, is_end_on);
    let distance = max(select(abs(lift), nearest, is_end_on), vec4(1e-12));
    return Fan(
        either(facing, Places(middle.x, middle.y), limb < vec4(WIDEST / 100.0)),
        select(vec4(0.0), limb, vec4(!piece.is_closed) | (is_outside & (lift < vec4(0.0)))),
        normal,
        dots(normal, row.x, row.y) - distance * (1.0 - SIDE_BIAS),
        1.0 / distance,
    );
}

fn fan_of_whole(row: Row, piece: Piece) -> Fan {
    if has(SUN) {
        return Fan(everywhere(piece.way), limb(row, piece), everywhere(piece.way), -FAR, vec4(1.0));
    }
    let axis = Places(row.x, row.y);
    return Fan(axis, limb(row, piece), axis, vec4(piece.radius * piece.radius), 1.0 / max(row.squared, vec4(1e-12)));
}

// The directions that joined blockers of one finish hide. Empty unless `low` is below `high`.
struct Run {
    low: vec4f,
    high: vec4f,
    // The share of the light's height that they hide, times their width.
    area: vec4f,
}

fn project(row: Row, fan: Fan, edge: Edge, piece: Piece, may_hide: vec4<bool>) -> Run {
    let lift = read_finish(edge).w;
    let end = max(fan.end, dots(fan.normal, row.x, row.y) - last_t(lift, piece) / fan.scale);
    let lead_a = dots(fan.normal, edge.a.xxxx, edge.a.yyyy) - end;
    let lead_b = dots(fan.normal, edge.b.xxxx, edge.b.yyyy) - end;
    let keeps_a = lead_a > vec4(0.0);
    let keeps_b = lead_b > vec4(0.0);
    let share = select(vec4(0.0), lead_a / (lead_a - lead_b), keeps_a != keeps_b);
    let cut = Places(mix(edge.a.xxxx, edge.b.xxxx, share), mix(edge.a.yyyy, edge.b.yyyy, share));
    let a = either(cut, everywhere(edge.a), keeps_a);
    let b = either(cut, everywhere(edge.b), keeps_b);

    let to_a = Places(row.x - a.x, row.y - a.y);
    let to_b = Places(row.x - b.x, row.y - b.y);
    let seen_a = Places(dots(fan.axis, to_a.x, to_a.y), dots(fan.axis, -to_a.y, to_a.x));
    let seen_b = Places(dots(fan.axis, to_b.x, to_b.y), dots(fan.axis, -to_b.y, to_b.x));
    let ahead_a = seen_a.x > vec4(0.0);
    let ahead_b = seen_b.x > vec4(0.0);
    let low = select(-fan.limb, max(seen_a.y / seen_a.x, -fan.limb), ahead_a);
    let high = select(fan.limb, min(seen_b.y / seen_b.x, fan.limb), ahead_b);
    let hides = may_hide & (keeps_a | keeps_b) & (ahead_a | ahead_b) & (low < high);

    let off_a = seen_a.y - seen_a.x * (low + high) * 0.5;
    let off_b = seen_b.y - seen_b.x * (low + high) * 0.5;
    let midway = off_a / min(off_a - off_b, vec4(-1e-20));
    let t = mix(dots(fan.normal, to_a.x, to_a.y), dots(fan.normal, to_b.x, to_b.y), midway) * fan.scale;
    let area = saturate(lift / max(t, vec4(1e-12)) - piece.climb_floor) * (high - low);
    return Run(select(FAR, low, hides), select(-FAR, high, hides), select(vec4(0.0), area, hides));
}

// What lies in one direction.
struct Span {
    // Where that first changes.
    end: vec4f,
    // How far it is wholly dark, whatever else changes.
    dark_until: vec4f,
    tint: Rgb,
    hidden: vec4f,
}

fn end_run(before: Span, run: Run, tint: vec3f, at: vec4f, ends: vec4<bool>) -> Span {
    var span = before;
    let is_open = ends & (run.high > at);
    let covers = is_open & (run.low <= at);
    let share = select(vec4(0.0), saturate(run.area / (run.high - run.low) * 1.0001), covers);
    let opaque = select(vec4(0.0), share, all(tint == vec3(0.0)));
    let glass = share - opaque;
    span.end = select(span.end, min(span.end, select(run.low, run.high, covers)), is_open);
    span.dark_until = select(span.dark_until, max(span.dark_until, run.high), opaque == vec4(1.0));
    span.hidden = max(span.hidden, opaque);
    let loss = 1.0 - tint;
    span.tint = product(span.tint, Rgb(1.0 - glass * loss.r, 1.0 - glass * loss.g, 1.0 - glass * loss.b));
    return span;
}

fn span_from(at: vec4f, row: Row, fan: Fan, piece: Piece, points: Points, first: Cursor, is_listed: bool) -> Span {
    var span = Span(fan.limb, at, grey(vec4(1.0)), vec4(0.0));
    var run = Run(FAR, -FAR, vec4(0.0));
    var tint = vec3(0.0);
    var on_face = vec4(false);
    for (var cursor = first; cursor.edge != NO_EDGE; cursor = next_edge(cursor.next, piece, points, is_listed)) {
        let edge = read_edge(piece, cursor.edge);
        var may_hide = side_of(behind(edge), row);
        if has(GROUPS) {
            on_face = follow_face(on_face, may_hide, row, piece, edge);
            may_hide &= blocks_from(on_face, edge);
        }
        let next = project(row, fan, edge, piece, may_hide);
        let next_tint = read_finish(edge).rgb;
        // A run is given its mean share, so blockers that hide unlike shares do not join.
        let shares = Places(run.area * (next.high - next.low), next.area * (run.high - run.low));
        let is_alike = abs(shares.x - shares.y) <= 0.1 * (next.high - next.low) * (run.high - run.low);
        let joins = (next.low == run.high) & is_alike & vec4(all(next_tint == tint));
        span = end_run(span, run, tint, at, !joins);
        run = Run(select(next.low, run.low, joins), next.high, next.area + select(vec4(0.0), run.area, joins));
        tint = next_tint;
    }
    return end_run(span, run, tint, at, vec4(true));
}

// The share of each channel that reaches a row.
fn swept(row: Row, piece: Piece, points: Points, first: Cursor, is_listed: bool) -> Rgb {
    let is_outside = offset_from_light(row, piece).squared > vec4(0.0);
    // A point in a polygon sees no side, and this start makes that full light.
    var whole = vec4(1e-12);
    var arriving = grey(whole);
    for (var side = 0u; side < select(1u, piece.side_count, has(SHAPED)); side++) {
        var fan = fan_of_whole(row, piece);
        if has(SHAPED) {
            fan = fan_of_side(row, piece, read_floats(extras, piece.first_side + side), is_outside);
        }
        var at = -fan.limb;
        for (var round = 0u; any(at < fan.limb) & (round <= 2u * piece.edge_count); round++) {
            let span = span_from(at, row, fan, piece, points, first, is_listed);
            let end = select(span.end, span.dark_until, span.dark_until > at);
            let angle = angle_of(end - at, 1.0 + at * end);
            arriving += product(span.tint, grey(angle * (1.0 - span.hidden)));
            whole += angle;
            at = end;
        }
    }
    return product(arriving, grey(1.0 / whole));
}
