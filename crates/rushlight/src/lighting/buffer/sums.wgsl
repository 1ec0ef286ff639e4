// Adds lights up, and stores the result. `sums.rs` explains the textures.

@group(1) @binding(0) var sight: texture_2d<f32>;
@group(1) @binding(1) var total: texture_storage_2d<rgba16float, write>;
@group(1) @binding(2) var total_across: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var total_down: texture_storage_2d<rgba16float, write>;
@group(1) @binding(4) var sum_before: texture_2d_array<f32>;
@group(1) @binding(5) var sum_after: texture_storage_2d_array<rgba32float, write>;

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

// Adds a light of which `seen` is not blocked. All else about it is worked out only now, so that
// none of that takes registers in the shadows' loops.
fn add_light(before: Sums, samples: Samples, points: Points, light: GpuLight, seen: Seen) -> Sums {
    var sums = before;
    sums.upper = add_to_row(sums.upper, points.upper, points.stances.upper, halves(samples.texel), light, seen.upper);
    if TWO_ROWS {
        sums.lower = add_to_row(sums.lower, points.lower, points.stances.lower, halves(samples.texel + samples.to_lower_row), light, seen.lower);
    }
    return sums;
}

// What a light gives a row of points if nothing is in the way.
fn offered(row: Row, offset: Row, stance: Stance, texel: vec2u, light: GpuLight) -> Rgb {
    var level = unshaded(offset, light);
    if is(light, ONLY_IN_SIGHT) {
        level *= load_sight(texel);
    }
    if has(STANDING) {
        level = select(level * select(share_taken(stance, offset, light), Lanes(1.0), has(CLEAREST)), Lanes(0.0), stance.is_idle);
    }
    let color = select(light.color, vec3(1.0), has(CLEAREST));
    var offer = Rgb(level * color.r, level * color.g, level * color.b);
    if is(light, COOKIES) {
        offer = product(offer, cookie(row, light));
    }
    return offer;
}

fn add_to_row(before: Sum, row: Row, stance: Stance, texel: vec2u, light: GpuLight, seen: Rgb) -> Sum {
    var sum = before;
    let offset = offset_from_light(row, light);
    // Nothing shades a point on a line or in a polygon.
    let on_light = grey(Lanes(Flags(is(light, SHAPED)) & (offset.squared == Lanes(0.0))));
    let added = product(brighter(seen, on_light, seen, on_light), offered(row, offset, stance, texel, light));
    if has(CLEAREST) {
        sum.light[0] = max(sum.light[0], added[0]);
        return sum;
    }
    if has(DIRECTIONS) {
        let toward = toward_light(offset, stance, light);
        let across = product(added, grey(1.0 + toward.x));
        let down = product(added, grey(1.0 + toward.y));
        if is(light, COMPETES) {
            sum.across = brighter(sum.across, across, sum.light, added);
            sum.down = brighter(sum.down, down, sum.light, added);
        } else {
            sum.across += across;
            sum.down += down;
        }
    }
    if is(light, COMPETES) {
        sum.light = brighter(sum.light, added, sum.light, added);
    } else {
        sum.light += added;
    }
    return sum;
}

// What earlier batches have added up.
fn load_sums(samples: Samples) -> Sums {
    var sums = Sums();
    if has(CONTINUES_SUM) {
        sums = Sums(load_sum(halves(samples.texel)), load_sum(halves(samples.texel + samples.to_lower_row)));
    }
    return sums;
}

fn load_sum(texel: vec2u) -> Sum {
    var sum = Sum();
    sum.light = load_plane(texel, 0u);
    if has(DIRECTIONS) {
        sum.across = load_plane(texel, 1u);
        sum.down = load_plane(texel, 2u);
    }
    return sum;
}

fn store_sums(samples: Samples, sums: Sums) {
    store_sum(halves(samples.texel), sums.upper);
    if TWO_ROWS {
        store_sum(halves(samples.texel + samples.to_lower_row), sums.lower);
    }
}

fn store_point(texel: vec2u, planes: mat3x3f) {
    if any(texel >= textureDimensions(total)) {
        return;
    }
    if has(PASSES_SUM_ON) {
        textureStore(sum_after, texel, 0u, vec4(planes[0], 1.0));
        if has(DIRECTIONS) {
            textureStore(sum_after, texel, 1u, vec4(planes[1], 1.0));
            textureStore(sum_after, texel, 2u, vec4(planes[2], 1.0));
        }
    } else {
        textureStore(total, texel, vec4(min(planes[0], vec3(BRIGHTEST)), 1.0));
        if has(DIRECTIONS) {
            textureStore(total_across, texel, vec4(min(planes[1], vec3(BRIGHTEST)), 1.0));
            textureStore(total_down, texel, vec4(min(planes[2], vec3(BRIGHTEST)), 1.0));
        }
    }
}
