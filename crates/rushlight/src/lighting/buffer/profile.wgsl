// What reaches a row of points from a lamp if nothing is in the way.

const PI = 3.14159265;

fn grey(level: Lanes) -> Rgb {
    return Rgb(level, level, level);
}

fn product(a: Rgb, b: Rgb) -> Rgb {
    return Rgb(a[0] * b[0], a[1] * b[1], a[2] * b[2]);
}

// `LANES` points, measured from a light's centre.
struct Row {
    x: Lanes,
    y: Lanes,
    squared: Lanes,
}

fn row_of(x: Lanes, y: Lanes) -> Row {
    return Row(x, y, x * x + y * y);
}

fn row_at(x: Lanes, y: Lanes, piece: GpuLight) -> Row {
    var across = x - piece.center.x;
    var down = y - piece.center.y;
    if uses(piece, SNAPS) {
        let cells = along_axis(across + piece.shift.x, down + piece.shift.y, piece.axis / piece.snap);
        let column = floor(cells.x + 0.5) * piece.snap;
        let row = floor(cells.y + 0.5) * piece.snap;
        across = column * piece.axis.x - row * piece.axis.y - piece.shift.x;
        down = column * piece.axis.y + row * piece.axis.x - piece.shift.y;
    }
    return row_of(across, down);
}

// The points from the nearest place on a line or in a polygon, or else from the centre.
fn offset_from_light(row: Row, piece: GpuLight) -> Row {
    if !has(SHAPED) {
        return row;
    }
    var nearest = Row(Lanes(0.0), Lanes(0.0), Lanes(3e38));
    var is_inside = Flags(false);
    for (var index = 0u; index < piece.side_count; index++) {
        let side = read_floats(extras, piece.first_side + index);
        let along = side.zw - side.xy;
        let seen = along_axis(row.x - side.x, row.y - side.y, along);
        let share = saturate(seen.x / max(dot(along, along), 1e-20));
        let offset = row_of(row.x - side.x - share * along.x, row.y - side.y - share * along.y);
        let wins = offset.squared < nearest.squared;
        nearest = Row(select(nearest.x, offset.x, wins), select(nearest.y, offset.y, wins), min(nearest.squared, offset.squared));
        let spans = (Lanes(side.y) > row.y) != (Lanes(side.w) > row.y);
        is_inside = is_inside != (spans & ((seen.y > Lanes(0.0)) == Flags(along.y > 0.0)));
    }
    let kept = Lanes(!(is_inside & Flags(piece.is_closed)));
    return Row(nearest.x * kept, nearest.y * kept, nearest.squared * kept);
}

// x and y of the unit vector to the light.
fn toward_light(offset: Row, piece: GpuLight) -> Places {
    if has(SUN) {
        return Places(Lanes(-piece.way.x * piece.height), Lanes(-piece.way.y * piece.height));
    }
    let scale = -inverseSqrt(max(offset.squared + piece.height * piece.height, Lanes(1e-12)));
    return Places(offset.x * scale, offset.y * scale);
}

// It folds to false in a batch where no piece has the feature.
fn uses(piece: GpuLight, feature: u32) -> bool {
    return has(feature) & ((piece.features & feature) != 0u);
}

struct Places {
    x: Lanes,
    y: Lanes,
}

fn along_axis(x: Lanes, y: Lanes, axis: vec2f) -> Places {
    return Places(x * axis.x + y * axis.y, y * axis.x - x * axis.y);
}

// `share` is of the reach. Inner rings are written last, and win.
fn ringed(share: Lanes, piece: GpuLight) -> Lanes {
    var level = Lanes(0.0);
    for (var ring = piece.profile.y; ring > 0u; ring--) {
        let line = read_floats(extras, piece.profile.x + ring - 1u);
        level = select(level, line.y + line.z * share, share <= Lanes(line.x));
    }
    return max(level, Lanes(0.0));
}

fn image_at(place: vec2f, piece: GpuLight) -> vec4f {
    return select(vec4(0.0), sample_patch(atlas, bilinear, piece.image, place), all(abs(place) < vec2(1.0)));
}

fn mask_at(place: vec2f, piece: GpuLight) -> f32 {
    let texel = image_at(place, piece);
    return max(texel.r, max(texel.g, texel.b));
}

fn cookie_at(offset: vec2f, piece: GpuLight) -> vec3f {
    let from_position = offset + select(vec2(0.0), piece.shift, has(SUN));
    var place = piece.cookie_from_pixel.xy * from_position.x + piece.cookie_from_pixel.zw * from_position.y;
    if has(SUN) {
        place = (place - 2.0 * round(place / 2.0)) * 0.999999;
    }
    return linear_from_premultiplied(image_at(place, piece));
}

fn falloff(row: Row, piece: GpuLight) -> Lanes {
    let squared = row.squared * piece.inverse_reach_squared;
    if uses(piece, RINGS) {
        return ringed(sqrt(squared), piece);
    }
    if uses(piece, MASKS) {
        return mask(along_axis(row.x, row.y, piece.axis * sqrt(piece.inverse_reach_squared)), piece);
    }
    if uses(piece, SOFT_EDGE) {
        return smoothstep(Lanes(0.0), Lanes(1.0), (1.0 - sqrt(squared)) * bitcast<f32>(piece.profile.x));
    }
    return (1.0 - squared) * (1.0 - squared);
}

// The angle of (x, y) for y >= 0, within 1e-4 (Abramowitz and Stegun 4.4.47, shortened).
fn angle_of(y: Lanes, x: Lanes) -> Lanes {
    let ratio = min(y, abs(x)) / max(max(y, abs(x)), Lanes(1e-30));
    let square = ratio * ratio;
    let octant = ratio * (0.9992150 + square * (-0.3211819 + square * (0.1462766 - square * 0.0389929)));
    let quadrant = select(octant, PI / 2.0 - octant, y > abs(x));
    return select(quadrant, PI - quadrant, x < Lanes(0.0));
}

fn unshaded(row: Row, piece: GpuLight) -> Lanes {
    let in_ring = (row.squared >= Lanes(piece.ring.x)) & (row.squared < Lanes(piece.ring.y));
    var share = select(Lanes(0.0), falloff(row, piece), in_ring);
    if has(CONES) {
        let beam = along_axis(row.x, row.y, piece.cone_direction);
        let inward = (piece.cone_outer - angle_of(abs(beam.y), beam.x)) / max(piece.cone_outer - piece.cone_inner, 1e-6);
        share *= smoothstep(Lanes(0.0), Lanes(1.0), inward);
    }
    return share;
}
