// Walks the scene's trees for the edges that may come between a light and a box of points.
// `rushlight_core::shadow` has their layout.

// All rays from the box to the light lie in this (Haines and Wallace's shaft culling):
//
//               slope     ____....----
//     ┌─────┐----''''                 ╭───╮
//     │  ·  │ ◄──────── way ───────── │ · │
//     └─────┘----....____             ╰───╯
//        └────────────── length ────────┘
struct Shaft {
    center: vec2f,
    way: vec2f,
    // Half the side of a square around the box that is turned along the way.
    radius: f32,
    slope: f32,
    length: f32,
    // The radius of a disc that holds the light. For a sun, the sine of its half width.
    glow: f32,
}

fn shaft_to(light: GpuLight, center: vec2f, half_size: vec2f) -> Shaft {
    let distance = length(center);
    let is_sun = is(light, SUN);
    let way = select(select(vec2(1.0, 0.0), center / distance, distance > 1e-6), light.way, is_sun);
    let radius = max(dot(half_size, abs(way)), dot(half_size, abs(way.yx))) + 4e-7 * distance;
    let glow = select(light.radius, length(light.half_size), is(light, SHAPED));
    if is_sun {
        return Shaft(center, way, radius, glow * inverseSqrt(max(1.0 - glow * glow, 1e-8)), ENDLESS, max(glow, 1e-4));
    }
    return Shaft(center, way, radius, (glow - radius) / max(distance, 1e-6), distance, glow);
}

// Whether something reaches into the shaft before t is `last`. It lies within `extent` of `middle`,
// along the way and across it.
fn meets(shaft: Shaft, light: GpuLight, middle: vec2f, extent: vec2f, last: f32) -> bool {
    let margin = select(max(shaft.radius, shaft.glow), shaft.radius, is(light, SUN));
    let unit = select(shaft.length + shaft.radius, 1.0, is(light, SUN));
    let offset = shaft.center - middle;
    let run = dot(offset, shaft.way) + vec2(-1.0, 1.0) * (extent.x * 1.00001 + margin);
    let ends = clamp(run, vec2(0.0), vec2(shaft.length));
    let width = shaft.radius + max(shaft.slope * ends.x, shaft.slope * ends.y) + NARROWEST * ends.y;
    let is_beside = abs(dot(offset, perp(shaft.way))) > width + extent.y * 1.00001;
    return (run.y >= 0.0) & (run.x <= min(shaft.length, last * unit + margin)) & !is_beside;
}

struct Walk {
    at: u32,
    end: u32,
    // Within a link, where to go on among the light's own records, and otherwise 0.
    resume: u32,
    // As `Offset` in the core crate.
    offset: vec4f,
}

fn walk_for(light: GpuLight) -> Walk {
    return Walk(light.records.x, light.records.y, 0u, vec4(0.0));
}

fn pixels_from_world(step: vec2f) -> vec2f {
    return batch.axis * step.x + perp(batch.axis) * step.y;
}

// What a record is to a light, as `Record::material_for` in the core crate has it.
fn edge_of(ends: vec4f, words: vec4u, light: GpuLight) -> Edge {
    let role = role_in(words.x);
    let height = bitcast<f32>(words.z);
    let is_above = (height >= light.top) | (role == OUTLINE) | (role == FACE);
    let is_opaque = has(CLEAREST) | (role == OUTLINE) | ((words.w | (words.x >> 16u)) == 0u);
    let flags = (words.x & (IS_SOLID - 1u)) | select(0u, IS_SOLID, (is_above & is_opaque) | (role == BOUNDS));
    let lift = select(min(height * light.slope_scale, ENDLESS), ENDLESS, is_above);
    let tint = select(vec2(words.w, words.x & 0xffff0000u), vec2(0u), is_opaque);
    return Edge(pixels_from_world(ends.xy), pixels_from_world(ends.zw), role, flags, lift, tint);
}

// The next edge that may matter, or the next group's bounds. The walk is over once it is at its
// end, and if it found nothing by then, the edge has no length.
fn advance(walk: ptr<function, Walk>, light: GpuLight, shaft: Shaft) -> Edge {
    var edge = Edge();
    loop {
        let here = *walk;
        let ends = read_floats(scene, 2u * here.at);
        let words = read_words(scene, 2u * here.at + 1u);
        let role = select(BRANCH, words.x & ROLE_BITS, here.at < here.end);
        let is_box = (role == BRANCH) | (role == BOUNDS);
        let placed = (ends + here.offset.xyxy) + here.offset.zwzw;
        edge = edge_of(placed, words, light);

        let middle = (edge.a + edge.b) / 2.0;
        let half = (edge.b - edge.a) / 2.0;
        let size = (placed.zw - placed.xy) / 2.0;
        let half_box = abs(batch.axis) * size.x + abs(batch.axis.yx) * size.y;
        let of_edge = abs(vec2(dot(half, shaft.way), dot(half, perp(shaft.way))));
        let of_box = vec2(dot(half_box, abs(shaft.way)), dot(half_box, abs(shaft.way.yx)));
        let is_flat = bitcast<f32>(words.z) < 0.0;
        let last = select(select(ENDLESS, min(last_t(edge.lift, light), ENDLESS), has(LOW)), 0.0, is_flat);
        let is_shadowed = (words.y & light.blocked_by) != 0u;
        let is_met = is_shadowed & meets(shaft, light, middle, select(of_edge, of_box, is_box), last);

        // An outline is crossed from either side, so it is turned to face the light.
        let facing = dot(perp(way_at(edge.a, light)), half);
        let turns = (edge.role == OUTLINE) & (facing < 0.0);
        let faces = turns | (facing > 0.0) | (facing * facing < shaft.glow * shaft.glow * dot(half, half));
        let lead = dot(perp(half), shaft.center - edge.a);
        let is_behind = select(lead, -lead, turns) <= shaft.radius * (of_edge.x + of_edge.y);
        let stops_sight = ((words.x & BLOCKS_SIGHT) != 0u) & (bitcast<f32>(words.z) >= light.top);
        var is_found = (role < BRANCH) & is_met & faces & is_behind & (!has(CLEAREST) | stops_sight);
        if has(GROUPS) {
            is_found |= role == BOUNDS;
            let turned = select(vec4(edge.a, edge.b), vec4(edge.b, edge.a), turns);
            let shown = select(turned, vec4(middle - half_box, middle + half_box), is_box);
            edge.a = shown.xy;
            edge.b = shown.zw;
        }

        var next = Walk(here.at + 1u + select(0u, words.w, is_box & !is_met & (here.at < here.end)), here.end, here.resume, here.offset);
        if role == LINK {
            next = Walk(words.y, words.w, here.at + 1u, ends);
        }
        if (next.at >= next.end) & (next.resume != 0u) {
            next = Walk(next.resume, light.records.y, 0u, vec4(0.0));
        }
        *walk = next;
        // Two exits, as in `through_gaps`.
        if is_found {
            break;
        }
        if next.at >= next.end {
            edge = Edge(vec2(0.0), vec2(0.0), PLAIN, IS_SOLID, ENDLESS, vec2(0u));
            break;
        }
    }
    return edge;
}
