// Works out the two shares that fog leaves of each pixel: what is seen now, and what is recalled.

struct Settings {
    ambient: vec4f,
    memory_from_pixel: vec4f,
    memory_origin: vec2f,
    remembered: f32,
    needs_light: f32,
    features: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var sight_buffer: texture_2d<f32>;
@group(0) @binding(2) var light_buffer: texture_2d<f32>;
@group(0) @binding(3) var memory: texture_2d_array<f32>;
@group(0) @binding(4) var bilinear: sampler;
@group(0) @binding(5) var panels: texture_2d<u32>;

fn features_at_run_time() -> u32 {
    return settings.features;
}

@fragment
fn veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    var seen = textureLoad(sight_buffer, pixel, 0).r;
    if has(NEEDS_LIGHT) {
        let light = settings.ambient.rgb + textureLoad(light_buffer, pixel, 0).rgb;
        seen *= smoothstep(0.5, 1.0, max(light.r, max(light.g, light.b)) / settings.needs_light);
    }
    var recalled = 0.0;
    if has(MEMORY) {
        var ground = position.xy;
        if has(STANDING) {
            let receiver = receivers_at(panels, panel_at(panels, vec2u(pixel)), vec2u(pixel));
            ground = vec2(receiver.ground.x, receiver.ground.y);
        }
        let place = settings.memory_from_pixel.xy * ground.x + settings.memory_from_pixel.zw * ground.y;
        let level = textureSampleLevel(memory, bilinear, place + settings.memory_origin, 0, 0.0).r;
        recalled = (1.0 - seen) * level * settings.remembered;
    }
    return vec4(seen, recalled, 0.0, 1.0);
}
