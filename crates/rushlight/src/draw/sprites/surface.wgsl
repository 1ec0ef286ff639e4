// Draws quads that have maps or stand. These have entry points of their own, so that plain quads
// do not pay for passing all this on.

@group(2) @binding(1) var light_across: texture_2d<f32>;
@group(2) @binding(2) var light_down: texture_2d<f32>;
@group(2) @binding(3) var standing_light: texture_2d<f32>;
@group(2) @binding(4) var standing_across: texture_2d<f32>;
@group(2) @binding(5) var standing_down: texture_2d<f32>;
@group(2) @binding(6) var standing_veil: texture_2d<f32>;
@group(2) @binding(7) var normal_atlas: texture_2d_array<f32>;
@group(2) @binding(8) var specular_atlas: texture_2d_array<f32>;
@group(2) @binding(9) var glow_atlas: texture_2d_array<f32>;

// Among a quad's features: it is seen in a mirror.
const MIRRORED = 1u << 31u;

struct SurfaceVaryings {
    // As in `Varyings`.
    @builtin(position) position: vec4f,
    @location(0) texels: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) fine_limits: vec4f,
    @location(3) @interpolate(flat) coarse_limits: vec4f,
    @location(4) @interpolate(flat) facts: vec4u,
    @location(5) extent: vec4f,

    // The parts of each `Map`.
    @location(6) normal_texels: vec4f,
    @location(7) specular_texels: vec4f,
    @location(8) glow_texels: vec4f,
    @location(9) @interpolate(flat) normal_limits: vec4u,
    @location(10) @interpolate(flat) specular_limits: vec4u,
    @location(11) @interpolate(flat) glow_limits: vec4u,
    // Their facts, then the shininess.
    @location(12) @interpolate(flat) map_facts: vec4u,
    // The picture's right times the normals' strength, then the specular and the emissive strength.
    @location(13) @interpolate(flat) tilt_and_strengths: vec4f,
    // As in `Extra`.
    @location(14) @interpolate(flat) panel: vec3u,
}

struct Map {
    // At the finer and the coarser level.
    texels: vec4f,
    // The first and last texel at each level, as halves.
    limits: vec4u,
    // By the byte: how it is sampled or 0 if there is none, the layers, the coarser level's share.
    facts: u32,
}

fn pair(value: vec2f) -> u32 {
    return u32(value.x) | (u32(value.y) << 16u);
}

fn read_map(first_map: u32, which: u32) -> Source {
    var source = read_source(max(first_map, 1u) - 1u + which);
    source.features = select(source.features, 0u, first_map == 0u);
    return source;
}

fn place_map(source: Source, quad: Quad, share: vec2f) -> Map {
    let texel = texel_of(source, quad, share, (source.features & EXACT) != 0u);
    let detail = select(0.0, detail_of(source, quad), has(MAPS_FILTERED));
    let fine = level_of(source, u32(detail), texel);
    let coarse = level_of(source, u32(ceil(detail)), texel);
    return Map(
        vec4(fine.texel, coarse.texel),
        vec4(pair(fine.limits.xy), pair(fine.limits.zw), pair(coarse.limits.xy), pair(coarse.limits.zw)),
        (source.features & 0xffu) | (fine.layer << 8u) | (coarse.layer << 16u) | (u32(fract(detail) * 255.0 + 0.5) << 24u),
    );
}

fn surface_varyings(in: Varyings, quad: Quad, first_map: u32, panel: vec3u) -> SurfaceVaryings {
    var out = SurfaceVaryings();
    out.position = in.position;
    out.texels = in.texels;
    out.color = in.color;
    out.fine_limits = in.fine_limits;
    out.coarse_limits = in.coarse_limits;
    out.facts = in.facts;
    out.extent = in.extent;
    let share = in.extent.xy / in.extent.zw;
    var strengths = vec2(0.0);
    var tilt = vec2(0.0);
    if has(NORMALS) {
        let source = read_map(first_map, 0u);
        let map = place_map(source, quad, share);
        out.normal_texels = map.texels;
        out.normal_limits = map.limits;
        out.map_facts.x = map.facts;
        tilt = quad.across / in.extent.z * source.tile_size.x;
        out.facts.x |= select(0u, MIRRORED, dot(perp(quad.across), quad.down) < 0.0);
    }
    if has(SPECULAR) {
        let source = read_map(first_map, 1u);
        let map = place_map(source, quad, share);
        out.specular_texels = map.texels;
        out.specular_limits = map.limits;
        out.map_facts.y = map.facts;
        out.map_facts.w = bitcast<u32>(source.tile_size.y);
        strengths.x = source.tile_size.x;
    }
    if has(GLOWS) {
        let source = read_map(first_map, 2u);
        let map = place_map(source, quad, share);
        out.glow_texels = map.texels;
        out.glow_limits = map.limits;
        out.map_facts.z = map.facts;
        strengths.y = source.tile_size.x;
    }
    out.tilt_and_strengths = vec4(tilt, strengths);
    out.panel = panel;
    return out;
}

@vertex
fn place_surface_sprite(in_quads: QuadVertex) -> SurfaceVaryings {
    let vertex = number_of(in_quads);
    var quad = read_quad(vertex >> 2u);
    let extra = read_words(records, settings.first_extra + (vertex >> 2u));
    quad.features |= (extra.w & 1u) * STANDS;
    let in = varyings(quad, read_source(quad.source), vertex);
    return surface_varyings(in, quad, extra.w >> 1u, extra.xyz);
}

@vertex
fn place_surface_tile(in_quads: QuadVertex) -> SurfaceVaryings {
    let vertex = number_of(in_quads);
    let tile = read_tile(vertex);
    return surface_varyings(tile_varyings(tile, vertex), tile.quad, tile.source.first_map, vec3(0u));
}

fn sample_map_level(page: texture_2d_array<f32>, texel: vec2f, limits: vec2u, layer: u32) -> vec4f {
    let within = clamp(texel, vec2f(halves(limits.x)) + 0.5, vec2f(halves(limits.y)) + 0.5);
    if !has(MAPS_FILTERED) {
        return textureLoad(page, vec2i(within), layer & 0xffu, 0);
    }
    return textureSampleLevel(page, bilinear, within / vec2f(textureDimensions(page)), layer & 0xffu, 0.0);
}

fn sample_map(page: texture_2d_array<f32>, map: Map, missing: vec4f) -> vec4f {
    var texel = map.texels.xy;
    if has(MAPS_FILTERED) {
        texel = select(texel, sharpened(texel), (map.facts & SHARP) != 0u);
        texel = select(texel, floor(texel) + 0.5, (map.facts & EXACT) != 0u);
    }
    var value = sample_map_level(page, texel, map.limits.xy, map.facts >> 8u);
    if has(MAPS_BETWEEN_LEVELS) {
        let coarse = sample_map_level(page, map.texels.zw, map.limits.zw, map.facts >> 16u);
        value = mix(value, coarse, f32(map.facts >> 24u) / 255.0);
    }
    return select(value, missing, (map.facts & 0xffu) == 0u);
}

// In linear light, times its alpha.
fn map_color(page: texture_2d_array<f32>, map: Map) -> vec3f {
    return linear_from_premultiplied(sample_map(page, map, vec4(0.0)));
}

// The normal's x and y on screen.
fn tilt_of(in: SurfaceVaryings) -> vec2f {
    let map = Map(in.normal_texels, in.normal_limits, in.map_facts.x);
    // Rounding keeps what is flat exactly so.
    let steps = round(sample_map(normal_atlas, map, vec4(128.0 / 255.0)).rg * (255.0 * 8.0));
    let own = (steps - 128.0 * 8.0) * (1.0 / (127.0 * 8.0));
    let right = in.tilt_and_strengths.xy;
    let up = select(-perp(right), perp(right), (in.facts.x & MIRRORED) != 0u);
    let tilt = right * own.x + up * own.y;
    return tilt / sqrt(max(dot(tilt, tilt), 1.0));
}

// Where a pixel of a panel lies in the standing atlas.
fn panel_texel(pixel: vec2f, panel: vec3u) -> vec2u {
    let last = halves(panel.y);
    let texel = min(vec2u(max((pixel - vec2f(halves(panel.x))) * settings.panel_scale, vec2(0.0))), last);
    let tile = panel.z + texel.y / 8u * (last.x / 8u + 1u) + texel.x / 8u;
    return vec2(tile % settings.panel_columns, tile / settings.panel_columns) * 8u + texel % 8u;
}

fn plane_at(flat: texture_2d<f32>, standing: texture_2d<f32>, texel: vec2u, features: u32) -> vec3f {
    if has(STANDS) && uses(features, STANDS) {
        return textureLoad(standing, texel, 0).rgb;
    }
    return textureLoad(flat, texel, 0).rgb;
}

// Blinn's highlight, for the mean direction of the light and an eye straight above.
fn highlight(light: vec3f, across: vec3f, down: vec3f, tilt: vec2f, shininess: f32) -> vec3f {
    let weights = vec3(1.0 / max(light.r + light.g + light.b, 1e-6));
    let mean = vec2(dot(across, weights), dot(down, weights));
    let halfway = normalize(vec3(mean, 1.0 + sqrt(saturate(1.0 - dot(mean, mean)))));
    let normal = vec3(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
    return max(light, vec3(0.0)) * pow(clamp(dot(normal, halfway), 1e-6, 1.0), shininess);
}

fn plain(in: SurfaceVaryings) -> Varyings {
    return Varyings(in.position, in.texels, in.color, in.fine_limits, in.coarse_limits, in.facts, in.extent);
}

fn glow_of(in: SurfaceVaryings) -> vec3f {
    return map_color(glow_atlas, Map(in.glow_texels, in.glow_limits, in.map_facts.z));
}

@fragment
fn paint_surface(fragment: SurfaceVaryings) -> @location(0) vec4f {
    var in = fragment;
    in.position = from_origin(in.position);
    let features = in.facts.x;
    var pixel = vec2u(in.position.xy);
    if has(STANDS) {
        pixel = select(pixel, panel_texel(in.position.xy, in.panel), uses(features, STANDS));
    }
    var lights = plane_at(light_buffer, standing_light, pixel, features);
    var added = vec3(0.0);
    if has(NORMALS | SPECULAR) {
        let across = plane_at(light_across, standing_across, pixel, features) - lights;
        let down = plane_at(light_down, standing_down, pixel, features) - lights;
        var tilt = vec2(0.0);
        if has(NORMALS) {
            tilt = tilt_of(in);
        }
        if has(SPECULAR) {
            let map = Map(in.specular_texels, in.specular_limits, in.map_facts.y);
            let shine = highlight(lights, across, down, tilt, max(bitcast<f32>(in.map_facts.w), 1e-6));
            added = taken(shine * light_share(plain(in)), in.position.xy, features) * map_color(specular_atlas, map) * in.tilt_and_strengths.z;
        }
        lights += across * tilt.x + down * tilt.y;
    }
    if has(GLOWS) {
        added += glow_of(in) * in.tilt_and_strengths.w;
    }
    if has(SHOWS_NORMALS) {
        added = vec3(select(vec2(0.0), tilt_of(in), has(NORMALS)), 0.0);
    }
    return painted(plain(in), Lighting(lights, added, plane_at(veil, standing_veil, pixel, features).rg));
}
