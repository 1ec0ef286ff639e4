// Traces three rays from each probe to the next column: to the row before, its own and the next.

@group(0) @binding(2) var straight_links: texture_2d<f32>;
@group(0) @binding(3) var slanted_links: texture_2d<f32>;
@group(0) @binding(4) var soft_emitters: texture_2d<f32>;
@group(0) @binding(5) var emission: texture_2d<f32>;
@group(0) @binding(6) var albedo: texture_2d<f32>;
@group(0) @binding(7) var direct_light: texture_2d<f32>;
@group(0) @binding(8) var earlier_probes: texture_2d<f32>;

fn link(texel: vec2i, step: vec2i, is_slanted: bool) -> f32 {
    if is_slanted {
        return slanted_link(slanted_links, texel, step);
    }
    return straight_link(straight_links, texel, step);
}

fn emitter_at(texel: vec2i) -> vec4f {
    if has(EMITTERS) {
        return textureLoad(soft_emitters, clamp(texel, vec2(0), task.cells * TEXELS - 1), 0);
    }
    return vec4(0.0);
}

// Only a rise in coverage stops a ray, so an emitter counts once however thick it is.
fn entering(before: f32, emitter: vec4f) -> vec4f {
    let stopped = saturate((emitter.a - before) / max(1.0 - before, 1e-4));
    return vec4(emitter.rgb * (stopped / max(emitter.a, 1e-4)), 1.0 - stopped);
}

// What the painted edge just past a texel sends back. It takes its light from the ray's own side.
fn given_back(texel: vec2i, step: vec2i, is_slanted: bool, indirect: vec3f) -> vec3f {
    let within = texel + step;
    // The outermost texel is mixed with the floor, so the next is better if it is inside too.
    let skin = select(within, within + step, link(within, step, is_slanted) == 0.0);
    var radiance = vec3(0.0);
    if has(EMITTERS) {
        radiance = textureLoad(emission, skin, 0).rgb;
    }
    if has(BOUNCES) {
        let light = textureLoad(direct_light, texel, 0).rgb + indirect;
        radiance += textureLoad(albedo, skin, 0).rgb * max(light, vec3(0.0));
    }
    // What is drawn behind a barrier that holds no texel is not its own.
    let is_passed = reaches(link(within, -step, is_slanted), BARE);
    return select(min(radiance, vec3(BRIGHTEST)) * presence(texel), vec3(0.0), is_passed);
}

fn traced(texel: vec2i, step: vec2i, is_slanted: bool, coverage: f32, indirect: vec3f) -> vec4f {
    let links = vec2(link(texel, step, is_slanted), link(texel + step, step, is_slanted));
    let middle = emitter_at(texel + step);
    let first = entering(coverage, middle) * clearness(links.x);
    let second = entering(middle.a, emitter_at(texel + 2 * step)) * clearness(links.y);
    var ray = joined(first, second);
    let stops_early = reaches(links.x, INNER);
    if reaches(select(links.y, links.x, stops_early), PAINTED) {
        let radiance = given_back(select(texel + step, texel, stops_early), step, is_slanted, indirect);
        ray += vec4(radiance * select(first.a, 1.0, stops_early), 0.0);
    }
    return min(ray, vec4(BRIGHTEST));
}

@compute @workgroup_size(64)
fn trace(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.zx);
    if place.y >= turned(task.cells, task.forward).y {
        return;
    }
    let cell = turned(mirrored(place, task.forward), task.forward);
    let texel = cell * TEXELS;
    let across = abs(task.forward.yx);
    let coverage = emitter_at(texel).a;
    let indirect = textureLoad(earlier_probes, cell, 0).rgb;
    textureStore(output, vec2(place.y, place.x * 3), traced(texel, task.forward - across, true, coverage, indirect));
    textureStore(output, vec2(place.y, place.x * 3 + 1), traced(texel, task.forward, false, coverage, indirect));
    textureStore(output, vec2(place.y, place.x * 3 + 2), traced(texel, task.forward + across, true, coverage, indirect));
}
