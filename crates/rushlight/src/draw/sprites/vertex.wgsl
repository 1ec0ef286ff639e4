// Places sprites and tiles. `features.rs` explains the bits, and `records.rs` the records.

struct Settings {
    ambient: vec3f,
    remembered: f32,
    // Its colour and its opacity.
    darkness: vec4f,
    view_size: vec2f,
    pattern_origin: vec2u,
    // What lies behind the drawings, unless that is a picture already.
    backdrop: vec4f,
    // The standing atlas's texels to a pixel, and its tiles across.
    panel_scale: f32,
    panel_columns: u32,
    desaturate: f32,
    // `Depth` in the core crate.
    far_light: f32,
    far_tint: vec4f,
    host: Host,
    dither: Dither,
    // Where the view lies in the target, when it is drawn straight onto that.
    origin: vec4f,
    // The texels of `records` where these start. The quads come first.
    first_source: u32,
    first_strip: u32,
    first_extra: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var records: texture_2d<u32>;
@group(2) @binding(10) var<uniform> features_of_draw: vec4u;
@group(3) @binding(0) var cells: texture_2d<u32>;

fn features_at_run_time() -> u32 {
    return features_of_draw.x;
}

// Whether a quad has a feature. It folds to false in a draw where none has.
fn uses(features: u32, feature: u32) -> bool {
    return (features & active_features() & feature) != 0u;
}

struct Quad {
    corner: vec2f,
    across: vec2f,
    down: vec2f,
    emissive: f32,
    features: u32,
    color: vec4f,
    source: u32,
    // In 255ths.
    depth: u32,
}

fn read_quad(index: u32) -> Quad {
    let first = read_floats(records, index * 3u);
    let second = read_words(records, index * 3u + 1u);
    let rest = bitcast<vec3f>(vec3(second.xy, second.z & ~0xffu));
    let color = read_floats(records, index * 3u + 2u);
    return Quad(first.xy, first.zw, rest.xy, rest.z, second.w % LINEAR_BLENDING, color, second.w / LINEAR_BLENDING, second.z & 0xffu);
}

struct Source {
    base: vec2u,
    tail: vec2u,
    rect_min: vec2u,
    rect_size: vec2u,
    layers: vec2u,
    image_width: u32,
    top_level: u32,
    inner_alpha: u32,
    features: u32,
    first_map: u32,
    page: u32,
    tile_size: vec2f,
    tile_offset: vec2f,
}

fn read_source(index: u32) -> Source {
    let at = settings.first_source + index * 3u;
    let place = read_words(records, at);
    let facts = read_words(records, at + 1u);
    let tile = read_floats(records, at + 2u);
    return Source(
        halves(place.x), halves(place.y), halves(place.z), halves(place.w),
        halves(facts.x), halves(facts.y).x, halves(facts.y).y & 0xffu, facts.y >> 24u, facts.z % LINEAR_BLENDING,
        facts.z / LINEAR_BLENDING, facts.w, tile.xy, tile.zw,
    );
}

struct Varyings {
    @builtin(position) position: vec4f,
    // Texel coordinates in the atlas, at the finer and the coarser level.
    @location(0) texels: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    // The first and last texel centres that may be sampled at each level.
    @location(2) @interpolate(flat) fine_limits: vec4f,
    @location(3) @interpolate(flat) coarse_limits: vec4f,
    // Features; a byte each for the two levels' layers, the inner alpha and the depth; the coarser
    // level's share; emissive.
    @location(4) @interpolate(flat) facts: vec4u,
    // Pixels from the quad's first corner, then its size in pixels.
    @location(5) extent: vec4f,
}

struct Level {
    texel: vec2f,
    limits: vec4f,
    layer: u32,
}

fn level_of(source: Source, level: u32, texel: vec2f) -> Level {
    let beside = source.image_width - (source.image_width >> (max(level, 1u) - 1u));
    let corner = vec2f(select(source.tail + vec2(beside, 0u), source.base, level == 0u));
    let first = vec2f((source.rect_min + ((1u << level) - 1u)) >> vec2(level));
    let end = vec2f((source.rect_min + source.rect_size) >> vec2(level));
    let layer = select(source.layers.y, source.layers.x, level == 0u);
    return Level(corner + texel / f32(1u << level), corner.xyxy + vec4(first + 0.5, end - 0.5), layer);
}

fn size_of(quad: Quad) -> vec2f {
    return vec2(length(quad.across), length(quad.down));
}

fn texel_of(source: Source, quad: Quad, share: vec2f, is_exact: bool) -> vec2f {
    let size = size_of(quad);
    // A pixel centre on a border between texels takes the one to its right and below.
    let nudge = vec2(quad.across.x + quad.across.y, quad.down.x + quad.down.y) / (size * size * 128.0);
    return vec2f(source.rect_min) + (share + select(vec2(0.0), nudge, is_exact)) * vec2f(source.rect_size);
}

// The mip level, with a fraction.
fn detail_of(source: Source, quad: Quad) -> f32 {
    let texel_pixels = size_of(quad) / vec2f(source.rect_size);
    return clamp(0.001 - log2(min(texel_pixels.x, texel_pixels.y)), 0.0, f32(source.top_level));
}

// An upright quad over a single pixel centre needs one triangle, which halves the cost of dust,
// sparks and far crowds. Any other keeps its corner at `pixel`.
fn as_speck(quad: Quad, vertex: u32, pixel: vec2f) -> vec2f {
    let opposite = quad.corner + quad.across + quad.down;
    let first = ceil(min(quad.corner, opposite) - 0.5);
    let count = ceil(max(quad.corner, opposite) - 0.5) - first;
    // Centres that nearly touch an edge are left to the rasteriser, as its neighbours' are.
    let is_clear = all(abs(fract(vec4(quad.corner, opposite)) - 0.5) > vec4(1.0 / 128.0));
    let corner = quad_corner(select(vertex, 1u, (vertex & 3u) == 3u));
    return select(pixel, first + 0.25 + corner * 0.75, all(count == vec2(1.0)) & is_clear);
}

fn varyings(quad: Quad, source: Source, vertex: u32) -> Varyings {
    let size = size_of(quad);
    // An antialiased edge needs half a pixel outside the quad. A hard one may round differently from
    // its neighbour's, so those that are opaque overlap by a hair.
    let is_opaque = (uses(quad.features, SOLID) | (source.inner_alpha == 0xffu)) & (quad.color.a == 1.0);
    let overlaps = uses(quad.features, ABUTS) & is_opaque & !uses(quad.features, ADDS);
    let apron = select(select(vec2(0.0), 1.0 / 64.0 / size, overlaps), 0.5 / size, uses(quad.features, SOFT_EDGES));
    var share = mix(-apron, 1.0 + apron, quad_corner(vertex));
    var pixel = quad.corner + quad.across * share.x + quad.down * share.y;
    // Trimming an upright quad to the view spares the clipper, which is slow in software.
    if (quad.across.x * quad.across.y == 0.0) & (quad.down.x * quad.down.y == 0.0) {
        pixel = clamp(select(as_speck(quad, vertex, pixel), pixel, uses(quad.features, SOFT_EDGES)), vec2(0.0), settings.view_size);
        share = (pixel - quad.corner) * mat2x2(quad.across, quad.down) / (size * size);
    }

    let texel = texel_of(source, quad, share, uses(quad.features, EXACT));
    var detail = 0.0;
    if has(SHRUNK) {
        detail = detail_of(source, quad);
    }
    let fine = level_of(source, u32(detail), texel);
    var coarse = Level();
    if has(BETWEEN_LEVELS) {
        coarse = level_of(source, u32(ceil(detail)), texel);
    }

    var color = quad.color;
    if !has(LINEAR_BLENDING) & !is_plain_color() {
        color = vec4(srgb_from_linear(color.rgb), color.a);
    }
    return Varyings(
        clip_from_pixel(pixel, settings.view_size),
        vec4(fine.texel, coarse.texel),
        color,
        fine.limits,
        coarse.limits,
        vec4(quad.features, fine.layer | (coarse.layer << 8u) | (source.inner_alpha << 16u) | (quad.depth << 24u), bitcast<vec2u>(vec2(fract(detail), quad.emissive))),
        vec4(share * size, size),
    );
}

// Whether the draw only lights solid colours, which then need not be encoded and decoded.
fn is_plain_color() -> bool {
    return !has(EXACT | FILTERED) & has(AMBIENT | LIGHTS | EMISSIVE | DISTANT);
}

@vertex
fn place_sprite(in_quads: QuadVertex) -> Varyings {
    let vertex = number_of(in_quads);
    let quad = read_quad(vertex >> 2u);
    return varyings(quad, read_source(quad.source), vertex);
}

struct Tile {
    quad: Quad,
    source: Source,
    is_drawn: bool,
}

fn read_tile(vertex: u32) -> Tile {
    let strip = read_words(records, settings.first_strip + (vertex >> 6u));
    let slot = (vertex >> 2u) & 15u;
    let tile = read_word(cells, strip.z * 16u + slot);
    let kind = tile & 0x3ffffffu;
    let pose = tile >> 26u;
    var quad = read_quad(strip.w & 0xffffffu);
    let source = read_source(quad.source + max(kind, 1u) - 1u);

    // The tile's own axes in the layer, transposed, then mirrored, then turned.
    let is_transposed = (pose & 1u) != 0u;
    let footprint = select(source.tile_size, source.tile_size.yx, is_transposed);
    let mirror = select(vec2(1.0), vec2(-1.0), (vec2(pose) & vec2(2u, 4u)) != vec2(0u));
    let angle = f32(pose >> 3u) * radians(60.0);
    let turn = select(vec2(cos(angle), sin(angle)), vec2(1.0, 0.0), pose < 8u);
    let view_from_layer = mat2x2(quad.across, quad.down);
    let axes = view_from_layer * mat2x2(turn * mirror.x * footprint.x, perp(turn) * mirror.y * footprint.y);
    let middle = source.tile_offset + footprint * vec2(0.5, -0.5);
    let center = bitcast<vec2f>(strip.xy) + quad.corner * f32(slot) + view_from_layer * middle;
    quad.across = select(axes[0], axes[1], is_transposed);
    quad.down = select(axes[1], axes[0], is_transposed);
    quad.corner = center - (quad.across + quad.down) / 2.0;
    quad.features |= source.features;
    let is_drawn = (kind != 0u) & ((source.page & 0xffu) == strip.w >> 24u);
    return Tile(quad, source, is_drawn);
}

fn tile_varyings(tile: Tile, vertex: u32) -> Varyings {
    var result = varyings(tile.quad, tile.source, vertex);
    result.position = select(vec4(0.0, 0.0, 0.0, 1.0), result.position, tile.is_drawn);
    return result;
}

@vertex
fn place_tile(in_quads: QuadVertex) -> Varyings {
    let vertex = number_of(in_quads);
    return tile_varyings(read_tile(vertex), vertex);
}
