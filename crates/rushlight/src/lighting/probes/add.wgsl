// Hands the probes' light to the blender, for each pixel, for the ground before the walls, and for
// that under the standing atlas.

@group(0) @binding(1) var probes: texture_2d<f32>;
// From each pixel to its probes, or for the ground each texel's straight links.
@group(0) @binding(2) var links: texture_2d<f32>;
@group(0) @binding(3) var slanted_links: texture_2d<f32>;
@group(0) @binding(4) var ground_runs: texture_2d<u32>;
@group(0) @binding(5) var panels: texture_2d<u32>;

// Added to the brightest that lights can be, this is still a half float.
const STRONGEST = 5000.0;

// With a weight in alpha. Probes beyond an exit or glass count only where there are no others.
fn weighted(texel: vec2f, probe: vec2f, link: f32) -> vec4f {
    let nearness = max(1.0 - abs(texel - probe) / f32(TEXELS), vec2(0.01));
    let cell = clamp(vec2i(probe) / TEXELS, vec2(0), placement.last_cell);
    let trust = select(clearness(link) / 256.0, 1.0, link == 0.0);
    return vec4(textureLoad(probes, cell, 0).rgb, 1.0) * (nearness.x * nearness.y * trust);
}

fn light_at(texel: vec2f, around: Four, met: vec4f) -> vec4f {
    let sum = weighted(texel, vec2(around.x[0], around.y[0]), met[0]) + weighted(texel, vec2(around.x[1], around.y[1]), met[1])
        + weighted(texel, vec2(around.x[2], around.y[2]), met[2]) + weighted(texel, vec2(around.x[3], around.y[3]), met[3]);
    return vec4(min(sum.rgb / max(sum.a, 1e-12), vec3(STRONGEST)), 0.0);
}

@fragment
fn add_to_pixels(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = texel_at(position.xy);
    return light_at(texel, probes_around(texel), textureLoad(links, vec2i(position.xy), 0));
}

// A probe that is no neighbour of the texel is out of sight.
fn link_to(texel: vec2i, probe: vec2f) -> f32 {
    let step = vec2i(probe) - texel;
    let link = select(straight_link(links, texel, step), slanted_link(slanted_links, texel, step), step.x * step.y != 0);
    return select(select(link, 0.0, all(step == vec2(0))), INNER, any(abs(step) > vec2(1)));
}

@fragment
fn add_to_ground(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let sample = u32(position.y) * SAMPLES_IN_A_ROW + u32(position.x);
    let run = read_ground_run(ground_runs, sample / SAMPLES_IN_A_RUN);
    let along = mat2x2(placement.texel_from_pixel.xy, placement.texel_from_pixel.zw) * run.step;
    // Further out, so that the nearest texel is not in the wall.
    let outward = -perp(along) * (0.75 / max(length(along), 1e-9));
    let steps = clamp(f32(sample % SAMPLES_IN_A_RUN), run.limits.x, run.limits.y);
    return light_by_links(texel_at(run.start + run.step * steps) + outward);
}

@fragment
fn add_to_panels(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let panel = panel_at(panels, vec2u(position.xy));
    let receiver = receivers_at(panels, panel, vec2u(position.xy));
    let normal = normal_of(receiver.lean, panel.axis);
    // A card or a face stands on an edge of its own, so it takes the light before that.
    let outward = mat2x2(placement.texel_from_pixel.xy, placement.texel_from_pixel.zw) * vec2(normal.x, normal.y);
    return light_by_links(texel_at(vec2(receiver.ground.x, receiver.ground.y)) + outward * (0.75 / max(length(outward), 1e-9)));
}

// The light at any place among the texels.
fn light_by_links(place: vec2f) -> vec4f {
    let texel = clamp(vec2i(place), vec2(0), placement.last_cell * TEXELS);
    let around = probes_around(vec2f(texel) + 0.5);
    let met = vec4(
        link_to(texel, vec2(around.x[0], around.y[0])),
        link_to(texel, vec2(around.x[1], around.y[1])),
        link_to(texel, vec2(around.x[2], around.y[2])),
        link_to(texel, vec2(around.x[3], around.y[3])),
    );
    return light_at(place, around, met);
}
