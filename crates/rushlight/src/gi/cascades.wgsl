// Holographic radiance cascades, for one quadrant. Level n has probes in every row of every 2ⁿth
// column. From each, 2ⁿ + 1 rays fan out to the level's next column, two rows apart, with a cone
// between each two. Level 0 also keeps its middle ray.
//
// A texture's x is the row, and its y lists each column's rays or cones. A cone is its mean
// radiance, and that radiance's brightness times the sine of its angle.

@group(0) @binding(2) var rays: texture_2d<f32>;
@group(0) @binding(3) var longer_rays: texture_2d<f32>;
@group(0) @binding(4) var narrower_cones: texture_2d<f32>;

fn extent() -> vec2i {
    return turned(task.cells, task.forward);
}

// Outside the grid there is nothing.
fn entry(entries: texture_2d<f32>, place: vec2i, slot: i32) -> vec4f {
    return select(vec4(0.0), textureLoad(entries, vec2(place.y, slot), 0), all(vec2u(place) < vec2u(extent())));
}

fn ray_in(entries: texture_2d<f32>, level: u32, place: vec2i, ray: i32) -> vec4f {
    return entry(entries, place, (place.x >> level) * (max(1i << level, 2) + 1) + ray);
}

fn cone_slot(level: u32, column: i32, cone: i32) -> i32 {
    return ((column >> level) << level) + cone;
}

// Where a ray of the task's level ends.
fn stride(ray: i32) -> vec2i {
    let width = 1i << task.level;
    return vec2(width, select(2 * ray - width, ray - 1, has(FINEST)));
}

// `near` is the ray `first` from `place`, and the ray `second` goes on from its end.
fn continued(near: vec4f, place: vec2i, first: i32, second: i32) -> vec4f {
    return joined(near, ray_in(rays, task.level, place + stride(first), second));
}

fn doubled(place: vec2i, ray: i32) -> vec4f {
    return continued(ray_in(rays, task.level, place, ray), place, ray, ray);
}

// Makes the next level's rays: one of twice the length, and the one between that and the next.
@compute @workgroup_size(64)
fn lengthen(@builtin(global_invocation_id) id: vec3u) {
    let width = 2i << task.level;
    let place = vec2(task.first_column + i32(id.z) * width, i32(id.x));
    if place.y >= extent().y {
        return;
    }
    let ray = i32(id.y);
    let slot = i32(id.z) * (width + 1) + select(2 * ray, ray, has(FINEST));
    let near = ray_in(rays, task.level, place, ray);
    textureStore(output, vec2(place.y, slot), continued(near, place, ray, ray));
    if !has(FINEST) && 2 * ray < width {
        let next = ray_in(rays, task.level, place, ray + 1);
        let both_ways = continued(near, place, ray, ray + 1) + continued(next, place, ray + 1, ray);
        textureStore(output, vec2(place.y, slot + 1), both_ways / 2.0);
    }
}

// A cone's two halves.
struct Halves {
    sines: vec2f,
    // The second one's share of the angle.
    share: f32,
}

fn halves_of(cone: i32) -> Halves {
    let step = 1.0 / f32(1u << task.level);
    let middle = f32(2 * cone + 1) * step - 1.0;
    let tangents = step / (1.0 + middle * (middle + vec2(-step, step)));
    // Near enough to their arc tangents.
    let angles = tangents / (1.0 + tangents * tangents / 3.0);
    let slopes = middle + vec2(-step, step) / 2.0;
    return Halves(slopes * inverseSqrt(1.0 + slopes * slopes), angles.y / (angles.x + angles.y));
}

fn seen_along(ray: vec4f, sine: f32, beyond: vec4f) -> vec4f {
    return vec4(ray.rgb, dot(ray.rgb, vec3(sine / 3.0))) + ray.a * beyond;
}

// Makes the cones of the last level, where two rays reach the end of the grid.
@compute @workgroup_size(64)
fn open_cones(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2(task.first_column + i32(id.z << task.level), i32(id.x));
    if place.y >= extent().y {
        return;
    }
    let cone = i32(id.y);
    let halves = halves_of(cone);
    let first = seen_along(doubled(place, cone), halves.sines.x, vec4(0.0));
    let second = seen_along(doubled(place, cone + 1), halves.sines.y, vec4(0.0));
    textureStore(output, vec2(place.y, cone_slot(task.level, place.x, cone)), mix(first, second, halves.share));
}

fn narrower(place: vec2i, cone: i32) -> vec4f {
    return entry(narrower_cones, place, cone_slot(task.level + 1u, place.x, cone));
}

// Half a cone, in a column that the next level has too, and in the column after that.
fn half_cones(even: vec2i, cone: i32, half: i32, sine: f32) -> mat2x4f {
    let edge = cone + half;
    let ray = select(edge, 2 * edge, has(FINEST));
    let step = stride(ray);
    let odd = even + vec2(step.x, 0);
    let child = 2 * cone + half;
    let long_way = seen_along(ray_in(longer_rays, task.level + 1u, even, 2 * edge), sine, narrower(even + 2 * step, child));
    let short_way = seen_along(ray_in(rays, task.level, odd, ray), sine, narrower(odd + step, child));
    return mat2x4((narrower(even, child) + long_way) / 2.0, short_way);
}

// A probe takes its quadrant from one cell ahead, which is more accurate than its own.
fn store_cone(place: vec2i, cone: i32, value: vec4f) {
    let column = place.x - i32(has(FINEST));
    var result = value;
    if has(FINEST) {
        result = seen_along(ray_in(rays, 0u, vec2(column, place.y), 1), 0.0, value);
    }
    if u32(column) < u32(extent().x) {
        let slot = task.first_slot + cone_slot(task.level, column, cone);
        textureStore(output, vec2(place.y, slot), clamp(result, vec4(-BRIGHTEST), vec4(BRIGHTEST)));
    }
}

// Makes the cones of two columns from those of the next level.
@compute @workgroup_size(64)
fn widen(@builtin(global_invocation_id) id: vec3u) {
    let width = 1i << task.level;
    let even = vec2(task.first_column + i32(id.z) * 2 * width, i32(id.x));
    if even.y >= extent().y {
        return;
    }
    let cone = i32(id.y);
    let halves = halves_of(cone);
    let first = half_cones(even, cone, 0, halves.sines.x);
    let second = half_cones(even, cone, 1, halves.sines.y);
    store_cone(even, cone, mix(first[0], second[0], halves.share));
    store_cone(even + vec2(width, 0), cone, mix(first[1], second[1], halves.share));
}
