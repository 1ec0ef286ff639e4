// Shadows, for four points at a time. An invocation takes two such rows, so that each load
// serves eight points.
//
// From a point, a direction is named by the tangent of its angle from the light's centre. Each
// blocker hides an interval of those, and what is left of the disc is a set of gaps. A round
// over the blockers measures the first two gaps exactly and notes where any further one starts;
// another round goes on from there.

const FAR = vec4(1e30);

// The tangent of the disc's half width. From inside the disc, that width is a half plane.
fn limb(row: Row, piece: Piece) -> vec4f {
    let run = max(select(row.squared, vec4(1.0), has(SUN)) - piece.radius * piece.radius, vec4(1e-12));
    return clamp(piece.radius * inverseSqrt(run), vec4(NARROWEST), vec4(WIDEST));
}

// Two gaps in rising order. One whose end is not above its start is empty.
struct Gaps {
    start0: vec4f,
    end0: vec4f,
    start1: vec4f,
    end1: vec4f,
    // Where the next round must start. At the limb, none is needed.
    resume: vec4f,
    // Whether the point is inside the present group's outline.
    on_face: vec4<bool>,
}

fn gaps_from(start: vec4f, limb: vec4f) -> Gaps {
    return Gaps(start, limb, limb, limb, limb, vec4(false));
}

fn side_of(plane: vec3f, row: Row) -> vec4<bool> {
    return row.x * plane.x > -(row.y * plane.y + plane.z);
}

// How far a point lies toward the light's centre from each of a row, and how far to the side.
// Both are multiplied by the same length.
fn bearing(point: vec2f, row: Row, piece: Piece) -> Places {
    if has(SUN) {
        let turned = along_axis(row.x - point.x, row.y - point.y, piece.way);
        return Places(turned.x, -turned.y);
    }
    return Places(row.squared - row.x * point.x - row.y * point.y, row.x * point.y - row.y * point.x);
}

// Whether the points are inside the present group's outline, after one more blocker.
fn follow_face(before: vec4<bool>, is_behind: vec4<bool>, row: Row, piece: Piece, edge: Edge) -> vec4<bool> {
    let is_between = (bearing(edge.a, row, piece).y <= vec4(0.0)) & (bearing(edge.b, row, piece).y > vec4(0.0));
    return (before != (is_behind & is_between & vec4(edge.role == OUTLINE))) & vec4(edge.role != BOUNDS);
}

fn blocks_from(on_face: vec4<bool>, edge: Edge) -> vec4<bool> {
    return vec4(edge.role == PLAIN) | (vec4(edge.role >= OWNED) & !on_face);
}

// Takes what a blocker hides out of the gaps.
fn block(before: Gaps, row: Row, piece: Piece, edge: Edge) -> Gaps {
    var gaps = before;
    let a = bearing(edge.a, row, piece);
    let b = bearing(edge.b, row, piece);
    let ahead_a = a.x > vec4(0.0);
    let ahead_b = b.x > vec4(0.0);
    // An end that lies behind the point is beyond every direction.
    var low = select(-FAR, a.y / a.x, ahead_a);
    var high = select(FAR, b.y / b.x, ahead_b);
    let is_behind = side_of(behind(edge), row);
    var hides = is_behind & side_of(past(edge, piece), row) & (ahead_a | ahead_b) & (low < high);
    if has(GROUPS) {
        gaps.on_face = follow_face(gaps.on_face, is_behind, row, piece, edge);
        hides &= blocks_from(gaps.on_face, edge);
    }
    low = select(FAR, low, hides);
    high = select(FAR, high, hides);

    // Sorting the starts and the ends apart pairs them into the three gaps that are left.
    let start0 = min(gaps.start0, high);
    let start1 = min(max(gaps.start0, high), gaps.start1);
    let start2 = max(gaps.start1, high);
    let end0 = min(gaps.end0, low);
    let end1 = min(max(gaps.end0, low), gaps.end1);
    let end2 = max(gaps.end1, low);
    let keeps_first = start0 < end0;
    let keeps_both = keeps_first & (start1 < end1);
    gaps.start0 = select(start1, start0, keeps_first);
    gaps.end0 = select(end1, end0, keeps_first);
    gaps.start1 = select(start2, start1, keeps_both);
    gaps.end1 = select(end2, end1, keeps_both);
    gaps.resume = select(gaps.resume, start2, keeps_both & (start2 < end2));
    return gaps;
}

// The angle of both gaps together. Each is a complex number, so that one arctangent serves.
fn open_angle(gaps: Gaps) -> vec4f {
    let sine0 = max(gaps.end0 - gaps.start0, vec4(0.0));
    let sine1 = max(gaps.end1 - gaps.start1, vec4(0.0));
    let cosine0 = select(vec4(1.0), 1.0 + gaps.start0 * gaps.end0, sine0 > vec4(0.0));
    let cosine1 = select(vec4(1.0), 1.0 + gaps.start1 * gaps.end1, sine1 > vec4(0.0));
    return angle_of(abs(sine0 * cosine1 + sine1 * cosine0), cosine0 * cosine1 - sine0 * sine1);
}

// The share of the disc that is seen. The ends are stretched a little, so that rounding leaves
// full light full and full shadow black.
fn visibility(open: vec4f, limb: vec4f) -> vec4f {
    return saturate(open / angle_of(limb, vec4(1.0)) * 0.5005 - 0.0005);
}

// Eight points, and where their blockers are listed.
struct Points {
    upper: Row,
    lower: Row,
    // The bit of their tile in a cell's entries, or 0 if they are in no tile.
    tile_bit: u32,
    // A box around them, for points in no tile.
    center: vec2f,
    half_size: vec2f,
}

// The index of a blocker, or `NO_EDGE`, and where to look for the one after it.
struct Cursor {
    edge: u32,
    next: u32,
}

fn next_listed(start: u32, tile_bit: u32) -> Cursor {
    var at = start;
    var entry = END;
    loop {
        entry = entries[at];
        at++;
        if ((entry & tile_bit) != 0u) | (at >= arrayLength(&entries)) {
            break;
        }
    }
    return Cursor(entry >> 16u, at);
}

fn next_tested(start: u32, piece: Piece, points: Points) -> Cursor {
    var at = start;
    loop {
        let edge = read_edge(piece, at);
        let matters = may_shade(edge, piece, points.center, points.half_size) & !is_marker(edge, piece);
        at++;
        if matters | (at > piece.edge_count) {
            break;
        }
    }
    return Cursor(select(at - 1u, NO_EDGE, at > piece.edge_count), at);
}

fn next_edge(start: u32, piece: Piece, points: Points, is_listed: bool) -> Cursor {
    if is_listed {
        return next_listed(start, points.tile_bit);
    }
    return next_tested(start, piece, points);
}

struct Shares {
    upper: vec4f,
    lower: vec4f,
}

// The share of each channel that is not blocked.
struct Seen {
    upper: Rgb,
    lower: Rgb,
}

// Loops test at their end, which spares software drivers an idle turn.
fn shaded(piece: Piece, points: Points, start: u32, is_listed: bool) -> Seen {
    let first = next_edge(start, piece, points, is_listed);
    if has(SWEEPS) {
        return Seen(swept(points.upper, piece, points, first, is_listed), swept(points.lower, piece, points, first, is_listed));
    }
    let upper_limb = limb(points.upper, piece);
    let lower_limb = limb(points.lower, piece);
    var resume = Shares(-upper_limb, -lower_limb);
    var open = Shares();
    var rounds = 0u;
    loop {
        var upper = gaps_from(resume.upper, upper_limb);
        var lower = gaps_from(resume.lower, lower_limb);
        var cursor = first;
        if is_listed | (first.edge != NO_EDGE) {
            loop {
                let edge = read_edge(piece, cursor.edge);
                upper = block(upper, points.upper, piece, edge);
                lower = block(lower, points.lower, piece, edge);
                cursor = next_edge(cursor.next, piece, points, is_listed);
                if cursor.edge == NO_EDGE {
                    break;
                }
            }
        }
        // Mesa 22 goes on computing for lanes that have left a loop, unless what they take with
        // them differs between two exits. This exit also bounds the loop.
        if rounds > piece.edge_count {
            break;
        }
        open = Shares(open.upper + open_angle(upper), open.lower + open_angle(lower));
        resume = Shares(upper.resume, lower.resume);
        rounds++;
        if !any((resume.upper < upper_limb) | (resume.lower < lower_limb)) {
            break;
        }
    }
    return Seen(grey(visibility(open.upper, upper_limb)), grey(visibility(open.lower, lower_limb)));
}
