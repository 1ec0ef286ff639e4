// What reaches a row of points from a light if nothing is in the way.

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

fn row_at(places: Places, light: GpuLight) -> Row {
    var across = places.x - light.center.x;
    var down = places.y - light.center.y;
    if uses(light, SNAPS) {
        let axis = batch.turn;
        let cells = along_axis(across + light.shift.x, down + light.shift.y, axis / light.snap);
        let column = floor(cells.x + 0.5) * light.snap;
        let row = floor(cells.y + 0.5) * light.snap;
        across = column * axis.x - row * axis.y - light.shift.x;
        down = column * axis.y + row * axis.x - light.shift.y;
    }
    let ground = all_scaled_along_y(Places(across, down), batch.stretch);
    return row_of(ground.x, ground.y);
}

// As `scaled_along_y`.
fn all_scaled_along_y(steps: Places, factor: f32) -> Places {
    if has(FORESHORTENED) {
        let more = (steps.y * batch.turn.x - steps.x * batch.turn.y) * (factor - 1.0);
        return Places(steps.x - more * batch.turn.y, steps.y + more * batch.turn.x);
    }
    return steps;
}

// The points from the nearest place on a line or in a polygon, or else from the centre.
fn offset_from_light(row: Row, light: GpuLight) -> Row {
    if !is(light, SHAPED) {
        return row;
    }
    var nearest = Row(Lanes(0.0), Lanes(0.0), Lanes(3e38));
    var is_inside = Flags(false);
    for (var index = 0u; index < light.side_count; index++) {
        let side = read_floats(extras, light.first_side + index);
        let along = side.zw - side.xy;
        let seen = along_axis(row.x - side.x, row.y - side.y, along);
        let share = saturate(seen.x / max(dot(along, along), 1e-20));
        let offset = row_of(row.x - side.x - share * along.x, row.y - side.y - share * along.y);
        let wins = offset.squared < nearest.squared;
        nearest = Row(select(nearest.x, offset.x, wins), select(nearest.y, offset.y, wins), min(nearest.squared, offset.squared));
        let spans = (Lanes(side.y) > row.y) != (Lanes(side.w) > row.y);
        is_inside = is_inside != (spans & ((seen.y > Lanes(0.0)) == Flags(along.y > 0.0)));
    }
    let kept = Lanes(!(is_inside & Flags(light.is_closed != 0u)));
    return Row(nearest.x * kept, nearest.y * kept, nearest.squared * kept);
}

fn along_axis(x: Lanes, y: Lanes, axis: vec2f) -> Places {
    return Places(x * axis.x + y * axis.y, y * axis.x - x * axis.y);
}

// `share` is of the reach. Inner rings are written last, and win.
fn ringed(share: Lanes, light: GpuLight) -> Lanes {
    var level = Lanes(0.0);
    for (var ring = light.profile.y; ring > 0u; ring--) {
        let line = read_floats(extras, light.profile.x + ring - 1u);
        level = select(level, line.y + line.z * share, share <= Lanes(line.x));
    }
    return max(level, Lanes(0.0));
}

fn image_at(place: vec2f, light: GpuLight) -> vec4f {
    return select(vec4(0.0), sample_patch(atlas, bilinear, light.image, place), all(abs(place) < vec2(1.0)));
}

fn mask_at(place: vec2f, light: GpuLight) -> f32 {
    let texel = image_at(place, light);
    return max(texel.r, max(texel.g, texel.b));
}

fn cookie_at(offset: vec2f, light: GpuLight) -> vec3f {
    let from_position = offset + select(vec2(0.0), on_ground(light.shift), is(light, SUN));
    var place = light.cookie_from_pixel.xy * from_position.x + light.cookie_from_pixel.zw * from_position.y;
    if is(light, SUN) {
        place = (place - 2.0 * round(place / 2.0)) * 0.999999;
    }
    return linear_from_premultiplied(image_at(place, light));
}

fn falloff(row: Row, light: GpuLight) -> Lanes {
    let squared = row.squared * light.inverse_reach_squared;
    if uses(light, RINGS) {
        return ringed(sqrt(squared), light);
    }
    if uses(light, MASKS) {
        return mask(along_axis(row.x, row.y, batch.turn * sqrt(light.inverse_reach_squared)), light);
    }
    if uses(light, SOFT_EDGE) {
        return smoothstep(Lanes(0.0), Lanes(1.0), (1.0 - sqrt(squared)) * bitcast<f32>(light.profile.x));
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

fn unshaded(row: Row, light: GpuLight) -> Lanes {
    let share = beam_share(row, light);
    return select(Lanes(0.0), share * falloff(row, light), share > Lanes(0.0));
}

// How far within the light's ring and cone the points are.
fn beam_share(row: Row, light: GpuLight) -> Lanes {
    var share = Lanes((row.squared >= Lanes(light.ring.x)) & (row.squared < Lanes(light.ring.y)));
    if has(CONES) {
        let beam = along_axis(row.x, row.y, light.cone_direction);
        let inward = (light.cone_widths.y - angle_of(abs(beam.y), beam.x)) / max(light.cone_widths.y - light.cone_widths.x, 1e-6);
        share *= smoothstep(Lanes(0.0), Lanes(1.0), inward);
    }
    return share;
}
