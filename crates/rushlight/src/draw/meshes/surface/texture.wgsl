// The four steps of a texture: projector, matrix and wrap, value, remap.

// Projectors, then ways to wrap.
const SECOND_UV = 1u;
const PLANAR = 2u;
const CYLINDRICAL = 3u;
const SPHERICAL = 4u;
const THREE_PLANES = 5u;
const MIRROR = 1u;
const TO_BORDER = 3u;

struct Map {
    matrix: vec4f,
    offset: vec2f,
    projector: u32,
    value: u32,
    border: vec4f,
    low: vec4f,
    high: vec4f,
}

struct Surface {
    maps: array<Map, 6>,
    normal_strength: f32,
    bump_height: f32,
}

@group(0) @binding(1) var<uniform> surface: Surface;
@group(1) @binding(0) var color_map: texture_2d<f32>;
@group(1) @binding(1) var color_sampler: sampler;
@group(1) @binding(2) var emission_map: texture_2d<f32>;
@group(1) @binding(3) var emission_sampler: sampler;
@group(1) @binding(4) var metallic_roughness_map: texture_2d<f32>;
@group(1) @binding(5) var metallic_roughness_sampler: sampler;
@group(1) @binding(6) var occlusion_map: texture_2d<f32>;
@group(1) @binding(7) var occlusion_sampler: sampler;
@group(1) @binding(8) var normal_map: texture_2d<f32>;
@group(1) @binding(9) var normal_sampler: sampler;
@group(1) @binding(10) var bump_map: texture_2d<f32>;
@group(1) @binding(11) var bump_sampler: sampler;

// Texture coordinates, and how they change from this pixel to the next.
struct Footprint {
    uv: vec2f,
    dx: vec2f,
    dy: vec2f,
}

// Each plane reads upright and unmirrored from its positive side.
fn along_axis(local: vec3f, axis: u32) -> vec2f {
    let upright = vec2(select(local.x, -local.z, axis == 0u), -local.y);
    return select(upright, local.xz, axis == 1u) + 0.5;
}

// `plane` picks among the three of a triplanar projector.
fn footprint(in: Varyings, map: Map, plane: u32) -> Footprint {
    var uv = select(in.uv.xy, in.uv.zw, map.projector == SECOND_UV);
    var turns = 0.0;
    if has(PROJECTED) {
        let is_round = (map.projector == CYLINDRICAL) | (map.projector == SPHERICAL);
        // A pixel may lie right on the axis, and atan2(0, 0) is undefined.
        let latitude = atan2(length(in.local.xz) + 1e-12, in.local.y) / PI;
        let round = vec2(atan2(in.local.x, in.local.z + 1e-12) / (2.0 * PI) + 0.5, select(0.5 - in.local.y, latitude, map.projector == SPHERICAL));
        let flat = along_axis(in.local, select(plane, in.facts.y, map.projector == PLANAR));
        uv = select(uv, select(flat, round, is_round), map.projector >= PLANAR);
        turns = f32(is_round);
    }
    // Across the seam of a round projector, u jumps by a whole turn.
    let du = vec2(dpdx(uv.x), dpdy(uv.x));
    let seamless = du - round(du) * turns;
    let matrix = mat2x2(map.matrix.xy, map.matrix.zw);
    return Footprint(matrix * uv + map.offset, matrix * vec2(seamless.x, dpdx(uv.y)), matrix * vec2(seamless.y, dpdy(uv.y)));
}

// How much each of the three planes counts. Any other projector has only the first.
fn plane_weights(in: Varyings, map: Map) -> vec3f {
    let normal = normalized_or(in.local_normal, normalized_or(cross(dpdx(in.local), dpdy(in.local)), vec3(1.0)));
    let weights = normal * normal * normal * normal;
    return select(vec3(1.0, 0.0, 0.0), weights / (weights.x + weights.y + weights.z), map.projector == THREE_PLANES);
}

fn image_value(at: Footprint, most_taps: f32, image: texture_2d<f32>, filtering: sampler) -> vec4f {
    if !has(OWN_TAPS) {
        return textureSampleGrad(image, filtering, at.uv, at.dx, at.dy);
    }
    let size = vec2f(textureDimensions(image));
    let lengths = vec2(length(at.dx * size), length(at.dy * size));
    let long = max(lengths.x, lengths.y);
    let short = max(max(min(lengths.x, lengths.y), long / most_taps), 1.0);
    let taps = clamp(ceil(long / short - 0.01), 1.0, most_taps);
    let step = select(at.dy, at.dx, lengths.x > lengths.y) / taps;
    var sum = vec4(0.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        sum += textureSampleLevel(image, filtering, at.uv + step * (tap - taps / 2.0), log2(short));
    }
    return sum / taps;
}

// A square wave's mean over the footprint is the slope of its integral, a triangle wave.
fn checker(uv: vec2f, width: vec2f) -> f32 {
    let wave = (abs(fract(uv + 0.5 + width / 2.0) - 0.5) - abs(fract(uv + 0.5 - width / 2.0) - 0.5)) / width;
    // A box filter rings, so what is finer than a pixel is faded out as well.
    let faded = clamp(wave, vec2(-1.0), vec2(1.0)) * saturate(2.0 - 2.0 * width);
    return 0.5 + 0.5 * faded.x * faded.y;
}

fn lattice(corner: vec2f, cells: f32) -> f32 {
    let wrapped = vec2u(corner - cells * floor(corner / cells));
    var hash = wrapped.x * 0x9e3779b9u + wrapped.y * 0x85ebca6bu + u32(cells) * 0xc2b2ae35u;
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    hash = (hash ^ (hash >> 12u)) * 0x297a2d39u;
    return f32(hash >> 8u) / 16777216.0 - 0.5;
}

// Five octaves of value noise, each fading out before it can alias.
fn noise(uv: vec2f, width: vec2f) -> f32 {
    var sum = 0.5;
    for (var cells = 4.0; cells <= 64.0; cells *= 2.0) {
        let corner = floor(uv * cells);
        let blend = smoothstep(vec2(0.0), vec2(1.0), uv * cells - corner);
        let upper = mix(lattice(corner, cells), lattice(corner + vec2(1.0, 0.0), cells), blend.x);
        let lower = mix(lattice(corner + vec2(0.0, 1.0), cells), lattice(corner + 1.0, cells), blend.x);
        sum += mix(upper, lower, blend.y) * (2.8 / cells) * saturate(2.0 - 2.0 * cells * max(width.x, width.y));
    }
    return saturate(sum);
}

// `is_weighted` says that the image's colour is stored times its alpha.
fn value_at(at: Footprint, map: Map, is_weighted: bool, image: texture_2d<f32>, filtering: sampler) -> vec4f {
    let wrap = (vec2(map.value) >> vec2(16u, 18u)) & vec2(3u);
    let width = max(max(abs(at.dx), abs(at.dy)), vec2(1e-4));
    var value = vec4(1.0);
    if has(IMAGES) {
        value = image_value(at, f32(map.value >> 20u), image, filtering);
        value = vec4(value.rgb / select(1.0, max(value.a, 1e-4), is_weighted), value.a);
    }
    if has(CHECKER | NOISE) {
        let inset = min(width, vec2(0.5));
        let mirrored = 1.0 - abs(fract(at.uv / 2.0) * 2.0 - 1.0);
        let held = clamp(select(at.uv, mirrored, wrap == vec2(MIRROR)), inset, 1.0 - inset);
        let uv = select(at.uv, held, wrap >= vec2(MIRROR));
        if has(CHECKER) && (map.value & CHECKER) != 0u {
            value = vec4(vec3(checker(uv, width)), 1.0);
        }
        if has(NOISE) && (map.value & NOISE) != 0u {
            value = vec4(vec3(noise(uv, width)), 1.0);
        }
    }
    value = mix(map.low, map.high, value);
    if has(BORDER) {
        let inside = select(vec2(1.0), saturate((0.5 - abs(at.uv - 0.5)) / width + 0.5), wrap == vec2(TO_BORDER));
        let share = inside.x * inside.y;
        let alpha = mix(map.border.a, value.a, share);
        let color_share = select(share, share * value.a / max(alpha, 1e-6), is_weighted);
        value = vec4(mix(map.border.rgb, value.rgb, color_share), alpha);
    }
    return value;
}

fn texture_at(in: Varyings, map: Map, is_weighted: bool, image: texture_2d<f32>, filtering: sampler) -> vec4f {
    let first = value_at(footprint(in, map, 0u), map, is_weighted, image, filtering);
    if !has(TRIPLANAR) {
        return first;
    }
    let weights = plane_weights(in, map);
    return first * weights.x
        + value_at(footprint(in, map, 1u), map, is_weighted, image, filtering) * weights.y
        + value_at(footprint(in, map, 2u), map, is_weighted, image, filtering) * weights.z;
}

fn base_color(in: Varyings) -> vec4f {
    if has(COLOR_MAP) {
        return in.color * texture_at(in, surface.maps[0], has(CUTOUT | TRANSLUCENT), color_map, color_sampler);
    }
    return in.color;
}
