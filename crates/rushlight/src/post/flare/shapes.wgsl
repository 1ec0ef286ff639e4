// The ghosts that need no art. Each is drawn from -1 to 1 both ways, and is black at that border.

const DISC = 0u;
const HEXAGON = 1u;
const RING = 2u;
const GLOW = 3u;
const STAR = 4u;

// An out-of-focus patch, whose `extent` is 1 on its outline. Red lies furthest out, as a lens bends
// it least.
fn patch_of_light(extent: f32) -> vec3f {
    let spread = extent * vec3(1.0, 1.02, 1.04);
    let square = spread * spread;
    // Squared, or the edge would look hard once it is gamma encoded.
    let edge = 1.0 - smoothstep(vec3(0.8), vec3(1.0), spread);
    return (0.4 + 0.9 * square * square) * edge * edge;
}

fn hexagon_extent(place: vec2f) -> f32 {
    let folded = abs(place);
    let sharp = max(folded.y * 1.1547, folded.x + folded.y * 0.57735);
    return mix(sharp, length(place) * 1.08, 0.2);
}

// A rainbow band, with a faint veil inside it.
fn ring(radius: f32) -> vec3f {
    let offset = radius - vec3(0.92, 0.885, 0.85);
    let band = saturate(1.0 - abs(offset) / 0.075);
    let veil = 0.3 * radius * radius * radius * saturate(-offset * 14.0);
    return band * band * (3.0 - 2.0 * band) + veil;
}

fn glow(radius: f32) -> vec3f {
    let window = saturate(1.0 - radius * radius);
    let skirt = saturate(1.0 - radius);
    let core = 1.0 / (1.0 + 90.0 * radius * radius);
    return vec3((1.45 * core * core + 0.45 * core + 0.1 * skirt * skirt) * window * window * window);
}

// Six spikes, as an iris of six blades makes, among many fine streaks.
fn star(place: vec2f, radius: f32) -> vec3f {
    let angle = atan2(place.y, place.x + 1e-9) + 0.35;
    // Distance from the nearest spike, so that each keeps its width and tapers.
    let spike = saturate(1.0 - abs(sin(3.0 * angle)) * radius * 16.0);
    let spike_fade = saturate(1.0 - radius / (0.82 + 0.18 * cos(2.0 * angle + 1.0)));
    // Waves whose counts share no factor beat into streaks of uneven length.
    let beat = 0.5 + 0.27 * sin(23.0 * angle + 1.3) + 0.23 * sin(37.0 * angle + 2.0 * sin(5.0 * angle));
    let streak = saturate(1.0 - radius / (0.3 + 0.55 * beat));
    let spikes = spike * spike * spike_fade * spike_fade * spike_fade;
    return vec3(spikes + 0.5 * beat * beat * streak * streak * streak);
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
