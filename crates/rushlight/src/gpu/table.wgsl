// Reads a `Table`: an array of texels in rows of 2048.

fn read_words(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, vec2(index & 2047u, index >> 11u), 0);
}

fn read_floats(table: texture_2d<u32>, index: u32) -> vec4f {
    return bitcast<vec4f>(read_words(table, index));
}

fn halves(word: u32) -> vec2u {
    return vec2(word & 0xffffu, word >> 16u);
}
