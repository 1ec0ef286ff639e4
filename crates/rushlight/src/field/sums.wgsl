// Adds lamps up, and stores the result. `sums.rs` explains the textures.

@group(1) @binding(0) var total: texture_storage_2d<rgba16float, write>;
@group(1) @binding(1) var sum_before: texture_2d<f32>;
@group(1) @binding(2) var sum_after: texture_storage_2d<rgba32float, write>;
@group(1) @binding(3) var sight: texture_2d<f32>;

// Light at four points.
struct Sum {
    r: vec4f,
    g: vec4f,
    b: vec4f,
}

fn add_light(sum: Sum, share: vec4f, piece: Piece) -> Sum {
    // Sight has one channel.
    if has(CLEAREST) {
        return Sum(max(sum.r, share), sum.g, sum.b);
    }
    return Sum(sum.r + share * piece.color.r, sum.g + share * piece.color.g, sum.b + share * piece.color.b);
}

// Stores four points side by side, starting at `texel`.
fn store_sum(texel: vec2u, sum: Sum) {
    store_point(texel, vec3(sum.r.x, sum.g.x, sum.b.x));
    store_point(texel + vec2(1u, 0u), vec3(sum.r.y, sum.g.y, sum.b.y));
    store_point(texel + vec2(2u, 0u), vec3(sum.r.z, sum.g.z, sum.b.z));
    store_point(texel + vec2(3u, 0u), vec3(sum.r.w, sum.g.w, sum.b.w));
}

fn store_point(texel: vec2u, light: vec3f) {
    if any(texel >= textureDimensions(total)) {
        return;
    }
    var sum = light;
    if has(ONLY_IN_SIGHT) {
        sum *= textureLoad(sight, texel, 0).r;
    }
    if has(CONTINUES_SUM) {
        let before = textureLoad(sum_before, texel, 0).rgb;
        sum = select(sum + before, max(sum, before), has(CLEAREST));
    }
    if has(PASSES_SUM_ON) {
        textureStore(sum_after, texel, vec4(sum, 1.0));
    } else {
        textureStore(total, texel, vec4(min(sum, vec3(BRIGHTEST)), 1.0));
    }
}
