// One lamp at an invocation's points.

// Without it, nothing depends on the lower row, and it is compiled away.
const TWO_ROWS = ROWS > 1u;

struct Points {
    upper: Row,
    lower: Row,
    // The same from the nearest place on the light.
    upper_offset: Row,
    lower_offset: Row,
}

fn points_of(upper: Row, lower: Row, piece: GpuLight) -> Points {
    var points = Points(upper, lower, offset_from_light(upper, piece), lower);
    if TWO_ROWS {
        points.lower_offset = offset_from_light(lower, piece);
    }
    return points;
}

struct Shares {
    upper: Lanes,
    lower: Lanes,
}

// The share of each channel that is not blocked.
struct Seen {
    upper: Rgb,
    lower: Rgb,
}

// The first side from `start` on that shines on any of the points, or the number of sides.
fn next_side(start: u32, piece: GpuLight, points: Points) -> u32 {
    var index = start;
    loop {
        let side = read_floats(extras, piece.first_side + index);
        let shines = !piece.is_closed | any(is_faced(points.upper, side) | (Flags(TWO_ROWS) & is_faced(points.lower, side)));
        if shines | (index >= piece.side_count) {
            break;
        }
        index++;
    }
    return index;
}

// The ends are stretched a little, so that rounding leaves full light full and full shadow black.
fn share_seen(open: Rgb, whole: Lanes, offset: Row) -> Rgb {
    let scale = 1.001 / max(whole, Lanes(1e-20));
    let is_on_light = Flags(has(SHAPED)) & ((offset.squared == Lanes(0.0)) | (whole == Lanes(0.0)));
    let least = select(Lanes(-0.0005), Lanes(1.0), is_on_light);
    return Rgb(saturate(open[0] * scale + least), saturate(open[1] * scale + least), saturate(open[2] * scale + least));
}

// Unless it `sweeps`, it takes every blocker to be solid.
fn shaded(piece: GpuLight, points: Points, list: List, sweeps: bool) -> Seen {
    var open = Seen();
    var whole = Shares();
    var side = 0u;
    if has(SHAPED) {
        side = next_side(0u, piece, points);
    }
    loop {
        // The first of two exits, as in `through_gaps`.
        if has(SHAPED) & (side >= piece.side_count) {
            break;
        }
        let upper = fan_of(points.upper, piece, side);
        let lower = fan_of(points.lower, piece, side);
        if sweeps {
            open.upper += swept(upper, piece, list);
            if TWO_ROWS {
                open.lower += swept(lower, piece, list);
            }
        } else {
            let angles = through_gaps(upper, lower, piece, list);
            open = Seen(open.upper + grey(angles.upper), open.lower + grey(angles.lower));
        }
        whole.upper += angle_between(upper.start, upper.end);
        whole.lower += angle_between(lower.start, lower.end);
        if !has(SHAPED) {
            break;
        }
        side = next_side(side + 1u, piece, points);
        if side >= piece.side_count {
            break;
        }
    }
    return Seen(share_seen(open.upper, whole.upper, points.upper_offset), share_seen(open.lower, whole.lower, points.lower_offset));
}
