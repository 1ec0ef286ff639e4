// Blurs the emitters across the way forward, but not through barriers. A small one would
// otherwise flicker as it moves between two rows of rays.

@group(0) @binding(2) var straight_links: texture_2d<f32>;
@group(0) @binding(3) var emission: texture_2d<f32>;
@group(0) @binding(4) var coverage: texture_2d<f32>;

fn emitter_at(texel: vec2i) -> vec4f {
    return vec4(min(textureLoad(emission, texel, 0).rgb, vec3(BRIGHTEST)), textureLoad(coverage, texel, 0).r);
}

fn emitter_beside(texel: vec2i, step: vec2i) -> vec4f {
    let is_open = straight_link(straight_links, texel, step) == 0.0;
    return emitter_at(clamp(select(texel, texel + step, is_open), vec2(0), task.cells * TEXELS - 1));
}

@compute @workgroup_size(64)
fn soften(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if texel.x >= task.cells.x * TEXELS {
        return;
    }
    let across = task.forward.yx;
    let mean = emitter_at(texel) / 2.0 + (emitter_beside(texel, across) + emitter_beside(texel, -across)) / 4.0;
    textureStore(output, texel, vec4(mean.rgb * presence(texel), mean.a));
}
