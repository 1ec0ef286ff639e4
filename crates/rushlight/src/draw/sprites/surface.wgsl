// Draws quads that have maps or stand. These have entry points of their own, so that plain quads
// do not pay for passing all this on.

@group(0) @binding(7) var extras: texture_2d<u32>;
@group(2) @binding(1) var light_across: texture_2d<f32>;
@group(2) @binding(2) var light_down: texture_2d<f32>;
@group(2) @binding(3) var light_off_screen: texture_2d<f32>;
@group(2) @binding(4) var light_off_screen_across: texture_2d<f32>;
@group(2) @binding(5) var light_off_screen_down: texture_2d<f32>;
@group(2) @binding(6) var normal_atlas: texture_2d_array<f32>;
@group(2) @binding(7) var specular_atlas: texture_2d_array<f32>;
@group(2) @binding(8) var glow_atlas: texture_2d_array<f32>;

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
    // The foot in its light buffer, then the specular and the emissive strength.
    @location(13) foot_and_strengths: vec4f,
    // The first and last pixel of the feet, then the picture's right times the normals' strength.
    @location(14) @interpolate(flat) feet_and_tilt: vec4u,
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

fn foot_of(quad: Quad, column: f32, row: f32) -> vec2f {
    let pixel = quad.corner + quad.across * column + quad.down * row;
    return select(pixel, (pixel - settings.off_screen.xy) * settings.off_screen.z, uses(quad.features, FEET_OFF_SCREEN));
}

// `feet` is the row, then the first and the last column, as shares of the quad.
fn surface_varyings(in: Varyings, quad: Quad, first_map: u32, feet: vec3f) -> SurfaceVaryings {
    var out = SurfaceVaryings();
    out.position = in.position;
    out.texels = in.texels;
    out.color = in.color;
    out.fine_limits = in.fine_limits;
    out.coarse_limits = in.coarse_limits;
    out.facts = in.facts;
    out.extent = in.extent;
    let share = in.extent.xy / in.extent.zw;
    let first = max(foot_of(quad, feet.y, feet.x), vec2(0.0));
    let last = max(foot_of(quad, feet.z, feet.x), vec2(0.0));
    let ends = vec2(pair(min(first, last)), pair(max(first, last)));
    let foot = foot_of(quad, share.x, feet.x);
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
    out.foot_and_strengths = vec4(foot, strengths);
    out.feet_and_tilt = vec4(ends, bitcast<vec2u>(tilt));
    return out;
}

@vertex
fn place_surface_sprite(@builtin(vertex_index) vertex: u32) -> SurfaceVaryings {
    var quad = read_quad(vertex >> 2u);
    let extra = read_words(extras, vertex >> 2u);
    quad.features |= (extra.w & 3u) * STANDS;
    let in = varyings(quad, read_source(quad.source), vertex);
    return surface_varyings(in, quad, extra.w >> 2u, bitcast<vec3f>(extra.xyz));
}

@vertex
fn place_surface_tile(@builtin(vertex_index) vertex: u32) -> SurfaceVaryings {
    let tile = read_tile(vertex);
    return surface_varyings(tile_varyings(tile, vertex), tile.quad, tile.source.first_map, vec3(0.0));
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
    let right = bitcast<vec2f>(in.feet_and_tilt.zw);
    let up = select(-perp(right), perp(right), (in.facts.x & MIRRORED) != 0u);
    let tilt = right * own.x + up * own.y;
    return tilt / sqrt(max(dot(tilt, tilt), 1.0));
}

fn plane_at(in_view: texture_2d<f32>, off_screen: texture_2d<f32>, pixel: vec2i, features: u32) -> vec3f {
    let light = textureLoad(in_view, pixel, 0).rgb;
    if has(FEET_OFF_SCREEN) {
        return select(light, textureLoad(off_screen, pixel, 0).rgb, uses(features, FEET_OFF_SCREEN));
    }
    return light;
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
    var pixel = vec2i(in.position.xy);
    if has(STANDS) {
        let feet = in.feet_and_tilt;
        let foot = clamp(vec2i(in.foot_and_strengths.xy), vec2i(halves(feet.x)), vec2i(halves(feet.y)));
        pixel = select(pixel, foot, uses(features, STANDS));
    }
    var lights = plane_at(light_buffer, light_off_screen, pixel, features);
    var added = vec3(0.0);
    if has(NORMALS | SPECULAR) {
        let across = plane_at(light_across, light_off_screen_across, pixel, features) - lights;
        let down = plane_at(light_down, light_off_screen_down, pixel, features) - lights;
        var tilt = vec2(0.0);
        if has(NORMALS) {
            tilt = tilt_of(in);
        }
        if has(SPECULAR) {
            let map = Map(in.specular_texels, in.specular_limits, in.map_facts.y);
            let shine = highlight(lights, across, down, tilt, max(bitcast<f32>(in.map_facts.w), 1e-6));
            added = taken(shine, in.position.xy, features) * map_color(specular_atlas, map) * in.foot_and_strengths.z;
        }
        lights += across * tilt.x + down * tilt.y;
    }
    if has(GLOWS) {
        added += glow_of(in) * in.foot_and_strengths.w;
    }
    if has(SHOWS_NORMALS) {
        added = vec3(select(vec2(0.0), tilt_of(in), has(NORMALS)), 0.0);
    }
    return painted(plain(in), lights, added);
}
