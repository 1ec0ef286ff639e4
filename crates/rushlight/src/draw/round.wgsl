// Rounds to a byte through noise, so that gradients do not band. The noise stays under half a
// step, less what half floats may have lost, so that an exact byte never moves. Dithered light
// has flat levels, which get none.
fn rounded(color: vec3f, pixel: vec2u) -> vec3f {
    // Roberts' R2 sequence in 32-bit fixed point.
    let sequence = pixel.x * 3242174889u + pixel.y * 2447445414u;
    let noise = f32(sequence >> 16u) * (1.0 / 32768.0) - 1.0;
    return round(color * 255.0 + select(noise, 0.0, has(DITHERS)) * (0.48 - 0.27 * color)) * (1.0 / 255.0);
}
