// The rays from a row of points to a disc, a sun or one side of a shape, and where edges lie in them.
//
// A ray is named by the tangent of its angle from the fan's axis.

const FAR = Lanes(1e30);
// Each round over the edges passes an end of one, and no scene has this many.
const MOST_ROUNDS = 1u << 26u;
// An edge must be nearer than a glowing side by this share of the way.
const SIDE_BIAS = 1e-3;

struct Fan {
    row: Row,
    // Points away from the light, and need not be of unit length.
    axis: Places,
    // The bearing of the light's centre.
    center: Places,
    // The first ray and the last. A fan that ends where it starts is empty.
    start: Lanes,
    end: Lanes,
    // The depth beyond which an edge is behind the light, and that at which t is 1.
    depth: Lanes,
    unit: Lanes,
}

fn either(a: Places, b: Places, takes_b: Flags) -> Places {
    return Places(select(a.x, b.x, takes_b), select(a.y, b.y, takes_b));
}

fn side_of(plane: vec3f, row: Row) -> Flags {
    return row.x * plane.x > -(row.y * plane.y + plane.z);
}

// How deep a point lies in a fan, and how far to the side. Both are times the length of the axis.
fn bearing(point: vec2f, fan: Fan) -> Places {
    return Places(
        fan.center.x - fan.axis.x * point.x - fan.axis.y * point.y,
        fan.center.y + fan.axis.x * point.y - fan.axis.y * point.x,
    );
}

// The fan of a disc or a sun. From inside the disc, it is a half plane.
fn central_fan(row: Row, light: GpuLight) -> Fan {
    let run = select(row.squared, Lanes(1.0), is(light, SUN)) - light.radius * light.radius;
    let limb = clamp(light.radius * inverseSqrt(max(run, Lanes(1e-12))), Lanes(NARROWEST), Lanes(WIDEST));
    if is(light, SUN) {
        let turned = along_axis(row.x, row.y, light.way);
        return Fan(row, Places(Lanes(light.way.x), Lanes(light.way.y)), Places(turned.x, -turned.y), -limb, limb, FAR, Lanes(1.0));
    }
    return Fan(row, Places(row.x, row.y), Places(row.squared, Lanes(0.0)), -limb, limb, run, max(row.squared, Lanes(1e-12)));
}

// Whether the points are on the outer side of a clockwise polygon's side.
fn is_faced(row: Row, side: vec4f) -> Flags {
    return side_of(plane_through(side.xy, -perp(side.zw - side.xy)), row);
}

// The axis is the side's normal. A side has some length, and a point lies some way off its line, so
// that the fan is never too thin to measure.
fn fan_of_side(row: Row, light: GpuLight, side: vec4f) -> Fan {
    let span = distance(side.xy, side.zw);
    let along = select(vec2(1.0, 0.0), (side.zw - side.xy) / span, span > 1e-6);
    let seen = along_axis(row.x - side.x, row.y - side.y, along);
    let sign = select(Lanes(1.0), Lanes(-1.0), seen.y < Lanes(0.0));
    let axis = Places(-along.y * sign, along.x * sign);
    let length = max(span, 0.01);
    let lift = max(abs(seen.y), NARROWEST * (abs(seen.x) + length));
    let center = Places(lift + axis.x * side.x + axis.y * side.y, axis.y * row.x - axis.x * row.y);
    let ends = Places(seen.x * sign / lift, (seen.x - length) * sign / lift);
    let start = min(ends.x, ends.y);
    let end = select(start, max(ends.x, ends.y), Flags(light.is_closed == 0u) | is_faced(row, side));
    return Fan(row, axis, center, start, end, lift * (1.0 - SIDE_BIAS), lift);
}

fn fan_of(row: Row, light: GpuLight, side: u32) -> Fan {
    if is(light, SHAPED) {
        return fan_of_side(row, light, read_floats(extras, light.first_side + side));
    }
    return central_fan(row, light);
}

// The angle between two rays.
fn angle_between(start: Lanes, end: Lanes) -> Lanes {
    return angle_of(end - start, 1.0 + start * end);
}

// How an edge looks from the points.
struct Sighting {
    // The bearings of the ends of the part that counts.
    a: Places,
    b: Places,
    // The rays through them, if it hides any.
    low: Lanes,
    high: Lanes,
    hides: Flags,
    // Whether the points are inside the present group's outline, with this edge counted.
    on_face: Flags,
}

// With `may_be_low`, the part of an edge beyond the t `last` is left out, as light passes over it.
fn sighting(fan: Fan, light: GpuLight, edge: Edge, was_on_face: Flags, may_be_low: bool, last: Lanes) -> Sighting {
    // What comes down to a flag is found first, which spares registers.
    let is_behind = side_of(behind(edge), fan.row);
    var is_before_light = side_of(past(edge, light), fan.row);
    var counts = Flags(true);
    var on_face = Flags(false);
    if has(GROUPS) {
        let central = central_fan(fan.row, light);
        let is_between = (bearing(edge.a, central).y <= Lanes(0.0)) & (bearing(edge.b, central).y > Lanes(0.0));
        on_face = (was_on_face != (is_behind & is_between & Flags(edge.role == OUTLINE))) & Flags(edge.role != BOUNDS);
        counts = Flags(edge.role == PLAIN) | (Flags(edge.role >= OWNED) & (on_face == Flags(edge.role == FACE)));
    }

    var a = bearing(edge.a, fan);
    var b = bearing(edge.b, fan);
    if is(light, SHAPED) | may_be_low {
        let depth = select(fan.depth, min(fan.depth, last * fan.unit), may_be_low);
        let keeps_a = a.x < depth;
        let keeps_b = b.x < depth;
        let share = select(Lanes(0.0), (depth - a.x) / (b.x - a.x), keeps_a != keeps_b);
        let cut = Places(depth, mix(a.y, b.y, share));
        a = either(cut, a, keeps_a);
        b = either(cut, b, keeps_b);
        is_before_light = keeps_a | keeps_b;
    }
    let ahead_a = a.x > Lanes(0.0);
    let ahead_b = b.x > Lanes(0.0);
    // An end that lies behind the point is beyond every ray.
    let low = select(-FAR, a.y / a.x, ahead_a);
    let high = select(FAR, b.y / b.x, ahead_b);
    let hides = counts & is_behind & is_before_light & (ahead_a | ahead_b) & (low < high);
    return Sighting(a, b, low, high, hides, on_face);
}
