// Turns any colour into one of a palette's, through the tables that `tables.rs` describes.

@group(0) @binding(4) var palette_members: texture_2d<u32>;
@group(0) @binding(5) var palette_sources: texture_2d<u32>;
@group(0) @binding(6) var palette_steps: texture_2d<u32>;

const TINT_CELLS = 128u;
const CELLS_PER_TINT = 128.0;
const GREY_CELL = vec2(54.0, 94.0);
const LIGHTNESS_CELLS = 32u;
const RAMP_CELLS = 256u;

// Björn Ottosson's Oklab, as in `oklab.rs`.
fn oklab_from_linear(light: vec3f) -> vec3f {
    let cones = light * mat3x3(
        0.41222147, 0.53633254, 0.05144599,
        0.21190350, 0.68069955, 0.10739696,
        0.08830246, 0.28171884, 0.62997870,
    );
    return pow(max(cones, vec3(1e-12)), vec3(1.0 / 3.0)) * mat3x3(
        0.21045426, 0.79361779, -0.00407205,
        1.97799850, -2.42859221, 0.45059371,
        0.02590404, 0.78277177, -0.80867577,
    );
}

fn lightness_cell(lightness: f32, cells: u32) -> u32 {
    return min(u32(lightness * f32(cells)), cells - 1u);
}

// sRGB in and out. Between two steps of a ramp, the lighter is taken once the colour is more than
// `threshold` of the way to it.
fn palette_color(encoded: vec3f, threshold: f32) -> vec3f {
    let lab = oklab_from_linear(quick_linear_from_srgb(encoded));
    let tint = round(lab.yz * (CELLS_PER_TINT / lab.x) + GREY_CELL);
    let cell = min(vec2u(tint), vec2(TINT_CELLS - 1u));
    let row = lightness_cell(lab.x, LIGHTNESS_CELLS) * TINT_CELLS + cell.y;
    let source = read_words(palette_sources, row * TINT_CELLS + cell.x).x;
    let steps = read_words(palette_steps, source * RAMP_CELLS + lightness_cell(lab.x, RAMP_CELLS));

    var lightness = vec3(bitcast<vec2f>(steps.zw), lab.x);
    if has(PALETTE_DITHER) {
        // The eye averages a pattern's light, which is the cube of lightness.
        lightness *= lightness * lightness;
    }
    let is_lighter = lightness.z > mix(lightness.x, lightness.y, threshold);
    let shaded = color_of(select(steps.x, steps.y, is_lighter));

    let bytes = vec3u(saturate(encoded) * 255.0 + 0.5);
    let own = bytes.r | (bytes.g << 8u) | (bytes.b << 16u);
    let is_member = ((read_words(palette_members, own >> 3u).x >> (own & 7u)) & 1u) == 1u;
    return select(shaded, color_of(own), is_member);
}

// WebGL2 has no `unpack4x8unorm`.
fn color_of(word: u32) -> vec3f {
    return vec3f((vec3(word) >> vec3(0u, 8u, 16u)) & vec3(0xffu)) / 255.0;
}
