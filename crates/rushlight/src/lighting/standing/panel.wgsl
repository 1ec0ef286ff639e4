// Finds the ground point and the height of each texel of the standing atlas, as `Stand::receiver_at`
// in the core crate does. `mod.rs` explains the atlas.

// `Facing` in the core crate.
const GROUND = 0u;
const CARD = 1u;
const BLOCK = 2u;
const INSET = 0.0625;
const PANEL_TILE = 8u;

// A row of points.
struct Places {
    x: Lanes,
    y: Lanes,
}

// `Panel` in `mod.rs` explains it.
struct Panel {
    foot: vec2f,
    axis: vec2f,
    corner: vec2f,
    step: vec2f,
    first_tile: u32,
    columns: u32,
    first_span: u32,
    span_count: u32,
    height: f32,
    backlight: f32,
    facing: u32,
    is_pinned: u32,
    own: vec4f,
    cell_from_offset: vec4f,
    cell_origin: vec2f,
    rim: f32,
    rim_width: f32,
    stencil: u32,
    stencil_size: u32,
    x_range: vec2f,
    standoff: f32,
    top_shift: f32,
    foreshortening: f32,
}

// The place of an atlas texel's tile among all, row by row.
fn panel_tile(panels: texture_2d<u32>, texel: vec2u) -> u32 {
    return texel.y / PANEL_TILE * read_words(panels, 0u).x + texel.x / PANEL_TILE;
}

// A tile that no drawing has gets a panel with no columns.
fn panel_at(panels: texture_2d<u32>, texel: vec2u) -> Panel {
    let at = read_word(panels, 4u + panel_tile(panels, texel));
    let ground = read_floats(panels, at);
    let drawn = read_floats(panels, at + 1u);
    let ranges = read_words(panels, at + 2u);
    let kind = read_words(panels, at + 3u);
    let rim = read_floats(panels, at + 6u);
    let rest = read_words(panels, at + 7u);
    let wall = read_floats(panels, at + 8u);
    return Panel(
        ground.xy, ground.zw, drawn.xy, drawn.zw,
        ranges.x, ranges.y, ranges.z, ranges.w,
        bitcast<f32>(kind.x), bitcast<f32>(kind.y), kind.z, kind.w,
        read_floats(panels, at + 4u), read_floats(panels, at + 5u),
        rim.xy, rim.z, rim.w, rest.x, rest.y, bitcast<vec2f>(rest.zw), wall.x, wall.y, wall.z,
    );
}

// Steps in the world, as steps along an axis and a quarter turn from it.
fn by_axis(x: Lanes, y: Lanes, axis: vec2f) -> Places {
    return Places(x * axis.x - y * axis.y, x * axis.y + y * axis.x);
}

// What is drawn at a row of texels.
struct Receivers {
    // In the world, from the foot.
    drawn: Places,
    // In the pixels of the ground's screen.
    ground: Places,
    // The x of the normal in the world, not foreshortened.
    lean: Lanes,
    height: Lanes,
    is_face: Flags,
    is_top: Flags,
}

fn receivers_at(panels: texture_2d<u32>, panel: Panel, texel: vec2u) -> Receivers {
    let tile = panel_tile(panels, texel) - panel.first_tile;
    let columns = max(panel.columns, 1u);
    let in_panel = vec2f(vec2(tile % columns, tile / columns) * PANEL_TILE + texel % PANEL_TILE) + 0.5;
    let steps = by_axis(in_panel.x + LANE_INDEX, Lanes(in_panel.y), panel.step);
    let drawn = Places(panel.corner.x + steps.x, panel.corner.y + steps.y);

    let x = max(min(drawn.x, Lanes(panel.x_range.y - INSET)), Lanes(panel.x_range.x + INSET));
    var front = Lanes(0.0);
    var back = Lanes(0.0);
    var lean = Lanes(0.0);
    var width_before = 0.0;
    for (var span = 0u; span < panel.span_count; span++) {
        let near = read_floats(panels, panel.first_span + 2u * span);
        let far = read_floats(panels, panel.first_span + 2u * span + 1u);
        let share = min((x - near.x) / max(near.y - near.x, 1e-9), Lanes(1.0));
        // Tiles of a wall seldom meet exactly. The wider face laps the corner, so that a sliver
        // of a tile's end makes no seam.
        let width = near.y - near.x;
        let lap = min(2.0 * panel.standoff * panel.foreshortening, min(width, width_before) / 2.0) * sign(width_before - width);
        let is_within = (x >= Lanes(near.x + lap)) | Flags(span == 0u);
        width_before = width;
        front = select(front, near.z + (near.w - near.z) * share, is_within);
        back = select(back, far.x + (far.y - far.x) * share, is_within);
        lean = select(lean, far.z + (far.w - far.z) * share, is_within);
    }
    let above = front - drawn.y;
    let height = max(min(above, Lanes(panel.height)), Lanes(0.0));
    let inset = min(Lanes(INSET), (front - back) / 2.0);
    let is_above = above >= Lanes(0.0);
    let is_top = Flags(panel.facing == BLOCK) & (above >= Lanes(panel.height));
    let is_face = Flags(panel.facing == BLOCK) & is_above & !is_top;
    let y = select(drawn.y, min(max(drawn.y + select(height, height * panel.top_shift, is_top), back + inset), front - inset), is_above | Flags(panel.is_pinned != 0u));

    let squashed = sqrt(max(1.0 - lean * lean, Lanes(0.0))) * panel.foreshortening;
    let scale = inverseSqrt(max(lean * lean + squashed * squashed, Lanes(1e-20)));
    let outward = Places(lean * scale, squashed * scale);
    let standoff = select(Lanes(0.0), Lanes(panel.standoff), is_face);
    let from_foot = by_axis(x + outward.x * standoff, y + outward.y * standoff * panel.foreshortening, panel.axis);
    let ground = Places(panel.foot.x + from_foot.x, panel.foot.y + from_foot.y);
    return Receivers(drawn, ground, outward.x, height, is_face, is_top);
}

// In a view where the world's x axis runs along `turn`. No face that is drawn looks away from the eye.
fn normal_of(lean: Lanes, turn: vec2f) -> Places {
    return by_axis(lean, sqrt(max(1.0 - lean * lean, Lanes(0.0))), turn);
}
