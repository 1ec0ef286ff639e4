// What solid edges leave of a fan.
//
// Each edge hides an interval of rays, and what is left is a set of gaps. A round over the
// edges measures the first two gaps exactly and notes where any further one starts; another
// round goes on from there.

// Two gaps in rising order. One whose end is not above its start is empty.
struct Gaps {
    start0: Lanes,
    end0: Lanes,
    start1: Lanes,
    end1: Lanes,
    // Where the next round must start. At the fan's end, none is needed.
    resume: Lanes,
    on_face: Flags,
}

fn gaps_from(start: Lanes, fan: Fan) -> Gaps {
    return Gaps(start, fan.end, fan.end, fan.end, fan.end, Flags(false));
}

// Takes what an edge hides out of the gaps.
fn block(before: Gaps, fan: Fan, light: GpuLight, edge: Edge) -> Gaps {
    let seen = sighting(fan, light, edge, before.on_face, false, FAR);
    let low = select(FAR, seen.low, seen.hides);
    let high = select(FAR, seen.high, seen.hides);

    // Sorting the starts and the ends apart pairs them into the three gaps that are left.
    let start0 = min(before.start0, high);
    let start1 = min(max(before.start0, high), before.start1);
    let start2 = max(before.start1, high);
    let end0 = min(before.end0, low);
    let end1 = min(max(before.end0, low), before.end1);
    let end2 = max(before.end1, low);
    let keeps_first = start0 < end0;
    let keeps_both = keeps_first & (start1 < end1);
    return Gaps(
        select(start1, start0, keeps_first),
        select(end1, end0, keeps_first),
        select(start2, start1, keeps_both),
        select(end2, end1, keeps_both),
        select(before.resume, start2, keeps_both & (start2 < end2)),
        seen.on_face,
    );
}

// The angle of both gaps together. Each is a complex number, so that one arctangent serves.
fn open_angle(gaps: Gaps) -> Lanes {
    let sine0 = max(gaps.end0 - gaps.start0, Lanes(0.0));
    let sine1 = max(gaps.end1 - gaps.start1, Lanes(0.0));
    let cosine0 = select(Lanes(1.0), 1.0 + gaps.start0 * gaps.end0, sine0 > Lanes(0.0));
    let cosine1 = select(Lanes(1.0), 1.0 + gaps.start1 * gaps.end1, sine1 > Lanes(0.0));
    return angle_of(abs(sine0 * cosine1 + sine1 * cosine0), cosine0 * cosine1 - sine0 * sine1);
}

fn are_closed(gaps: Gaps) -> bool {
    return !any((gaps.start0 < gaps.end0) | (gaps.start1 < gaps.end1));
}

// The open angle of two fans. Loops test at their end, which spares software drivers an idle turn.
fn through_gaps(upper_fan: Fan, lower_fan: Fan, light: GpuLight, list: EdgeList) -> Shares {
    var resume = Shares(upper_fan.start, lower_fan.start);
    var open = Shares();
    var rounds = 0u;
    loop {
        var upper = gaps_from(resume.upper, upper_fan);
        var lower = gaps_from(resume.lower, lower_fan);
        var cursor = list.first;
        loop {
            if decoy_exit_if_apart(1u) {
                break;
            }
            let edge = next_edge(&cursor, light, list);
            upper = block(upper, upper_fan, light, edge);
            if TWO_ROWS {
                lower = block(lower, lower_fan, light, edge);
            }
            if cursor.is_over | (WALKS_SCENE & are_closed(upper) & (!TWO_ROWS | are_closed(lower))) {
                break;
            }
        }
        // This bounds the loop, and serves as a `decoy_exit`.
        if rounds > MOST_ROUNDS {
            break;
        }
        open = Shares(open.upper + open_angle(upper), open.lower + open_angle(lower));
        resume = Shares(upper.resume, lower.resume);
        rounds++;
        if !any((resume.upper < upper_fan.end) | (Flags(TWO_ROWS) & (resume.lower < lower_fan.end))) {
            break;
        }
    }
    return open;
}
