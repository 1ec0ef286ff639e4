// The edges that binning has listed for a tile. `bin.wgsl` has the layout.

// Lists are short and in no useful order.
const STOPS_WHEN_DARK = false;

struct Cursor {
    at: u32,
    words: vec4u,
    is_over: bool,
}

struct EdgeList {
    first: Cursor,
    end: u32,
    // The tile's bit in its cell's entries.
    tile_bit: u32,
}

// The first entry from `start` on that has the tile.
fn seek(start: u32, end: u32, tile_bit: u32) -> Cursor {
    var cursor = Cursor(start, vec4(0u), false);
    loop {
        cursor.words = read_words(lists, 2u * cursor.at + 1u);
        cursor.is_over = cursor.at == end;
        if cursor.is_over | ((cursor.words.y & tile_bit) != 0u) {
            break;
        }
        cursor.at = cursor.words.x >> 8u;
    }
    return cursor;
}

// The list must not be over.
fn next_edge(cursor: ptr<function, Cursor>, light: GpuLight, list: EdgeList) -> Edge {
    let ends = read_floats(lists, 2u * (*cursor).at);
    let words = (*cursor).words;
    *cursor = seek(words.x >> 8u, list.end, list.tile_bit);
    return Edge(ends.xy, ends.zw, role_in(words.x), words.x, bitcast<f32>(words.z), words.wy);
}
