// Every filter here is a B-spline whose weights sum to 1, so light is moved but never made or lost.

// A cell's centre of light, to 1/1024 of the cell each way, fits one float as a whole number.
const CENTER_STEPS = 1024.0;
// Half floats that overflow become infinite on some devices and this on others.
const OVERFLOWED = 65504.0;

struct Settings {
    last_texel: vec2i,
    last_coarser_texel: vec2i,
    threshold: f32,
    knee_width: f32,
    share: f32,
    coarser_share: f32,
    floor: f32,
    last_pixel: vec2i,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var source: texture_2d<u32>;
@group(0) @binding(3) var coarser: texture_2d<u32>;

fn read_source(texel: vec2i) -> vec4f {
    return bitcast<vec4f>(textureLoad(source, clamp(texel, vec2(0), settings.last_texel), 0));
}

// The quadratic B-spline, out to 1.5 either way.
fn spline(offset: vec2f) -> f32 {
    let beyond = 1.5 - abs(offset);
    let weights = select(0.5 * beyond * beyond, 0.75 - offset * offset, beyond > vec2(1.0));
    return weights.x * weights.y;
}

fn light_above_threshold(texel: vec3f) -> vec3f {
    // As bits, what is negative or NaN is greater than every number, whatever the driver assumes.
    var light = select(vec3(0.0), texel, bitcast<vec3u>(texel) < vec3(bitcast<u32>(OVERFLOWED)));
    if has(SCENE_IS_ENCODED) {
        light = quick_linear_from_srgb(light);
    }
    let peak = max(light.r, max(light.g, light.b));
    let excess = max(peak - settings.threshold, 0.0);
    // A cubic that leaves the threshold flat and joins the plain excess smoothly.
    let eased = min(excess * (1.0 / max(settings.knee_width, 1e-9)), 1.0);
    return light * (excess * eased * (2.0 - eased) / max(peak, 1e-9));
}

// The mean bright light in a cell of pixels, and where in the cell it is centred. A mean alone
// would make a spark's halo jump from cell to cell, and overlapping cells would read each pixel
// four times.
@fragment
fn bright(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let side = select(1, 2, has(HALVED_ONCE)) * select(1, 4, has(HALVED_TWICE));
    let corner = vec2i(position.xy) * side;
    var sum = vec3(0.0);
    var moment = vec2(0.0);
    for (var y = 0; y < side; y++) {
        for (var x = 0; x < side; x++) {
            let texel = textureLoad(scene, min(corner + vec2(x, y), settings.last_pixel), 0).rgb;
            if any(texel > vec3(settings.floor)) {
                let light = light_above_threshold(texel);
                sum += light;
                moment += (light.r + light.g + light.b) * (vec2f(vec2(x, y)) + 0.5);
            }
        }
    }
    let center = round(moment * (CENTER_STEPS / f32(side)) / max(sum.r + sum.g + sum.b, 1e-20));
    return bitcast<vec4u>(vec4(sum / f32(side * side), center.y * CENTER_STEPS + center.x));
}

// Shares each cell's light among its neighbours, by how near they are to its centre.
@fragment
fn spread(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var sum = vec3(0.0);
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let texel = vec2i(position.xy) + vec2(x, y);
            let cell = read_source(texel);
            let rows = cell.w / CENTER_STEPS;
            let center = vec2(fract(rows), floor(rows) / CENTER_STEPS) - 0.5;
            // Beyond the border lies the mirror image.
            let is_mirrored = (texel < vec2(0)) | (texel > settings.last_texel);
            sum += cell.rgb * spline(vec2f(vec2(x, y)) + select(center, -center, is_mirrored));
        }
    }
    return bitcast<vec4u>(vec4(sum, 0.0));
}

@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var sum = vec3(0.0);
    for (var y = -1; y <= 2; y++) {
        for (var x = -1; x <= 2; x++) {
            // 1 3 3 1, each way.
            let weights = 4.0 - 2.0 * abs(vec2f(vec2(x, y)) - 0.5);
            sum += read_source(vec2i(position.xy) * 2 + vec2(x, y)).rgb * (weights.x * weights.y);
        }
    }
    return bitcast<vec4u>(vec4(sum / 64.0, 0.0));
}

// This level's share, blurred once more, on top of all the coarser levels.
fn combined(position: vec4f) -> vec4f {
    let texel = vec2i(position.xy);
    let from_parent = fract(position.xy / 2.0) - 0.5;
    var own = vec3(0.0);
    var wider = vec3(0.0);
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let offset = vec2(x, y);
            // 1 2 1, each way.
            own += read_source(texel + offset).rgb * f32((2 - abs(x)) * (2 - abs(y)));
            let parent = clamp((texel >> vec2(1u)) + offset, vec2(0), settings.last_coarser_texel);
            wider += bitcast<vec3f>(textureLoad(coarser, parent, 0).rgb) * spline(vec2f(offset) - from_parent);
        }
    }
    return vec4(own * (settings.share / 16.0) + wider * settings.coarser_share, 0.0);
}

@fragment
fn combine(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return bitcast<vec4u>(combined(position));
}

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return combined(position);
}
