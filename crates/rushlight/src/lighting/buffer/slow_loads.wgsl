// For software drivers, whose loads are slow and slowest from a buffer, and for devices that have no
// storage buffers.

const LOADS_ARE_SLOW = true;

@group(0) @binding(1) var lights: texture_2d<u32>;

fn light_words(at: u32) -> vec4u {
    return read_words(lights, at);
}
