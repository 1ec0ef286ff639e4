// Each pixel's list of transparent fragments. The view is taken in bands of rows that share the pool.

// A node holds its depth, its order above a mask of four samples, the next node, and its colour.
// Nodes are numbered from 1, and 0 ends a list.
const NODE_WORDS = 5u;

// Strips of rows take turns at the pool's shares, each with a counter in a cache line of its own.
// Every core would wait for a single counter.
const STRIP_ROWS = 8u;
const SHARES = 8u;
const COUNTER_WORDS = 16u;

struct Pool {
    // The nodes in a share.
    capacity: u32,
    width: u32,
    band_height: u32,
}

@group(3) @binding(1) var<uniform> pool: Pool;
@group(3) @binding(2) var<storage, read_write> heads: array<atomic<u32>>;
// The same for sorting. Atomics give a GPU's helper invocations undefined values.
@group(3) @binding(2) var<storage, read_write> finished_heads: array<u32>;
@group(3) @binding(3) var<storage, read_write> nodes: array<u32>;
// How many nodes each share of each band has asked for.
@group(3) @binding(4) var<storage, read_write> demands: array<atomic<u32>>;

// The standard places of four samples, from the pixel's centre.
const SAMPLE_X = vec4(-0.125, 0.375, -0.375, 0.125);
const SAMPLE_Y = vec4(-0.375, -0.125, 0.125, 0.375);
const SAMPLE_BITS = vec4(1u, 2u, 4u, 8u);

fn head_of(pixel: vec2u) -> u32 {
    return pixel.y % pool.band_height * pool.width + pixel.x;
}

// A fragment for which the pool has no room is blended as it comes, and any other is discarded.
@fragment
fn enlist(in: Varyings, @builtin(front_facing) is_front: bool, @builtin(sample_mask) covered: u32) -> @location(0) vec4f {
    let color = premultiplied(shade(in, is_front));
    let offsets = dpdx(in.position.z) * SAMPLE_X + dpdy(in.position.z) * SAMPLE_Y;
    let bits = select(vec4(0u), SAMPLE_BITS, is_in_front(in.position, in.position.z + offsets * f32(has(MULTISAMPLED))));
    let samples = (bits.x | bits.y | bits.z | bits.w) & select(15u, covered, has(MULTISAMPLED));
    var has_overflowed = false;
    if samples != 0u && any(color > vec4(0.0)) {
        let pixel = vec2u(in.position.xy);
        let share = pixel.y / STRIP_ROWS % SHARES;
        let taken = atomicAdd(&demands[(pixel.y / pool.band_height * SHARES + share) * COUNTER_WORDS], 1u);
        let node = share * pool.capacity + taken;
        has_overflowed = taken >= pool.capacity;
        if !has_overflowed {
            let at = node * NODE_WORDS;
            nodes[at] = bitcast<u32>(in.position.z);
            nodes[at + 1u] = (in.facts.x << 5u) | (u32(is_front) << 4u) | samples;
            nodes[at + 2u] = atomicExchange(&heads[head_of(pixel)], node + 1u);
            nodes[at + 3u] = pack2x16float(color.rg);
            nodes[at + 4u] = pack2x16float(color.ba);
        }
    }
    if !has_overflowed {
        discard;
    }
    return color;
}

// The eight frontmost nodes so far, from the front, as two fours.
struct Four {
    depths: vec4f,
    tags: vec4u,
    nodes: vec4u,
}

// A bit for each of the four that a node goes in front of. In one plane, the later drawn is.
fn precedes(four: Four, depth: f32, tag: u32) -> u32 {
    let is_nearer = vec4(depth) > four.depths * (1.0 + COPLANAR);
    let is_later = (vec4(depth * (1.0 + COPLANAR)) >= four.depths) & (vec4(tag) > four.tags);
    let bits = select(vec4(0u), SAMPLE_BITS, is_nearer | is_later);
    return bits.x | bits.y | bits.z | bits.w;
}

// `place` counts from this four's start. What is pushed out of `before` moves into it.
fn inserted(four: Four, before: Four, place: i32, depth: f32, tag: u32, node: u32) -> Four {
    let moves = vec4(0, 1, 2, 3) > vec4(place);
    let takes = vec4(0, 1, 2, 3) == vec4(place);
    return Four(
        select(select(four.depths, vec4(before.depths.w, four.depths.xyz), moves), vec4(depth), takes),
        select(select(four.tags, vec4(before.tags.w, four.tags.xyz), moves), vec4(tag), takes),
        select(select(four.nodes, vec4(before.nodes.w, four.nodes.xyz), moves), vec4(node), takes),
    );
}

// The colour so far, summed over the samples, and what each sample still lets through.
struct Stack {
    color: vec3f,
    through: vec4f,
}

// With `is_spent`, the node is marked so that a later round passes it over.
fn put_behind(stack: Stack, node: u32, tag: u32, is_spent: bool) -> Stack {
    if node == 0u {
        return stack;
    }
    let at = (node - 1u) * NODE_WORDS;
    if is_spent {
        nodes[at + 1u] = 0u;
    }
    let color = vec4(unpack2x16float(nodes[at + 3u]), unpack2x16float(nodes[at + 4u]));
    let seen = select(vec4(0.0), stack.through, (vec4(tag) & SAMPLE_BITS) != vec4(0u));
    return Stack(stack.color + color.rgb * dot(seen, vec4(0.25)), stack.through - seen * color.a);
}

fn put_four_behind(stack: Stack, four: Four, is_spent: bool) -> Stack {
    let two = put_behind(put_behind(stack, four.nodes.x, four.tags.x, is_spent), four.nodes.y, four.tags.y, is_spent);
    return put_behind(put_behind(two, four.nodes.z, four.tags.z, is_spent), four.nodes.w, four.tags.w, is_spent);
}

// Takes the frontmost eight nodes at a time, so a list may be of any length.
@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let head = finished_heads[head_of(vec2u(position.xy))];
    var stack = Stack(vec3(0.0), vec4(1.0));
    var has_more = head != 0u;
    // Rounds are counted, since a helper invocation's writes are dropped and it spends no node.
    for (var taken = 8u; has_more; taken += 8u) {
        var front = Four(vec4(-1.0), vec4(0u), vec4(0u));
        var back = front;
        var count = 0u;
        for (var node = head; node != 0u; node = nodes[(node - 1u) * NODE_WORDS + 2u]) {
            let depth = bitcast<f32>(nodes[(node - 1u) * NODE_WORDS]);
            let tag = nodes[(node - 1u) * NODE_WORDS + 1u];
            let passed = select(0u, precedes(front, depth, tag) | (precedes(back, depth, tag) << 4u), tag != 0u);
            let place = i32(firstTrailingBit(passed | 256u));
            back = inserted(back, front, place - 4, depth, tag, node);
            front = inserted(front, front, place, depth, tag, node);
            count++;
        }
        stack = put_four_behind(put_four_behind(stack, front, count > taken), back, count > taken);
        has_more = count > taken && any(stack.through > vec4(1e-7));
    }
    return vec4(min(stack.color, vec3(BRIGHTEST)), 1.0 - dot(stack.through, vec4(0.25)));
}
