// For GPUs, which have less to spare of registers than of loads.

const LOADS_ARE_SLOW = false;

// What a whole wave loads from a buffer is kept once. From a texture, AMD's GPUs give each lane a copy.
@group(0) @binding(1) var<storage> lights: array<vec4u>;

fn light_words(at: u32) -> vec4u {
    return lights[at];
}
