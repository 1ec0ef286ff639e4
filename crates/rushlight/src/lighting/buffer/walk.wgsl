// Walks the scene's trees for the edges that may come between a light and a box of points.
// `rushlight_core::shadow` has their layout.

// All rays from the box to the light lie in this (Haines and Wallace's shaft culling):
//
//               slope     ____....----
//     ┌─────┐----''''                 ╭───╮
//     │  ·  │ ◄──────── way ───────── │ · │
//     └─────┘----....____             ╰───╯
//        └────────────── length ────────┘
//
// It is in the world's units and directions, so that records need not be turned to be tested.
struct Shaft {
    // The box's, from the light: along the way and across it.
    center: vec2f,
    way: vec2f,
    // Half the side of a square around the box that is turned along the way.
    radius: f32,
    slope: f32,
    // The radius of a disc that holds the light. For a sun, the sine of its half width.
    glow: f32,
    // The walk takes edges, cards or both.
    takes: u32,
}

const TAKES_EDGES = 1u;
const TAKES_CARDS = 2u;

// A tree's corners may be this far off until they are measured from the light.
const ROUNDING = 5e-4;
const NO_RECORD = 0xffffffffu;

fn pixels_from_world(step: vec2f) -> vec2f {
    return batch.axis * step.x + perp(batch.axis) * step.y;
}

// The box's `half_size` is as drawn.
fn shaft_to(light: GpuLight, center: vec2f, half_size: vec2f) -> Shaft {
    let distance = length(center);
    let way = select(select(vec2(1.0, 0.0), center / distance, distance > 1e-6), light.way, is(light, SUN));
    let pixel = 1.0 / batch.zoom;
    let radius = (max(dot(half_size, abs(on_ground(way))), dot(half_size, abs(on_ground(perp(way))))) + 1e-6 * distance) * pixel + ROUNDING * stretch().y;
    let unturn = mat2x2(batch.turn.x, -batch.turn.y, batch.turn.y, batch.turn.x);
    var shaft = Shaft(vec2(dot(center, way), dot(center, perp(way))) * pixel, unturn * way, radius, 0.0, 0.0, TAKES_EDGES | TAKES_CARDS);
    if is(light, SUN) {
        shaft.glow = max(light.radius, 1e-4);
        shaft.slope = shaft.glow * inverseSqrt(max(1.0 - shaft.glow * shaft.glow, 1e-8));
    } else {
        shaft.glow = (select(light.radius, length(light.half_size), is(light, SHAPED)) + NARROWEST * distance) * pixel + ROUNDING * stretch().y;
        shaft.slope = (shaft.glow - radius) / max(shaft.center.x, 1e-9);
    }
    return shaft;
}

// A step along the way and across it.
fn along_shaft(step: vec2f, shaft: Shaft) -> vec2f {
    return vec2(dot(step, shaft.way), dot(step, perp(shaft.way)));
}

// Whether something reaches into the shaft, and is tall enough there. The box lies `ahead` of its
// middle, and it lies within `extent` of that.
fn meets(shaft: Shaft, light: GpuLight, ahead: vec2f, extent: vec2f, height: f32) -> bool {
    let margin = select(max(shaft.radius, shaft.glow), shaft.radius, is(light, SUN));
    let whole_length = select(shaft.center.x, ENDLESS, is(light, SUN));
    var length = whole_length;
    if has(LOW | CARDS) {
        let unit = select(whole_length + shaft.radius, 1.0 / batch.zoom, is(light, SUN));
        length = select(min(length, last_t(height * light.slope_scale, light) * unit + margin), length, height >= light.top);
    }
    length = select(length, 0.0, has(GROUPS) & (height < 0.0));
    let run = ahead.x + vec2(-1.0, 1.0) * (extent.x * 1.00001 + margin);
    let widest = clamp(select(run.x, run.y, shaft.slope > 0.0), 0.0, whole_length);
    return (run.y >= 0.0) & (run.x <= length) & (abs(ahead.y) <= shaft.radius + shaft.slope * widest + extent.y * 1.00001);
}

struct Walk {
    // The next of the light's own records, and what is left of the last link.
    own: u32,
    linked: u32,
    link_end: u32,
    // Whether the last record was one of those.
    was_linked: bool,
    // That of the last link, as `Offset` in the core crate.
    offset: vec4f,
}

fn walk_for(light: GpuLight) -> Walk {
    return Walk(light.records.x, 0u, 0u, false, vec4(0.0));
}

// A GPU loads it again, which spares four registers.
fn offset_of(walk: Walk, is_linked: bool) -> vec4f {
    var offset = walk.offset;
    if !LOADS_ARE_SLOW {
        offset = read_floats(scene, 2u * max(walk.own, 1u) - 2u);
    }
    return select(vec4(0.0), offset, is_linked);
}

fn is_over(walk: Walk, light: GpuLight) -> bool {
    return (walk.linked >= walk.link_end) & (walk.own >= light.records.y);
}

// Whether a ray that climbs from a light to a standing point may pass under a record's top. Where it
// enters a shape it is lowest, so the edges that face the light block it too.
fn may_be_entered(words: vec4u, light: GpuLight) -> bool {
    let role = words.x & ROLE_BITS;
    let height = bitcast<f32>(words.z);
    let is_low = (height < light.top) & (height * light.slope_scale > light.slope_floor);
    let is_opaque = (words.w | (words.x >> 16u)) == 0u;
    return has(STANDING) & has(LOW) & !is(light, SUN) & ((role == PLAIN) | (role == OWNED)) & is_low & is_opaque & ((words.x & IS_THIN) == 0u);
}

// Takes one record, and returns its place if it is an edge that may matter, or a group's bounds.
fn take_record(walk: ptr<function, Walk>, light: GpuLight, shaft: Shaft) -> u32 {
    let before = *walk;
    let is_linked = before.linked < before.link_end;
    let at = select(before.own, before.linked, is_linked);
    let offset = offset_of(before, is_linked);
    let ends = read_floats(scene, 2u * at);
    let words = select(read_words(scene, 2u * at + 1u), vec4(BRANCH, 0u, 0u, 0u), is_over(before, light));
    let role = words.x & ROLE_BITS;
    let is_card = has(CARDS) & ((words.x & IS_CARD) != 0u);
    let holds_others = (role == BRANCH) | (has(GROUPS) & (role == BOUNDS));
    let is_box = holds_others | is_card;
    let is_outline = has(GROUPS) & (role == OUTLINE);
    let height = bitcast<f32>(words.z);

    let drawn_half = (ends.zw - ends.xy) * 0.5;
    let half = drawn_half * stretch();
    let middle = along_shaft(((ends.xy + offset.xy) + (drawn_half + offset.zw)) * stretch(), shaft);
    let ahead = shaft.center - middle;
    let span = along_shaft(half, shaft);
    let extent = select(abs(span), vec2(dot(half, abs(shaft.way)), dot(half, abs(shaft.way.yx))), is_box);
    let acting_height = select(height, ENDLESS, is_outline | (has(GROUPS) & (role == FACE)));
    let is_met = ((words.y & light.blocked_by) != 0u) & meets(shaft, light, ahead, extent, acting_height);

    // Some of the light must be before an edge, and some of the box behind it.
    let girth = extent.x + extent.y;
    let facing = select(dot(perp(middle), span), span.y, is(light, SUN));
    let rounding = 1e-6 * girth;
    let is_between = (facing > -(shaft.glow + rounding) * girth) & (dot(perp(span), ahead) <= (shaft.radius + rounding) * girth);
    let stops_sight = ((words.x & BLOCKS_SIGHT) != 0u) & (height >= light.top);
    let has_two_sides = is_outline | is_card | (may_be_entered(words, light) & (facing < 0.0));
    let is_taken = (shaft.takes & select(TAKES_EDGES, TAKES_CARDS, is_card)) != 0u;
    let matters = (role < BRANCH) & is_met & (is_between | has_two_sides) & is_taken & (!has(CLEAREST) | stops_sight);

    let next = at + 1u + select(0u, words.w, holds_others & !is_met);
    let is_link = role == LINK;
    *walk = Walk(
        select(next, before.own, is_linked),
        select(select(before.linked, next, is_linked), words.y, is_link),
        select(before.link_end, words.w, is_link),
        is_linked,
        select(before.offset, ends, is_link),
    );
    return select(NO_RECORD, at, matters | (has(GROUPS) & (role == BOUNDS)));
}

// A record in pixels from a light, and what it is to that light as `Record::material_for` in the
// core crate has it.
fn read_edge(at: u32, offset: vec4f, light: GpuLight, takes: u32) -> Edge {
    let ends = select((read_floats(scene, 2u * at) + offset.xyxy) + offset.zwzw, vec4(0.0), at == NO_RECORD);
    let words = select(read_words(scene, 2u * at + 1u), vec4(PLAIN, 0u, 0x7f000000u, 0u), at == NO_RECORD);
    let role = role_in(words.x);
    let height = bitcast<f32>(words.z);
    let is_helper = (role == OUTLINE) | (role == BOUNDS);
    let is_above = (height >= light.top) | is_helper | (role == FACE);
    let is_opaque = has(CLEAREST) | is_helper | ((words.w | (words.x >> 16u)) == 0u);
    let flags = (words.x & (IS_SOLID - 1u)) | select(0u, IS_SOLID, is_above & is_opaque);
    let lift = select(min(height * light.slope_scale, ENDLESS), ENDLESS, is_above);
    let tint = select(vec2(words.w, words.x & 0xffff0000u), vec2(0u), is_opaque);
    var edge = Edge(pixels_from_world(ends.xy * stretch()), pixels_from_world(ends.zw * stretch()), role, flags, lift, tint);
    // These are only ever compared with the view's tiles, so they stay as drawn.
    if role == BOUNDS {
        let middle = as_drawn(edge.a + edge.b) * 0.5;
        let half = (abs(batch.axis) * (ends.z - ends.x) + abs(batch.axis.yx) * (ends.w - ends.y)) * 0.5;
        edge.a = middle - half;
        edge.b = middle + half;
    }
    // An outline is crossed from either side, so it is turned to face the light.
    let facing = dot(perp(way_at(edge.a, light)), edge.b - edge.a);
    let glow = select(light.radius, length(light.half_size), is(light, SHAPED));
    if ((role == OUTLINE) & (facing < 0.0)) | (may_be_entered(words, light) & (facing < -glow * distance(edge.a, edge.b))) {
        edge = Edge(edge.b, edge.a, role, flags, lift, tint);
    }
    if has(CARDS) && (takes & TAKES_CARDS) != 0u && (words.x & IS_CARD) != 0u {
        let foot = (edge.a + edge.b) * 0.5;
        let half = turned_to(light, foot, (words.x & IS_IN_ROW) != 0u) * ((ends.z - ends.x) * 0.5 * batch.zoom);
        edge = Edge(foot - half, foot + half, PLAIN, words.x & (IS_CARD | IS_IN_ROW), lift, vec2(words.w, 0u));
    }
    return edge;
}

// The way that a card's edge runs for a light. There is none if that lies on its very base line.
fn turned_to(light: GpuLight, foot: vec2f, is_in_row: bool) -> vec2f {
    let across = perp(way_at((foot - source_for(foot, light)) / batch.zoom, light));
    let along = select(across / max(length(across), 1e-20), batch.turn, is_in_row);
    let facing = dot(along, across);
    return select(vec2(0.0), along * sign(facing), abs(facing) > 1e-3);
}

// The place of the next record that may matter, unless the walk ends first.
fn next_record(walk: ptr<function, Walk>, light: GpuLight, shaft: Shaft) -> u32 {
    var at = NO_RECORD;
    loop {
        if decoy_exit(2u) {
            break;
        }
        at = take_record(walk, light, shaft);
        if (at != NO_RECORD) | is_over(*walk, light) {
            break;
        }
    }
    return at;
}

// The same as an edge. If there is none, it has no length.
fn advance(walk: ptr<function, Walk>, light: GpuLight, shaft: Shaft) -> Edge {
    let at = next_record(walk, light, shaft);
    return read_edge(at, offset_of(*walk, (*walk).was_linked), light, shaft.takes);
}
