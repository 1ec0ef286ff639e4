// Passes that draw straight into the picture.

@fragment
fn opaque(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return vec4(shade(in, is_front).rgb, 1.0);
}

@fragment
fn blended(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return premultiplied(shade(in, is_front));
}

struct Masked {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

@group(0) @binding(4) var blue_noise: texture_2d<u32>;

// Each face of each object reads the noise at its own offset, so that overlapping ones hide each
// other by the product of their alphas, and not by the greatest.
fn door_threshold(pixel: vec2u, layer: u32) -> f32 {
    let offset = (vec2(3242174889u, 2447445414u) * layer) >> vec2(26u);
    let place = (pixel + offset) & vec2(63u);
    return (f32(read_word(blue_noise, place.y * 64u + place.x)) + 0.5) / 4096.0;
}

// Cut-outs and screen doors.
@fragment
fn masked(in: Varyings, @builtin(front_facing) is_front: bool) -> Masked {
    let color = shade(in, is_front);
    var covered = f32(color.a >= in.finish.w);
    if has(TRANSLUCENT) {
        covered = f32(color.a > door_threshold(vec2u(in.position.xy), in.facts.x * 2u + u32(!is_front)));
    } else if has(MULTISAMPLED) {
        // Sharpened so that the edge is one pixel wide at any distance.
        let change = fwidth(color.a);
        covered = select(covered, saturate((color.a - in.finish.w) / change + 0.5), change > 1e-4);
    }
    if covered < 0.125 {
        discard;
    }
    return Masked(vec4(color.rgb, 1.0), (1u << u32(covered * 4.0 + 0.5)) - 1u);
}

struct SkyVaryings {
    @builtin(position) position: vec4f,
    @location(0) clip: vec2f,
}

@vertex
fn far_plane(@builtin(vertex_index) vertex: u32) -> SkyVaryings {
    let clip = quad_corner(vertex) * 4.0 - 1.0;
    return SkyVaryings(vec4(clip, 0.0, 1.0), clip);
}

@fragment
fn backdrop(in: SkyVaryings) -> @location(0) vec4f {
    let direction = lighting.sky_right.xyz * in.clip.x + lighting.sky_up.xyz * in.clip.y - viewpoint.backward;
    let texels = length(dpdy(normalize(direction))) * f32(textureDimensions(sky).x) / 2.0;
    return vec4(min(sky_toward(direction, log2(max(texels, 1.0))), vec3(BRIGHTEST)), 1.0);
}
