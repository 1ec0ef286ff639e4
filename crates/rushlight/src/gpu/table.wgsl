// Reads a `Table`: an array of texels in rows of 2048.

fn table_texel(index: u32) -> vec2u {
    return vec2(index & 2047u, index >> 11u);
}

fn read_words(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, table_texel(index), 0);
}

fn read_floats(table: texture_2d<u32>, index: u32) -> vec4f {
    return bitcast<vec4f>(read_words(table, index));
}

// The table as an array of single words.
fn read_word(table: texture_2d<u32>, index: u32) -> u32 {
    let four = read_words(table, index >> 2u);
    let pair = select(four.xy, four.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

fn halves(word: u32) -> vec2u {
    return vec2(word & 0xffffu, word >> 16u);
}

fn from_halves(low_and_high: vec2u) -> u32 {
    return low_and_high.x | (low_and_high.y << 16u);
}
