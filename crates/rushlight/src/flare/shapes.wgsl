// The ghosts that need no art. Each is drawn from -1 to 1 both ways, and is black at that border.

// As `GhostShape` in the core crate.
const DISC = 0u;
const HEXAGON = 1u;
const RING = 2u;
const GLOW = 3u;
const STAR = 4u;

// An out-of-focus patch, whose `extent` is 1 on its outline.
fn patch_of_light(extent: f32) -> vec3f {
    let square = extent * extent;
    return vec3((0.65 + 0.35 * square * square) * (1.0 - smoothstep(0.86, 1.0, extent)));
}

fn hexagon_extent(place: vec2f) -> f32 {
    let folded = abs(place);
    let sharp = max(folded.y * 1.1547, folded.x + folded.y * 0.57735);
    return mix(sharp, length(place) * 1.08, 0.2);
}

// Red lies furthest out, as a lens bends it least.
fn ring(radius: f32) -> vec3f {
    let band = saturate(1.0 - abs(radius - vec3(0.88, 0.85, 0.82)) / 0.11);
    return band * band * (3.0 - 2.0 * band);
}

fn glow(radius: f32) -> vec3f {
    let window = saturate(1.0 - radius * radius);
    let core = 1.0 / (1.0 + 90.0 * radius * radius);
    return vec3((1.6 * core * core + 0.4 * core) * window * window * window);
}

fn star(place: vec2f, radius: f32) -> vec3f {
    let angle = atan2(place.y, place.x + 1e-9) + 0.35;
    let reach = 0.72 + 0.28 * cos(2.0 * angle + 1.0);
    // Distance from the nearest ray, so that each keeps its width and tapers.
    let long_ray = saturate(1.0 - abs(sin(3.0 * angle)) * radius * 22.0);
    let short_ray = saturate(1.0 - abs(sin(7.0 * angle + 1.3)) * radius * 9.0);
    let long_fade = saturate(1.0 - radius / reach);
    let short_fade = saturate(1.0 - radius * 1.9);
    return vec3(long_ray * long_ray * pow(long_fade, 4.0) + 0.35 * short_ray * short_ray * pow(short_fade, 3.0));
}

// A draw is compiled with a feature bit for each shape in it.
fn shape_at(shape: u32, place: vec2f) -> vec3f {
    let radius = length(place);
    if has(1u << DISC) && shape == DISC {
        return patch_of_light(radius);
    } else if has(1u << HEXAGON) && shape == HEXAGON {
        return patch_of_light(hexagon_extent(place));
    } else if has(1u << RING) && shape == RING {
        return ring(radius);
    } else if has(1u << GLOW) && shape == GLOW {
        return glow(radius);
    } else if has(1u << STAR) && shape == STAR {
        return star(place, radius);
    }
    return vec3(0.0);
}
