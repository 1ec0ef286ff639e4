// What reaches four points from a lamp if nothing is in the way.

const PI = 3.14159265;

// Four points, measured from a light's centre.
struct Row {
    x: vec4f,
    y: vec4f,
    squared: vec4f,
}

fn row_at(x: vec4f, y: vec4f, piece: Piece) -> Row {
    var across = x - piece.center.x;
    var down = y - piece.center.y;
    if uses(piece, SNAPS) {
        let cells = along_axis(across + piece.shift.x, down + piece.shift.y, piece.axis / piece.snap);
        let column = floor(cells.x + 0.5) * piece.snap;
        let row = floor(cells.y + 0.5) * piece.snap;
        across = column * piece.axis.x - row * piece.axis.y - piece.shift.x;
        down = column * piece.axis.y + row * piece.axis.x - piece.shift.y;
    }
    return Row(across, down, across * across + down * down);
}

// It folds to false in a batch where no piece has the feature.
fn uses(piece: Piece, feature: u32) -> bool {
    return has(feature) & ((piece.features & feature) != 0u);
}

struct Places {
    x: vec4f,
    y: vec4f,
}

fn along_axis(x: vec4f, y: vec4f, axis: vec2f) -> Places {
    return Places(x * axis.x + y * axis.y, y * axis.x - x * axis.y);
}

// `squared` is the square of the share of the reach. Inner rings are written last, and win.
fn stepped(squared: vec4f, piece: Piece) -> vec4f {
    var level = vec4(0.0);
    for (var ring = piece.profile.y; ring > 0u; ring--) {
        let step = read_floats(steps, piece.profile.x + ring - 1u);
        level = select(level, step.yyyy, squared <= step.xxxx);
    }
    return level;
}

fn mask_at(place: vec2f, piece: Piece) -> f32 {
    let texel = sample_patch(atlas, bilinear, piece.profile, place);
    return select(0.0, max(texel.r, max(texel.g, texel.b)), all(abs(place) < vec2(1.0)));
}

fn masked(row: Row, piece: Piece) -> vec4f {
    let at = along_axis(row.x, row.y, piece.axis * sqrt(piece.inverse_reach_squared));
    return vec4(
        mask_at(vec2(at.x.x, at.y.x), piece),
        mask_at(vec2(at.x.y, at.y.y), piece),
        mask_at(vec2(at.x.z, at.y.z), piece),
        mask_at(vec2(at.x.w, at.y.w), piece),
    );
}

fn falloff(row: Row, piece: Piece) -> vec4f {
    let squared = row.squared * piece.inverse_reach_squared;
    if uses(piece, STEPS) {
        return stepped(squared, piece);
    }
    if uses(piece, MASKS) {
        return masked(row, piece);
    }
    if uses(piece, SOFT_EDGE) {
        return smoothstep(vec4(0.0), vec4(1.0), (1.0 - sqrt(squared)) * bitcast<f32>(piece.profile.x));
    }
    return (1.0 - squared) * (1.0 - squared);
}

// The angle of (x, y) for y >= 0, within 1e-4 (Abramowitz and Stegun 4.4.47, shortened).
fn angle_of(y: vec4f, x: vec4f) -> vec4f {
    let ratio = min(y, abs(x)) / max(max(y, abs(x)), vec4(1e-30));
    let square = ratio * ratio;
    let octant = ratio * (0.9992150 + square * (-0.3211819 + square * (0.1462766 - square * 0.0389929)));
    let quadrant = select(octant, PI / 2.0 - octant, y > abs(x));
    return select(quadrant, PI - quadrant, x < vec4(0.0));
}

fn unshaded(row: Row, piece: Piece) -> vec4f {
    let in_ring = (row.squared >= piece.ring.xxxx) & (row.squared < piece.ring.yyyy);
    var share = select(vec4(0.0), falloff(row, piece), in_ring);
    if has(CONES) {
        let beam = along_axis(row.x, row.y, piece.cone_direction);
        let inward = (piece.cone_outer - angle_of(abs(beam.y), beam.x)) / max(piece.cone_outer - piece.cone_inner, 1e-6);
        share *= smoothstep(vec4(0.0), vec4(1.0), inward);
    }
    return share;
}
