// Lights a host's picture, as `hosted.rs` explains.

const HOST_BACKLIGHT = 0.2;

struct Host {
    // A scale, then a shift.
    picture_from_pixel: vec4f,
    // The view's first and last pixel in the picture.
    limits: vec4f,
    // The layers that each pass over the surface buffer lights.
    ground_layers: array<vec4u, 8>,
}

@group(0) @binding(5) var host_picture: texture_2d<f32>;
@group(3) @binding(0) var host_surfaces: texture_2d<f32>;

fn in_picture(pixel: vec2f) -> vec2i {
    let place = pixel * settings.host.picture_from_pixel.xy + settings.host.picture_from_pixel.zw;
    return vec2i(clamp(place, settings.host.limits.xy, settings.host.limits.zw));
}

// The picture's pixel, lit. Its alpha is premultiplied.
fn relit(in: Varyings, lighting: Lighting) -> vec4f {
    let texel = textureLoad(host_picture, in_picture(in.position.xy), 0);
    let straight = unpremultiplied(texel, has(TRANSLUCENT));
    var albedo = straight.rgb;
    if has(PICTURE_IS_ENCODED) {
        albedo = quick_linear_from_srgb(albedo);
    }
    var color = min(lit(albedo, in, lighting), vec3(BRIGHTEST));
    if has(FINISHES) {
        // Against banding. It stays under half a step of an sRGB byte, which is at least
        // 1.4 · √light / 255, and leaves alone what the light has not changed.
        let noise = (bayer(vec2u(in.position.xy) + settings.pattern_origin) - 0.5) * (1.4 / 255.0);
        color += select(sqrt(abs(color)) * noise, vec3(0.0), color == albedo);
    }
    if has(ENCODES) {
        color = quick_srgb_from_linear(saturate(color));
    }
    let alpha = select(texel.a, veiled_alpha(texel.a, lighting.veil, false), has(FOG));
    return vec4(color * straight.a, select(1.0, alpha, has(TRANSLUCENT)));
}

fn ground_at(position: vec4f, features: u32) -> Varyings {
    var in = Varyings();
    in.position = position;
    in.facts.x = features;
    return in;
}

@fragment
fn light_ground(@builtin(position) in_target: vec4f) -> @location(0) vec4f {
    let position = from_origin(in_target);
    return relit(ground_at(position, active_features()), on_ground(position));
}

struct Ground {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) layers: u32,
}

// Every three vertices cover the view for one set of layers.
@vertex
fn place_ground(@builtin(vertex_index) vertex: u32) -> Ground {
    let index = vertex / 3u;
    let position = vec4(quad_corner(vertex % 3u) * 4.0 - 1.0, 0.0, 1.0);
    return Ground(position, settings.host.ground_layers[index / 4u][index % 4u]);
}

@fragment
fn light_surfaces(in: Ground) -> @location(0) vec4f {
    let position = from_origin(in.position);
    let surface = textureLoad(host_surfaces, in_picture(position.xy), 0);
    if ((in.layers >> u32(clamp(surface.a + 0.5, 0.0, 31.0))) & 1u) == 0u {
        discard;
    }
    let scale = settings.host.picture_from_pixel.xy;
    let foot = position.xy + vec2(0.0, surface.b / scale.y);
    let pixel = vec2i(clamp(foot, vec2(0.0), settings.view_size - 1.0));
    let level = textureLoad(light_buffer, pixel, 0).rgb;
    let tilt = surface.rg * sign(scale);
    let across = textureLoad(light_across, pixel, 0).rgb - level;
    let down = textureLoad(light_down, pixel, 0).rgb - level;
    let features = select(active_features(), 0u, surface.a < -0.5);
    // What stands turns its back on light from behind, as a card does. All that is known here is the
    // mean direction of each channel.
    let before = smoothstep(vec3(-0.75), vec3(0.0), down * sign(scale.y) / max(level, vec3(1e-6)));
    let share = select(vec3(1.0), mix(vec3(HOST_BACKLIGHT), vec3(1.0), before), surface.b > 0.0);
    let lights = (level + across * tilt.x + down * tilt.y) * share;
    return relit(ground_at(position, features), Lighting(lights, vec3(0.0), textureLoad(veil, pixel, 0).rg));
}
