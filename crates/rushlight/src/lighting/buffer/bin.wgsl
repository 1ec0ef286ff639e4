// For each light and each cell under it, lists the edges that may shade each of its tiles.
//
// A list is a chain of pages of 16 edges. A page's *index* tells each tile which of them it needs,
// in one texel for each row of tiles. `lists` starts with the index of each cell's first page:
//
//     index    16 bits for each of the row's 4 tiles │ where the page is │ whether another follows,
//              and above 16 bits which entries are cards
//     page     the next page's index │ 16 × the ends │ if needed, 16 × flags, lift and tint
//
// Pages come from a pool. A cell that finds none left counts as crowded.

@group(0) @binding(7) var lists: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(8) var<storage, read_write> bins: array<atomic<u32>>;

const CELLS_IN_GROUP = 32u;

// The last light whose workgroups start at or before `group`.
fn light_of(group: u32) -> u32 {
    var low = 0u;
    var high = batch.light_count;
    loop {
        let middle = (low + high) >> 1u;
        let is_before = read_light(middle).groups_before <= group;
        low = select(low, middle, is_before);
        high = select(middle, high, is_before);
        if high - low <= 1u {
            break;
        }
    }
    return low;
}

// The page that is being filled, its entries so far, and its index for the upper and lower tiles.
struct Page {
    at: u32,
    filled: u32,
    upper_index: vec4u,
    lower_index: vec4u,
    cards: u32,
}

fn store(texel: u32, words: vec4u) {
    if texel < batch.pool_end {
        textureStore(lists, table_texel(texel), words);
    }
}

fn page_texels() -> u32 {
    return INDEX_TEXELS + select(PAGE, 2u * PAGE, has(GROUPS | SWEEPS | CARDS));
}

fn append(before: Page, edge: Edge, tiles: u32) -> Page {
    var page = before;
    if page.filled == 0u {
        page.at = batch.pool_start + atomicAdd(&bins[TEXELS_TAKEN], page_texels());
    }
    let at = page.at + INDEX_TEXELS + page.filled;
    store(at, bitcast<vec4u>(vec4(edge.a, edge.b)));
    if has(GROUPS | SWEEPS | CARDS) {
        store(at + PAGE, vec4(edge.flags, bitcast<u32>(edge.lift), edge.tint));
    }
    // This puts each odd tile's bit 16 above that of the tile before it.
    let pairs = vec4(tiles | (tiles << 15u)) >> vec4(0u, 2u, 4u, 6u);
    page.upper_index |= (pairs & vec4(0x10001u)) << vec4(page.filled);
    page.lower_index |= ((pairs >> vec4(8u)) & vec4(0x10001u)) << vec4(page.filled);
    page.cards |= u32(is_card(edge)) << page.filled;
    page.filled++;
    return page;
}

fn store_index(at: u32, page: Page, has_more_pages: bool) {
    let link = vec2(page.at, u32(has_more_pages) | (page.cards << 16u));
    store(at, vec4(page.upper_index.xy, link));
    store(at + 1u, vec4(page.upper_index.zw, link));
    store(at + 2u, vec4(page.lower_index.xy, link));
    store(at + 3u, vec4(page.lower_index.zw, link));
}

// Leaves a cell to `trace_points`.
fn crowd(cell: vec2u) {
    if atomicExchange(&bins[crowded_flag(cell)], 1u) == 0u {
        let index = atomicAdd(&bins[CROWDED_COUNT], 1u);
        atomicStore(&bins[crowded_place(index)], from_halves(cell));
        atomicStore(&report.crowded, 1u);
        atomicStore(&bins[0], batch.workgroups_in_cell);
        // Any texel of the standing atlas may have its ground there.
        atomicMax(&bins[1], select(min(index + 1u, CROWDED_ROW), batch.workgroup_rows, has(STANDING)));
        atomicMax(&bins[2], select(index / CROWDED_ROW + 1u, 1u, has(STANDING)));
    }
}

// A workgroup takes cells of one light alone, so a GPU keeps that light once for the whole wave.
@compute @workgroup_size(CELLS_IN_GROUP)
fn bin_lights(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    let group = id.y * size.x + id.x;
    let light_index = light_of(group);
    let light = read_light(light_index);
    let place = (group - light.groups_before) * CELLS_IN_GROUP + lane;
    let cell = vec2u(max(light.area.xy, vec2(0.0))) / CELL + vec2(place % light.columns, place / light.columns);
    if any(cell >= batch.grid) | any(vec2f(cell * CELL) >= light.area.zw) | (group >= batch.group_count) {
        return;
    }
    let center = center_of(cell, light);
    let shaft = shaft_to(light, center, vec2(half_of(CELL, light)));

    var cover = before_edges(light, center);
    var page = Page();
    var walk = walk_for(light);
    var pages = 0u;
    if ~cover.dark != 0u {
        loop {
            if decoy_exit(0u) {
                break;
            }
            let index_at = select(page.at, first_index(light, cell), pages == 0u);
            page = Page(page.at, 0u, vec4(0u), vec4(0u), 0u);
            loop {
                if decoy_exit(1u) {
                    break;
                }
                let edge = advance(&walk, light, shaft);
                cover = after_edge(cover, light, edge, center);
                if (cover.needing & ~cover.dark) != 0u {
                    page = append(page, edge, cover.needing);
                }
                if is_done(walk, light, cover) | (page.filled == PAGE) {
                    break;
                }
            }
            store_index(index_at, page, !is_done(walk, light, cover));
            pages++;
            if is_done(walk, light, cover) | (pages == MOST_PAGES) {
                break;
            }
        }
    }
    let has_room = (page.at == 0u) | (page.at + page_texels() <= batch.pool_end);
    if !has_room {
        atomicMax(&report.texels_wanted, page.at + page_texels());
    }
    let is_listed = has_room & is_done(walk, light, cover);

    var lit = select(0u, ~cover.dark, is_listed);
    if lit != 0u {
        loop {
            let bit = firstTrailingBit(lit);
            let tile = cell * (CELL / TILE) + vec2(bit & 3u, bit >> 2u);
            let kind = ((cover.shaded >> bit) & 1u) + select(0u, (cover.swept >> bit) & 1u, has(SWEEPS));
            let word = first_mask_word(tile, select(kind, 0u, has(MIXED))) + (light_index >> 5u);
            atomicOr(&bins[word], 1u << (light_index & 31u));
            if has(MIXED) & (kind == SWEPT) {
                atomicOr(&bins[word + batch.mask_words], 1u << (light_index & 31u));
            }
            lit &= lit - 1u;
            if lit == 0u {
                break;
            }
        }
    }
    if were_loops_cut_short() | (!is_listed & (~cover.dark != 0u)) {
        crowd(cell);
    }
}
