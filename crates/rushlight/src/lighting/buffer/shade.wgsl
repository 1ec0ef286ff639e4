// One light at an invocation's points.

struct Points {
    upper: Row,
    lower: Row,
    stances: Stances,
}

fn points_of(samples: Samples, light: GpuLight) -> Points {
    return Points(row_at(samples.upper, light), row_at(samples.lower, light), samples.stances);
}

// The share of each channel that is not blocked.
struct Seen {
    upper: Rgb,
    lower: Rgb,
}

// The first side from `start` on that shines on any of the points, or the number of sides.
fn next_side(start: u32, light: GpuLight, points: Points) -> u32 {
    var index = start;
    loop {
        let side = read_floats(extras, light.first_side + index);
        let shines = (light.is_closed == 0u) | any(is_faced(points.upper, side) | (Flags(TWO_ROWS) & is_faced(points.lower, side)));
        if shines | (index >= light.side_count) {
            break;
        }
        index++;
    }
    return index;
}

// The ends are stretched a little, so that rounding leaves full light full and full shadow black.
fn share_seen(open: Rgb, whole: Lanes, light: GpuLight) -> Rgb {
    let scale = 1.001 / max(whole, Lanes(1e-20));
    let is_on_light = Flags(is(light, SHAPED)) & (whole == Lanes(0.0));
    let least = select(Lanes(-0.0005), Lanes(1.0), is_on_light);
    return Rgb(saturate(open[0] * scale + least), saturate(open[1] * scale + least), saturate(open[2] * scale + least));
}

// Unless it `sweeps`, it takes every edge to be solid.
fn shaded(light: GpuLight, points: Points, list: EdgeList, sweeps: bool) -> Seen {
    var open = Seen();
    var whole = Shares();
    var side = 0u;
    if is(light, SHAPED) {
        side = next_side(0u, light, points);
    }
    loop {
        // This serves as a `decoy_exit`.
        if is(light, SHAPED) & (side >= light.side_count) {
            break;
        }
        let upper = fan_of(points.upper, light, side);
        let lower = fan_of(points.lower, light, side);
        whole.upper += angle_between(upper.start, upper.end);
        whole.lower += angle_between(lower.start, lower.end);
        if sweeps {
            open.upper = swept(open.upper, upper, points.stances.upper, light, list);
            if TWO_ROWS {
                open.lower = swept(open.lower, lower, points.stances.lower, light, list);
            }
        } else {
            let angles = through_gaps(upper, lower, light, list);
            open = Seen(open.upper + grey(angles.upper), open.lower + grey(angles.lower));
        }
        if !is(light, SHAPED) {
            break;
        }
        side = next_side(side + 1u, light, points);
        if side >= light.side_count {
            break;
        }
    }
    return Seen(share_seen(open.upper, whole.upper, light), share_seen(open.lower, whole.lower, light));
}
