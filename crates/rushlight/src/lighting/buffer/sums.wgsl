// Adds lamps up, and stores the result. `sums.rs` explains the textures.

@group(1) @binding(0) var total: texture_storage_2d<rgba16float, write>;
@group(1) @binding(1) var total_across: texture_storage_2d<rgba16float, write>;
@group(1) @binding(2) var total_down: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var sum_before: texture_2d_array<f32>;
@group(1) @binding(4) var sum_after: texture_storage_2d_array<rgba32float, write>;
@group(1) @binding(5) var sight: texture_2d<f32>;

// The planes of the light buffer at a row of points.
struct Sum {
    light: Rgb,
    across: Rgb,
    down: Rgb,
}

// The same at an invocation's rows.
struct Sums {
    upper: Sum,
    lower: Sum,
}

// Channel by channel, `b` where the light `of_b` is brighter than `of_a`.
fn brighter(a: Rgb, b: Rgb, of_a: Rgb, of_b: Rgb) -> Rgb {
    return Rgb(select(a[0], b[0], of_b[0] > of_a[0]), select(a[1], b[1], of_b[1] > of_a[1]), select(a[2], b[2], of_b[2] > of_a[2]));
}

// Adds a lamp of which `seen` is not blocked.
fn add_light(before: Sum, row: Row, offset: Row, piece: GpuLight, seen: Rgb) -> Sum {
    var sum = before;
    let shares = product(seen, grey(unshaded(offset, piece)));
    if has(CLEAREST) {
        sum.light[0] = max(sum.light[0], shares[0]);
        return sum;
    }
    var light = Rgb(shares[0] * piece.color.r, shares[1] * piece.color.g, shares[2] * piece.color.b);
    if has(COOKIES) {
        light = product(light, cookie(row, piece));
    }
    if has(DIRECTIONS) {
        let toward = toward_light(offset, piece);
        let across = product(light, grey(1.0 + toward.x));
        let down = product(light, grey(1.0 + toward.y));
        if has(COMPETES) {
            sum.across = brighter(sum.across, across, sum.light, light);
            sum.down = brighter(sum.down, down, sum.light, light);
        } else {
            sum.across += across;
            sum.down += down;
        }
    }
    if has(COMPETES) {
        sum.light = brighter(sum.light, light, sum.light, light);
    } else {
        sum.light += light;
    }
    return sum;
}

fn store_sums(texel: vec2u, to_lower_row: vec2u, sums: Sums) {
    store_sum(texel, sums.upper);
    if TWO_ROWS {
        store_sum(texel + to_lower_row, sums.lower);
    }
}

// Joins one plane to what earlier batches left in it.
fn carried_on(value: vec3f, texel: vec2u, plane: u32, wins: vec3<bool>) -> vec4f {
    if !has(CONTINUES_SUM) {
        return vec4(value, 1.0);
    }
    let before = textureLoad(sum_before, texel, plane, 0).rgb;
    return vec4(select(before + value, select(before, value, wins), has(CLEAREST | COMPETES)), 1.0);
}

fn store_point(texel: vec2u, own: mat3x3f) {
    if any(texel >= textureDimensions(total)) {
        return;
    }
    var planes = own;
    if has(ONLY_IN_SIGHT) {
        planes *= textureLoad(sight, texel, 0).r;
    }
    let wins = planes[0] > textureLoad(sum_before, texel, 0u, 0).rgb;
    let light = carried_on(planes[0], texel, 0u, wins);
    let across = carried_on(planes[1], texel, 1u, wins);
    let down = carried_on(planes[2], texel, 2u, wins);
    if has(PASSES_SUM_ON) {
        textureStore(sum_after, texel, 0u, light);
        if has(DIRECTIONS) {
            textureStore(sum_after, texel, 1u, across);
            textureStore(sum_after, texel, 2u, down);
        }
    } else {
        textureStore(total, texel, min(light, vec4(BRIGHTEST)));
        if has(DIRECTIONS) {
            textureStore(total_across, texel, min(across, vec4(BRIGHTEST)));
            textureStore(total_down, texel, min(down, vec4(BRIGHTEST)));
        }
    }
}
