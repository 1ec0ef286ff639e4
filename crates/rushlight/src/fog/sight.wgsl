// How clearly a pixel is seen. `light` matters only if `needs_light` is above 0.
fn sight_level(line_of_sight: f32, light: vec3f, needs_light: f32) -> f32 {
    let peak = max(light.r, max(light.g, light.b));
    let litness = smoothstep(0.5, 1.0, peak / max(needs_light, 1e-30));
    return line_of_sight * select(1.0, litness, needs_light > 0.0);
}
