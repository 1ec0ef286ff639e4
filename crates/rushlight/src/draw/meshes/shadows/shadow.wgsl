// Reads shadow maps. Greater depths are nearer to the light.
//
// Each tap is compared with the depth that the receiver's own plane has there, so a flat surface
// never shades itself and no bias needs tuning.

// The fewest and the most taps, and how many there are for each texel of their radius. A count
// need not be whole, so the picture has no seam where it changes.
const SEARCH_TAPS = vec3(32.0, 96.0, 1.5);
const SOFT_TAPS = vec3(32.0, 256.0, 8.0);
const GOLDEN_TURN = mat2x2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

@group(2) @binding(3) var shadow_tiles: texture_2d<u32>;
@group(2) @binding(4) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(5) var nearer_or_equal: sampler_comparison;
@group(2) @binding(9) var nearest: sampler;

// One map, with the origin of its light and the way that it looks.
struct Tile {
    index: u32,
    origin: vec4f,
    forward: vec3f,
}

// A point on a surface, in one shadow map.
struct Receiver {
    // Texel coordinates and depth.
    place: vec3f,
    // Its plane's change in depth per texel.
    slope: vec2f,
    // From one side of its pixel to the other, the long way.
    span: vec2f,
    // Turns a step in depth into one along the ray.
    slant: f32,
    limits: vec4f,
    layer: u32,
    // Turns a step in the world, square to the ray, into texels.
    texels_from_aside: mat2x2f,
    // Turns depth into distance: the range of a sun's map, or minus the near plane of another.
    depth_scale: f32,
    // The most texels that a soft shadow may spread.
    margin: f32,
}

fn level_right(forward: vec3f) -> vec3f {
    return normalized_or(vec3(-forward.z, 0.0, forward.x), vec3(1.0, 0.0, 0.0));
}

// The texels that a small step crosses, where the ray from the light has this lean.
fn texels_crossed(step: vec3f, lean: vec2f, density: vec2f) -> vec2f {
    return (step.xy + lean * step.z) * density;
}

fn receiver_in(tile: Tile, position: vec3f, facet: vec3f, footprint: vec3f, to_light: vec3f) -> Receiver {
    let grid = read_floats(shadow_tiles, tile.index * 3u);
    let words = read_words(shadow_tiles, tile.index * 3u + 1u);
    let depths = bitcast<vec2f>(words.xy);
    let is_lamp = has(LOCAL_LIGHTS) && tile.origin.w > 0.0;
    let right = level_right(tile.forward);
    let axes = mat3x3(right, cross(right, tile.forward), -tile.forward);
    let normal = facet * axes;
    let on_surface = (position - select(vec3(0.0), tile.origin.xyz, is_lamp)) * axes;
    let texel = select(1.0, -on_surface.z, is_lamp) / grid.xy;
    // Half a texel off the surface absorbs rounding, and keeps creases from darkening.
    let seen = on_surface + normal * (0.6 * min(texel.x, texel.y));
    let shrink = select(1.0, -1.0 / seen.z, is_lamp);
    let density = grid.xy * shrink;
    let lean = select(vec2(0.0), seen.xy * shrink, is_lamp);

    let depth_per_unit = select(1.0 / depths.x, -depths.x * shrink * shrink, is_lamp);
    let facing = normal.z - dot(normal.xy, lean);
    let steepest = 24.0 * max(texel.x, texel.y);
    let rise = -normal.xy * texel / select(facing, 1e-30, facing == 0.0);
    let slope = clamp(rise, vec2(-steepest), vec2(steepest)) * depth_per_unit;
    let own_depth = select(seen.z * depth_per_unit + depths.y, -depths.x * shrink, is_lamp);
    let depth = max(own_depth, 0.0) * (1.0 + 2e-6) + 0.02 * (abs(slope.x) + abs(slope.y));

    let level = level_right(to_light);
    let aside = mat2x2(texels_crossed(level * axes, lean, density), texels_crossed(cross(level, to_light) * axes, lean, density));
    let limits = vec4f((words.zzww >> vec4(0u, 12u, 0u, 12u)) & vec4(4095u)) + 0.5;
    return Receiver(
        vec3(seen.xy * density + grid.zw, depth), slope, texels_crossed(footprint * axes, lean, density),
        1.0 / abs(dot(to_light, tile.forward)), limits, words.z >> 24u, aside, depths.x,
        read_floats(shadow_tiles, tile.index * 3u + 2u).x,
    );
}

// What lies no nearer than the receiver itself cannot block it, wherever its plane leads.
fn plane_depth(receiver: Receiver, offset: vec2f) -> f32 {
    return receiver.place.z + max(dot(receiver.slope, offset), 0.0);
}

fn stored_depth(receiver: Receiver, texel: vec2f) -> f32 {
    return textureLoad(shadow_maps, vec2i(clamp(texel, receiver.limits.xy, receiver.limits.zw)), receiver.layer, 0);
}

// Which of four texels, at these offsets from the receiver, let light through to it.
fn are_lit(receiver: Receiver, x: vec4f, y: vec4f, stored: vec4f) -> vec4f {
    return vec4f(receiver.place.z + max(receiver.slope.x * x + receiver.slope.y * y, vec4(0.0)) >= stored);
}

// A quadratic B-spline over 3×3 texels: the narrowest filter that hides their squares.
fn crisp_shadow(receiver: Receiver) -> f32 {
    let place = clamp(receiver.place.xy, receiver.limits.xy + 1.0, receiver.limits.zw - 1.0);
    let corner = floor(place);
    let before = 0.5 * (corner + 1.0 - place) * (corner + 1.0 - place);
    let after = 0.5 * (place - corner) * (place - corner);
    let across = vec3(before.x, 1.0 - before.x - after.x, after.x);
    let down = vec3(before.y, 1.0 - before.y - after.y, after.y);
    let x = corner.x - receiver.place.x + vec3(-0.5, 0.5, 1.5);
    let y = corner.y - receiver.place.y + vec3(-0.5, 0.5, 1.5);

    // Two squares that share the middle texel, and the two corners that they leave.
    let first = textureGather(shadow_maps, nearest, corner * lighting.shadow_texel, receiver.layer);
    let last = textureGather(shadow_maps, nearest, (corner + 1.0) * lighting.shadow_texel, receiver.layer);
    let rest = vec2(stored_depth(receiver, corner + vec2(1.5, -0.5)), stored_depth(receiver, corner + vec2(-0.5, 1.5)));
    return dot(are_lit(receiver, x.xyyx, y.yyxx, first), across.xyyx * down.yyxx)
        + dot(are_lit(receiver, x.yzzz, y.zzyx, vec4(last.xyz, rest.x)), across.yzzz * down.zzyx)
        + are_lit(receiver, x.xxxx, y.zzzz, rest.yyyy).x * across.x * down.z;
}

// On ground seen at a slant, a pixel spans many texels, and one lookup would leave stairs.
fn antialiased_shadow(receiver: Receiver) -> f32 {
    var before = receiver;
    var after = receiver;
    let step = vec3(receiver.span, dot(receiver.slope, receiver.span)) / 3.0;
    before.place -= step;
    after.place += step;
    return (crisp_shadow(before) + crisp_shadow(receiver) + crisp_shadow(after)) / 3.0;
}

fn distance_at(receiver: Receiver, depth: f32) -> f32 {
    return select(-receiver.depth_scale / max(depth, 1e-30), (1.0 - depth) * receiver.depth_scale, receiver.depth_scale > 0.0);
}

// The most texels that a step of 1, square to the ray, can cross.
fn stretch_of(receiver: Receiver) -> f32 {
    return max(length(receiver.texels_from_aside[0]), length(receiver.texels_from_aside[1]));
}

fn taps_over(receiver: Receiver, radius: f32, taps: vec3f) -> f32 {
    return min(max(radius * stretch_of(receiver) * taps.z, taps.x), taps.y);
}

// The mean distance to what can block some of the light. The taps crowd towards the middle, so
// that a blocker in contact is found, and counts most.
fn blocker_distance(receiver: Receiver, radius: f32, spread: f32) -> f32 {
    var sum = vec2(0.0);
    var direction = vec2(1.0, 0.0);
    let taps = taps_over(receiver, radius, SEARCH_TAPS);
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let share = (tap + 1.0) / taps;
        let aside = radius * share * sqrt(share);
        let offset = floor(receiver.place.xy + receiver.texels_from_aside * direction * aside) + 0.5 - receiver.place.xy;
        let stored = stored_depth(receiver, receiver.place.xy + offset);
        // Measured along the tap's own ray, it is the same in whichever map holds it.
        let beneath = receiver.place.z + max(dot(receiver.slope, offset), select(-0.5 * receiver.place.z, -1e30, receiver.depth_scale > 0.0));
        let gap = (distance_at(receiver, beneath) - distance_at(receiver, stored)) * receiver.slant;
        let weight = select(0.0, saturate(2.0 - aside / max(gap * spread, 1e-30)) / share, stored > plane_depth(receiver, offset));
        sum += select(vec2(0.0), vec2(gap, 1.0) * (weight * min(taps - tap, 1.0)), weight > 0.0);
        direction = GOLDEN_TURN * direction;
    }
    return sum.x / max(sum.y, 0.25);
}

// Percentage-closer soft shadows (Fernando 2005). The spiral of taps is turned alike at every
// pixel, so there is no noise.
fn soft_shadow(receiver: Receiver, radius: f32) -> f32 {
    let filter_bias = abs(receiver.slope.x) + abs(receiver.slope.y);
    var sum = 0.0;
    var direction = vec2(1.0, 0.0);
    let taps = taps_over(receiver, radius, SOFT_TAPS);
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let offset = receiver.texels_from_aside * direction * radius * sqrt((tap + 0.5) / taps);
        let texel = clamp(receiver.place.xy + offset, receiver.limits.xy, receiver.limits.zw);
        let depth = plane_depth(receiver, offset) + filter_bias;
        sum += min(taps - tap, 1.0) * textureSampleCompareLevel(shadow_maps, nearer_or_equal, texel * lighting.shadow_texel, receiver.layer, depth);
        direction = GOLDEN_TURN * direction;
    }
    return sum / taps;
}

// `spread` is the tangent of half the source's angular width.
fn shadow_on(receiver: Receiver, spread: f32) -> f32 {
    // A map covers only where shadows can fall.
    if !all((receiver.place.xy >= receiver.limits.xy) & (receiver.place.xy <= receiver.limits.zw)) {
        return 1.0;
    }
    var softness = 0.0;
    var lit = 0.0;
    if has(SOFT_SHADOWS) && spread > 0.0 {
        let stretch = stretch_of(receiver);
        let widest = min(distance_at(receiver, receiver.place.z) * receiver.slant * spread, receiver.margin / stretch);
        let radius = min(blocker_distance(receiver, widest, spread) * spread, widest);
        softness = smoothstep(0.5, 1.5, radius * stretch);
        if softness > 0.0 {
            lit = softness * soft_shadow(receiver, radius);
        }
    }
    if softness < 1.0 {
        if has(MULTISAMPLED) {
            lit += (1.0 - softness) * antialiased_shadow(receiver);
        } else {
            lit += (1.0 - softness) * crisp_shadow(receiver);
        }
    }
    return lit;
}
