// Samples, tints and lights sprites and tiles.

@group(0) @binding(2) var bilinear: sampler;
// How much of each pixel is seen, and how much recalled.
@group(0) @binding(3) var veil: texture_2d<f32>;
@group(0) @binding(4) var dither_pattern: texture_2d<u32>;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(2) @binding(0) var light_buffer: texture_2d<f32>;

fn sample_level(texel: vec2f, limits: vec4f, layer: u32) -> vec4f {
    let uv = clamp(texel, limits.xy, limits.zw) / vec2f(textureDimensions(atlas));
    return textureSampleLevel(atlas, bilinear, uv, layer, 0.0);
}

// Moves a place so that filtering only softens the borders between texels, by one pixel.
fn sharpened(texel: vec2f) -> vec2f {
    let border = round(texel);
    let pixel = min(sqrt(dpdx(texel) * dpdx(texel) + dpdy(texel) * dpdy(texel)), vec2(1.0));
    return border + clamp((texel - border) / max(pixel, vec2(1e-4)), vec2(-0.5), vec2(0.5));
}

// Premultiplied.
fn filtered(in: Varyings) -> vec4f {
    var texel = in.texels.xy;
    if has(SHARP) {
        texel = select(texel, sharpened(texel), uses(in.facts.x, SHARP));
    }
    let layers = vec2(in.facts.y, in.facts.y >> 8u) & vec2(0xffu);
    let fine = sample_level(texel, in.fine_limits, layers.x);
    if has(BETWEEN_LEVELS) {
        return mix(fine, sample_level(in.texels.zw, in.coarse_limits, layers.y), bitcast<f32>(in.facts.z));
    }
    return fine;
}

fn fetched(texel: vec2f, in: Varyings) -> vec4f {
    return textureLoad(atlas, vec2i(clamp(texel, in.fine_limits.xy, in.fine_limits.zw)), in.facts.y & 0xffu, 0);
}

fn inner_alpha(in: Varyings) -> u32 {
    return (in.facts.y >> 16u) & 0xffu;
}

// sRGB, with straight alpha.
fn texture_color(in: Varyings) -> vec4f {
    let features = in.facts.x;
    var color = vec4(1.0);
    if has(FILTERED) {
        let sampled = filtered(in);
        color = vec4(sampled.rgb * (1.0 / max(sampled.a, 1e-6)), sampled.a);
    }
    if has(EXACT) {
        var exact = fetched(in.texels.xy, in);
        if has(ABUTS) {
            // Rounding may give a pixel on a border to neither neighbour, so opaque ones overlap by a hair.
            let overlaps = uses(features, ABUTS) & (inner_alpha(in) == 0xffu) & (in.color.a == 1.0);
            let hair = select(vec2(0.0), fwidth(in.texels.xy) / 256.0, overlaps);
            exact = select(exact, fetched(in.texels.xy + hair, in), exact.a == 0.0);
            exact = select(exact, fetched(in.texels.xy - hair, in), exact.a == 0.0);
        }
        color = select(exact, color, uses(features, FILTERED));
    }
    return select(color, vec4(1.0), uses(features, SOLID));
}

// What a quad takes of some light from a light buffer.
fn taken(lights: vec3f, pixel: vec2f, features: u32) -> vec3f {
    var level = lights;
    if has(DITHERS) {
        level = dithered(lights, pixel, settings.dither, dither_pattern);
    }
    return select(vec3(0.0), level, uses(features, LIGHTS));
}

fn depth_of(in: Varyings) -> f32 {
    return f32(in.facts.y >> 24u) / 255.0;
}

// The share of the lights that reaches a quad's depth.
fn light_share(in: Varyings) -> f32 {
    return select(1.0, mix(1.0, settings.far_light, depth_of(in)), has(DISTANT));
}

// What falls on a fragment.
struct Lighting {
    lights: vec3f,
    // What maps shine and glow.
    added: vec3f,
    veil: vec2f,
}

fn on_ground(position: vec4f) -> Lighting {
    let pixel = vec2i(position.xy);
    return Lighting(textureLoad(light_buffer, pixel, 0).rgb, vec3(0.0), textureLoad(veil, pixel, 0).rg);
}

// What fog leaves of a linear colour.
fn veiled(color: vec3f, shares: vec2f) -> vec3f {
    let faded = mix(color, vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), settings.desaturate);
    return color * shares.r + faded * shares.g;
}

// Fog is black paint, which covers what a clear pixel would let through. A host will blend that as the
// frame was blended, and should get the same dimming.
fn veiled_alpha(alpha: f32, shares: vec2f, is_encoded: bool) -> f32 {
    let kept = vec3(shares.r + shares.g);
    return 1.0 - select(kept, srgb_from_linear(kept), is_encoded).r * (1.0 - alpha);
}

// The light model, from linear colour to linear colour.
fn lit(albedo: vec3f, in: Varyings, lighting: Lighting) -> vec3f {
    let features = in.facts.x;
    var light = select(vec3(1.0), settings.ambient, uses(features, AMBIENT));
    if has(LIGHTS) {
        light = max(light + taken(lighting.lights * light_share(in), in.position.xy, features), vec3(0.0));
    }
    var color = albedo * light;
    if has(DARKNESS) {
        // What lies beneath an added sprite has its darkness already.
        let darkness = select(settings.darkness.rgb, vec3(0.0), uses(features, ADDS));
        color = mix(albedo, color + darkness * (1.0 - min(light, vec3(1.0))), settings.darkness.a);
    }
    if has(DISTANT) {
        // What lies beneath an added sprite has its air already.
        let air = select(settings.far_tint.rgb, vec3(0.0), uses(features, ADDS));
        color = mix(color, air, settings.far_tint.a * depth_of(in));
    }
    if has(EMISSIVE) {
        color += albedo * bitcast<f32>(in.facts.w);
    }
    if has(SPECULAR | GLOWS) {
        color = min(color + lighting.added, vec3(BRIGHTEST));
    }
    if has(FOG) {
        // What is recalled is the plain art, so that it tells nothing of the light there now.
        let shares = lighting.veil;
        let in_sight = max(color, albedo * settings.remembered);
        color = veiled(select(mix(albedo, in_sight, shares.r / max(shares.r + shares.g, 1e-9)), color, uses(features, HIDES)), shares);
    }
    return color;
}

// The alpha for the `covered` share of a pixel, of a quad whose neighbours cover the rest. Each lets
// through a power of what a whole one would, so together they let through just that.
fn abutting_alpha(texel_alpha: f32, covered: f32, in: Varyings) -> f32 {
    let inner = f32(inner_alpha(in)) / 255.0;
    let whole = select(inner, texel_alpha, (inner == 0.0) | uses(in.facts.x, SOLID));
    let share = min(covered * texel_alpha / max(whole, 1e-6), 1.0);
    let alpha = whole * in.color.a;
    // For what is opaque that would be a hard edge. Of up to four that meet, one has a quarter.
    return select(1.0 - pow(max(1.0 - alpha, 1e-6), share), alpha * smoothstep(0.1, 0.3, share), alpha > 0.98);
}

fn opacity(texel_alpha: f32, in: Varyings, seen: f32) -> f32 {
    let features = in.facts.x;
    var covered = 1.0;
    if has(SOFT_EDGES) {
        let shares = saturate(in.extent.xy + 0.5) - saturate(in.extent.xy - in.extent.zw + 0.5);
        covered = select(1.0, shares.x * shares.y, uses(features, SOFT_EDGES));
    }
    var alpha = texel_alpha * in.color.a * covered;
    if has(ABUTS) & has(SOFT_EDGES) {
        let shares_pixels = uses(features, ABUTS) & uses(features, SOFT_EDGES) & !uses(features, ADDS);
        alpha = select(alpha, abutting_alpha(texel_alpha, covered, in), shares_pixels);
    }
    if has(HIDES) {
        alpha *= select(1.0, seen, uses(features, HIDES));
    }
    if has(SCREEN_DOOR) {
        let is_kept = alpha > bayer(vec2u(in.position.xy) + settings.pattern_origin);
        alpha = select(alpha, f32(is_kept), uses(features, SCREEN_DOOR));
    }
    return alpha;
}

fn painted(in: Varyings, lighting: Lighting) -> vec4f {
    let texel = texture_color(in);
    let alpha = opacity(texel.a, in, lighting.veil.r);
    if has(HOSTED) {
        return vec4(relit(in, lighting).rgb * alpha, alpha);
    }
    var color = texel.rgb * in.color.rgb;
    if has(SHOWS_NORMALS) {
        // Here `added` is the normal's x and y on screen.
        let added = lighting.added;
        color = vec3(added.x, -added.y, sqrt(saturate(1.0 - dot(added, added)))) * 0.5 + 0.5;
        color = select(color, quick_linear_from_srgb(color), has(LINEAR_BLENDING));
    } else if has(SHOWS_LIGHT) {
        color = lit(vec3(1.0), in, Lighting(lighting.lights, vec3(0.0), lighting.veil));
        color = select(srgb_from_linear(color), color, has(LINEAR_BLENDING));
    } else if has(LINEAR_BLENDING) {
        color = min(lit(quick_linear_from_srgb(texel.rgb) * in.color.rgb, in, lighting), vec3(BRIGHTEST));
    } else if is_plain_color() {
        color = srgb_from_linear(lit(in.color.rgb, in, lighting));
    } else if has(AMBIENT | LIGHTS | EMISSIVE | FOG | DISTANT) {
        color = srgb_from_linear(lit(quick_linear_from_srgb(color), in, lighting));
    }
    if has(FINISHES) {
        color = rounded(saturate(color), vec2u(in.position.xy) + settings.pattern_origin);
        color = select(quick_linear_from_srgb(color), color, has(ENCODES));
    }
    return vec4(color * alpha, select(alpha, 0.0, uses(in.facts.x, ADDS)));
}

// A fragment's position in the view.
fn from_origin(position: vec4f) -> vec4f {
    return select(position, position - settings.origin, has(HOSTED | FINISHES));
}

@fragment
fn paint(fragment: Varyings) -> @location(0) vec4f {
    var in = fragment;
    in.position = from_origin(in.position);
    return painted(in, on_ground(in.position));
}

// The background under fog. Over meshes, it is the fog alone.
@fragment
fn veil_backdrop(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let shares = on_ground(position).veil;
    let color = veiled(settings.backdrop.rgb, shares);
    let premultiplied = select(srgb_from_linear(color), color, has(LINEAR_BLENDING)) * settings.backdrop.a;
    return vec4(premultiplied, veiled_alpha(settings.backdrop.a, shares, !has(LINEAR_BLENDING)));
}

// Blended over white, this leaves the share of light that gets through to a flare.
@fragment
fn cover(in: Varyings) -> @location(0) vec4f {
    return vec4(vec3(0.0), select(opacity(texture_color(in).a, in, on_ground(in.position).veil.r), 0.0, uses(in.facts.x, ADDS)));
}

@fragment
fn black() -> @location(0) vec4f {
    return vec4(0.0);
}
