// Sums the lights at one texel of a light buffer, or of the ground at the foot of the walls.

@group(0) @binding(7) var verdicts: texture_2d<u32>;
@group(0) @binding(8) var masks: texture_2d<u32>;
@group(1) @binding(1) var light_before: texture_2d<f32>;
@group(1) @binding(2) var across_before: texture_2d<f32>;
@group(1) @binding(3) var down_before: texture_2d<f32>;

// The alpha of a pixel whose loops the driver has ended early.
const CUT_SHORT = 2.0;

struct Planes {
    @location(0) light: vec4f,
    @location(1) across: vec4f,
    @location(2) down: vec4f,
}

// The place of the lowest bit that is set. WebGL2 has no `firstTrailingBit`.
fn lowest_bit(bits: u32) -> u32 {
    return (bitcast<u32>(f32(bits & (~bits + 1u))) >> 23u) - 127u;
}

fn lowest_bits(count: u32) -> u32 {
    return select((1u << (count & 31u)) - 1u, 0xffffffffu, count >= 32u);
}

// The lowest of a tile's lights.
struct Next {
    index: u32,
    may_be_shaded: bool,
}

fn take_light(lights: ptr<function, vec4u>) -> Next {
    let is_low = (*lights).x != 0u;
    let words = select((*lights).yw, (*lights).xz, is_low);
    let bit = lowest_bit(words.x);
    *lights ^= select(vec4(0u, 1u << bit, 0u, 0u), vec4(1u << bit, 0u, 0u, 0u), is_low);
    return Next(bit + select(32u, 0u, is_low), ((words.y >> bit) & 1u) != 0u);
}

// Cuts a light down to the stretch of its records that culling has found, and starts a walk there.
fn walk_by(verdict: Verdict, light: ptr<function, GpuLight>) -> Walk {
    let all = (*light).records;
    let own = select(all.x + verdict.own, all, verdict.own.y == TO_THE_END);
    (*light).records = own;
    return Walk(own.x, verdict.linked.x, verdict.linked.y, false, read_floats(scene, 2u * max(own.x, 1u) - 2u));
}

fn earlier_sum(texel: vec2u) -> Sum {
    var sum = Sum();
    if has(CONTINUES_SUM) {
        sum.light = textureLoad(light_before, texel, 0).rgb;
        if has(DIRECTIONS) {
            sum.across = textureLoad(across_before, texel, 0).rgb;
            sum.down = textureLoad(down_before, texel, 0).rgb;
        }
    }
    return sum;
}

// A sum that is passed on is rounded to half floats here, by a share of their step that differs from
// batch to batch. So the errors of many faint lights cancel.
fn stored(plane: vec3f) -> vec3f {
    let bits = bitcast<vec3u>(min(plane, vec3(BRIGHTEST)));
    let rounded = (bits + ((batch.first_light * 0x9e3779b9u) >> 19u)) & vec3(~0x1fffu);
    return bitcast<vec3f>(select(bits, rounded, has(PASSES_SUM_ON)));
}

fn planes_of(sum: Sum) -> Planes {
    let alpha = select(1.0, CUT_SHORT, were_loops_cut_short());
    return Planes(vec4(stored(sum.light), alpha), vec4(stored(sum.across), 1.0), vec4(stored(sum.down), 1.0));
}

@fragment
fn shade_pixel(@builtin(position) position: vec4f) -> Planes {
    let texel = vec2u(position.xy);
    var samples = pixels_of(texel / TILE, texel.y % TILE * TILE + texel.x % TILE);
    let tile = select(texel / TILE, tile_numbered(u32(ground_tiles(samples.upper))), has(STANDING));
    var lights = vec4(0u);
    let is_ground = batch.run_count > 0u;
    if is_ground {
        // It may lie out of view, where nothing has been culled.
        let sample = texel.y * SAMPLES_IN_A_ROW + texel.x;
        samples = ground_from(min(sample, batch.run_count * SAMPLES_IN_A_RUN - 1u));
        samples.texel = from_halves(texel);
        let count = select(0u, batch.light_count, sample / SAMPLES_IN_A_RUN < batch.run_count);
        lights = vec2(lowest_bits(count), lowest_bits(max(count, 32u) - 32u)).xyxy;
    } else if !samples.is_void {
        lights = textureLoad(masks, tile, 0);
    }
    let place = vec2(samples.upper.x, samples.upper.y);

    var sums = Sums(earlier_sum(texel), Sum());
    while (lights.x | lights.y) != 0u {
        let next = take_light(&lights);
        var light = read_light(next.index);
        if !is_ground | is_near(light, place, place) {
            let points = points_of(samples, light);
            var seen = Seen(grey(1.0), grey(1.0));
            if next.may_be_shaded {
                var walk = walk_for(light);
                if !is_ground {
                    walk = walk_by(read_verdict(verdicts, next.index, tile / (CELL / TILE)), &light);
                }
                seen = traced(light, points, walk, place, place);
            }
            sums = add_light(sums, samples, points, light, seen);
        }
    }
    return planes_of(sums.upper);
}

// In its place: the number of lights that reach a tile, and of the edges that its pixels may meet.
@fragment
fn count_pixel(@builtin(position) position: vec4f) -> Planes {
    let tile = vec2u(position.xy) / TILE;
    var sum = earlier_sum(vec2u(position.xy));
    var lights = textureLoad(masks, tile, 0);
    while (lights.x | lights.y) != 0u {
        let next = take_light(&lights);
        var light = read_light(next.index);
        var walk = walk_by(read_verdict(verdicts, next.index, tile / (CELL / TILE)), &light);
        let shaft = shaft_to(light, on_ground(vec2f(tile * TILE + TILE / 2u) - light.center), vec2(f32(TILE / 2u)));
        sum.light += 1.0;
        while next.may_be_shaded && !is_over(walk, light) {
            sum.light += f32(next_record(&walk, light, shaft) != NO_RECORD);
        }
    }
    return planes_of(sum);
}

struct CheckedRow {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) y: u32,
}

// Every three vertices cover the report's one texel. The pixels of a quad share their loops, so
// every second row and column will do.
@vertex
fn place_row(@builtin(vertex_index) vertex: u32) -> CheckedRow {
    return CheckedRow(vec4(quad_corner(vertex % 3u) * 4.0 - 1.0, 0.0, 1.0), vertex / 3u * 2u);
}

// As `report_loops`, for the batch that has just been drawn.
@fragment
fn check_row(row: CheckedRow) -> @location(0) vec4u {
    var alpha = 0.0;
    for (var x = 0u; x < textureDimensions(light_before).x; x += 2u) {
        alpha = max(alpha, textureLoad(light_before, vec2(x, row.y), 0).a);
    }
    if alpha < CUT_SHORT {
        discard;
    }
    return vec4(batch.light_count, 0u, 0u, 0u);
}
