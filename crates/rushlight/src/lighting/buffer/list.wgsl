// Walks the blockers that may shade some points: those that binning has listed for their tile, or
// for points in no tile, those that pass a test against a box around them.

// The index of a blocker, or `NO_EDGE`, and where to look for the one after it.
struct Cursor {
    edge: u32,
    next: u32,
}

struct List {
    first: Cursor,
    is_binned: bool,
    // The tile's bit in its cell's entries.
    tile_bit: u32,
    center: vec2f,
    half_size: vec2f,
}

fn list_of_tile(piece: GpuLight, tile: vec2u) -> List {
    let tile_bit = 1u << ((tile.y & 3u) * 4u + (tile.x & 3u));
    return List(next_binned(first_entry(piece, tile / (CELL / TILE)), tile_bit), true, tile_bit, vec2(), vec2());
}

fn list_of_box(piece: GpuLight, center: vec2f, half_size: vec2f) -> List {
    return List(next_tested(0u, piece, center, half_size), false, 0u, center, half_size);
}

fn next_edge(start: u32, piece: GpuLight, list: List) -> Cursor {
    if list.is_binned {
        return next_binned(start, list.tile_bit);
    }
    return next_tested(start, piece, list.center, list.half_size);
}

fn next_binned(start: u32, tile_bit: u32) -> Cursor {
    var at = start;
    var entry = END;
    loop {
        entry = entries[at];
        at++;
        if ((entry & tile_bit) != 0u) | (at >= arrayLength(&entries)) {
            break;
        }
    }
    return Cursor(entry >> 16u, at);
}

fn next_tested(start: u32, piece: GpuLight, center: vec2f, half_size: vec2f) -> Cursor {
    var at = start;
    loop {
        let edge = read_edge(piece, at);
        let matters = may_shade(edge, piece, center, half_size) & !is_marker(edge, piece);
        at++;
        if matters | (at > piece.edge_count) {
            break;
        }
    }
    return Cursor(select(at - 1u, NO_EDGE, at > piece.edge_count), at);
}
