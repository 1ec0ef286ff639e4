// Sums the lights at one texel of a light buffer, or of the ground at the foot of the walls.

@group(0) @binding(7) var verdicts: texture_2d<u32>;
@group(0) @binding(8) var masks: texture_2d<u32>;
@group(1) @binding(1) var light_before: texture_2d<f32>;
@group(1) @binding(2) var across_before: texture_2d<f32>;
@group(1) @binding(3) var down_before: texture_2d<f32>;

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

// What is left of a light at a point, after the stretch of its walk that culling has found.
fn traced_by(verdict: Verdict, whole: GpuLight, points: Points, place: vec2f) -> Seen {
    var light = whole;
    light.records = select(whole.records.x + verdict.own, whole.records, verdict.own.y == TO_THE_END);
    let offset = read_floats(scene, 2u * max(light.records.x, 1u) - 2u);
    return traced(light, points, Walk(light.records.x, verdict.linked.x, verdict.linked.y, false, offset), place, place);
}

@fragment
fn shade_pixel(@builtin(position) position: vec4f) -> Planes {
    let texel = vec2u(position.xy);
    let is_ground = batch.run_count > 0u;
    let sample = texel.y * SAMPLES_IN_A_ROW + texel.x;
    var samples = pixels_of(texel / TILE, texel.y % TILE * TILE + texel.x % TILE);
    let tile = select(texel / TILE, tile_numbered(u32(ground_tiles(samples.upper))), has(STANDING));
    var lights = select(textureLoad(masks, tile, 0), vec4(0u), samples.is_void);
    if is_ground {
        // It may lie out of view, where nothing has been culled.
        samples = ground_from(sample);
        let count = select(0u, batch.light_count, sample / SAMPLES_IN_A_RUN < batch.run_count);
        lights = vec2(lowest_bits(count), lowest_bits(max(count, 32u) - 32u)).xyxy;
    }
    let place = vec2(samples.upper.x, samples.upper.y);

    var sums = Sums();
    if has(CONTINUES_SUM) {
        sums.upper.light = textureLoad(light_before, texel, 0).rgb;
        if has(DIRECTIONS) {
            sums.upper.across = textureLoad(across_before, texel, 0).rgb;
            sums.upper.down = textureLoad(down_before, texel, 0).rgb;
        }
    }
    while (lights.x | lights.y) != 0u {
        let is_low = lights.x != 0u;
        let bit = lowest_bit(select(lights.y, lights.x, is_low));
        let index = bit + select(32u, 0u, is_low);
        let light = read_light(index);
        let points = points_of(samples, light);
        let is_reached = !is_ground | is_near(light, place, place);
        var seen = Seen(grey(1.0), grey(1.0));
        if is_reached & (((select(lights.w, lights.z, is_low) >> bit) & 1u) != 0u) {
            var verdict = Verdict(0u, 0u, vec2(0u, TO_THE_END), vec2(0u));
            if !is_ground {
                verdict = read_verdict(verdicts, index, tile / (CELL / TILE));
            }
            seen = traced_by(verdict, light, points, place);
        }
        if is_reached {
            sums = add_light(sums, samples, points, light, seen);
        }
        lights ^= select(vec4(0u, 1u << bit, 0u, 0u), vec4(1u << bit, 0u, 0u, 0u), is_low);
    }
    let most = vec3(BRIGHTEST);
    return Planes(vec4(min(sums.upper.light, most), 1.0), vec4(min(sums.upper.across, most), 1.0), vec4(min(sums.upper.down, most), 1.0));
}
