// What culling finds for a light and a cell. `mod.rs` has the passes.

const MOST_LIGHTS = 64u;
const LIGHTS_IN_A_ROW = 8u;

struct Verdict {
    // Sets of tiles.
    lit: u32,
    shaded: u32,
    // The stretch of the light's walk that has all edges that matter: its own records, from the
    // light's first, and those of the link that it starts in.
    own: vec2u,
    linked: vec2u,
}

// The lights' grids of cells lie side by side.
fn verdict_texel(light: u32, cell: vec2u) -> vec2u {
    return vec2(light % LIGHTS_IN_A_ROW, light / LIGHTS_IN_A_ROW) * batch.grid + cell;
}

fn packed_verdict(verdict: Verdict) -> vec4u {
    return vec4(from_halves(vec2(verdict.lit, verdict.shaded)), from_halves(verdict.own), verdict.linked);
}

fn read_verdict(verdicts: texture_2d<u32>, light: u32, cell: vec2u) -> Verdict {
    let words = textureLoad(verdicts, verdict_texel(light, cell), 0);
    return Verdict(halves(words.x).x, halves(words.x).y, halves(words.y), words.zw);
}

// As the end of a stretch, this stands for the end of the walk.
const TO_THE_END = 0xffffu;
