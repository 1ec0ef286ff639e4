// One triangle over the whole target. It needs nothing else, so that a user's shader can have it.
@vertex
fn whole_view(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
