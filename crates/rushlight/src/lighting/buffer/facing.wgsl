// How much of a light a standing point takes, as `Receiver::share_of` in the core crate has it.

// How a row of points stands. On flat ground it is all zeros.
struct Stance {
    // In the world's units.
    height: Lanes,
    lean: Lanes,
    stands: Flags,
    is_face: Flags,
    is_top: Flags,
    backlight: f32,
    // How many units before its face a point lies. Above 0, it is a wall's.
    standoff: f32,
    // A box in the view around what is the drawing itself.
    own: vec4f,
    rim: Places,
    // Whether the lists at hand are for other points.
    is_idle: Flags,
}

struct Stances {
    upper: Stance,
    lower: Stance,
}

fn stance_of(panel: Panel, receivers: Receivers) -> Stance {
    let stands = Flags(panel.facing == CARD) | receivers.is_face | receivers.is_top;
    var rim = Places();
    if has(RIMS) && panel.rim > 0.0 {
        rim = rim_at(panel, receivers.drawn);
    }
    return Stance(receivers.height, receivers.lean, stands, receivers.is_face, receivers.is_top, panel.backlight, panel.standoff, panel.own, rim, Flags(false));
}

// The slope of the stencil's coverage, downhill.
fn rim_at(panel: Panel, drawn: Places) -> Places {
    let stencil = Stencil(read_words(extras, panel.stencil).x, halves(panel.stencil_size));
    let axes = panel.cell_from_offset;
    let cell = Places(
        floor(panel.cell_origin.x + drawn.x * axes.x + drawn.y * axes.z) + 0.5,
        floor(panel.cell_origin.y + drawn.x * axes.y + drawn.y * axes.w) + 0.5,
    );
    let half = panel.rim_width / 2.0;
    var slope = Places();
    var way = vec2(1.0, 0.0);
    for (var side = 0u; side < 4u; side++) {
        let share = coverage(stencil, Places(cell.x + way.x * half, cell.y + way.y * half), Places(Lanes(half), Lanes(half)));
        slope = Places(slope.x - way.x * share, slope.y - way.y * share);
        way = perp(way);
    }
    let outward = by_axis(slope.x * axes.x + slope.y * axes.y, slope.x * axes.z + slope.y * axes.w, batch.turn);
    let scale = panel.rim * sqrt(dot_of(slope, slope) / max(dot_of(outward, outward), Lanes(1e-30)));
    return Places(outward.x * scale, outward.y * scale);
}

fn dot_of(a: Places, b: Places) -> Lanes {
    return a.x * b.x + a.y * b.y;
}

// From a row of points to a light, along the ground and upwards. Only a sun's is of unit length.
struct Bearing {
    along: Places,
    up: Lanes,
}

fn bearing_of(offset: Row, height: Lanes, light: GpuLight) -> Bearing {
    if is(light, SUN) {
        // Even a sun straight above has a side.
        let along = -light.way * max(light.height, 1e-6);
        return Bearing(Places(Lanes(along.x), Lanes(along.y)), Lanes(sqrt(saturate(1.0 - light.height * light.height))));
    }
    return Bearing(Places(-offset.x, -offset.y), light.height - height * batch.zoom);
}

fn share_taken(stance: Stance, offset: Row, light: GpuLight) -> Lanes {
    var way = bearing_of(offset, Lanes(0.0), light);
    let standoff = select(stance.standoff * batch.zoom, 0.0, is(light, SUN));
    let normal = normal_of(stance.lean, batch.turn);
    way.along = Places(way.along.x + normal.x * standoff, way.along.y + normal.y * standoff);
    let squared = dot_of(way.along, way.along);
    let outward = dot_of(way.along, normal);
    let before = smoothstep(Lanes(-0.75), Lanes(0.0), outward * inverseSqrt(max(squared + way.up * way.up, Lanes(1e-12))));
    let on_face = select(saturate(2.0 * outward * inverseSqrt(max(squared, Lanes(1e-20)))), Lanes(1.0), abs(outward) < Lanes(light.mount));
    let on_top = select(saturate(2.0 * light.height / max(stance.height * batch.zoom, Lanes(1e-9)) - 1.0), Lanes(1.0), is(light, SUN) | (stance.standoff > 0.0));
    let on_card = select(Lanes(1.0), stance.backlight + (1.0 - stance.backlight) * before, stance.stands);
    var share = select(select(on_card, on_face, stance.is_face), on_top, stance.is_top);
    if has(RIMS) {
        // Seen from the side, every light is behind a picture, and is where it is drawn.
        let rise = select(Lanes(0.0), bearing_of(offset, stance.height, light).up, stance.stands);
        let along = all_scaled_along_y(way.along, batch.foreshortening);
        let drawn = Places(along.x + batch.turn.y * rise, along.y - batch.turn.x * rise);
        let facing = dot_of(stance.rim, drawn) * inverseSqrt(max(dot_of(drawn, drawn), Lanes(1e-20)));
        share += select(Lanes(1.0), 1.0 - before, stance.stands) * max(facing, Lanes(0.0));
    }
    return share;
}

// The unit vector to the light, along the right and the down of the surface as it is drawn.
fn toward_light(offset: Row, stance: Stance, light: GpuLight) -> Places {
    let way = bearing_of(offset, stance.height, light);
    let scale = inverseSqrt(max(dot_of(way.along, way.along) + way.up * way.up, Lanes(1e-12)));
    var toward = way.along;
    if has(STANDING) {
        let normal = normal_of(stance.lean, batch.turn);
        let upright = by_axis(toward.x * normal.y - toward.y * normal.x, -way.up, batch.turn);
        toward = either(toward, upright, stance.stands & !stance.is_top);
    }
    return Places(toward.x * scale, toward.y * scale);
}
