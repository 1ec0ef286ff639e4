// One triangle over the whole target.
@vertex
fn cover_target(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
