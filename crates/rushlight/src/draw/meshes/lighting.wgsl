// Lights a surface. Lights are scaled so that a matte face shows albedo · intensity · N·L.

const SQUARE = 64u;

// `Record` in `lighting.rs` explains these.
struct Light {
    origin: vec4f,
    color: vec3f,
    inverse_reach_squared: f32,
    axis: vec3f,
    spread: f32,
    cone: vec2f,
    first_tile: u32,
    tiles: u32,
}

struct Lighting {
    ambient: vec3f,
    sky_intensity: f32,
    sky_right: vec4f,
    sky_up: vec4f,
    boundless_lights: u32,
    square_columns: u32,
    // In texture coordinates.
    shadow_texel: vec2f,
    // Most views have a main light, and this is quicker to read than the table.
    first_light: Light,
    @align(16) dither: Dither,
}

@group(2) @binding(0) var<uniform> lighting: Lighting;
@group(2) @binding(1) var lights: texture_2d<u32>;
@group(2) @binding(2) var light_lists: texture_2d<u32>;
@group(2) @binding(6) var sky: texture_cube<f32>;
@group(2) @binding(7) var sky_sampler: sampler;
@group(2) @binding(8) var dither_pattern: texture_2d<u32>;

// A point on the side of a surface that is seen.
struct Point {
    position: vec3f,
    to_eye: vec3f,
    // The longer side of its pixel.
    footprint: vec3f,
    // The triangle's own normal, the smooth one, and that with the relief of the maps.
    facet: vec3f,
    rounded: vec3f,
    normal: vec3f,
    // How far the smooth surface lies above the triangle, or a billboard's half width.
    bulge: f32,
    diffuse: vec3f,
    reflectance: vec3f,
    grazing_reflectance: f32,
    roughness: f32,
}

fn sky_toward(direction: vec3f, level: f32) -> vec3f {
    // Cube maps are left-handed.
    return textureSampleLevel(sky, sky_sampler, direction * vec3(1.0, 1.0, -1.0), level).rgb * lighting.sky_intensity;
}

// GGX with Hammon's approximation of Smith's visibility, and Schlick's Fresnel term, times pi.
fn gloss(point: Point, to_light: vec3f, facing: f32) -> vec3f {
    let halfway = normalized_or(to_light + point.to_eye, point.normal);
    // A mirror would show a point source in no pixel at all.
    let alpha = max(point.roughness * point.roughness, 0.004);
    let peak = saturate(dot(point.normal, halfway));
    let width = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    let seen = max(dot(point.normal, point.to_eye), 1e-4);
    let visibility = 0.5 / max(mix(2.0 * facing * seen, facing + seen, alpha), 1e-5);
    let slant = 1.0 - saturate(dot(to_light, halfway));
    let fresnel = mix(point.reflectance, vec3(point.grazing_reflectance), slant * slant * slant * slant * slant);
    return fresnel * (width * width * visibility);
}

// Which of a light's maps holds a point: the cascade of its depth, or the face of a cube.
fn tile_for(point: Point, light: Light) -> Tile {
    let tiles = halves(light.tiles);
    let depth = max(-dot(point.position, viewpoint.backward), 1e-30);
    var tile = u32(max(i32(bitcast<u32>(depth) >> 23u) - 127 + 256 - i32(tiles.y), 0));
    var forward = light.axis;
    if has(LOCAL_LIGHTS) {
        let away = point.position - light.origin.xyz;
        let size = abs(away);
        let axis = select(select(2u, 1u, size.y > size.z), 0u, size.x > max(size.y, size.z));
        let face = select(vec3(0.0), select(vec3(1.0), vec3(-1.0), away < vec3(0.0)), vec3(axis) == vec3(0u, 1u, 2u));
        let is_cube = (light.origin.w > 0.0) & (tiles.x > 1u);
        tile = select(tile, axis * 2u + u32(any(face < vec3(0.0))), is_cube);
        forward = select(forward, face, is_cube);
    }
    return Tile(light.first_tile + min(tile, tiles.x - 1u), light.origin, forward);
}

fn read_light(index: u32) -> Light {
    let at = index * 4u;
    let shine = read_floats(lights, at + 1u);
    let beam = read_floats(lights, at + 2u);
    let rest = read_words(lights, at + 3u);
    return Light(read_floats(lights, at), shine.rgb, shine.w, beam.xyz, beam.w, bitcast<vec2f>(rest.xy), rest.z, rest.w);
}

// The light that falls on a point, and the highlight that it makes.
fn light_from(light: Light, point: Point) -> mat2x3f {
    var to_light = light.origin.xyz;
    var strength = 1.0;
    if has(LOCAL_LIGHTS) {
        let offset = light.origin.xyz - point.position * light.origin.w;
        let squared = max(dot(offset, offset), 1e-8);
        to_light = offset * inverseSqrt(squared);
        let share = squared * light.inverse_reach_squared;
        let window = saturate(1.0 - share * share);
        let in_beam = smoothstep(0.0, 1.0, (-dot(to_light, light.axis) - light.cone.y) / max(light.cone.x - light.cone.y, 1e-6));
        strength = window * window * in_beam / squared;
    }
    var facing = saturate(dot(point.normal, to_light));
    // Lifting a point onto the smooth surface keeps facets from showing where light grazes it
    // (Hanika 2021).
    var lifted = point.position + point.rounded * point.bulge * saturate(1.5 - 4.0 * dot(point.rounded, to_light));
    var facet = select(point.rounded, point.facet, dot(point.facet, to_light) > 0.15);
    if has(BILLBOARD) {
        // A sprite stands for a round body, which light wraps around and which has its own
        // shadow behind it.
        facing = 0.65 + 0.35 * dot(point.normal, to_light);
        lifted = point.position + to_light * point.bulge * 1.1;
        facet = normalized_or(to_light * vec3(1.0, 0.0, 1.0), to_light);
    }
    strength *= facing;
    if has(SHADOWS) && strength > 0.0 && halves(light.tiles).x > 0u {
        strength *= shadow_on(receiver_in(tile_for(point, light), lifted, facet, point.footprint, to_light), light.spread);
    }
    var highlight = vec3(0.0);
    if has(GLOSSY) {
        highlight = gloss(point, to_light, facing);
    }
    return mat2x3(light.color, light.color * highlight) * strength;
}

fn direct_light(point: Point, pixel: vec2u) -> vec3f {
    var listed = vec2(0u);
    if has(LISTED_LIGHTS) {
        let square = pixel.y / SQUARE * lighting.square_columns + pixel.x / SQUARE;
        listed = vec2(read_word(light_lists, square), read_word(light_lists, square + 1u));
    }
    let count = lighting.boundless_lights + listed.y - listed.x;
    var sum = mat2x3f();
    var turn = 0u;
    if count > 0u {
        loop {
            var index = turn;
            if has(LISTED_LIGHTS) && turn >= lighting.boundless_lights {
                index = read_word(light_lists, listed.x + turn - lighting.boundless_lights);
            }
            var light = lighting.first_light;
            if index > 0u {
                light = read_light(index);
            }
            sum += light_from(light, point);
            turn++;
            if turn >= count {
                break;
            }
        }
    }
    if has(DITHERS) {
        let center = vec2f(pixel) + 0.5;
        sum = mat2x3(dithered(sum[0], center, lighting.dither, dither_pattern), dithered(sum[1], center, lighting.dither, dither_pattern));
    }
    return point.diffuse * sum[0] + sum[1];
}

// Reflections of the sky, or else of ambient light, by Karis's fit to the split sum.
fn reflection(point: Point) -> vec3f {
    var surroundings = lighting.ambient;
    if has(SKY) {
        let blur = point.roughness * point.roughness * 1.5 * f32(textureDimensions(sky).x);
        let level = min(log2(max(blur, 1.0)), max(f32(textureNumLevels(sky)) - 2.0, 0.0));
        // A rough surface's lobe leans towards its normal.
        let lobe = mix(reflect(-point.to_eye, point.normal), point.normal, point.roughness * point.roughness);
        surroundings = sky_toward(lobe, level);
    }
    let fit = point.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    let slant = min(fit.x * fit.x, exp2(-9.28 * saturate(dot(point.normal, point.to_eye)))) * fit.x + fit.y;
    let terms = vec2(-1.04, 1.04) * slant + fit.zw;
    // Light that bounces more than once between facets is given back (Turquin 2019).
    let rebound = 1.0 + point.reflectance * (1.0 / (terms.x + terms.y) - 1.0);
    return surroundings * rebound * max(point.reflectance * terms.x + point.grazing_reflectance * terms.y, vec3(0.0));
}

fn point_of(in: Varyings, albedo: vec3f, is_front: bool) -> Point {
    let to_eye = normalized_or(viewpoint.origin.xyz - in.world.xyz * viewpoint.origin.w, viewpoint.backward);
    let steps = world_steps(in);
    let across = steps[0];
    let down = steps[1];
    let facet = normalized_or(cross(normalized_or(down, vec3(0.0)), normalized_or(across, vec3(0.0))), to_eye);
    // Mesa 22's software driver puts a centroid off its triangle, which would then shade it.
    let position = in.world.xyz - facet * select(0.0, dot(in.world.xyz - in.at_center, facet), has(MULTISAMPLED));
    let side = select(-1.0, 1.0, is_front);
    let outward = normalized_or(in.normal, facet * side);
    var bulge = max((in.world.w - dot(in.world.xyz, in.normal)) * side, 0.0);
    if has(BILLBOARD) {
        bulge = bitcast<f32>(in.facts.z);
    }
    var finish = in.finish.xy;
    if has(METALLIC_ROUGHNESS_MAP) {
        finish *= texture_at(in, surface.maps[2], false, metallic_roughness_map, metallic_roughness_sampler).bg;
    }
    let reflectance = mix(vec3(0.08 * in.finish.z), albedo, finish.x);
    let grazing = saturate(50.0 * max(reflectance.r, max(reflectance.g, reflectance.b)) + finish.x);
    return Point(
        position, to_eye, select(down, across, dot(across, across) > dot(down, down)),
        facet, outward * side, with_relief(in, outward) * side, bulge,
        albedo * (1.0 - finish.x), reflectance, grazing, finish.y,
    );
}

// Linear light, with straight alpha.
fn shade(in: Varyings, is_front: bool) -> vec4f {
    let base = base_color(in);
    var color = base.rgb;
    var emission = in.glow.rgb;
    if has(EMISSION_MAP) {
        emission *= texture_at(in, surface.maps[1], false, emission_map, emission_sampler).rgb;
    }
    if !has(UNLIT) {
        let point = point_of(in, select(base.rgb, vec3(1.0), has(SHOWS_LIGHT)), is_front);
        if has(SHOWS_NORMALS) {
            return vec4(quick_linear_from_srgb(point.normal * 0.5 + 0.5), saturate(base.a));
        }
        color = point.diffuse * lighting.ambient;
        if has(GLOSSY) {
            color += reflection(point);
        }
        if has(OCCLUSION_MAP) {
            color *= texture_at(in, surface.maps[3], false, occlusion_map, occlusion_sampler).r;
        }
        if has(LIGHTS) {
            color += direct_light(point, vec2u(in.position.xy));
        }
    }
    return vec4(clamp(color + base.rgb * in.glow.w + emission, vec3(0.0), vec3(BRIGHTEST)), saturate(base.a));
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, select(color.a, 0.0, has(ADDS)));
}
