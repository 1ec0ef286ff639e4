// The edges that binning has listed for a tile. `bin.wgsl` has the layout.

const WALKS_SCENE = false;

struct Cursor {
    page: u32,
    // The entries of that page that are left.
    bits: u32,
    has_more_pages: bool,
    is_over: bool,
}

struct EdgeList {
    first: Cursor,
    // The tile's column and row in its cell.
    place: vec2u,
    // Whether it is of the cards, and not of the other edges.
    is_of_cards: bool,
}

// Goes on to the next page that has an entry for the tile, unless this one still has.
fn seek(start: Cursor, place: vec2u, is_of_cards: bool) -> Cursor {
    var cursor = start;
    loop {
        if (cursor.bits == 0u) & cursor.has_more_pages {
            let index = read_words(lists, cursor.page + place.y);
            let pair = select(index.x, index.y, place.x >= 2u);
            let cards = select(0u, index.w >> 16u, has(CARDS));
            let wanted = select(cards ^ 0xffffu, cards, is_of_cards);
            cursor = Cursor(index.z, (pair >> (16u * (place.x & 1u))) & wanted, (index.w & 1u) != 0u, false);
        }
        if (cursor.bits != 0u) | !cursor.has_more_pages {
            break;
        }
    }
    cursor.is_over = cursor.bits == 0u;
    return cursor;
}

fn list_of(light: GpuLight, tile: vec2u, is_of_cards: bool) -> EdgeList {
    let place = tile % (CELL / TILE);
    return EdgeList(seek(Cursor(first_index(light, tile / (CELL / TILE)), 0u, true, false), place, is_of_cards), place, is_of_cards);
}

// The list must not be over.
fn next_edge(cursor: ptr<function, Cursor>, light: GpuLight, list: EdgeList) -> Edge {
    var next = *cursor;
    let at = next.page + INDEX_TEXELS + firstTrailingBit(next.bits);
    let ends = read_floats(lists, at);
    var words = vec4(IS_SOLID, 0u, 0u, 0u);
    if has(GROUPS | SWEEPS | CARDS) {
        words = read_words(lists, at + PAGE);
    }
    next.bits &= next.bits - 1u;
    *cursor = seek(next, list.place, list.is_of_cards);
    return Edge(ends.xy, ends.zw, role_in(words.x), words.x, bitcast<f32>(words.y), words.zw);
}
