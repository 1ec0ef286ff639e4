// What standing pictures leave of a light. Each has been turned to face it, and is listed as the
// edge that it then stands on.
//
//     light ▐──────────......______ ▓▓
//           ▐──────────''''''────── ▓▓ ───────► a point
//                                   ▓▓ the card
//
// The rays from a point to all of the light meet the card in a box, which is small near the card's
// foot. The stencil says how much of that is opaque.

// Within 15° of a card's side, its shadow fades into its mirror image.
const SIDE_SINE = 0.258819;
// A standing point this many units from a card's base line is on it.
const ON_BASE_LINE = 0.125;

// `CardRecord` in the core crate explains it.
struct CardRecord {
    axes: vec4f,
    origin: vec2f,
    stencil: u32,
    size: u32,
    tint: vec3f,
    lowest: f32,
}

fn read_card(at: u32) -> CardRecord {
    let second = read_words(scene, at + 1u);
    let third = read_floats(scene, at + 2u);
    return CardRecord(read_floats(scene, at), bitcast<vec2f>(second.xy), second.z, second.w, third.xyz, third.w);
}

// The share of the light's rays to a row that meet opaque texels.
fn hidden_by(edge: Edge, card: CardRecord, row: Row, stance: Stance, light: GpuLight) -> Lanes {
    let foot = (edge.a + edge.b) * 0.5;
    let along = (edge.b - edge.a) / max(distance(edge.a, edge.b), 1e-20);
    let sideways = dot(along, batch.turn);
    let right = select(along, -along, sideways < 0.0);
    let source = source_for(foot, light);
    let from_foot = Places(row.x - foot.x, row.y - foot.y);
    var ray = Places(row.x - source.x, row.y - source.y);
    if is(light, SUN) {
        ray = Places(Lanes(light.way.x), Lanes(light.way.y));
    }
    // The ray meets the card at this t, as `RaySlope` in the core crate has it.
    let depth = from_foot.x * along.y - from_foot.y * along.x;
    let approach = max(ray.x * along.y - ray.y * along.x, Lanes(1e-12));
    let t = min(depth / approach, Lanes(1e12));
    var is_behind = (depth > Lanes(0.0)) & Flags(is_card(edge));
    if has(STANDING) {
        let down = perp(batch.turn);
        let away = select(down, -down, dot(way_at(foot - source, light), down) < 0.0);
        let in_view = as_drawn(foot) + light.center;
        let is_own = all(in_view >= stance.own.xy) & all(in_view <= stance.own.zw);
        let is_spared = (from_foot.x * away.x + from_foot.y * away.y < Lanes(ON_BASE_LINE * batch.zoom)) | Flags(is_own);
        is_behind &= !(stance.stands & is_spared);
    }

    let across = ((from_foot.x - ray.x * t) * right.x + (from_foot.y - ray.y * t) * right.y) / batch.zoom;
    var height = stance.height * select(1.0 - t, Lanes(1.0), is(light, SUN)) + t * ((light.slope_floor + 0.5) / light.slope_scale);
    var reach = Places(t * sqrt(ray.x * ray.x + ray.y * ray.y) / approach * (light.radius / batch.zoom), t * (0.5 / light.slope_scale));
    if has(CLEAREST) {
        height = Lanes(max(light.top, card.lowest));
        reach.y = Lanes(0.0);
    }
    let spans = abs(card.axes);
    let in_cells = Places(min(reach.x * spans.x + reach.y * spans.z, Lanes(1e6)), min(reach.x * spans.y + reach.y * spans.w, Lanes(1e6)));
    let mirrored = select(max(0.5 - 0.5 * abs(sideways) / SIDE_SINE, 0.0), 0.0, has(CLEAREST));
    let above_foot = Places(card.origin.x + height * card.axes.z, card.origin.y + height * card.axes.w);
    let aside = Places(across * card.axes.x, across * card.axes.y);
    var hidden = Lanes(0.0);
    var side = 1.0;
    loop {
        let middle = Places(above_foot.x + aside.x * side, above_foot.y + aside.y * side);
        let share = coverage(Stencil(card.stencil, halves(card.size)), middle, in_cells);
        hidden = select(hidden + (share - hidden) * mirrored, share, side > 0.0);
        if (side < 0.0) | (mirrored <= 0.0) {
            break;
        }
        side = -1.0;
    }
    return select(Lanes(0.0), hidden, is_behind);
}

// What some cards leave of a row's light. Those in rows hide different rays, so their shares add up,
// and no light leaks at their joints.
struct Shade {
    left: Rgb,
    in_rows: Rgb,
}

fn add_card(before: Shade, edge: Edge, card: CardRecord, share: Lanes) -> Shade {
    let loss = select(1.0 - card.tint, vec3(1.0), has(CLEAREST));
    let is_in_row = (edge.flags & IS_IN_ROW) != 0u;
    let alone = select(share, Lanes(0.0), is_in_row);
    let joined = share - alone;
    return Shade(
        product(before.left, Rgb(1.0 - alone * loss.r, 1.0 - alone * loss.g, 1.0 - alone * loss.b)),
        before.in_rows + Rgb(joined * loss.r, joined * loss.g, joined * loss.b),
    );
}

fn left_by(shade: Shade) -> Rgb {
    let open = grey(Lanes(1.0)) - shade.in_rows;
    return product(shade.left, Rgb(saturate(open[0]), saturate(open[1]), saturate(open[2])));
}

// The list must not be empty.
fn past_cards(seen: Seen, light: GpuLight, points: Points, list: EdgeList) -> Seen {
    var upper = Shade(seen.upper, Rgb());
    var lower = Shade(seen.lower, Rgb());
    var cursor = list.first;
    loop {
        if decoy_exit_if_apart(1u) {
            break;
        }
        let edge = next_edge(&cursor, light, list);
        let card = read_card(edge.tint.x);
        upper = add_card(upper, edge, card, hidden_by(edge, card, points.upper, points.stances.upper, light));
        if TWO_ROWS {
            lower = add_card(lower, edge, card, hidden_by(edge, card, points.lower, points.stances.lower, light));
        }
        if cursor.is_over {
            break;
        }
    }
    return Seen(left_by(upper), left_by(lower));
}
